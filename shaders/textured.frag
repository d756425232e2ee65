precision mediump float;

uniform sampler2D picture;

// mediump has too few digits to address a large picture.
varying highp vec2 vUv;

void main() {
  gl_FragColor = texture2D(picture, vUv);
}
