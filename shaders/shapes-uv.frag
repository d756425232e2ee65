precision mediump float;

varying vec2 vUv;

void main() {
  vec2 cell = floor(vUv * 8.0);
  float shade = 1.0 - 0.25 * mod(cell.x + cell.y, 2.0);
  // Red grows with u, and green with v.
  gl_FragColor = vec4(shade * vec3(vUv, 0.7), 1.0);
}
