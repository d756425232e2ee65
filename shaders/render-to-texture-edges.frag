precision highp float;

uniform sampler2D picture;
uniform vec2 pictureSize;
uniform float strength;

varying vec2 vUv;

const vec3 NIGHT = vec3(0.04, 0.04, 0.1);

// The colour that is x and y texels away.
vec3 at(float x, float y) {
  vec2 uv = vUv + vec2(x, y) / pictureSize;
  return texture2D(picture, uv).rgb;
}

void main() {
  // Sobel's filter: one side less the other, each way.
  vec3 rising = at(1.0, 1.0) - at(-1.0, -1.0);
  vec3 falling = at(1.0, -1.0) - at(-1.0, 1.0);
  vec3 across = rising + falling
    + 2.0 * (at(1.0, 0.0) - at(-1.0, 0.0));
  vec3 up = rising - falling
    + 2.0 * (at(0.0, 1.0) - at(0.0, -1.0));

  vec3 slope = sqrt(across * across + up * up);
  gl_FragColor = vec4(NIGHT + strength * slope, 1.0);
}
