#version 330

uniform sampler2D ground;
uniform vec3 memory;

flat in vec4 corners[4];
flat in float rock_peak;
in vec2 inside;
in vec2 pixel;
out vec4 colour;

void main() {
    vec2 at = clamp(inside, 0.0, 1.0);
    vec4 light = mix(mix(corners[0], corners[1], at.x), mix(corners[2], corners[3], at.x), at.y);
    // Light dies quickly in rock, or it would show the walls of unseen rooms on the far side.
    if (rock_peak > 0.0) light *= dot(light, light) / (rock_peak * rock_peak);
    vec3 paint = texture(ground, pixel / vec2(textureSize(ground, 0))).rgb;
    vec3 faded = mix(paint, vec3(dot(paint, vec3(0.3, 0.5, 0.2))), 0.7);
    colour = vec4(paint * light.rgb + faded * memory * light.a * 1.35, 1.0);
}
