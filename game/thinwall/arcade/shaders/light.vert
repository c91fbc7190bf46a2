#version 330
// The light on each cell, as a fan of triangles.
//
// Each point averages the cells around it that can be reached across open edges. Light therefore
// fades smoothly over a floor and round the end of a wall, and stops dead at a wall.

#include :thinwall:cells.glsl
#include :thinwall:fan.glsl
#include :thinwall:torch.glsl

const float tile = 24.0;  // the level's pixels to a cell

uniform ivec3 grid;    // the first cell drawn, and how many are drawn across
uniform vec4 area;     // in the level's pixels: a corner, then a width and a height
uniform float strength;  // how brightly the torch burns
uniform float fade;    // from the view before the last step (0) to the view now (1)
uniform bool schematic;     // a flat view is unlit, and has no slopes
uniform float time;
uniform float brightness;

// All is halved, to fit. Up to 1, a is how far the place is known, and beyond that how it sways.
noperspective out vec4 light;

float faded(uvec4 cell, uint was, uint is) {
    return mix(float(has(cell.y, was)), float(has(cell.y, is)), fade);
}

void main() {
    ivec2 at = grid.xy + ivec2(gl_InstanceID % grid.z, gl_InstanceID / grid.z), way = FAN[gl_VertexID];
    // Around this point lie this cell, one beside it, one above or below, and a diagonal.
    uvec4 around[4] = uvec4[](
        cell_at(at), cell_at(at + ivec2(way.x, 0)), cell_at(at + ivec2(0, way.y)), cell_at(at + way)
    );
    bool to_side = way.x == 0 || has((way.x < 0 ? around[1] : around[0]).x, CLEAR_EAST);
    bool to_over = way.y == 0 || has((way.y < 0 ? around[2] : around[0]).x, CLEAR_SOUTH);
    bool via_side = way.y == 0 || has((way.y < 0 ? around[3] : around[1]).x, CLEAR_SOUTH);
    bool via_over = way.x == 0 || has((way.x < 0 ? around[3] : around[2]).x, CLEAR_EAST);
    bool far = to_side && via_side || to_over && via_over;
    vec4 reached = vec4(true, to_side || far && via_side, to_over || far && via_over, far);

    vec4 seen, visible, flows, frontier;
    vec3 glow[4];
    for (int i = 0; i < 4; i++) {
        seen[i] = faded(around[i], WAS_SEEN, SEEN);
        visible[i] = faded(around[i], WAS_VISIBLE, VISIBLE);
        frontier[i] = float(has(around[i].y, FRONTIER));
        flows[i] = float(has(around[i].x, FLOWS));
        glow[i] = glow_at(at + way * ivec2(i & 1, i >> 1)).rgb;
    }
    // Rock, and whatever passes for rock, takes the light of the floor that it backs.
    bool backing = dot(seen, reached) == 0.0;
    vec4 share = backing ? seen : reached;
    share = schematic ? vec4(1.0, 0.0, 0.0, 0.0) : share / max(1.0, dot(share, vec4(1.0)));

    vec2 offset = (vec2(way) + 1.0) * tile / 2.0;
    float away = distance(vec2(at) + offset / tile, torch), known = dot(seen, share);
    float lit = strength / (1.0 + away * away / (0.5 * sight * sight));
    lit = dot(visible, share) * mix(lit, 0.22, smoothstep(sight - 4.0, sight + 1.0, away));
    vec4 glows = share * (0.45 * seen + 0.5 * visible);
    vec3 glowing = glow[0] * glows.x + glow[1] * glows.y + glow[2] * glows.z + glow[3] * glows.w;
    glowing *= max(0.25, 1.0 - 0.6 * lit);  // or the two together would burn out the walls
    vec3 falling = flame * lit + glowing + memory * known * max(0.0, 1.0 - lit * 0.9);

    // Away from the torch, the last cells that are known begin to fade into the mist.
    float clear = schematic ? 1.0 : 1.0 - 0.6 * dot(frontier, share) * smoothstep(3.0, 8.0, away);
    known *= clear;
    falling *= clear;

    // A corner follows its slope. A flat view's cell takes in the lines round it.
    uvec4 corner = way.x > 0 ? (way.y > 0 ? around[3] : around[1]) : way.y > 0 ? around[2] : around[0];
    int cut = way.x * way.y == 0 ? -1 : int(corner.z) - 1;
    if (schematic) offset += seen.x * vec2(way) * 3.0;
    else if (cut >= 0) offset += (vec2(cut & 1, cut >> 1) - 0.5) * tile * 0.42;
    vec2 pixel = vec2(at) * tile + offset;

    // Water and lava sway, and a swell of light passes over them.
    float flowing = schematic ? 0.0 : flows.x * flows.y * flows.z * flows.w * step(0.99, known);
    float sway = 0.5 + 0.45 * sin(time * 1.7 + pixel.y * 0.21 + pixel.x * 0.03);
    falling *= 1.0 + 0.09 * flowing * sin(pixel.y * 0.11 + pixel.x * 0.05 - time * 1.5);
    light = vec4(schematic ? vec3(known * 1.004) : falling * brightness, known + flowing * sway) / 2.0;

    bool dark = !has(around[0].y, NEAR);
    gl_Position = vec4(dark ? vec2(2.0) : (pixel - area.xy) / area.zw * 2.0 - 1.0, 0.0, 1.0);
}
