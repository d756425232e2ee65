precision highp float;

uniform sampler2D colors;
uniform sampler2D normals;
uniform bool mapped;
uniform bool tangentSpace;
uniform float depth;
uniform int show; // Bricks, plaster or normals.
uniform vec3 lightPosition;
uniform vec3 lamp; // Its colour times its brightness.
uniform vec3 ambient;
uniform vec3 eye;
uniform vec3 background;

varying vec3 vPosition;
varying vec2 vUv;
varying vec3 vTangent;
varying vec3 vBitangent;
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
  if (mapped) {
    // From a colour, 0 to 1, to a direction, -1 to 1.
    vec3 bump = texture2D(normals, vUv).rgb * 2.0 - 1.0;
    bump.xy *= depth;
    mat3 tbn = mat3(unit(vTangent), unit(vBitangent), n);
    n = unit(tangentSpace ? tbn * bump : bump);
  }

  // From here on it is an ordinary point light.
  vec3 toLight = lightPosition - vPosition;
  vec3 l = unit(toLight);
  vec3 h = unit(l + normalize(eye - vPosition));
  float diffuse = max(dot(n, l), 0.0);
  float highlight = 0.15 * pow(max(dot(n, h), 0.0), 40.0);
  float attenuation = 1.0 / (1.0 + dot(toLight, toLight));

  vec3 paint = toLinear(texture2D(colors, vUv).rgb);
  if (show == 1) paint = vec3(0.3);
  // The ambient light is a little stronger from above.
  vec3 color = paint * ambient * (1.0 + 0.6 * n.y) +
    (paint + highlight) * lamp * diffuse * attenuation;
  color = show == 2 ? n * 0.5 + 0.5 : toScreen(color);

  // The wall and floor fade away before their edges.
  float far = smoothstep(1.0, 3.8, length(vPosition));
  color = mix(color, background, far);
  gl_FragColor = vec4(color + dither(), 1.0);
}
