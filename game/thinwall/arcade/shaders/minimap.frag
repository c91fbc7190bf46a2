#version 330
// The cells that have been seen, with their walls and doors.

#include :thinwall:cells.glsl

uniform vec4 inner;    // the cells inside the frame: left, top, right, bottom
uniform vec2 player;
uniform float line;    // a wall's thickness, as a share of a cell
uniform vec3 terrain[8];

noperspective in vec2 place;
out vec4 colour;

void main() {
    vec2 at = place;
    ivec2 here = ivec2(floor(at));
    vec2 inside = fract(at);
    uvec4 cell = cell_at(here);
    bool seen = has(cell.y, SEEN);

    colour = vec4(0.03, 0.03, 0.06, 1.0);
    if (seen) colour = has(cell.y, VISIBLE) ? vec4(0.5, 0.42, 0.3, 1.0) : vec4(0.19, 0.22, 0.33, 1.0);
    if (seen && cell.w > 0u) colour.rgb = mix(colour.rgb, terrain[cell.w], 0.7);

    // A cell draws the walls on its east and south edges.
    bool east = inside.x > 1.0 - line && !has(cell.x, CLEAR_EAST);
    bool south = inside.y > 1.0 - line && !has(cell.x, CLEAR_SOUTH);
    if (east || south) {
        bool door = east && has(cell.x, DOOR_EAST) || south && has(cell.x, DOOR_SOUTH);
        bool beyond = has(cell_at(here + (east ? ivec2(1, 0) : ivec2(0, 1))).y, SEEN);
        if (seen || beyond) colour = door ? vec4(1.0, 0.55, 0.15, 1.0) : vec4(0.72, 0.72, 0.76, 1.0);
    }
    if (seen && has(cell.x, STAIRS)) colour = vec4(1.0, 0.9, 0.25, 1.0);
    if (seen && has(cell.x, GATE)) colour = vec4(0.35, 0.9, 1.0, 1.0);

    if (at != clamp(at, inner.xy, inner.zw)) colour = vec4(0.34, 0.31, 0.41, 1.0);

    float away = distance(at, player + 0.5);
    if (away < 1.1) colour = away < 0.6 ? vec4(1.0) : vec4(0.95, 0.25, 0.2, 1.0);
}
