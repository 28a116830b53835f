//! The effects that keep, clear or move part of a picture by a shape or a threshold.

use std::f64::consts::PI;

use image::RgbaImage;

use crate::support::{
    Sandbox, apply, assert_close, at, by_formula, flat, frames, noise, opaque_noise, weighted,
};

const CLEAR: [f64; 4] = [0.0; 4];
const WHITE: [u8; 4] = [255; 4];

fn centre(x: i64, y: i64) -> (f64, f64) {
    (x as f64 + 0.5, y as f64 + 0.5)
}

fn area(picture: &RgbaImage) -> f64 {
    picture.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

fn level_sum([r, g, b, _]: [f64; 4]) -> f64 {
    ((r + g + b) * 255.0).round()
}

/// Compares what shows, wherever `formula` gives a colour. It gives none on a hard edge.
#[track_caller]
fn assert_shows(
    result: &RgbaImage,
    picture: &RgbaImage,
    formula: impl Fn(i64, i64, [f64; 4]) -> Option<[f64; 4]>,
) {
    let expected = by_formula(picture, |x, y, color| formula(x, y, color).unwrap_or(at(result, x, y)));
    assert_close(&weighted(result), &weighted(&expected), 2);
}

/// The colour within a shape and nothing outside it, by a pixel's depth in the shape.
fn cropped(color: [f64; 4], depth: f64) -> Option<[f64; 4]> {
    (depth.abs() >= 0.5).then_some(if depth > 0.0 { color } else { CLEAR })
}

#[test]
fn neutral_settings_return_every_byte() {
    let picture = noise(23, 17);
    let chain = "-e bounds:threshold=0 -e circle:radius=100 -e round-corners:radius=0 -e puddle:depth=0 \
        -e puddle:width=0 -e dissolve:progress=0,edge=0.3,softness=0.2 -e shine:progress=0 \
        -e shine:progress=1 -e shine:width=0 -e luma-key:threshold=0,invert=true -e frosted-glass:radius=0";
    assert_close(&apply(chain, &picture), &picture, 0);
}

#[test]
fn bounds_paints_the_faint_pixels() {
    let picture = noise(32, 24);
    let expected = by_formula(&picture, |_, _, color| if color[3] < 0.1 { [0.5; 4] } else { color });
    assert_close(&apply("-e bounds", &picture), &expected, 1);
}

#[test]
fn luma_key_keeps_one_side_of_the_threshold() {
    let picture = noise(48, 48);
    for invert in [false, true] {
        let result = apply(&format!("-e luma-key:invert={invert}"), &picture);
        let is_kept = |color: [f64; 4]| (level_sum(color) < 357.0) != invert || color[3] == 0.0;
        assert_close(&result, &by_formula(&picture, |_, _, it| if is_kept(it) { it } else { CLEAR }), 0);
    }
}

#[test]
fn luma_key_softness_is_half_way_at_the_threshold() {
    let result = apply("-e luma-key:threshold=1.2,softness=0.5", &flat(2, 2, [102, 102, 102, 255]));
    assert_close(&result, &flat(2, 2, [102, 102, 102, 128]), 1);
}

#[test]
fn circle_is_round_and_smooth_on_a_wide_picture() {
    let picture = noise(60, 40);
    assert_shows(&apply("-e circle", &picture), &picture, |x, y, color| {
        let (x, y) = centre(x, y);
        cropped(color, 20.0 - (x - 30.0).hypot(y - 20.0))
    });
    let disc = apply("-e circle --pad 5", &flat(60, 40, WHITE));
    assert!((area(&disc) - PI * 400.0).abs() < 2.0, "{}", area(&disc));
    assert!(disc.pixels().filter(|pixel| (1..255).contains(&pixel[3])).count() > 80);
}

#[test]
fn circle_feathers_inside_its_radius() {
    let picture = noise(40, 40);
    let result = apply("-e circle:center=0.4,0.6,radius=15,feather=6", &picture);
    assert_shows(&result, &picture, |x, y, [r, g, b, a]| {
        let (x, y) = centre(x, y);
        let t = ((15.0 - (x - 16.0).hypot(y - 24.0)) / 6.0).clamp(0.0, 1.0);
        Some([r, g, b, a * t * t * (3.0 - 2.0 * t)])
    });
}

#[test]
fn round_corners_cuts_quarter_circles_no_larger_than_fit() {
    let picture = noise(70, 50);
    for (spec, radius) in [("round-corners", 6.0), ("round-corners:radius=500", 25.0)] {
        assert_shows(&apply(&format!("-e {spec}"), &picture), &picture, |x, y, color| {
            let (x, y) = centre(x, y);
            let (pivot_x, pivot_y) = (x.clamp(radius, 70.0 - radius), y.clamp(radius, 50.0 - radius));
            cropped(color, radius - (x - pivot_x).hypot(y - pivot_y))
        });
    }
}

#[test]
fn dissolve_clears_what_is_darker_than_progress_and_at_last_white() {
    let mut picture = opaque_noise(32, 24);
    picture.put_pixel(0, 0, WHITE.into());
    let results = frames("-e dissolve --frames 5", &picture);
    for (result, progress) in results.iter().zip([0.0, 0.25, 0.5, 0.75]) {
        assert_shows(result, &picture, |_, _, color| {
            Some(if level_sum(color) < progress * 765.0 { CLEAR } else { color })
        });
    }
    assert_eq!(area(&results[4]), 0.0);
}

#[test]
fn dissolve_follows_a_map_and_colours_its_edge() {
    let sandbox = Sandbox::new();
    let ramp = by_formula(&flat(20, 1, WHITE), |x, _, _| [(x as f64 + 0.5) / 20.0; 4]);
    sandbox.put("ramp.png", &ramp);
    let result = sandbox.apply("-e dissolve:map=ramp.png,edge=0.2,edge-color=red", &flat(20, 3, WHITE));
    assert_shows(&result, &flat(20, 3, WHITE), |x, _, color| match x {
        ..10 => Some(CLEAR),
        10..12 => Some([1.0, 0.0, 0.0, 1.0]),
        12..14 => None,
        _ => Some(color),
    });
}

#[test]
fn dissolve_by_noise_only_advances() {
    let results = frames("-e dissolve:map=noise,softness=0.1 --frames 6", &flat(48, 32, WHITE));
    for pair in results.windows(2) {
        assert!(pair[0].pixels().zip(pair[1].pixels()).all(|(before, after)| after[3] <= before[3]));
        assert!(area(&pair[1]) < area(&pair[0]) - 100.0);
    }
}

#[test]
fn shine_multiplies_a_diagonal_band() {
    let picture = noise(64, 64);
    for only in [false, true] {
        let results = frames(&format!("-e shine:only={only} --frames 5"), &picture);
        for (result, progress) in results.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]) {
            assert_shows(result, &picture, |x, y, color @ [r, g, b, a]| {
                let (x, y) = centre(x, y);
                let depth = 0.08 - ((x + y) / 64.0 - (2.16 * progress - 0.08)).abs();
                let unlit = if only { CLEAR } else { color };
                let lit = [2.0 * r, 2.0 * g, 2.0 * b, a];
                (depth.abs() > 0.75 / 64.0).then_some(if depth > 0.0 { lit } else { unlit })
            });
        }
    }
}

#[test]
fn shine_travels_at_its_angle() {
    let picture = flat(8, 40, [100, 100, 100, 255]);
    let result = apply("-e shine:angle=90,width=0.25,progress=0.3", &picture);
    let expected = by_formula(&picture, |_, y, color @ [grey, ..]| {
        if (5..15).contains(&y) { [2.0 * grey, 2.0 * grey, 2.0 * grey, 1.0] } else { color }
    });
    assert_close(&result, &expected, 1);
}

#[test]
fn puddle_squashes_columns_between_cosine_banks() {
    let picture = opaque_noise(64, 48);
    let settings = [("", [0.5, 0.3, 0.6, 0.3]), (":x=0.2,depth=0.6,width=0.9,floor=0", [0.2, 0.6, 0.9, 0.0])];
    for (spec, [middle, depth, width, floor]) in settings {
        assert_shows(&apply(&format!("-e puddle{spec}"), &picture), &picture, |x, y, _| {
            let (across, down) = centre(x, y);
            let from_middle = (across / 64.0 - middle).abs() / (width / 2.0);
            let climb = ((from_middle - floor) / (1.0 - floor)).clamp(0.0, 1.0);
            let scale = 1.0 - depth * (0.5 + 0.5 * (PI * climb).cos());
            let below_surface = down - 48.0 * (1.0 - scale);
            let row = below_surface / scale - 0.5;
            let [upper, lower] = [0, 1].map(|step| at(&picture, x, row.floor() as i64 + step));
            let color = [0, 1, 2, 3].map(|c| upper[c] + (lower[c] - upper[c]) * (row - row.floor()));
            cropped(color, below_surface / 2.0)
        });
    }
}

#[test]
fn frosted_glass_keeps_flat_colour_and_scales_it_by_brightness() {
    let picture = flat(16, 12, [200, 100, 40, 180]);
    assert_close(&apply("-e frosted-glass", &picture), &picture, 0);
    assert_close(&apply("-e frosted-glass:brightness=0.5", &picture), &flat(16, 12, [100, 50, 20, 180]), 1);
}

#[test]
fn frosted_glass_scatters_within_its_radius_by_seed_and_with_no_dark_rim() {
    let scatter =
        |seed| apply(&format!("-e frosted-glass:radius=5,seed={seed} --pad 8"), &flat(20, 20, WHITE));
    let result = scatter(1);
    for (x, y, pixel) in result.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0) {
        assert!((3..33).contains(&x) && (3..33).contains(&y), "at {x},{y}");
        assert_eq!(pixel.0[..3], [255; 3]);
    }
    assert!((area(&result) - 400.0).abs() < 15.0, "{}", area(&result));
    assert!(result != scatter(2));
}
