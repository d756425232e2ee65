// Follows the scene's own vertex shader, whose main has been renamed.
attribute vec4 glassbox_corner; // Of a letter: pixels from the vertex, then uv.
uniform vec2 glassbox_shift;
uniform vec2 glassbox_lift; // Toward the eye: in world units, and as a fraction of the distance.
uniform float glassbox_pixelRatio;
uniform vec2 glassbox_resolution;
uniform mat4 glassbox_projection;
varying vec2 glassbox_uv;

void main() {
  glassbox_main();
  glassbox_uv = glassbox_corner.zw;
  vec2 pixels = (glassbox_corner.xy + glassbox_shift) * glassbox_pixelRatio;
  gl_Position.xy += 2.0 * pixels / glassbox_resolution * gl_Position.w;

  bool orthographic = glassbox_projection[2].w == 0.0;
  gl_Position.z += orthographic
    ? glassbox_projection[2].z * glassbox_lift.x
    : glassbox_projection[3].z * glassbox_lift.y;
}
