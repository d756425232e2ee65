#extension GL_OES_standard_derivatives : enable
precision highp float;

uniform vec3 light; // The direction in which it travels.
uniform vec3 eye;
uniform vec3 litColor;
uniform vec3 shadeColor;
uniform bool banded;
uniform float bands; // At least 2.
uniform float glint; // The highlight's radius, in degrees.

varying vec3 vPosition;
varying vec3 vNormal;

// Like normalize, but safe for a vector of no length.
vec3 unit(vec3 v) {
  return v / max(length(v), 0.0001);
}

// Like floor, but each step is eased over one pixel.
float stairs(float x) {
  float pixel = max(fwidth(x), 0.0001);
  float edge = floor(x + 0.5);
  return edge + clamp((x - edge) / pixel - 0.5, -1.0, 0.0);
}

void main() {
  vec3 n = normalize(vNormal);
  vec3 l = unit(-light);
  vec3 h = unit(l + normalize(eye - vPosition));

  float diffuse = dot(n, l);
  float band = stairs(diffuse * bands) / (bands - 1.0);
  float tone = clamp(banded ? band : diffuse, 0.0, 1.0);
  vec3 color = mix(shadeColor, litColor, tone);

  // The highlight is all or nothing too.
  float angle = degrees(acos(clamp(dot(n, h), -1.0, 1.0)));
  float inside = (glint - angle) / max(fwidth(angle), 0.01);
  float spot = clamp(inside, 0.0, 1.0) * step(0.0, diffuse);
  color = mix(color, vec3(1.0, 0.98, 0.92), spot);
  gl_FragColor = vec4(color, 1.0);
}
