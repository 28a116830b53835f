//! `blend`: its modes, and where its layer lies.

use image::imageops;

use crate::support::{Sandbox, assert_close, at, by_formula, flat, noise, opaque_noise, swirl};

fn blended(mode: &str, base: f64, top: f64) -> f64 {
    match mode {
        "normal" => top,
        "add" => base + top,
        "subtract" => base - top,
        "multiply" => base * top,
        "screen" => 1.0 - (1.0 - base) * (1.0 - top),
        "overlay" => blended("hard-light", top, base),
        "hard-light" if top <= 0.5 => base * 2.0 * top,
        "hard-light" => blended("screen", base, 2.0 * top - 1.0),
        "soft-light" if top <= 0.5 => base - (1.0 - 2.0 * top) * base * (1.0 - base),
        "soft-light" if base <= 0.25 => base + (2.0 * top - 1.0) * ((16.0 * base - 12.0) * base + 3.0) * base,
        "soft-light" => base + (2.0 * top - 1.0) * (base.sqrt() - base),
        "darken" => base.min(top),
        "lighten" => base.max(top),
        "color-dodge" if base == 0.0 => 0.0,
        "color-dodge" => (base / (1.0 - top)).min(1.0),
        "color-burn" => 1.0 - blended("color-dodge", 1.0 - base, 1.0 - top),
        "difference" => (base - top).abs(),
        "exclusion" => base + top - 2.0 * base * top,
        "behind" => base,
        _ => unreachable!("{mode}"),
    }
}

#[test]
fn blend_modes_follow_their_formulas_on_translucent_pictures() {
    let (picture, layer) = (noise(16, 16), swirl(16, 0.5));
    let sandbox = Sandbox::new();
    sandbox.put("layer.png", &layer);
    let modes = "normal add subtract multiply screen overlay soft-light hard-light darken lighten \
                 color-dodge color-burn difference exclusion behind";
    for mode in modes.split(' ') {
        let result = sandbox.apply(&format!("-e blend:image=layer.png,mode={mode},opacity=0.75"), &picture);
        let expected = by_formula(&picture, |x, y, base| {
            let (top, alpha) = (at(&layer, x, y), 0.75 + 0.25 * base[3]);
            let channel = |c: usize| {
                let covered = base[3] * blended(mode, base[c], top[c]) + (1.0 - base[3]) * top[c];
                (0.75 * covered + 0.25 * base[3] * base[c]) / alpha
            };
            [channel(0), channel(1), channel(2), alpha]
        });
        println!("{mode}");
        assert_close(&result, &expected, 1);
    }
}

#[test]
fn blend_masks_erases_and_clips() {
    let (picture, layer) = (noise(12, 12), imageops::rotate90(&noise(12, 12)));
    let sandbox = Sandbox::new();
    sandbox.put("layer.png", &layer);
    let with = |options: &str| sandbox.apply(&format!("-e blend:image=layer.png,{options}"), &picture);
    let kept = |share: fn(f64) -> f64| {
        by_formula(&picture, |x, y, [r, g, b, a]| [r, g, b, a * share(at(&layer, x, y)[3])])
    };
    assert_close(&with("mode=mask"), &kept(|alpha| alpha), 1);
    assert_close(&with("mode=erase"), &kept(|alpha| 1.0 - alpha), 1);
    let clipped = with("clip=true");
    assert!(clipped != picture && clipped.pixels().zip(picture.pixels()).all(|(got, was)| got[3] == was[3]));
}

#[test]
fn blend_places_its_layer() {
    let (clear, layer) = (flat(13, 8, [0; 4]), opaque_noise(4, 2));
    let sandbox = Sandbox::new();
    sandbox.put("layer.png", &layer);
    let with = |options: &str| sandbox.apply(&format!("-e blend:image=layer.png,{options}"), &clear);
    let mut centred = clear.clone();
    imageops::replace(&mut centred, &layer, 6, 2);
    assert_close(&with("fit=center,offset=2,-1"), &centred, 0);
    assert_close(&with("fit=tile"), &by_formula(&clear, |x, y, _| at(&layer, x % 4, y % 2)), 0);
    let covered =
        |options| with(options).pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>().round();
    assert_eq!(["fit=contain", "fit=cover", "fit=stretch --pad 2"].map(covered), [85.0, 104.0, 104.0]);
}
