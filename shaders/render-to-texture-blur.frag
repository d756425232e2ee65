// Runs twice: across, and then up.
precision highp float;

uniform sampler2D picture;
uniform vec2 resolution;
uniform vec2 direction;
uniform float radius; // A fraction of the height.

varying vec2 vUv;

void main() {
  vec2 reach = direction * radius * resolution.y / resolution;
  vec4 sum = vec4(0.0);
  for (int i = -12; i <= 12; i++) {
    float along = float(i) / 12.0;
    // A bell curve, out to 2.5 standard deviations.
    float weight = exp(-3.125 * along * along);
    vec3 color = texture2D(picture, vUv + along * reach).rgb;
    sum += weight * vec4(color, 1.0);
  }
  gl_FragColor = vec4(sum.rgb / sum.a, 1.0);
}
