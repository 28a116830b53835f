// What the quicker forms of a shader add to the prelude.

/// A corner of a rectangle to draw on a tray, where many pictures sit side by side.
struct fx_Corner {
    @location(0) clip: vec2f,
    /// The top left and the size of the picture's seat, in texels.
    @location(1) area: vec4i,
    /// Which of the uniforms are the picture's.
    @location(2) seat: u32,
}

var<private> fx_area: vec4i;

// `fx_pixel`, sooner, where the target lies exactly over the source.
fn fx_aligned_pixel(position: vec2f) -> Pixel {
    let xy = position + fx.fx_offset;
    return Pixel(texel(source, vec2i(position)), xy, xy * fx.fx_to_uv, vec2i(position));
}

// These twins stand in for the prelude's functions wherever those are given such a texture.

fn fx_seated_texels(image: texture_2d<f32>) -> vec2i {
    return fx_area.zw;
}

fn fx_seated_texel(image: texture_2d<f32>, index: vec2i) -> vec4f {
    return textureLoad(image, clamp(index, vec2i(0), fx_area.zw - 1) + fx_area.xy, 0);
}

fn fx_opaque_texel(image: texture_2d<f32>, index: vec2i) -> vec4f {
    return vec4f(texel(image, index).rgb, 1.0);
}

fn fx_opaque_is_known_opaque(image: texture_2d<f32>) -> bool {
    return true;
}
