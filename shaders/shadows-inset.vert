attribute vec2 position; // From -1 to 1.

uniform vec2 resolution;

varying vec2 vUv;

void main() {
  vUv = 0.5 + 0.5 * position;
  // A square in the top right, on a canvas of any shape.
  vec2 side = min(resolution.x, resolution.y) / resolution;
  vec2 corner = 1.0 - side * (0.05 + 0.5 * (1.0 - vUv));
  gl_Position = vec4(corner, 0.0, 1.0);
}
