#version 330
// The ground in its light. Behind what has not been seen is the bulk of the hill, whatever is there.

uniform sampler2D ground, light, unknown;
uniform float sway;  // the most, as a share of the ground's width

in vec4 places;
in vec2 unknown_place;
in vec3 unknown_tint;
out vec4 colour;

void main() {
    vec4 here = texture(light, places.zw) * 2.0;
    vec3 paint = texture(ground, places.xy + vec2(max(0.0, here.a - 1.0) * sway, 0.0)).rgb;
    float stone = texture(unknown, unknown_place).r * max(0.0, 1.0 - here.a);
    colour = vec4(paint * here.rgb + unknown_tint * stone, 1.0);
}
