#version 330
// A rectangle over the whole viewport. `place` runs across `part`.
// All is flat, and `noperspective` spares a software renderer a division at each pixel.

uniform vec4 part;  // a corner, then a width and a height
uniform float opacity;

noperspective out vec2 place;
noperspective out vec4 tint;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = part.xy + corner * part.zw;
    tint = vec4(1.0, 1.0, 1.0, opacity);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
