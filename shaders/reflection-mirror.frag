precision highp float;

uniform samplerCube sky;
uniform vec3 eye;
uniform vec3 tint; // Metal colours what it reflects.

varying vec3 vWorld;
varying vec3 vNormal;

void main() {
  vec3 n = normalize(vNormal);
  vec3 ray = normalize(vWorld - eye);
  vec3 color = textureCube(sky, reflect(ray, n)).rgb;
  gl_FragColor = vec4(color * tint, 1.0);
}
