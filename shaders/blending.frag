precision mediump float;

uniform float opacity;
uniform bool premultiply;

varying vec2 vPlace;
varying vec3 vColor;

void main() {
  float radius = length(vPlace);
  // Even at alpha 0, the corners would write depth.
  if (radius > 1.0) discard;

  // Denser toward the rim, which then fades out.
  float rim = 0.3 * smoothstep(0.7, 1.0, radius)
    + 0.6 * smoothstep(0.972, 0.984, radius);
  float alpha = mix(opacity, 1.0, rim)
    * (1.0 - smoothstep(0.99, 1.0, radius));

  // This is the source. GL blends it in afterwards.
  vec3 color = premultiply ? vColor * alpha : vColor;
  gl_FragColor = vec4(color, alpha);
}
