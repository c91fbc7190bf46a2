#version 330

uniform sampler2D picture;

noperspective in vec2 place;
out vec4 colour;

void main() {
    colour = texture(picture, place);
}
