attribute vec3 position;
attribute vec3 normal;

uniform mat4 modelViewProjection;
uniform mat4 normalMatrix;

varying vec3 vNormal; // World space.

void main() {
  // w = 0: a direction turns, but does not move.
  vNormal = (normalMatrix * vec4(normal, 0.0)).xyz;
  gl_Position = modelViewProjection * vec4(position, 1.0);
}
