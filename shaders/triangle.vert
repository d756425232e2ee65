// Runs once for each vertex.
attribute vec2 position; // From the buffer: different for each vertex.

uniform mat4 modelViewProjection; // The same for the whole draw.
uniform vec3 color;

varying vec3 vColor; // Handed on to the fragment shader.

void main() {
  vColor = color;
  gl_Position = modelViewProjection * vec4(position, 0.0, 1.0);
}
