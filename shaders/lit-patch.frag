precision mediump float;

uniform float darkness;

varying vec2 vCorner;

// A painted smudge that seats an object on the floor.
// It is no true shadow: it knows nothing of the light.
void main() {
  float near = 1.0 - smoothstep(0.0, 1.0, length(vCorner));
  gl_FragColor = vec4(0.0, 0.0, 0.0, darkness * near);
}
