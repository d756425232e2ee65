attribute vec2 position; // A corner of the screen.

uniform mat4 view;
uniform mat4 projection;

varying vec3 vDirection;

void main() {
  // Undo the projection to get the ray through here.
  vec2 zoom = vec2(projection[0].x, projection[1].y);
  vec4 ray = vec4(position / zoom, -1.0, 0.0);
  // Multiplying from this side undoes the view's turn.
  vDirection = (ray * view).xyz;
  gl_Position = vec4(position, 0.0, 1.0);
}
