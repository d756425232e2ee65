precision mediump float;

uniform vec3 material;
uniform vec3 light; // The direction in which it travels.
uniform float ambient;

varying vec3 vNormal;

void main() {
  vec3 n = normalize(vNormal);
  // The max keeps a light of no length from dividing by zero.
  vec3 toLight = -light / max(length(light), 0.001);
  float diffuse = clamp(dot(n, toLight), 0.0, 1.0);
  gl_FragColor = vec4(material * (ambient + diffuse), 1.0);
}
