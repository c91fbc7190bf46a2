#version 330
// A rectangle over the whole viewport. `place` runs from 0 to 1 across it.

out vec2 place;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
