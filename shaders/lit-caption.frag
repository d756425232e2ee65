precision mediump float;

uniform sampler2D glyphs;
uniform vec3 ink;

varying vec2 vUv;

void main() {
  gl_FragColor = vec4(ink, texture2D(glyphs, vUv).a);
}
