attribute vec3 position;
attribute vec3 color;
attribute vec2 uv;

uniform mat4 modelViewProjection;

varying vec3 vColor;
varying vec2 vUv;

void main() {
  vColor = color;
  vUv = uv;
  gl_Position = modelViewProjection * vec4(position, 1.0);
}
