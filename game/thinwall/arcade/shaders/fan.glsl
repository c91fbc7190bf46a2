// A fan of triangles over a square: its centre, then its corners and the middles of its edges.
const ivec2 FAN[10] = ivec2[](
    ivec2(0, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1), ivec2(1, 0),
    ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)
);
