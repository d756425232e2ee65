// Pass 1: how far is the nearest surface from the lamp?
precision highp float;

uniform vec3 lamp;
uniform float range; // The distance that is stored as 1.

varying vec3 vWorld;

// One byte is too coarse, so write four digits in base
// 255, the largest in red.
vec4 pack(float depth) {
  vec4 digits = fract(
    depth * vec4(1.0, 255.0, 65025.0, 16581375.0));
  // Take from each what the next one holds.
  return digits - vec4(digits.gba / 255.0, 0.0);
}

void main() {
  float depth = distance(vWorld, lamp) / range;
  gl_FragColor = pack(min(depth, 0.999));
}
