attribute vec2 position; // From -1 to 1.

uniform mat4 modelViewProjection;
uniform float hue; // In turns round the colour wheel.

varying vec2 vPlace;
varying vec3 vColor;

const vec3 DIMMEST = vec3(0.05, 0.2, 0.2);
const vec3 BRIGHTEST = vec3(1.0, 0.85, 0.95);

void main() {
  vPlace = position;
  vec3 turns = fract(hue + vec3(0.0, 2.0, 1.0) / 3.0);
  vec3 pure = clamp(abs(6.0 * turns - 3.0) - 1.0, 0.0, 1.0);
  vColor = mix(DIMMEST, BRIGHTEST, pure);
  gl_Position =
    modelViewProjection * vec4(position, 0.0, 1.0);
}
