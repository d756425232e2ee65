attribute vec3 position;
uniform mat4 glassbox_viewProjection;

void main() {
  gl_Position = glassbox_viewProjection * vec4(position, 1.0);
}
