precision highp float;

uniform vec3 lightPosition;
uniform vec3 lightColor;
uniform float brightness;
uniform float linear; // The two terms of attenuation.
uniform float quadratic;
uniform vec3 material;
uniform vec3 ambient;
uniform vec3 background;

varying vec3 vPosition;
varying vec3 vNormal;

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
  // Each pixel has its own way to the light.
  vec3 toLight = lightPosition - vPosition;
  float d = max(length(toLight), 0.0001);
  vec3 l = toLight / d;
  vec3 n = normalize(vNormal);
  float diffuse = max(dot(n, l), 0.0);

  float attenuation =
    1.0 / (1.0 + linear * d + quadratic * d * d);
  vec3 lamp = toLinear(lightColor) * brightness;
  vec3 sky = ambient * (1.0 + 0.8 * n.y); // From above.
  vec3 color = toLinear(material) *
    (sky + lamp * diffuse * attenuation);

  // The floor fades away before its edge.
  float far = smoothstep(3.0, 7.0, length(vPosition.xz));
  color = mix(toScreen(color), background, far);
  gl_FragColor = vec4(color + dither(), 1.0);
}
