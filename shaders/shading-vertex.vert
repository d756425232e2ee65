attribute vec3 position;
attribute vec3 normal;

uniform mat4 modelViewProjection;
uniform mat3 normalMatrix;
uniform mat4 view;
uniform vec3 light; // The direction in which it travels.
uniform vec3 material;
uniform vec3 ambient;
uniform float shininess; // At least 1.

varying vec3 vLight;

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

void main() {
  // Once for each vertex. The pixels between get a blend.
  vLight = shade(normalize(normalMatrix * normal));
  gl_Position = modelViewProjection * vec4(position, 1.0);
}
