#version 330

uniform sampler2D picture;
uniform vec4 part;  // of the picture: a corner, then a width and a height

in vec2 place;
out vec4 colour;

void main() {
    colour = vec4(texture(picture, part.xy + place * part.zw).rgb, 1.0);
}
