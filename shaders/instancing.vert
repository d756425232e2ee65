attribute vec3 position; // Bytes, which GL makes floats.
attribute vec3 normal;
attribute mat4 model; // Steps once for every cube.

uniform mat4 viewProjection;
uniform vec3 background;

varying vec3 vColor;

const vec3 TO_LIGHT = vec3(-0.48, 0.8, 0.36);
const vec3 TROUGH = vec3(0.1, 0.55, 0.95);
const vec3 SLOPE = vec3(0.95, 0.25, 0.55);
const vec3 CREST = vec3(1.0, 0.85, 0.4);

void main() {
  // A cube takes its colour from its own height.
  float height = model[3].y;
  vec3 color =
    mix(TROUGH, SLOPE, smoothstep(1.0, 6.0, height));
  color = mix(color, CREST, smoothstep(5.5, 9.5, height));

  // The scale is even, so model can turn normals too.
  vec3 n = normalize((model * vec4(normal, 0.0)).xyz);
  color *= 0.35 + 0.8 * max(dot(n, TO_LIGHT), 0.0);

  vec4 world = model * vec4(position, 1.0);
  float fade = smoothstep(20.0, 85.0, length(world.xz));
  vColor = mix(color, background, 0.9 * fade);
  gl_Position = viewProjection * world;
}
