precision highp float;

uniform mat4 view;
uniform vec3 light; // The direction in which it travels.
uniform vec3 material;
uniform vec3 ambient;
uniform float shininess; // At least 1.

varying vec3 vNormal;

// Like normalize, but safe for a vector of no length.
vec3 unit(vec3 v) {
  return v / max(length(v), 0.0001);
}

// Blinn-Phong, with the light and the eye both far away.
vec3 shade(vec3 n) {
  vec3 l = unit(-light);
  vec3 v = vec3(view[0].z, view[1].z, view[2].z);
  float diffuse = max(dot(n, l), 0.0);
  float aligned = max(dot(n, unit(l + v)), 0.0);
  float highlight = pow(aligned, shininess) * diffuse;
  vec3 paint = pow(material, vec3(2.2));
  return paint * (ambient + 1.5 * diffuse)
    + 3.0 * highlight;
}

// Eases bright light toward white, and encodes it.
vec3 toScreen(vec3 light) {
  return pow(max(1.0 - exp(-light), 0.0), vec3(1.0 / 2.2));
}

void main() {
  // A blend of unit normals is too short, so mend it.
  gl_FragColor = vec4(toScreen(shade(unit(vNormal))), 1.0);
}
