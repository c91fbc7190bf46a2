#version 330
// One rectangle for each cell, with a light at each of its corners.
//
// A corner averages the cells around it that can be reached across open edges. Light therefore
// fades smoothly over a floor and round the end of a wall, and stops dead at a wall.

#include cells

uniform ivec3 grid;    // the first cell drawn, and how many are drawn across
uniform vec4 camera;   // in the level's pixels: a corner, then a width and a height
uniform vec3 torch;    // where it is, in cells, and how brightly it burns
uniform float fade;    // from the view before the last step (0) to the view now (1)
uniform vec4 cap;      // how far a wall reaches beyond a cell: left, top, right, bottom
uniform float tile;    // pixels to a cell
uniform float sight;   // how far the player sees, in cells
uniform vec3 swatch[7];

flat out vec4 corners[4];  // rgb is light; a is how much is only remembered
flat out float rock_peak;  // the brightest corner of a rock cell; 0 on floor
out vec2 inside;
out vec2 pixel;

vec4 light_of(uvec4 cell, ivec2 at) {
    float seen = mix(float(has(cell.y, WAS_SEEN)), float(has(cell.y, SEEN)), fade);
    float visible = mix(float(has(cell.y, WAS_VISIBLE)), float(has(cell.y, VISIBLE)), fade);
    float away = distance(vec2(at) + 0.5, torch.xy);
    float lit = visible * (1.0 - smoothstep(sight - 4.0, sight + 1.0, away));
    lit *= torch.z / (1.0 + away * away / 42.0);
    vec3 glow = swatch[cell.w] * (float(cell.z) / 255.0) * (0.45 * seen + 0.5 * visible);
    glow *= max(0.25, 1.0 - 0.6 * lit);  // or the two together would burn out the walls
    return vec4(swatch[1] * lit + glow, seen * max(0.0, 1.0 - lit * 0.9));
}

void main() {
    ivec2 at = grid.xy + ivec2(gl_InstanceID % grid.z, gl_InstanceID / grid.z);
    uint ground[9];
    vec4 light[9];
    for (int i = 0; i < 9; i++) {
        ivec2 near = at + ivec2(i % 3 - 1, i / 3 - 1);
        uvec4 cell = cell_at(near);
        ground[i] = cell.x;
        light[i] = light_of(cell, near);
    }
    bool is_floor = has(ground[4], FLOOR);

    float peak = 0.0;
    for (int i = 0; i < 4; i++) {
        // Around this corner lie this cell (4), one beside it, one above or below, and a diagonal.
        int side = 3 + (i & 1) * 2, over = 1 + (i >> 1) * 6, diagonal = side + over - 4;
        bool to_side = has(ground[min(4, side)], CLEAR_EAST);
        bool to_over = has(ground[min(4, over)], CLEAR_SOUTH);
        bool via_side = has(ground[min(side, diagonal)], CLEAR_SOUTH);
        bool via_over = has(ground[min(over, diagonal)], CLEAR_EAST);
        bool far = to_side && via_side || to_over && via_over;
        vec3 reached = vec3(to_side || far && via_side, to_over || far && via_over, far);
        vec4 sum = light[4] + reached.x * light[side] + reached.y * light[over];
        vec4 on_floor = (sum + reached.z * light[diagonal]) / (1.0 + dot(reached, vec3(1.0)));
        vec4 on_rock = max(light[side], max(light[over], light[diagonal]));
        corners[i] = is_floor ? on_floor : on_rock;
        peak = max(peak, length(is_floor ? on_floor : on_rock));
    }
    rock_peak = is_floor ? 0.0 : peak;

    // A floor cell also lights the far half of the cap of each of its walls.
    vec2 before = vec2(!has(ground[3], CLEAR_EAST), !has(ground[1], CLEAR_SOUTH)) * cap.xy;
    vec2 after = vec2(!has(ground[4], CLEAR_EAST), !has(ground[4], CLEAR_SOUTH)) * cap.zw;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 offset = corner * tile + float(is_floor) * mix(-before, after, corner);
    inside = offset / tile;
    pixel = vec2(at) * tile + offset;
    bool dark = peak == 0.0;
    gl_Position = vec4(dark ? vec2(2.0) : (pixel - camera.xy) / camera.zw * 2.0 - 1.0, 0.0, 1.0);
}
