precision highp float;

uniform samplerCube sky;

varying vec3 vDirection; // Its length does not matter.

void main() {
  gl_FragColor = textureCube(sky, vDirection);
}
