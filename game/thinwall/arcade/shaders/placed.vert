#version 330
// A rectangle under arcade's matrices. `place` runs across `part`.

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;
uniform vec4 area, part;  // each is a corner, then a width and a height

noperspective out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = part.xy + corner * part.zw;
    gl_Position = window.projection * window.view * vec4(area.xy + corner * area.zw, 0.0, 1.0);
}
