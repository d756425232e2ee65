// Bends a cylinder into the outer cone, to suggest haze.
attribute vec3 position;

uniform mat4 viewProjection;
uniform vec3 lightPosition;
uniform vec3 aim;
uniform float outer;

varying vec3 vPosition;
varying vec3 vNormal;

const float LENGTH = 7.0;

void main() {
  vec3 axis = aim - lightPosition;
  axis = length(axis) > 0.0001 ? normalize(axis) : vec3(0);
  // Two directions at right angles to the axis.
  vec3 other =
    abs(axis.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0);
  vec3 side = cross(axis, other);
  side /= max(length(side), 0.0001);
  vec3 up = cross(axis, side);
  vec3 away = 2.0 * (side * position.x + up * position.z);

  float c = cos(radians(outer));
  float s = sin(radians(outer));
  float along = LENGTH * (0.5 - position.y);
  vPosition = lightPosition + along * (axis * c + away * s);
  // Scaled, so that it blends evenly toward the tip.
  vNormal = (along + 0.001) * (away * c - axis * s);
  gl_Position = viewProjection * vec4(vPosition, 1.0);
}
