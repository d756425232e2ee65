precision highp float;

uniform highp sampler2D map;
uniform vec3 lamp;
uniform float range;

varying vec2 vUv;

void main() {
  // Two of the four digits are enough to look at.
  vec2 digits = texture2D(map, vUv).rg;
  float depth = (digits.r + digits.g / 255.0) * range;
  // Near is white and far is dark, around the origin.
  float beyond = depth - length(lamp);
  float grey = 1.0 / (1.0 + exp(0.9 * beyond));
  gl_FragColor = vec4(vec3(0.16 + 0.84 * grey), 1.0);
}
