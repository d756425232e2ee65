precision highp float;

uniform vec3 light; // The direction in which it travels.
uniform float brightness;
uniform float surroundings;
uniform vec3 eye;
uniform vec3 material;
uniform float roughness; // Above 0.
uniform float metalness;
uniform bool lit; // Or else one of the terms alone.
uniform int show; // All, diffuse, specular; D, G or F.

varying vec3 vPosition;
varying vec3 vNormal;

const float PI = 3.14159265;
const vec3 PLASTIC = vec3(0.04); // Reflected head on.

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

// D: how densely the facets face along h (GGX).
float distribution(float nh) {
  float a = roughness * roughness;
  float d = nh * nh * (a * a - 1.0) + 1.0;
  return a * a / (PI * d * d);
}

// Half of G: the facets not hidden from one direction.
float unhidden(float cosine) {
  float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
  return cosine / (cosine * (1.0 - k) + k);
}

// F: the share that is reflected (Schlick).
vec3 fresnel(vec3 f0, float cosine) {
  return mix(f0, vec3(1.0), pow(1.0 - cosine, 5.0));
}

// A made-up studio, so that metal has something to mirror.
vec3 studio(vec3 ray, float blur) {
  vec3 ground = vec3(0.16, 0.09, 0.1) * (1.1 + ray.y);
  float high = smoothstep(-0.3 - blur, 0.6 + blur, ray.y);
  vec3 sky = mix(vec3(1.5), vec3(0.1, 0.1, 0.14), high);
  float above = smoothstep(-blur, blur, ray.y + 0.15);
  float lamp = dot(ray, vec3(0.86, 0.3, -0.41));
  lamp = smoothstep(-blur, blur, 3.0 * (lamp - 0.85));
  return mix(ground, sky, above) +
    vec3(3.0, 3.2, 4.0) * lamp / (1.0 + 6.0 * blur);
}

void main() {
  vec3 n = normalize(vNormal);
  vec3 l = unit(-light);
  vec3 v = normalize(eye - vPosition);
  vec3 h = unit(l + v);
  float nl = clamp(dot(n, l), 0.0, 1.0);
  float nv = clamp(dot(n, v), 0.0001, 1.0);
  float hv = clamp(dot(h, v), 0.0, 1.0);

  // Metal tints its reflection and has no diffuse colour.
  vec3 base = toLinear(material);
  vec3 f0 = mix(PLASTIC, base, metalness);
  vec3 paint = base * (1.0 - metalness);

  float D = distribution(clamp(dot(n, h), 0.0, 1.0));
  float G = unhidden(nl) * unhidden(nv);
  vec3 F = fresnel(f0, hv);
  vec3 specular = D * G * F / max(4.0 * nl * nv, 0.0001);
  // What plastic does not reflect, it scatters.
  vec3 diffuse = (1.0 - fresnel(PLASTIC, hv)) * paint / PI;
  specular *= brightness * nl;
  diffuse *= brightness * nl;

  // The studio's light is a rough guess, not an integral.
  vec3 mirrored = mix(fresnel(f0, nv), f0, roughness);
  float blur = 1.5 * roughness * roughness;
  specular += surroundings * mirrored *
    studio(reflect(-v, n), blur);
  diffuse += surroundings * paint * 0.4 * studio(n, 1.5);

  vec3 color;
  if (lit) {
    if (show == 1) specular = vec3(0.0);
    if (show == 2) diffuse = vec3(0.0);
    color = toScreen(diffuse + specular);
  } else {
    vec3 term = show == 0 ? vec3(D / (1.0 + D))
      : show == 1 ? vec3(G) : F;
    color = pow(term, vec3(1.0 / 2.2));
  }
  gl_FragColor = vec4(color, 1.0);
}
