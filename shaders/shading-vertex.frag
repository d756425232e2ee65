precision highp float;

varying vec3 vLight; // Already worked out at the vertices.

// Eases bright light toward white, and encodes it.
vec3 toScreen(vec3 light) {
  return pow(max(1.0 - exp(-light), 0.0), vec3(1.0 / 2.2));
}

void main() {
  gl_FragColor = vec4(toScreen(vLight), 1.0);
}
