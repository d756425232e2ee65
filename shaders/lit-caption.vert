attribute vec2 position; // In letters, from the middle.
attribute vec2 uv;

uniform mat4 modelViewProjection;

varying vec2 vUv;

void main() {
  vUv = uv / 6.0; // The letters lie in a 6 by 6 grid.
  gl_Position = modelViewProjection * vec4(position, 0, 1);
}
