// One texel for each cell, as layers/knowledge.py writes it. The map is padded by one cell.

uniform usampler2D cells;

// x
const uint FLOWS = 1u, CLEAR_EAST = 2u, CLEAR_SOUTH = 4u, DOOR_EAST = 8u, DOOR_SOUTH = 16u;
const uint STAIRS = 32u, GATE = 64u;
const uint FRONTIER = 128u;  // it lies open to a cell that has not been seen
// y: the terrain's number times 32, and
const uint SEEN = 1u, VISIBLE = 2u, WAS_SEEN = 4u, WAS_VISIBLE = 8u;
const uint NEAR = 16u;  // it has been seen, or touches a cell that has
// z: the strength of the glow that falls on the cell.
// w: that glow's stripe of the swatch, and 8 times the slope at the top left corner (its cut + 1).

// A fan of triangles over a square: its centre, then its corners and the middles of its edges.
const ivec2 FAN[10] = ivec2[](
    ivec2(0, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1), ivec2(1, 0),
    ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)
);

uvec4 cell_at(ivec2 cell) {
    return texelFetch(cells, clamp(cell + 1, ivec2(0), textureSize(cells, 0) - 1), 0);
}

bool has(uint bits, uint bit) {
    return (bits & bit) != 0u;
}
