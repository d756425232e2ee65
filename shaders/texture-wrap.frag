precision highp float;

uniform sampler2D picture;
uniform float scale;
uniform bool outline;

varying vec2 vUv;

void main() {
  // The sampler does the wrapping: uv goes in as it is.
  vec3 color = texture2D(picture, vUv).rgb;

  if (outline) {
    // How far outside the square from 0 to 1 this is.
    vec2 past = (abs(vUv - 0.5) - 0.5) / scale;
    float outside = max(past.x, past.y);
    float line = smoothstep(0.002, 0.004, abs(outside));
    if (outside > 0.0) color *= 0.88;
    color = mix(vec3(1.0), color, line);
  }
  gl_FragColor = vec4(color, 1.0);
}
