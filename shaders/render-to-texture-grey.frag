precision mediump float;

uniform sampler2D picture;

varying highp vec2 vUv;

// The eye is most sensitive to green, and least to blue.
const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

void main() {
  float grey = dot(texture2D(picture, vUv).rgb, LUMA);
  gl_FragColor = vec4(vec3(grey), 1.0);
}
