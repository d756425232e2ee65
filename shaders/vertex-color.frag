// Runs once for each pixel that a shape covers.
precision mediump float; // A fragment shader has no default.

varying vec3 vColor; // Blended from the vertices' values.

void main() {
  gl_FragColor = vec4(vColor, 1.0);
}
