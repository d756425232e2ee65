attribute vec3 position;
attribute vec3 normal;

uniform mat4 model;
uniform mat4 viewProjection;
uniform mat3 normalMatrix;

// Both in world space, where the lights are.
varying vec3 vPosition;
varying vec3 vNormal;

void main() {
  vec4 world = model * vec4(position, 1.0);
  vPosition = world.xyz;
  vNormal = normalize(normalMatrix * normal);
  gl_Position = viewProjection * world;
}
