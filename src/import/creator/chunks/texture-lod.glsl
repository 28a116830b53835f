vec4 fragTextureLod(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, level); }
