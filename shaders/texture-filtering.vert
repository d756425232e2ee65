attribute vec3 position;

uniform mat4 model;
uniform mat4 viewProjection;

varying vec2 vGround; // World x and z.

void main() {
  vec4 world = model * vec4(position, 1.0);
  vGround = world.xz;
  gl_Position = viewProjection * world;
}
