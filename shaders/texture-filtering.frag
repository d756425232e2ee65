precision highp float; // uv runs into the hundreds.

uniform sampler2D picture;
uniform sampler2D levels; // A colour for each mip level.
uniform vec2 pictureSize;
uniform vec2 levelsSize;
uniform float tileSize;
uniform float travel;
uniform bool tint;

varying vec2 vGround;

void main() {
  vec2 uv = vec2(vGround.x, -vGround.y) / tileSize;
  uv.y += travel;
  // The filter is the texture's setting, not code.
  vec3 color = texture2D(picture, uv).rgb;

  if (tint) {
    // Crossing as many texels per pixel as the picture
    // does makes GL choose the same level.
    vec2 scaled = uv * pictureSize / levelsSize;
    float grey = dot(color, vec3(1.0 / 3.0));
    color = texture2D(levels, scaled).rgb
      * (0.45 + 0.8 * grey);
  }

  // Fade out before the floor's edge.
  float haze = smoothstep(10.0, 100.0, length(vGround));
  gl_FragColor = vec4(color, 1.0 - haze);
}
