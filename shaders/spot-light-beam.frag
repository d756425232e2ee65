precision highp float;

uniform vec3 lightPosition;
uniform vec3 lightColor;
uniform vec3 eye;
uniform float haze;

varying vec3 vPosition;
varying vec3 vNormal;

// Under one step of noise, which hides bands in the dark.
float dither() {
  float ramp = dot(gl_FragCoord.xy, vec2(0.7549, 0.5698));
  return (fract(ramp) - 0.5) / 255.0;
}

void main() {
  // The eye looks through more haze in the cone's middle.
  vec3 n = vNormal / max(length(vNormal), 0.0001);
  float facing = dot(n, normalize(eye - vPosition));
  float d = distance(vPosition, lightPosition);
  float glow = haze * facing * facing / (0.5 + d);

  // It thins out toward the floor and the far end.
  glow *= smoothstep(0.0, 1.2, vPosition.y);
  glow *= 1.0 - smoothstep(4.0, 7.0, d);
  gl_FragColor = vec4(lightColor * glow + dither(), 1.0);
}
