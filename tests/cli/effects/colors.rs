//! The effects that work out a pixel's colour from that colour alone.

use image::{Rgba, RgbaImage};

use crate::support::{apply, assert_close, by_formula, frames, noise};

/// Random pixels, after the corners of the colour cube, where divisions are by zero.
fn swatches() -> RgbaImage {
    let mut picture = noise(32, 24);
    for corner in 0..8 {
        let [r, g, b] = [1, 2, 4].map(|bit| if corner & bit == 0 { 0 } else { 255 });
        picture.put_pixel(corner, 0, Rgba([r, g, b, 255]));
    }
    picture
}

/// Checks amounts of 0, a half and 1. `formula` gets a channel's index, and the colour from it onward.
#[track_caller]
fn assert_blends_to(effect: &str, formula: impl Fn(usize, [f64; 3]) -> f64) {
    let picture = swatches();
    let results = frames(&format!("-e {effect}:amount=0..1 --frames 3"), &picture);
    assert_close(&results[0], &picture, 0);
    for (result, amount) in [(&results[1], 0.5), (&results[2], 1.0)] {
        let expected = by_formula(&picture, |_, _, color| {
            let [r, g, b] = [0, 1, 2].map(|channel| {
                let turned = [0, 1, 2].map(|step| color[(channel + step) % 3]);
                color[channel] + amount * (formula(channel, turned).clamp(0.0, 1.0) - color[channel])
            });
            [r, g, b, color[3]]
        });
        assert_close(result, &expected, 1);
    }
}

#[test]
fn grayscale_weighs_by_rec_709() {
    const WEIGHTS: [f64; 3] = [0.2126, 0.7152, 0.0722];
    assert_blends_to("grayscale", |channel, turned| {
        (0..3).map(|step| WEIGHTS[(channel + step) % 3] * turned[step]).sum()
    });
}

#[test]
fn ice_sets_each_channel_against_the_others() {
    assert_blends_to("ice", |_, [own, next, last]| 1.5 * (own - next - last).abs());
}

#[test]
fn molten_divides_by_the_other_channels_and_keeps_black() {
    assert_blends_to(
        "molten",
        |_, [own, next, last]| if own == 0.0 { 0.0 } else { 0.5 * own / (next + last) },
    );
}

#[test]
fn darken_squares() {
    assert_blends_to("darken", |_, [own, ..]| own * own);
}

#[test]
fn channel_product_multiplies_the_other_channels() {
    assert_blends_to("channel-product", |_, [_, next, last]| next * last);
}

#[test]
fn invert_makes_the_negative() {
    assert_blends_to("invert", |_, [own, ..]| 1.0 - own);
}

#[test]
fn vibrance_pushes_channels_away_from_the_strongest() {
    let picture = swatches();
    let results = frames("-e vibrance:strength=0..4 --frames 5", &picture);
    assert_close(&results[0], &picture, 0);
    for strength in 1..5_u8 {
        let expected = by_formula(&picture, |_, _, [r, g, b, a]| {
            let most = r.max(g).max(b);
            let toward = -3.0 * f64::from(strength) * (most - (r + g + b) / 3.0);
            let [r, g, b] = [r, g, b].map(|channel| channel + toward * (most - channel));
            [r, g, b, a]
        });
        assert_close(&results[usize::from(strength)], &expected, 1);
    }
}

#[test]
fn tint_multiplies_colour_and_alpha() {
    let picture = swatches();
    assert_close(&apply("-e tint", &picture), &picture, 0);
    let expected = by_formula(&picture, |_, _, [r, g, b, a]| [r, 0.5 * g, 0.2 * b, 0.8 * a]);
    assert_close(&apply("-e tint:color=1,0.5,0.2,0.8", &picture), &expected, 1);
}
