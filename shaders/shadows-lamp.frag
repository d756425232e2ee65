// The lamp's glow, which is added to what is behind it.
precision mediump float;

varying vec2 vPlace;

void main() {
  float r = length(vPlace);
  float glow = 1.6 / (1.0 + 120.0 * r * r)
    * (1.0 - smoothstep(0.2, 1.0, r));
  gl_FragColor = vec4(glow * vec3(1.0, 0.8, 0.5), 1.0);
}
