//! What holds for every chain, and the formulas of emboss and blur.

use image::{Rgba, RgbaImage};

use crate::support::*;

/// Around the 256-byte rows that a device copies in.
const WIDTHS: [u32; 4] = [1, 63, 64, 65];

/// Runs `flags` once over noise of each width, and gives each input with its result.
fn at_each_width(flags: &str) -> Vec<(RgbaImage, RgbaImage)> {
    let sandbox = Sandbox::new();
    for width in WIDTHS {
        sandbox.put(&format!("in/{width}.png"), &noise(width, 9));
    }
    sandbox.run(&format!("{flags} in -o out")).ok();
    WIDTHS.iter().map(|&width| (noise(width, 9), sandbox.picture(&format!("out/{width}.png")))).collect()
}

#[test]
fn a_chain_that_changes_nothing_returns_every_byte() {
    for flags in ["", "-e tint", "-e grayscale:amount=0 -e blur:sigma=0 -e tint -e blur:sigma=0"] {
        for (input, result) in at_each_width(flags) {
            assert_close(&result, &input, 0);
        }
    }
}

fn embossed(picture: &RgbaImage, [dx, dy]: [f64; 2], shadow: f64, light: f64) -> RgbaImage {
    let height = |x: i64, y: i64| {
        let [r, g, b, a] = at(picture, x, y);
        (r + g + b) / 3.0 * a
    };
    let filtered = |x: f64, y: f64| {
        let (left, top, across, down) = (x.floor() as i64, y.floor() as i64, x - x.floor(), y - y.floor());
        let row = |y| height(left, y) * (1.0 - across) + height(left + 1, y) * across;
        row(top) * (1.0 - down) + row(top + 1) * down
    };
    by_formula(picture, |x, y, [.., alpha]| {
        let (x, y) = (x as f64, y as f64);
        let grey = 0.5 - shadow * filtered(x - dx, y - dy) + light * filtered(x + dx, y + dy);
        [grey, grey, grey, alpha]
    })
}

#[test]
fn emboss_follows_its_formula() {
    for (input, result) in at_each_width("-e emboss") {
        assert_close(&result, &embossed(&input, [1.0, 1.0], 2.0, 2.0), 1);
    }
    for (input, result) in at_each_width("-e emboss:offset=-1.25,0.5,shadow=0.5,light=1") {
        assert_close(&result, &embossed(&input, [-1.25, 0.5], 0.5, 1.0), 1);
    }
}

/// An exact Gaussian of colour times alpha.
fn blurred(picture: &RgbaImage, sigma: f64) -> RgbaImage {
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let radius = (5.0 * sigma).ceil() as i64;
    let kernel: Vec<f64> = (-radius..=radius).map(|i| (-0.5 * (i as f64 / sigma).powi(2)).exp()).collect();
    let total: f64 = kernel.iter().sum();
    let convolve = |read: &dyn Fn(i64) -> [f64; 4]| {
        (-radius..).zip(&kernel).fold([0.0; 4], |sum, (offset, weight)| {
            let color = read(offset);
            std::array::from_fn(|c| sum[c] + color[c] * weight / total)
        })
    };
    let weigh = |[r, g, b, a]: [f64; 4]| [r * a, g * a, b * a, a];
    let across: Vec<_> =
        (0..width * height).map(|i| convolve(&|dx| weigh(at(picture, i % width + dx, i / width)))).collect();
    by_formula(picture, |x, y, _| {
        convolve(&|dy| across[((y + dy).clamp(0, height - 1) * width + x) as usize])
    })
}

#[test]
fn blur_is_within_two_levels_of_a_gaussian() {
    // A border unlike its inside, hard edges, and stripes that would alias when shrunk.
    let picture = RgbaImage::from_fn(131, 70, |x, y| {
        let on = |test: bool| if test { 255 } else { 0 };
        Rgba([on(x == 0 || y == 69), on(x > 41 && y < 33), on(x % 7 < 3), on(!(90..105).contains(&x))])
    });
    let sigmas = [0.3, 0.8, 2.0, 3.9, 4.0, 6.0, 8.0, 9.0, 13.7, 19.0, 24.0, 61.0, 200.0];
    let keys = sigmas.map(|sigma| sigma.to_string()).join("..");
    let results = frames(&format!("-e blur:sigma={keys} --frames {}", sigmas.len()), &picture);
    assert_eq!(results.len(), sigmas.len());
    for (sigma, result) in sigmas.into_iter().zip(results) {
        println!("sigma {sigma}");
        assert_close(&weighted(&result), &blurred(&picture, sigma), 2);
    }
    for (input, result) in at_each_width("-e blur:sigma=1.5") {
        assert_close(&weighted(&result), &blurred(&input, 1.5), 2);
    }
}

#[test]
fn a_shrunk_blur_is_no_wider_than_asked() {
    // Squares of about two sigma lose the most contrast to a small error in the width.
    let squares = RgbaImage::from_fn(72, 72, |x, y| Rgba([((x / 9 + y / 9) % 2 * 255) as u8, 0, 0, 255]));
    assert_close(&apply("-e blur:sigma=4", &squares), &blurred(&squares, 4.0), 1);
}

#[test]
fn flat_colour_survives_a_blur() {
    for color in noise(12, 1).pixels().map(|pixel| pixel.0).chain([[201, 13, 77, 140]]) {
        let picture = flat(37, 20, color);
        for result in frames("-e blur:sigma=0.5..4..7..9..60..1000 --frames 6", &picture) {
            assert_close(&result, &picture, 0);
        }
    }
}

#[test]
fn a_white_sprite_blurs_without_a_dark_rim() {
    let result = apply("-e blur:sigma=3 --pad auto", &flat(10, 6, [255; 4]));
    assert_eq!(result.dimensions(), (28, 24));
    assert!(result.pixels().filter(|pixel| pixel[3] > 0 && pixel[3] < 255).count() > 300);
    assert!(result.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255; 3]));
}

#[test]
fn values_are_clamped_but_not_rounded_between_effects() {
    let sandbox = Sandbox::new();
    let scale = "struct P { by: f32 } var<uniform> params: P;
        fn effect(p: Pixel) -> vec4f { return vec4f(p.color.rgb * params.by, p.color.a); }";
    sandbox.write("scale.wgsl", scale);
    let picture = noise(40, 10);
    // A blur of nothing keeps its neighbours from being merged into one pass.
    for between in ["", "-e blur:sigma=0"] {
        let there_and_back = |a: f64| format!("-e scale.wgsl:by={a} {between} -e scale.wgsl:by={}", 1.0 / a);
        assert_close(&sandbox.apply(&there_and_back(1.0 / 64.0), &picture), &picture, 0);
        let capped = by_formula(&picture, |_, _, [r, g, b, a]| [r.min(0.25), g.min(0.25), b.min(0.25), a]);
        assert_close(&sandbox.apply(&there_and_back(4.0), &picture), &capped, 0);
    }
}

#[test]
fn padding_surrounds_the_picture_and_auto_sums_the_reach() {
    let picture = opaque_noise(20, 10);
    let mut expected = flat(26, 16, [0; 4]);
    image::imageops::replace(&mut expected, &picture, 3, 3);
    assert_close(&apply("--pad 3", &picture), &expected, 0);
    assert_close(&apply("--pad 3 -e tint", &picture), &expected, 0);
    // Ten percent of the unpadded shorter side is one pixel.
    assert_eq!(apply("--pad auto -e blur:sigma=10% -e emboss:offset=1,-2", &picture).dimensions(), (30, 20));
    assert_eq!(frames("--pad auto -e blur:sigma=0..2 --frames 3", &picture)[0].dimensions(), (32, 22));
}

#[test]
fn bytes_do_not_depend_on_threads_memory_or_neighbours() {
    let sandbox = Sandbox::new();
    for index in 0..40 {
        sandbox.put(&format!("in/{index}.png"), &noise(20 + index % 5, 11 + index / 2));
    }
    let chain = "-e blur:sigma=30% -e emboss -e tint:color=gold";
    sandbox.run(&format!("{chain} in -o many --jobs 7")).ok();
    sandbox.run(&format!("{chain} in -o few --jobs 1 --memory 1M")).ok();
    sandbox.run(&format!("{chain} in/17.png -o alone.png")).ok();
    assert_eq!(sandbox.files("many").len(), 40);
    for name in sandbox.files("many") {
        assert!(sandbox.read(&format!("many/{name}")) == sandbox.read(&format!("few/{name}")), "{name}");
    }
    assert!(sandbox.read("many/17.png") == sandbox.read("alone.png"));
}
