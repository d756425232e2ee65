attribute vec3 position;
attribute vec3 color;

uniform mat4 modelViewProjection;
uniform vec2 resolution;

varying vec3 vColor;

void main() {
  vColor = color;
  gl_Position = modelViewProjection * vec4(position, 1.0);
  // In pixels. Only points use it, and without it their size is undefined.
  gl_PointSize = min(resolution.x, resolution.y) / 30.0;
}
