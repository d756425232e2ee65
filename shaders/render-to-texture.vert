// A rectangle that covers the screen needs no matrix.
attribute vec2 position;

varying vec2 vUv;

void main() {
  vUv = 0.5 + 0.5 * position;
  gl_Position = vec4(position, 0.0, 1.0);
}
