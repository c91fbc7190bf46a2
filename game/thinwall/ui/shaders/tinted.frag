#version 330

uniform sampler2D picture;

in vec2 place;
in vec4 tint;
out vec4 colour;

void main() {
    colour = texture(picture, place) * tint;
}
