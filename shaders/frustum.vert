// A corner of clip space's cube, or w = 0 for the eye itself.
attribute vec4 position;

uniform mat4 clipToWorld; // Undoes the studied camera.
uniform vec3 studiedEye;
uniform mat4 viewProjection; // Of the camera that looks on.

void main() {
  vec4 corner = clipToWorld * position;
  vec3 world = position.w == 0.0 ? studiedEye : corner.xyz / corner.w;
  gl_Position = viewProjection * vec4(world, 1.0);
}
