#version 330
// The ground in its light. Mist lies over what has not been seen, whatever is there.

uniform sampler2D ground, light, mist;
uniform float sway;  // the most, as a share of the ground's width

noperspective in vec4 places;
noperspective in vec2 mist_place;
noperspective in vec3 mist_tint;
out vec4 colour;

void main() {
    vec4 here = texture(light, places.zw) * 2.0;
    vec3 paint = texture(ground, places.xy + vec2(max(0.0, here.a - 1.0) * sway, 0.0)).rgb;
    // Where the mist is thick it reaches further in, so that its edge is never a straight line.
    float thick = texture(mist, mist_place).r, known = min(1.0, here.a);
    float shown = clamp(1.0 - (1.0 - known) * (thick - 0.3) * 2.4, 0.0, 1.0);
    colour = vec4(paint * here.rgb * shown + mist_tint * thick * (1.0 - known * shown), 1.0);
}
