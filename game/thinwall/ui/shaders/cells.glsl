// One texel for each cell, as layers/knowledge.py writes it. The map is padded by one cell.

uniform usampler2D cells;

// x
const uint FLOOR = 1u, CLEAR_EAST = 2u, CLEAR_SOUTH = 4u, DOOR_EAST = 8u, DOOR_SOUTH = 16u;
const uint STAIRS = 32u, GATE = 64u;
// y: the terrain's number times 16, and
const uint SEEN = 1u, VISIBLE = 2u, WAS_SEEN = 4u, WAS_VISIBLE = 8u;
// z is the strength of the glow that falls on the cell, and w is its stripe of the swatch.

uvec4 cell_at(ivec2 cell) {
    return texelFetch(cells, clamp(cell + 1, ivec2(0), textureSize(cells, 0) - 1), 0);
}

bool has(uint bits, uint bit) {
    return (bits & bit) != 0u;
}
