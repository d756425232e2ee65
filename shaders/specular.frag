precision highp float;

uniform vec3 lightPosition;
uniform vec3 eye;
uniform vec3 material;
uniform float ambient; // The strength of each term.
uniform float diffuse;
uniform float specular;
uniform vec3 share; // How much of each this object shows.
uniform float shininess; // At least 1.
uniform bool blinn;
uniform vec3 background;

varying vec3 vPosition;
varying vec3 vNormal;

// Like normalize, but safe for a vector of no length.
vec3 unit(vec3 v) {
  return v / max(length(v), 0.0001);
}

// Light is added up in linear units, not a screen's.
vec3 toLinear(vec3 color) {
  return pow(color, vec3(2.2));
}

// Eases bright light toward white, and encodes it.
vec3 toScreen(vec3 light) {
  return pow(max(1.0 - exp(-light), 0.0), vec3(1.0 / 2.2));
}

// Under one step of noise, which hides bands in the dark.
float dither() {
  float ramp = dot(gl_FragCoord.xy, vec2(0.7549, 0.5698));
  return (fract(ramp) - 0.5) / 255.0;
}

void main() {
  vec3 n = normalize(vNormal);
  vec3 l = unit(lightPosition - vPosition);
  vec3 v = normalize(eye - vPosition);
  float facing = max(dot(n, l), 0.0);

  float aligned = blinn
    ? dot(n, unit(l + v))      // Normal and halfway vector.
    : dot(reflect(-l, n), v);  // Reflection and view.
  float highlight = pow(max(aligned, 0.0), shininess);
  // No highlight where the light cannot reach.
  highlight *= smoothstep(0.0, 0.3, facing);

  // The highlight keeps the light's colour, which is white.
  vec3 paint = toLinear(material);
  vec3 color = share.x * ambient * paint
    + share.y * diffuse * paint * facing
    + share.z * specular * highlight;

  // The floor fades away before its edge.
  float far = smoothstep(1.5, 6.0, length(vPosition.xz));
  color = mix(toScreen(color), background, far);
  gl_FragColor = vec4(color + dither(), 1.0);
}
