// Pass 2: is anything nearer to the lamp than this?
precision highp float;

uniform highp sampler2D map; // lowp would blur the digits.
uniform vec2 mapSize;
uniform mat4 lampViewProjection;
uniform vec3 lamp;
uniform float range;
uniform float bias;
uniform float softness; // From 0 to 1.
uniform vec3 color;
uniform vec3 background;

varying vec3 vWorld;
varying vec3 vNormal;

const vec3 LAMPLIGHT = vec3(1.0, 0.8, 0.45);
const vec3 AMBIENT = vec3(0.24, 0.26, 0.44);
const vec4 DIGITS =
  1.0 / vec4(1.0, 255.0, 65025.0, 16581375.0);

// Tests the 4 x 4 texels around uv, and averages the
// answers. Nearer texels count for more.
float visibility(vec2 uv, float depth) {
  vec2 here = uv * mapSize;
  vec2 corner = floor(here - 1.5) + 0.5;
  float radius = mix(0.501, 2.0, softness);
  float lit = 0.0;
  float total = 0.0;
  for (int y = 0; y < 4; y++) {
    for (int x = 0; x < 4; x++) {
      vec2 texel = corner + vec2(x, y);
      vec4 stored = texture2D(map, texel / mapSize);
      float nearest = dot(stored, DIGITS) * range;
      vec2 w = max(radius - abs(texel - here), 0.0);
      lit += w.x * w.y * step(depth, nearest);
      total += w.x * w.y;
    }
  }
  return lit / total;
}

void main() {
  vec3 n = normalize(vNormal);
  float depth = max(distance(lamp, vWorld), 0.001);
  float facing = max(dot(n, lamp - vWorld) / depth, 0.0);

  // Where the lamp's camera sees this point.
  vec4 clip = lampViewProjection * vec4(vWorld, 1.0);
  vec2 seen = clip.xy / max(clip.w, 0.001);
  // The beam ends inside the map, and within its range.
  float beam = (1.0 - smoothstep(0.4, 1.0, length(seen)))
    * (1.0 - smoothstep(0.4, 0.9, depth / range))
    * step(0.0, clip.w);

  // A slanting surface needs more bias.
  depth -= bias / max(facing, 0.15);
  float lit = visibility(0.5 + 0.5 * seen, depth);

  vec3 light = AMBIENT * (0.85 + 0.3 * n.y + 0.2 * n.z)
    + LAMPLIGHT * facing * beam * lit;
  float fade = smoothstep(2.0, 6.5, length(vWorld.xz));
  gl_FragColor =
    vec4(mix(color * light, background, fade), 1.0);
}
