//! The effects that move or smear the picture.

use std::f64::consts::PI;

use image::{Rgba, RgbaImage, imageops};

use crate::support::{
    apply, assert_close, at, by_formula, flat, frames, noise, opaque_noise, padded, weighted,
};

type Point = [f64; 2];

/// The mean of the picture at `points`, each filtered, with colour multiplied by alpha.
fn weighted_mean(picture: &RgbaImage, points: impl Iterator<Item = Point>) -> [f64; 4] {
    let (mut sum, mut count) = ([0.0; 4], 0.0);
    for point in points {
        let [x, y] = point.map(|position| position - 0.5);
        for (column, row) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
            let (column, row) = (x.floor() + column, y.floor() + row);
            let [r, g, b, a] = at(picture, column as i64, row as i64);
            let share = a * (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
            sum.iter_mut().zip([r, g, b, 1.0]).for_each(|(sum, channel)| *sum += share * channel);
        }
        count += 1.0;
    }
    sum.map(|sum| sum / count)
}

/// The weighted mean along `path`, which takes a pixel's centre and a share from 0 to 1.
fn smeared(picture: &RgbaImage, path: impl Fn(Point, f64) -> Point) -> RgbaImage {
    by_formula(picture, |x, y, _| {
        let shares = (0..200).map(|step| (f64::from(step) + 0.5) / 200.0);
        weighted_mean(picture, shares.map(|share| path([x as f64 + 0.5, y as f64 + 0.5], share)))
    })
}

/// Red and green rise by four levels a pixel, so each colour tells where it was taken from.
fn coordinates() -> RgbaImage {
    RgbaImage::from_fn(60, 48, |x, y| Rgba([4 * x as u8, 4 * y as u8, 0, 255]))
}

/// `source` takes a distance and an angle around the point 27,24 to those of what should show there.
#[track_caller]
fn assert_warps(spec: &str, source: impl Fn(f64, f64) -> (f64, f64)) {
    let picture = coordinates();
    let expected = by_formula(&picture, |x, y, _| {
        let (x, y) = (x as f64 - 26.5, y as f64 - 23.5);
        let (distance, angle) = source(x.hypot(y), y.atan2(x));
        weighted_mean(&picture, [[27.0 + distance * angle.cos(), 24.0 + distance * angle.sin()]].into_iter())
    });
    assert_close(&apply(&format!("-e {spec},center=0.45,0.5"), &picture), &expected, 1);
}

#[test]
fn zero_amounts_return_every_byte() {
    let picture = noise(21, 14);
    let chain = "-e pixelate:size=0 -e motion-blur:length=0 -e zoom-blur:amount=0 -e twist:angle=0 \
        -e bulge:amount=0 -e shockwave:progress=0 -e shockwave:progress=1 -e reflection:amount=0 \
        -e shake:amount=0 --pad auto";
    assert_close(&apply(chain, &picture), &picture, 0);
}

#[test]
fn automatic_padding_holds_everything() {
    let picture = flat(20, 14, [255; 4]);
    for spec in [
        "pixelate:size=3,9",
        "motion-blur:length=9,angle=90,trail=1",
        "zoom-blur:amount=0.5,center=0.2,0.5",
        "twist:radius=16",
        "bulge:amount=1,radius=22",
        "shockwave:amplitude=4,width=12,radius=24",
        "reflection:line=0.9",
        "shake:amount=1,6",
    ] {
        let fitted = weighted(&apply(&format!("-e {spec} --pad auto"), &picture));
        let roomy = weighted(&apply(&format!("-e {spec} --pad 16"), &picture));
        assert_close(&padded(&fitted, (roomy.width() - fitted.width()) / 2), &roomy, 1);
    }
}

#[test]
fn pixelate_averages_blocks_that_start_at_the_unpadded_corner() {
    let picture = noise(23, 14);
    for margin in [0, 2, 3] {
        let canvas = padded(&picture, margin);
        let block = |position: i64, side: i64, limit: u32| {
            let start = position - (position - i64::from(margin)).rem_euclid(side);
            (start.max(0)..(start + side).min(limit.into())).map(|position| position as f64 + 0.5)
        };
        let expected = by_formula(&canvas, |x, y, _| {
            let rows = block(y, 4, canvas.height());
            weighted_mean(&canvas, rows.flat_map(|y| block(x, 5, canvas.width()).map(move |x| [x, y])))
        });
        let result = apply(&format!("-e pixelate:size=5,4 --pad {margin}"), &picture);
        assert_close(&weighted(&result), &expected, 1);
    }
}

#[test]
fn motion_blur_is_the_mean_along_a_line() {
    let picture = padded(&noise(6, 12), 9);
    for (settings, start, [across, down]) in
        [("angle=0", -4.0, [1.0, 0.0]), ("angle=90,trail=1", 0.0, [0.0, 1.0])]
    {
        let expected = smeared(&picture, |[x, y], share| {
            let along = start + 8.0 * share;
            [x + along * across, y + along * down]
        });
        let result = apply(&format!("-e motion-blur:length=8,{settings}"), &picture);
        assert_close(&weighted(&result), &expected, 1);
    }
}

#[test]
fn motion_blur_draws_a_line_out_evenly_with_no_dark_rim() {
    let line = RgbaImage::from_fn(61, 1, |x, _| Rgba([if x == 30 { 255 } else { 0 }; 4]));
    let result = apply("-e motion-blur:length=41", &line);
    assert_close(&imageops::crop_imm(&result, 12, 0, 37, 1).to_image(), &flat(37, 1, [255, 255, 255, 6]), 0);
}

#[test]
fn zoom_blur_is_the_mean_of_ever_larger_copies() {
    let wave = |position: u32| (127.5 + 127.0 * (f64::from(position) / 4.0).sin()) as u8;
    let picture = RgbaImage::from_fn(60, 40, |x, y| Rgba([wave(x), wave(y), 255, wave(x / 2 + 3)]));
    let expected = smeared(&picture, |[x, y], share| {
        let scale = 1.6_f64.powf(share);
        [15.0 + (x - 15.0) / scale, 20.0 + (y - 20.0) / scale]
    });
    assert_close(&weighted(&apply("-e zoom-blur:amount=0.6,center=0.25,0.5", &picture)), &expected, 2);
}

#[test]
fn twist_turns_the_middle_clockwise() {
    assert_warps("twist:angle=90,radius=20", |distance, angle| {
        (distance, angle - PI / 2.0 * (1.0 - distance / 20.0).max(0.0).powi(2))
    });
}

#[test]
fn bulge_swells_and_pinches() {
    for amount in [0.5, -1.0] {
        assert_warps(&format!("bulge:amount={amount},radius=20"), |distance, angle| {
            (distance * (1.0 - amount * (1.0 - (distance / 20.0).powi(2)).max(0.0).powi(2)), angle)
        });
    }
}

#[test]
fn a_pinch_averages_the_stripes_that_it_squeezes() {
    let stripes = RgbaImage::from_fn(41, 41, |x, _| Rgba([if x % 2 == 0 { 255 } else { 0 }, 0, 0, 255]));
    // Every other column alone would give 255.
    let middle = apply("-e bulge:amount=-1", &stripes)[(20, 20)][0];
    assert!((120..200).contains(&middle), "{middle}");
}

#[test]
fn shockwave_bends_only_its_ring() {
    assert_warps("shockwave:progress=0.5,radius=40,width=12,amplitude=2,shine=0", |distance, angle| {
        let across = ((distance - 14.0) / 6.0).clamp(-1.0, 1.0);
        let profile = |x: f64| x * (1.0 - x * x).powi(2);
        (distance - 0.75 * 2.0 * profile(across) / profile(0.2_f64.sqrt()), angle)
    });
}

#[test]
fn shockwave_shines_on_its_crest() {
    let spec = "-e shockwave:progress=0.5,radius=40,width=12,amplitude=0,shine=0.8";
    let result = apply(spec, &flat(41, 1, [0, 0, 0, 255]));
    assert_eq!([28, 34, 40].map(|x| result[(x, 0)][0]), [0, 153, 0]);
}

#[test]
fn still_water_mirrors_and_fades_into_its_colour() {
    let picture = opaque_noise(9, 20);
    let expected = by_formula(&picture, |x, y, own| {
        let strength = 0.8 * (1.0 - ((y as f64 - 11.5) / 6.0).powi(2)).max(0.0);
        let [r, g, b, _] = at(&picture, x, 23 - y).map(|channel| channel * strength);
        if y < 12 { own } else { [0.75 * r, 0.75 * g, b + 1.0 - strength, 1.0] }
    });
    let spec = "-e reflection:line=0.6,length=0.5,opacity=0.8,color=blue,amplitude=0";
    assert_close(&apply(spec, &picture), &expected, 1);
}

#[test]
fn a_sprite_is_reflected_in_ripples_that_loop() {
    let spec = "-e reflection:line=1,amplitude=3,wavelength=6,color=white,speed=2 --pad auto --frames 4";
    let results = frames(spec, &flat(10, 20, [255; 4]));
    assert_close(&results[2], &results[0], 0);
    assert_ne!(results[1], results[0]);
    let columns = results[0].enumerate_pixels().filter(|(_, y, pixel)| *y >= 40 && pixel[3] > 0);
    let widest = columns.inspect(|(.., pixel)| assert_eq!(pixel.0[..3], [255; 3])).map(|(x, ..)| x).max();
    assert!(matches!(widest, Some(31..=32)), "{widest:?}");
}

#[test]
fn shake_moves_the_whole_picture_by_whole_pixels_from_side_to_side() {
    let picture = coordinates();
    let results = frames("-e shake:amount=8,4,frequency=6 --time 0..2 --frames 12", &picture);
    assert_eq!(results[..6], results[6..]);
    for (index, result) in results[..6].iter().enumerate() {
        let [across, down] = [0, 1].map(|axis| i64::from(result[(20, 20)][axis]) / 4 - 20);
        assert!((2..=8).contains(&(across * [1, -1][index % 2])) && (1..=4).contains(&down.abs()));
        assert_close(result, &by_formula(&picture, |x, y, _| at(&picture, x + across, y + down)), 0);
    }
    assert_ne!(apply("-e shake:amount=8,4,frequency=6,seed=1 --time 0", &picture), results[0]);
}
