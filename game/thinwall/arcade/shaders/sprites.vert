#version 330
// Takes the place of arcade's own shader for a list of sprites, and gives each its light.
// A sprite is brighter than the ground round it, so that it stands out.

#include :thinwall:cells.glsl
#include :thinwall:torch.glsl

uniform vec4 to_cells;  // a scale, then a shift
uniform bool hides;     // whether a sprite that is out of view is left out, or is only dim

in vec4 in_pos;
in vec2 in_size;
in float in_texture;
in vec4 in_color;

out float v_angle;
out vec4 v_color;
out vec2 v_size;
out float v_texture;

// The cell that a point seems to be in. A slope gives a cell's corner to the cell beyond.
ivec2 cell_under(vec2 at) {
    ivec2 cell = ivec2(floor(at)), corner = ivec2(floor(at + 0.5)), quarter = cell - corner + 1;
    vec2 off = abs(at - vec2(corner));
    bool is_cut = int(cell_at(corner).z) - 1 == quarter.x + 2 * quarter.y && off.x + off.y < 0.5;
    return is_cut ? corner - quarter : cell;
}

bool in_view(ivec2 cell) {
    return has(cell_at(cell).y, VISIBLE);
}

void main() {
    vec2 at = in_pos.xy * to_cells.xy + to_cells.zw;
    bool visible = in_view(cell_under(at));
    // A door lies on an edge, and is in view from either side.
    for (int i = 0; i < 4 && !hides; i++)
        visible = visible || in_view(ivec2(floor(at + (vec2(i & 1, i >> 1) - 0.5) * 0.2)));

    float lit = visible ? max(0.4, 1.0 - distance(at, torch) / sight / 1.6) : 0.0;
    vec4 glow = glow_at(ivec2(floor(at)));
    vec3 tint = mix(min(memory * 1.294, 1.0), min(flame * 1.15, 1.0), lit) + glow.rgb * glow.a * 0.6;

    gl_Position = vec4(in_pos.xyz, 1.0);
    v_angle = in_pos.w;
    v_color = in_color * vec4(tint / max(1.0, max(tint.r, max(tint.g, tint.b))), 1.0);
    v_size = hides && !visible ? vec2(0.0) : in_size;
    v_texture = in_texture;
}
