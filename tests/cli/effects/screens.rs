//! The effects that imitate lenses, screens and their faults.

use std::f64::consts::TAU;

use image::{Rgba, RgbaImage};

use crate::support::{apply, assert_close, at, by_formula, flat, frames, luma, noise, opaque_noise};

/// The pixel at `x`,`y` with its red moved right by `split`, and its blue moved left.
fn split_at(picture: &RgbaImage, x: i64, y: i64, split: i64) -> [f64; 4] {
    [at(picture, x - split, y)[0], at(picture, x, y)[1], at(picture, x + split, y)[2], 1.0]
}

#[test]
fn zero_amounts_return_every_byte() {
    let picture = noise(21, 14);
    let chain =
        ["chromatic-aberration", "glitch", "hologram", "crt"].map(|name| format!("-e {name}:amount=0"));
    assert_close(&apply(&format!("{} --pad auto", chain.join(" ")), &picture), &picture, 0);
}

#[test]
fn chromatic_aberration_moves_red_and_blue_apart() {
    let picture = opaque_noise(21, 9);
    let expected = by_formula(&picture, |x, y, _| split_at(&picture, x, y, 2));
    assert_close(&apply("-e chromatic-aberration:amount=2", &picture), &expected, 0);

    let radial = apply("-e chromatic-aberration:amount=2,mode=radial", &picture);
    for (x, split) in [(3, -2), (10, 0), (17, 2)] {
        assert_eq!(at(&radial, x, 4), split_at(&picture, x, 4, split));
    }
}

#[test]
fn fringes_show_around_a_black_sprite() {
    let result = apply("-e chromatic-aberration:amount=1,angle=90 --pad auto", &flat(1, 1, [0, 0, 0, 255]));
    assert_eq!([0, 1, 2].map(|y| result[(1, y)].0), [[0, 0, 255, 191], [0, 0, 0, 255], [255, 0, 0, 191]]);
}

#[test]
fn glitch_slips_whole_rows_and_splits_only_those() {
    let picture = opaque_noise(40, 60);
    let results =
        frames("-e glitch:shift=8,split=1,size=6,blocks=0,frequency=2 --time 0..2 --frames 8", &picture);
    assert!(results[0] == results[1] && results[1] != results[2] && results[..4] == results[4..]);
    let slip_of = |y| {
        let mut candidates = (-8..=8).flat_map(|shift| [(shift, -1), (shift, 1)]).chain([(0, 0)]);
        let fits = |&(shift, split): &(i64, i64)| {
            (10..30).all(|x| at(&results[0], x, y) == split_at(&picture, x - shift, y, split))
        };
        candidates.find(fits).unwrap_or_else(|| panic!("row {y}"))
    };
    let slips: Vec<_> = (0..60).map(slip_of).collect();
    assert!((10..50).contains(&slips.iter().filter(|&&slip| slip == (0, 0)).count()), "{slips:?}");
    assert!(slips.iter().any(|(shift, _)| shift.abs() >= 4), "{slips:?}");
}

#[test]
fn glitch_swaps_the_channels_of_some_blocks() {
    let result = apply("-e glitch:amount=1,blocks=0.5,size=3", &flat(100, 60, [255, 0, 0, 255]));
    let counts = [0, 1, 2].map(|channel| result.pixels().filter(|pixel| pixel[channel] == 255).count());
    assert_eq!(counts.iter().sum::<usize>(), 6000);
    assert!(counts[1..].iter().all(|count| (600..900).contains(count)), "{counts:?}");
}

#[test]
fn hologram_tints_by_brightness_between_scanlines() {
    let picture = noise(16, 12);
    let expected = by_formula(&picture, |_, y, [r, g, b, a]| {
        let level = luma([r, g, b]);
        let shade = 0.2 + 0.8 * (level / 0.55).min(1.0);
        let burn = ((level - 0.45) / 0.6).clamp(0.0, 1.0);
        let white = 0.9 * burn * burn * (3.0 - 2.0 * burn);
        let dim = [1.0, 0.7, 0.4, 0.7_f64][y as usize % 4].sqrt();
        let [off, on] = [0.0, shade].map(|channel| dim * (channel + white * (1.0 - channel)));
        if a == 0.0 { [r, g, b, a] } else { [off, on, off, 0.8 * dim * a] }
    });
    let spec = "-e hologram:color=lime,opacity=0.8,scanlines=0.6,halo=0,sweep=0,jitter=0,flicker=0 --time 0";
    assert_close(&apply(spec, &picture), &expected, 1);
}

#[test]
fn hologram_has_a_halo_and_a_band_that_climbs_in_a_loop() {
    let spec =
        "-e hologram:halo=4,scanlines=0,flicker=0,jitter=0,opacity=1 --pad auto --time 0..2 --frames 8";
    let results = frames(spec, &flat(4, 42, [0, 0, 0, 255]));
    assert_eq!(results[..4], results[4..]);
    // 70% of the square of the nearness.
    assert_eq!([0, 1, 2, 3].map(|x| results[0][(x, 25)][3]), [3, 25, 70, 137]);
    let brightest_row = |frame: &RgbaImage| (0..42).max_by_key(|y| frame[(5, y + 4)][2]);
    assert_eq!([&results[1], &results[3]].map(brightest_row), [Some(31), Some(10)]);
}

#[test]
fn crt_multiplies_by_scanlines_stripes_and_a_vignette() {
    let picture = opaque_noise(18, 12);
    let expected = by_formula(&picture, |x, y, color| {
        let line = [0.85, 0.85, 0.4][y as usize % 3] / (1.0 - 0.35 * 0.6);
        let corner = ((x as f64 - 8.5) / 9.0).hypot((y as f64 - 5.5) / 6.0) / 2.0_f64.sqrt();
        let [r, g, b] = [0, 1, 2].map(|channel| {
            let stripe = 1.0 + 0.2 * (TAU * (x - channel) as f64 / 3.0).cos();
            color[channel as usize] * line * stripe * (1.0 - 0.5 * corner.powi(3))
        });
        [r, g, b, 1.0]
    });
    let spec = "-e crt:curvature=0,bleed=0,scanlines=0.6,stripes=0.4,vignette=0.5";
    assert_close(&apply(spec, &picture), &expected, 1);
}

#[test]
fn crt_draws_the_corners_in_and_fills_them_only_on_an_opaque_picture() {
    let spec = "-e crt:bleed=0,vignette=0,curvature=0.3,scanlines=0,stripes=0,bezel=blue";
    let ramp = RgbaImage::from_fn(60, 40, |x, _| Rgba([4 * x as u8, 0, 0, 255]));
    let result = apply(spec, &ramp);
    // 15.5 pixels right of the middle and 12.5 above it shows 15.5 * (1 + 0.3 * (12.5 / 20)^2).
    assert_eq!([result[(45, 7)].0, result[(2, 2)].0], [[187, 0, 0, 255], [0, 0, 255, 255]]);
    let clear = flat(9, 9, [1, 2, 3, 0]);
    assert_close(&apply(spec, &clear), &clear, 0);
}

#[test]
fn crt_bleeds_sideways() {
    let result =
        apply("-e crt:curvature=0,scanlines=0,stripes=0,vignette=0 --pad auto", &flat(1, 1, [255; 4]));
    assert_close(
        &result,
        &RgbaImage::from_fn(3, 3, |x, y| match y {
            1 => Rgba([255, 255, 255, [64, 128, 64][x as usize]]),
            _ => Rgba([0; 4]),
        }),
        1,
    );
}
