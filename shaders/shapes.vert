attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;

uniform mat4 modelViewProjection;
uniform mat3 normalMatrix;

varying vec3 vNormal; // View space: +z is toward you.
varying vec2 vUv;

void main() {
  vNormal = normalMatrix * normal;
  vUv = uv;
  gl_Position = modelViewProjection * vec4(position, 1.0);
}
