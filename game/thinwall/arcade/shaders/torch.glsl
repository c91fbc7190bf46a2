uniform vec2 torch;    // where it is, in cells
uniform float sight;   // how far it reaches, in cells
uniform vec3 flame;    // its colour
uniform vec3 memory;   // the colour of what is only remembered
uniform usampler2D glows;  // one texel for each cell, as glow.py writes it

vec4 glow_at(ivec2 cell) {
    return vec4(texelFetch(glows, clamp(cell + 1, ivec2(0), textureSize(glows, 0) - 1), 0)) / 255.0;
}
