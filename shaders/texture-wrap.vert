attribute vec2 position; // From -1 to 1.

uniform mat4 modelViewProjection;
uniform float scale;
uniform vec2 offset;

varying vec2 vUv;

void main() {
  // Scale about the middle of the picture, then slide.
  vUv = 0.5 + 0.5 * position * scale + offset;
  gl_Position =
    modelViewProjection * vec4(position, 0.0, 1.0);
}
