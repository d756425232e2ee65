precision highp float;

uniform samplerCube sky;
uniform vec3 eye;
uniform float index; // Air 1, water 1.33, diamond 2.42.
uniform bool fresnel;

varying vec3 vWorld;
varying vec3 vNormal;

void main() {
  vec3 n = normalize(vNormal);
  vec3 ray = normalize(vWorld - eye);
  vec3 bent = refract(ray, n, 1.0 / index);
  vec3 through = textureCube(sky, bent).rgb;
  vec3 mirrored = textureCube(sky, reflect(ray, n)).rgb;

  // Schlick's estimate of the share that is reflected:
  // little head on, and all of it at a glance.
  float root = (index - 1.0) / (index + 1.0);
  float glance = clamp(1.0 + dot(ray, n), 0.0, 1.0);
  float share = mix(root * root, 1.0, pow(glance, 5.0));

  vec3 color = mix(through, mirrored, fresnel ? share : 0.0);
  gl_FragColor = vec4(color, 1.0);
}
