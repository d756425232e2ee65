attribute vec2 position;
attribute vec2 uv;

uniform mat4 modelViewProjection;
uniform bool flipY;

varying vec2 vUv;

void main() {
  // The file's top row was uploaded first, so it lies at v = 0.
  vUv = vec2(uv.x, flipY ? 1.0 - uv.y : uv.y);
  gl_Position = modelViewProjection * vec4(position, 0.0, 1.0);
}
