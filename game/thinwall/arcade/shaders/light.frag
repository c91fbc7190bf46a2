#version 330

noperspective in vec4 light;
out vec4 colour;

void main() {
    colour = light;
}
