precision highp float;

uniform sampler2D picture;
uniform vec2 resolution;
uniform float divider; // A fraction of the width.
uniform float glow;

varying vec2 vUv;
varying vec3 vUvTimesW;
varying float vDepth;

const vec3 SHADE = vec3(0.8, 0.35, 0.75);
const vec3 DAYLIGHT = vec3(1.0, 0.8, 0.55);

void main() {
  // Blended evenly across the screen, ignoring depth.
  vec2 affine = vUvTimesW.xy / vUvTimesW.z;

  // Both are read outside any branch, where GL can
  // still choose a mip level.
  vec3 left = texture2D(picture, vUv).rgb;
  vec3 right = texture2D(picture, affine).rgb;
  float past = gl_FragCoord.x - divider * resolution.x;
  vec3 color = past < 0.0 ? left : right;

  // The walls brighten toward the window.
  float far = clamp(vDepth / 4.0, 0.0, 1.0);
  vec3 lit = color * mix(SHADE, vec3(1.0), far);
  lit = mix(lit, DAYLIGHT, 0.5 * far * far);
  color = mix(color, lit, glow);

  float line = 1.0 - smoothstep(0.5, 1.5, abs(past));
  gl_FragColor = vec4(mix(color, vec3(1.0), line), 1.0);
}
