attribute vec2 position; // From -1 to 1.

uniform mat4 view;
uniform mat4 projection;
uniform vec3 lamp;

varying vec2 vPlace;

void main() {
  vPlace = position;
  // Spread out in view space, a square faces the camera.
  vec4 centre = view * vec4(lamp, 1.0);
  gl_Position =
    projection * (centre + vec4(position, 0.0, 0.0));
}
