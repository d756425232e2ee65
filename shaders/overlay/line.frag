precision mediump float;
uniform vec4 glassbox_color;

void main() {
  gl_FragColor = glassbox_color;
}
