#version 330
// The whole view. Each `part` is the share of one picture that it covers: a corner, then a size.

#include cells

uniform vec4 ground_part, light_part, unknown_part;
uniform vec3 unknown_colour;

noperspective out vec4 places;  // in the ground and in the light
noperspective out vec2 unknown_place;
noperspective out vec3 unknown_tint;

void main() {
    vec2 way = vec2(FAN[gl_VertexID]), share = (way + 1.0) / 2.0;
    places = vec4(ground_part.xy, light_part.xy) + share.xyxy * vec4(ground_part.zw, light_part.zw);
    unknown_place = unknown_part.xy + share * unknown_part.zw;
    unknown_tint = unknown_colour * (1.1 - dot(way, way * vec2(0.5, 0.3)));
    gl_Position = vec4(way, 0.0, 1.0);
}
