attribute vec3 position;
attribute vec3 normal;

uniform mat4 model;
uniform mat4 viewProjection;
uniform mat3 normalMatrix;
uniform float width; // In world units.

// Swells the shape. Only its back faces are then drawn.
void main() {
  vec4 world = model * vec4(position, 1.0);
  world.xyz += normalize(normalMatrix * normal) * width;
  gl_Position = viewProjection * world;
}
