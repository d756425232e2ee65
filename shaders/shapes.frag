precision mediump float;

uniform vec3 color;

varying vec3 vNormal;

// The light is fixed to the camera, up and to the left.
const vec3 TO_LIGHT = vec3(-0.48, 0.64, 0.6);
const vec3 HALFWAY = vec3(-0.268, 0.358, 0.894);
const vec3 SUN = vec3(0.86, 0.8, 0.68);
const vec3 SHADE = vec3(0.3, 0.27, 0.44);
const vec3 BOUNCE = vec3(0.12, 0.2, 0.32);

void main() {
  // Blending two normals gives one that is too short.
  vec3 n = vNormal / max(length(vNormal), 0.001);
  if (!gl_FrontFacing) n = -n; // The back of the plane.

  float facing = dot(n, TO_LIGHT);
  vec3 light = SHADE + SUN * max(facing, 0.0);
  vec3 bounce = BOUNCE * max(-facing, 0.0);
  float gloss = pow(max(dot(n, HALFWAY), 0.0), 60.0);
  vec3 lit = color * light + bounce + 0.35 * gloss;
  gl_FragColor = vec4(lit, 1.0);
}
