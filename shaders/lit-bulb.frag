precision mediump float;

uniform vec3 color;

varying vec2 vCorner;

// A white core in a halo. It lights nothing itself.
void main() {
  float r = length(vCorner);
  float core = 1.0 - smoothstep(0.08, 0.11, r);
  float halo = exp(-5.0 * r) * max(1.0 - r, 0.0) * 1.7;
  gl_FragColor = vec4(color * halo + core, 1.0);
}
