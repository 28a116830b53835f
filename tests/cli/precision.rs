//! What the graphics APIs leave to each driver must not reach the picture.

use half::f16;

use crate::support::*;

const WIDTH: u32 = 512;

/// Writes a number's bits into a pixel, so that no error is too small to see.
const SHOW: &str = "fn show(number: f32) -> vec4f { return unpack4x8unorm(bitcast<u32>(number)); }";

/// Checks the number that `probe.wgsl` shows in each column, when it comes after the flags `before`.
#[track_caller]
fn assert_shows(sandbox: &Sandbox, before: &str, probe: &str, bound: f64, expected: impl Fn(f64) -> f64) {
    sandbox.write("probe.wgsl", format!("{probe}\n{SHOW}"));
    for backend in BACKENDS {
        let row = sandbox.apply(&format!("{backend} {before} -e ./probe.wgsl"), &flat(WIDTH, 1, [255; 4]));
        for (x, _, pixel) in row.enumerate_pixels() {
            let (actual, expected) = (f64::from(f32::from_le_bytes(pixel.0)), expected(x.into()));
            assert!((actual - expected).abs() <= bound, "{backend}, column {x}: {actual}, not {expected}");
        }
    }
}

/// Sevenths never lie half-way between two 16-bit floats.
fn sevenths(column: f64, scale: f64) -> f64 {
    f16::from_f64(column / 7.0 * scale).into()
}

#[test]
fn a_pass_stores_the_nearest_half_float() {
    for format in ["rgba16f", "rg16f", "r16f"] {
        let probe = format!(
            "var held: texture_2d<f32>;
            /// @pass held @format {format}
            fn hold(p: Pixel) -> vec4f {{ return vec4f(f32(p.texel.x - 200) / 7.0); }}
            fn effect(p: Pixel) -> vec4f {{ return show(texel(held, p.texel).r); }}"
        );
        assert_shows(&Sandbox::new(), "", &probe, 0.0, |x| sevenths(x - 200.0, 1.0));
    }
}

/// Averages often lie half-way. If they all went up, repeated passes would grow brighter.
#[test]
fn a_tie_between_half_floats_goes_to_the_even_one() {
    let probe = "var held: texture_2d<f32>;
        /// @pass held
        fn hold(p: Pixel) -> vec4f { return vec4f(1.0 + f32(p.texel.x) / 2048.0); }
        fn effect(p: Pixel) -> vec4f { return show(texel(held, p.texel).r); }";
    assert_shows(&Sandbox::new(), "", probe, 0.0, |x| f16::from_f64(1.0 + x / 2048.0).into());
}

#[test]
fn an_effect_hands_on_the_nearest_half_float() {
    let sandbox = Sandbox::new();
    sandbox.write("ramp.wgsl", "fn effect(p: Pixel) -> vec4f { return vec4f(f32(p.texel.x) / 896.0); }");
    let probe = "fn effect(p: Pixel) -> vec4f { return show(pixel_at(p.xy).r); }";
    assert_shows(&sandbox, "-e ./ramp.wgsl", probe, 0.0, |x| sevenths(x, 1.0 / 128.0));
}

#[test]
fn built_in_maps_are_filtered_between_their_levels() {
    for map in ["noise", "turbulence", "grain"] {
        let probe = format!(
            "/// @default {map}
            var map: texture_2d<f32>;
            var map_sampler: sampler;
            fn effect(p: Pixel) -> vec4f {{
                let left = vec2i(p.texel.x / 4, 0);
                let share = f32(p.texel.x % 4) / 4.0;
                let uv = (vec2f(left) + vec2f(0.5 + share, 0.5)) / vec2f(texels(map));
                let exact = mix(texel(map, left), texel(map, left + vec2i(1, 0)), share);
                return show(255.0 * (lookup(map, map_sampler, uv) - exact).r);
            }}"
        );
        // A GPU may return a 16-bit float, whose steps are up to an eighth of a level.
        assert_shows(&Sandbox::new(), "", &probe, 0.13, |_| 0.0);
    }
}

#[test]
fn built_in_maps_do_not_fall_short_of_their_levels() {
    for map in ["noise", "turbulence", "grain"] {
        let probe = format!(
            "/// @default {map}
            var map: texture_2d<f32>;
            fn effect(p: Pixel) -> vec4f {{
                let level = 255.0 * texel(map, vec2i(p.texel.x % 64, p.texel.x / 64)).r;
                return show(floor(level) - round(level));
            }}"
        );
        assert_shows(&Sandbox::new(), "", &probe, 0.0, |_| 0.0);
    }
}

#[test]
fn a_huge_angle_still_gives_a_unit_vector() {
    let probe =
        "fn effect(p: Pixel) -> vec4f { return show(length(direction(exp2(f32(p.texel.x) / 8.0)))); }";
    assert_shows(&Sandbox::new(), "", probe, 1e-6, |_| 1.0);
}

#[test]
fn directions_are_exact_all_the_way_round() {
    for (axis, function) in [("x", f64::cos as fn(f64) -> f64), ("y", f64::sin)] {
        let probe = format!(
            "fn effect(p: Pixel) -> vec4f {{ return show(direction(f32(p.texel.x - 256) / 32.0).{axis}); }}"
        );
        assert_shows(&Sandbox::new(), "", &probe, 1e-6, |x| function((x - 256.0) / 32.0));
    }
}
