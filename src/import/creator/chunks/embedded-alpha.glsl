// A picture has an alpha channel of its own, which some compressed textures lack.
vec4 CCSampleWithAlphaSeparated(sampler2D image, vec2 uv) { return texture(image, uv); }
