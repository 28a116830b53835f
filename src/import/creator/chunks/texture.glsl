#include <gamma>

// Each is whole statements, and leaves the sample in a local that some shaders go on to use.
#define CCTexture(image, uv, color) vec4 image##_tmp = texture(image, uv); color *= image##_tmp;
#define CCTextureRGB(image, uv, color) vec4 image##_tmp = texture(image, uv); color.rgb *= image##_tmp.rgb;
