// Comes before every imported program, which becomes an ordinary WGSL function. Its caller fills
// `fx_inputs` and reads `fx_outputs`.

vec2 fx_size = fx_inputs[0].xy;
float fx_margin = fx_inputs[0].z;
float fx_time = fx_inputs[0].w;
// A fragment's gl_FragCoord, or a vertex's position and texture coordinates.
vec4 fx_point = fx_inputs[1];

vec4 fx_result[4];
bool fx_discarded = false;
float fx_ignored;

// The bodies of these two are replaced by WGSL.
vec4 fx_read_texture(const int unit, const vec2 uv) { return vec4(0.0); }
vec2 fx_measure_texture(const int unit) { return vec2(0.0); }

struct fx_Sampler { int unit; };

// There are no mipmaps, so biases, levels and gradients make no difference.
vec4 fx_texture(fx_Sampler s, vec2 uv) { return fx_read_texture(s.unit, uv); }
vec4 fx_texture(fx_Sampler s, vec2 uv, float level) { return fx_texture(s, uv); }
vec4 fx_texture(fx_Sampler s, vec2 uv, vec2 dx, vec2 dy) { return fx_texture(s, uv); }
vec4 fx_textureProj(fx_Sampler s, vec3 uv) { return fx_texture(s, uv.xy / uv.z); }
vec4 fx_textureProj(fx_Sampler s, vec4 uv) { return fx_texture(s, uv.xy / uv.w); }
ivec2 fx_textureSize(fx_Sampler s, int level) { return ivec2(fx_measure_texture(s.unit)); }

vec4 fx_textureOffset(fx_Sampler s, vec2 uv, ivec2 offset) {
    return fx_texture(s, uv + vec2(offset) / fx_measure_texture(s.unit));
}

vec4 fx_textureOffset(fx_Sampler s, vec2 uv, float level, ivec2 offset) {
    return fx_textureOffset(s, uv, offset);
}

vec4 fx_texelFetch(fx_Sampler s, ivec2 index, int level) {
    return fx_texture(s, (vec2(index) + 0.5) / fx_measure_texture(s.unit));
}

vec4 fx_texelFetch(fx_Sampler s, ivec2 index, int level, ivec2 offset) {
    return fx_texelFetch(s, index + offset, level);
}

// naga cannot translate the built-in forms of these two.
#define FX_MODF(T) T fx_modf(T x, out T whole) { whole = trunc(x); return x - whole; }
FX_MODF(float)
FX_MODF(vec2)
FX_MODF(vec3)
FX_MODF(vec4)
mat2 fx_outerProduct(vec2 a, vec2 b) { return mat2(a * b.x, a * b.y); }
mat3 fx_outerProduct(vec3 a, vec3 b) { return mat3(a * b.x, a * b.y, a * b.z); }
mat4 fx_outerProduct(vec4 a, vec4 b) { return mat4(a * b.x, a * b.y, a * b.z, a * b.w); }

// WGSL has neither test, so they look at the bits.
#define FX_CLASSIFY(T, U, B) \
    B fx_isnan(T x) { return greaterThan(floatBitsToUint(x) & 0x7fffffffu, U(0x7f800000u)); } \
    B fx_isinf(T x) { return equal(floatBitsToUint(x) & 0x7fffffffu, U(0x7f800000u)); }
FX_CLASSIFY(vec2, uvec2, bvec2)
FX_CLASSIFY(vec3, uvec3, bvec3)
FX_CLASSIFY(vec4, uvec4, bvec4)
bool fx_isnan(float x) { return fx_isnan(vec2(x)).x; }
bool fx_isinf(float x) { return fx_isinf(vec2(x)).x; }

// The camera shows just the canvas. A world unit is a pixel, from the picture's bottom left.
mat4 fx_projection() {
    vec2 canvas = fx_size + 2.0 * fx_margin;
    mat4 projection = mat4(1.0);
    projection[0].x = 2.0 / canvas.x;
    projection[1].y = 2.0 / canvas.y;
    projection[3].xy = -fx_size / canvas;
    return projection;
}

// Four numbers from 0 to 1 that depend on the time alone.
vec4 fx_random() {
    uvec4 bits = floatBitsToUint(fx_time) + uvec4(1u, 2u, 3u, 4u) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return vec4(bits >> 8u) / 16777216.0;
}
