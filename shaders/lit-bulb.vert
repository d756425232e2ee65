// A square that faces the camera, to show where a light is.
attribute vec2 corner;

uniform mat4 modelView;
uniform mat4 projection;
uniform float radius;

varying vec2 vCorner;

void main() {
  vec4 center = modelView * vec4(0.0, 0.0, 0.0, 1.0);
  vCorner = corner;
  center.xy += corner * radius;
  gl_Position = projection * center;
}
