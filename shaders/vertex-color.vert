attribute vec3 position;
attribute vec3 color;

uniform mat4 modelViewProjection;

varying vec3 vColor;

void main() {
  vColor = color;
  gl_Position = modelViewProjection * vec4(position, 1.0);
}
