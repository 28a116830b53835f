//! The effects that correct, map and reduce colours.

use std::fmt::Write;

use image::{Rgba, RgbaImage};

use crate::support::*;

#[track_caller]
fn assert_maps(spec: &str, formula: impl Fn([f64; 3]) -> [f64; 3]) {
    assert_maps_in(&Sandbox::new(), spec, formula);
}

#[track_caller]
fn assert_maps_in(sandbox: &Sandbox, spec: &str, formula: impl Fn([f64; 3]) -> [f64; 3]) {
    let picture = noise(32, 24);
    let expected = by_formula(&picture, |_, _, [r, g, b, a]| {
        let [r, g, b] = formula([r, g, b]);
        [r, g, b, a]
    });
    assert_close(&sandbox.apply(&format!("-e {spec}"), &picture), &expected, 1);
}

fn row(colors: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_vec(colors.len() as u32, 1, colors.concat()).unwrap()
}

#[test]
fn neutral_settings_return_every_byte() {
    let picture = noise(40, 30);
    for spec in
        ["adjust", "levels", "hue:angle=0", "hue:angle=360", "posterize:levels=256", "palette-swap", "lut"]
    {
        assert_close(&apply(&format!("-e {spec}"), &picture), &picture, 0);
    }
}

#[test]
fn adjust_applies_its_four_factors_in_order() {
    assert_maps("adjust:brightness=0.9,contrast=1.2,saturation=0.5,gamma=2", |rgb| {
        let lifted = rgb.map(f64::sqrt);
        lifted.map(|own| (((own + luma(lifted)) / 2.0 - 0.5) * 1.2 + 0.5) * 0.9)
    });
}

#[test]
fn levels_stretch_each_channel() {
    assert_maps("levels:black=0.1,0.2,0.3,white=0.8,gamma=0.5,out-black=0.2,out-white=0.9", |rgb| {
        let share = |at: usize, black: f64| ((rgb[at] - black) / (0.8 - black)).clamp(0.0, 1.0);
        [share(0, 0.1), share(1, 0.2), share(2, 0.3)].map(|share| 0.2 + 0.7 * share * share)
    });
}

#[test]
fn hue_turns_the_wheel() {
    assert_maps("hue:angle=120", |[r, g, b]| [b, r, g]);
    assert_maps("hue:angle=-180", |rgb @ [r, g, b]| rgb.map(|own| r.max(g).max(b) + r.min(g).min(b) - own));
    assert_eq!(apply("-e hue:angle=24", &flat(1, 1, [255, 0, 0, 9])), flat(1, 1, [255, 102, 0, 9]));
}

#[test]
fn sepia_is_the_matrix_of_css() {
    let rows = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
    assert_maps("sepia", |[r, g, b]| rows.map(|row| row[0] * r + row[1] * g + row[2] * b));
}

#[test]
fn posterize_rounds_to_even_levels() {
    assert_maps("posterize:levels=3", |rgb| rgb.map(|own| (own * 2.0).round() / 2.0));
}

#[test]
fn gradient_map_spreads_its_stops_evenly_over_brightness() {
    let formula = |rgb| [2.0 * luma(rgb), 2.0 * luma(rgb) - 1.0, 0.0];
    assert_maps("gradient-map:gradient=black/red/yellow", formula);
    let sandbox = Sandbox::new();
    sandbox.put("ramp.png", &row(&[[0, 0, 0, 255], [255, 0, 0, 255], [255, 255, 0, 255]]));
    assert_maps_in(&sandbox, "gradient-map:gradient=ramp.png", formula);
}

#[test]
fn gradient_overlay_runs_from_side_to_side() {
    let picture = noise(20, 10);
    let result = apply("-e gradient-overlay:gradient=black/white,angle=0,mode=multiply,amount=1", &picture);
    let expected = by_formula(&picture, |x, _, [r, g, b, a]| {
        let share = (x as f64 + 0.5) / 20.0;
        [r * share, g * share, b * share, a]
    });
    assert_close(&result, &expected, 1);
}

#[test]
fn replace_color_takes_the_exact_colour_or_keeps_the_shading_of_near_ones() {
    let picture = row(&[[200, 40, 40, 255], [201, 40, 40, 128], [0, 200, 0, 255]]);
    let spec = "-e replace-color:from=#c82828,to=#2828c8,softness=0";
    let exact = row(&[[40, 40, 200, 255], [201, 40, 40, 128], [0, 200, 0, 255]]);
    assert_eq!(apply(&format!("{spec},tolerance=0"), &picture), exact);
    assert_eq!(apply(spec, &picture), row(&[[40, 40, 200, 255], [41, 40, 200, 128], [0, 200, 0, 255]]));
}

#[test]
fn palette_swap_exchanges_colours_at_once_and_leaves_others() {
    let [a, b, other] = [[10, 200, 30, 255], [250, 20, 90, 255], [11, 200, 30, 255]];
    let sandbox = Sandbox::new();
    // Palettes are often saved enlarged.
    let enlarged = RgbaImage::from_fn(16, 8, |x, _| Rgba(if x < 8 { a } else { b }));
    sandbox.put("from.png", &enlarged).put("to.png", &row(&[b, a]));
    assert_eq!(
        sandbox.apply("-e palette-swap:from=from.png,to=to.png", &row(&[a, b, other])),
        row(&[b, a, other])
    );
    sandbox.run("-e palette-swap:from=from.png,to=red to.png -o out").ends(2, &["2 colours", "has 1"]);
}

#[test]
fn dither_uses_only_the_palette_and_keeps_the_tone() {
    let ramp = RgbaImage::from_fn(8 * 52, 8, |x, _| {
        Rgba([(x / 8 * 5) as u8, (x / 8 * 5) as u8, (x / 8 * 5) as u8, 77])
    });
    let result = apply("-e dither:palette=black/white,pattern=8x8", &ramp);
    assert!(result.pixels().all(|pixel| [[0, 0, 0, 77], [255, 255, 255, 77]].contains(&pixel.0)));
    for block in 0..52 {
        let sum: u32 = (0..64).map(|at| u32::from(result[(block * 8 + at % 8, at / 8)][0])).sum();
        assert!((sum / 64).abs_diff(block * 5) <= 3, "grey {} became {}", block * 5, sum / 64);
    }
    let plain = apply("-e dither:palette=black/white,spread=0", &ramp);
    assert!(plain.enumerate_pixels().all(|(x, y, pixel)| (pixel[0] == 255) == (ramp[(x, y)][0] > 127)));
}

/// Linear, so that every way to interpolate it agrees.
fn graded([r, g, b]: [f64; 3]) -> [f64; 3] {
    [1.0 - g, 0.5 * (r + b), 0.8 * r]
}

fn grid(index: u32, side: u32) -> [f64; 3] {
    [index % side, index / side % side, index / side / side].map(|step| f64::from(step) / f64::from(side - 1))
}

fn cube(side: u32, line_end: &str) -> String {
    let mut text = format!("TITLE \"a test\"{line_end}LUT_3D_SIZE {side}{line_end}");
    for [r, g, b] in (0..side.pow(3)).map(|index| graded(grid(index, side))) {
        write!(text, "{r:.6} {g:.6}\t{b:.6}{line_end}").unwrap();
    }
    text
}

#[test]
fn lut_reads_cubes_as_people_save_them() {
    let sandbox = Sandbox::new();
    for text in [
        cube(2, "\n"),
        cube(17, "\n"),
        format!("\u{feff}# made on Windows\r\n{}", cube(3, " # a note\r\n\r\n")),
    ] {
        assert_maps_in(sandbox.write("a.cube", text), "lut:table=a.cube", graded);
    }
    sandbox.write("a.cube", "LUT_1D_SIZE 3\nDOMAIN_MAX 2 2 2\n0 0 1\n1 0.5 0\n1 1 0\n");
    assert_maps_in(&sandbox, "lut:table=a.cube", |[r, g, b]| [r, g / 2.0, 1.0 - b]);
}

#[test]
fn lut_reads_hald_pictures() {
    let hald = by_formula(&flat(64, 64, [0; 4]), |x, y, _| {
        let [r, g, b] = graded(grid((y * 64 + x) as u32, 16));
        [r, g, b, 1.0]
    });
    assert_maps_in(Sandbox::new().put("hald.png", &hald), "lut:table=hald.png", graded);
}

#[test]
fn a_malformed_cube_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.put("in.png", &noise(2, 2));
    for (text, cause) in [
        ("LUT_3D_SIZE 2\n0 0 0\n", "has 8 colours, but this has 1"),
        ("LUT_3D_SIZE 2\n0 0\n", "a.cube:2: expected 3 numbers"),
        ("LUT_3D_SIZE 2\n0 nan 0\n", "`nan` is not a usable number"),
        ("LUT_3D_SIZE 9999\n", "from 2 to 256"),
        ("", "no LUT_3D_SIZE"),
    ] {
        sandbox.write("a.cube", text).run("-e lut:table=a.cube in.png -o out").ends(2, &[cause]);
    }
}

#[test]
fn chroma_key_clears_the_backdrop_and_its_shadows_and_removes_spill() {
    let kept = [[224, 172, 140, 255], [128, 128, 128, 255], [0, 0, 0, 255], [250, 240, 20, 255]];
    assert_eq!(apply("-e chroma-key", &row(&kept)), row(&kept));
    let backdrop = row(&[[0, 255, 0, 255], [10, 110, 14, 255], [0, 177, 40, 255]]);
    assert_eq!(apply("-e chroma-key", &backdrop), flat(3, 1, [0; 4]));
    assert_eq!(apply("-e chroma-key", &flat(1, 1, [150, 170, 140, 255])), flat(1, 1, [150, 150, 140, 255]));
}

#[test]
fn alpha_bleed_copies_the_nearest_visible_colour_and_keeps_alpha() {
    let seeds = [(3, 4, [200, 10, 10, 1]), (14, 9, [10, 10, 200, 255])];
    let mut picture = flat(24, 16, [9, 9, 9, 0]);
    seeds.iter().for_each(|&(x, y, color)| picture.put_pixel(x, y, Rgba(color)));
    for (x, y, pixel) in apply("-e alpha-bleed:width=7", &picture).enumerate_pixels() {
        let away = seeds.map(|(left, top, _)| x.abs_diff(left).pow(2) + y.abs_diff(top).pow(2));
        let least = away[0].min(away[1]);
        let is_nearest = (0..2).any(|seed| away[seed] == least && pixel.0[..3] == seeds[seed].2[..3]);
        assert!(if least <= 49 { is_nearest } else { *pixel == picture[(x, y)] }, "at {x},{y}: {pixel:?}");
        assert_eq!(pixel[3], picture[(x, y)][3]);
    }
}
