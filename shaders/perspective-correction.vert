attribute vec3 position;
attribute vec2 uv;

uniform mat4 model;
uniform mat4 viewProjection;
uniform vec2 tiles;

varying vec2 vUv;
varying vec3 vUvTimesW;
varying float vDepth; // How far down the corridor.

void main() {
  vec4 world = model * vec4(position, 1.0);
  gl_Position = viewProjection * world;
  vDepth = -world.z;
  vUv = uv * tiles;
  // GL divides each varying by w before it blends them.
  // Multiplying by w first cancels that.
  vUvTimesW = vec3(vUv, 1.0) * gl_Position.w;
}
