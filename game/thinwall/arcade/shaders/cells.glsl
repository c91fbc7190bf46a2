// One texel for each cell, as fog.py writes it. The map is padded by one cell.
//
// x: its GroundFlags.   y: its Sight.   w: the number of its terrain.
// z: the slope at its top left corner: 0 for none, or else 1 more than the quarter that it cuts.

uniform usampler2D cells;

// gpu.py gives each flag its value.
#define FLOWS
#define CLEAR_EAST
#define CLEAR_SOUTH
#define DOOR_EAST
#define DOOR_SOUTH
#define STAIRS
#define GATE
#define SEEN
#define VISIBLE
#define WAS_SEEN
#define WAS_VISIBLE
#define NEAR
#define FRONTIER

uvec4 cell_at(ivec2 cell) {
    return texelFetch(cells, clamp(cell + 1, ivec2(0), textureSize(cells, 0) - 1), 0);
}

bool has(uint bits, uint bit) {
    return (bits & bit) != 0u;
}
