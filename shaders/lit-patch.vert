// A square on the floor, under an object.
attribute vec2 corner;

uniform mat4 modelViewProjection;

varying vec2 vCorner;

void main() {
  vec4 position = vec4(corner.x, 0.0, -corner.y, 1.0);
  vCorner = corner;
  gl_Position = modelViewProjection * position;
}
