attribute vec3 position;
attribute vec3 normal;
attribute vec4 tangent; // Along u. w is -1 if mirrored.
attribute vec2 uv;

uniform mat4 model;
uniform mat4 viewProjection;
uniform mat3 normalMatrix;
uniform vec2 tiles;

varying vec3 vPosition;
varying vec2 vUv;
// The axes of tangent space, in world space.
varying vec3 vTangent;
varying vec3 vBitangent;
varying vec3 vNormal;

void main() {
  vec4 world = model * vec4(position, 1.0);
  vPosition = world.xyz;
  vUv = uv * tiles;
  vNormal = normalize(normalMatrix * normal);
  // A tangent lies in the surface, and moves with it.
  vTangent = normalize((model * vec4(tangent.xyz, 0)).xyz);
  vBitangent = cross(vNormal, vTangent) * tangent.w;
  gl_Position = viewProjection * world;
}
