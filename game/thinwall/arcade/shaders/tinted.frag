#version 330

uniform sampler2D picture;

noperspective in vec2 place;
noperspective in vec4 tint;
out vec4 colour;

void main() {
    colour = texture(picture, place) * tint;
}
