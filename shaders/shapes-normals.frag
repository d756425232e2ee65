precision mediump float;

varying vec3 vNormal;

void main() {
  vec3 n = vNormal / max(length(vNormal), 0.001);
  // Red faces right, green faces up and blue faces you.
  gl_FragColor = vec4(0.5 + 0.5 * n, 1.0);
}
