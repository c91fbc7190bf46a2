#version 330
// The whole view. Each `part` is the share of one picture that it covers.

#include :thinwall:fan.glsl

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;
uniform vec4 area, ground_part, mist_part;  // each is a corner, then a width and a height
uniform vec3 mist_colour;

noperspective out vec4 places;  // in the ground and in the light
noperspective out vec2 mist_place;
noperspective out vec3 mist_tint;

void main() {
    vec2 way = vec2(FAN[gl_VertexID]), share = (way + 1.0) / 2.0;
    places = vec4(ground_part.xy + share * ground_part.zw, share);
    mist_place = mist_part.xy + share * mist_part.zw;
    mist_tint = mist_colour * (1.1 - dot(way, way * vec2(0.5, 0.3)));
    gl_Position = window.projection * window.view * vec4(area.xy + share * area.zw, 0.0, 1.0);
}
