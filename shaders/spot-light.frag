precision highp float;

uniform vec3 lightPosition;
uniform vec3 aim; // The point that the lamp faces.
uniform float inner; // Degrees from the cone's axis.
uniform float outer;
uniform vec3 lightColor;
uniform float brightness;
uniform bool showCones;
uniform vec3 material;
uniform vec3 ambient;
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

const vec3 RED = vec3(1.0, 0.0, 0.0);
const vec3 BLUE = vec3(0.0, 0.4, 1.2);

// 1 where a cone of this angle meets the surface.
float ring(float cosine, float cone) {
  float angle = degrees(acos(clamp(cosine, -1.0, 1.0)));
  return 1.0 - smoothstep(0.0, 0.3, abs(angle - cone));
}

void main() {
  vec3 toLight = lightPosition - vPosition;
  vec3 l = unit(toLight);
  vec3 n = normalize(vNormal);
  float diffuse = max(dot(n, l), 0.0);
  float attenuation = 1.0 / (1.0 + dot(toLight, toLight));

  // A wider angle has a smaller cosine.
  float cosine = dot(-l, unit(aim - lightPosition));
  float cosOuter = cos(radians(outer));
  // smoothstep is undefined unless its edges are in order.
  float cosInner = cos(radians(min(inner, outer - 0.3)));
  float spot = smoothstep(cosOuter, cosInner, cosine);

  vec3 lamp = toLinear(lightColor) * brightness;
  vec3 sky = ambient * (1.0 + 0.8 * n.y); // From above.
  vec3 color = toLinear(material) *
    (sky + lamp * spot * diffuse * attenuation);
  if (showCones) {
    color = mix(color, RED, ring(cosine, min(inner, outer)));
    color = mix(color, BLUE, ring(cosine, outer));
  }

  // The floor fades away before its edge.
  float far = smoothstep(3.0, 8.0, length(vPosition.xz));
  color = mix(toScreen(color), background, far);
  gl_FragColor = vec4(color + dither(), 1.0);
}
