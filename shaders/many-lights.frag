precision highp float;

struct Light {
  vec3 position;
  vec3 color;
};

const int MOST = 6;
uniform Light lights[MOST];
uniform int count;
uniform float brightness;
uniform bool gamma;
uniform vec3 eye;
uniform vec3 material;
uniform vec3 ambient;
uniform vec3 background;

varying vec3 vPosition;
varying vec3 vNormal;

// Like normalize, but safe for a vector of no length.
vec3 unit(vec3 v) {
  return v / max(length(v), 0.0001);
}

vec3 decode(vec3 color) {
  return gamma ? pow(color, vec3(2.2)) : color;
}

vec3 encode(vec3 light) {
  return gamma ? pow(light, vec3(1.0 / 2.2)) : light;
}

// Under one step of noise, which hides bands in the dark.
float dither() {
  float ramp = dot(gl_FragCoord.xy, vec2(0.7549, 0.5698));
  return (fract(ramp) - 0.5) / 255.0;
}

// One point light, by Blinn-Phong.
vec3 shine(Light light, vec3 paint, vec3 n, vec3 v) {
  vec3 toLight = light.position - vPosition;
  vec3 l = unit(toLight);
  float diffuse = max(dot(n, l), 0.0);
  float aligned = max(dot(n, unit(l + v)), 0.0);
  float highlight = pow(aligned, 80.0);
  float d2 = dot(toLight, toLight);
  float power = brightness / (1.0 + 4.0 * d2);
  return light.color * power * diffuse *
    (paint + 2.0 * highlight);
}

void main() {
  vec3 n = normalize(vNormal);
  vec3 v = normalize(eye - vPosition);
  vec3 paint = decode(material);

  vec3 color = paint * ambient;
  // The bound must be a constant, so leave early instead.
  for (int i = 0; i < MOST; i++) {
    if (i >= count) break;
    color += shine(lights[i], paint, n, v);
  }
  // Eases bright light toward white, where it would clip.
  color = max(1.0 - exp(-color), 0.0);

  // The floor fades away before its edge.
  float far = smoothstep(2.0, 5.5, length(vPosition.xz));
  color = mix(encode(color), background, far);
  gl_FragColor = vec4(color + dither(), 1.0);
}
