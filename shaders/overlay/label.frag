precision mediump float;
uniform vec4 glassbox_color;
uniform sampler2D glassbox_lettering;
varying vec2 glassbox_uv;

void main() {
  gl_FragColor = texture2D(glassbox_lettering, glassbox_uv) * glassbox_color;
}
