//! Halftone, grain and wipes.

use std::f64::consts::{PI, TAU};

use image::RgbaImage;

use crate::support::{apply, assert_close, at, by_formula, flat, frames, noise};

/// The mean and the standard deviation of a channel, from 0 to 1.
fn statistics(picture: &RgbaImage, channel: usize) -> (f64, f64) {
    let values: Vec<f64> = picture.pixels().map(|pixel| f64::from(pixel[channel]) / 255.0).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64;
    (mean, variance.sqrt())
}

fn grey(level: u8) -> RgbaImage {
    flat(64, 64, [level, level, level, 255])
}

#[test]
fn none_of_it_changes_no_byte() {
    let picture = noise(24, 17);
    assert_close(&apply("-e halftone:amount=0 -e grain:amount=0", &picture), &picture, 0);
}

#[test]
fn black_and_white_stay_clean() {
    let picture = by_formula(&noise(40, 30), |_, _, [r, .., a]| [r.round(), r.round(), r.round(), a]);
    assert_close(&apply("-e halftone -e halftone:inks=cmyk,size=7 -e grain", &picture), &picture, 0);
}

#[test]
fn halftone_dots_are_round_and_as_large_as_the_tone() {
    let radius = 16.0 * (0.4 / PI).sqrt();
    let result = apply("-e halftone:size=16,angle=0,color=blue,background=yellow", &grey(153));
    let expected = by_formula(&result, |x, y, _| {
        let paper = ((x % 16) as f64 - 7.5).hypot((y % 16) as f64 - 7.5) - radius + 0.5;
        [paper, paper, 1.0 - paper, 1.0]
    });
    assert_close(&result, &expected, 6);
}

#[test]
fn halftone_keeps_the_mean_colour() {
    let shades = frames("-e tint:color=black..white -e halftone:size=7,angle=20 --frames 9", &grey(255));
    for eighths in 0..=8_u8 {
        let (mean, _) = statistics(&shades[usize::from(eighths)], 0);
        assert!((mean - f64::from(eighths) / 8.0).abs() < 0.02, "{eighths}/8 gave {mean}");
    }
    let print = apply("-e halftone:inks=cmyk,size=6", &flat(64, 64, [51, 204, 102, 255]));
    for (channel, wanted) in [0.2, 0.8, 0.4].into_iter().enumerate() {
        let (mean, deviation) = statistics(&print, channel);
        assert!((mean - wanted).abs() < 0.02 && deviation > 0.25, "{channel}: {mean}, {deviation}");
    }
}

#[test]
fn grain_has_the_deviation_asked_for_at_any_size() {
    let results = frames("-e grain:amount=0.1,size=1..2 --frames 3", &grey(128));
    let darker = apply("-e grain:amount=0.1", &grey(51));
    let cases = results.iter().map(|result| (result, 0.5, 0.1)).chain([(&darker, 0.2, 0.08)]);
    for (result, tone, amount) in cases {
        let (mean, deviation) = statistics(result, 0);
        assert!((mean - tone).abs() < 0.01 && (deviation - amount).abs() < 0.006, "{mean}, {deviation}");
        assert!(result.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
    }
    let roughness = |result: &RgbaImage| {
        statistics(&by_formula(result, |x, y, own| [0.5 + own[0] - at(result, x + 1, y)[0]; 4]), 0).1
    };
    assert!(roughness(&results[2]) < 0.7 * roughness(&results[0]));
}

#[test]
fn grain_loops_and_follows_its_seed() {
    let results = frames("-e grain:speed=2,saturation=1 --time 0..1 --frames 4", &grey(128));
    assert!(results[0] != results[1] && results[0] == results[2] && results[1] == results[3]);
    assert!(results[0].pixels().any(|pixel| pixel[0] != pixel[1]));
    assert!(apply("-e grain:speed=0,saturation=1", &grey(128)) == results[0]);
    assert!(apply("-e grain:speed=0,saturation=1,seed=1", &grey(128)) != results[0]);
}

/// Checks a wipe from start to end. `arrival` takes a pixel's offset from the middle of 32 by 24.
#[track_caller]
fn assert_wipes(settings: &str, arrival: impl Fn(f64, f64) -> f64) {
    let picture = noise(32, 24);
    let results = frames(&format!("-e wipe:softness=0.7,{settings} --frames 4"), &picture);
    assert_close(&results[0], &picture, 0);
    assert!(results[3].pixels().all(|pixel| pixel[3] == 0));
    for thirds in [1, 2_u8] {
        let result = &results[usize::from(thirds)];
        let expected = by_formula(result, |x, y, [r, g, b, _]| {
            let tail = f64::from(thirds) / 3.0 * 1.7 - 0.7;
            let share = ((arrival(x as f64 - 15.5, y as f64 - 11.5) - tail) / 0.7).clamp(0.0, 1.0);
            [r, g, b, at(&picture, x, y)[3] * share * share * (3.0 - 2.0 * share)]
        });
        assert_close(result, &expected, 1);
    }
}

#[test]
fn each_shape_of_wipe_goes_its_way() {
    let (sin, cos) = 120_f64.to_radians().sin_cos();
    assert_wipes("angle=120", |x, y| 0.5 + (x * cos + y * sin) / (24.0 * sin - 32.0 * cos));
    assert_wipes("shape=clock", |x, y| (x.atan2(-y) / TAU).rem_euclid(1.0));
    assert_wipes("shape=clock,angle=90,reverse=true", |x, y| (-y.atan2(x) / TAU).rem_euclid(1.0));
    assert_wipes("shape=iris,center=0.25,0.5", |x, y| 1.0 - (x + 8.0).hypot(y) / 24_f64.hypot(12.0));
}

#[test]
fn a_crisp_wipe_cuts_between_pixels() {
    let result = apply("-e wipe:softness=0", &flat(6, 1, [255; 4]));
    assert_eq!(result.pixels().map(|pixel| pixel[3]).collect::<Vec<_>>(), [0, 0, 0, 255, 255, 255]);
}
