attribute vec3 position;
attribute vec3 normal;

uniform mat4 model;
uniform mat3 normalMatrix;
uniform mat4 viewProjection;

varying vec3 vWorld;
varying vec3 vNormal;

void main() {
  vec4 world = model * vec4(position, 1.0);
  vWorld = world.xyz;
  vNormal = normalMatrix * normal;
  gl_Position = viewProjection * world;
}
