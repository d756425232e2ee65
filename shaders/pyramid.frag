precision mediump float;

uniform sampler2D picture;
uniform bool showTexture;
uniform bool showColor;

varying vec3 vColor;
varying vec2 vUv;

void main() {
  // White changes nothing when multiplied.
  vec3 texel = showTexture ? texture2D(picture, vUv).rgb : vec3(1.0);
  vec3 tint = showColor ? vColor : vec3(1.0);
  gl_FragColor = vec4(texel * tint, 1.0);
}
