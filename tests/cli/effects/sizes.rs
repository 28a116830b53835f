//! The effects that change the size.

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::support::*;

#[test]
fn resize_agrees_with_another_resampler() {
    let picture = opaque_noise(60, 40);
    let filters = [
        ("cubic", FilterType::CatmullRom),
        ("lanczos", FilterType::Lanczos3),
        ("linear", FilterType::Triangle),
    ];
    for (name, filter) in filters {
        for (width, height) in [(21, 14), (90, 60)] {
            let result = apply(&format!("-e resize:width={width},filter={name}"), &picture);
            assert_close(&result, &imageops::resize(&picture, width, height, filter), 1);
        }
    }
}

#[test]
fn nearest_repeats_every_byte() {
    let picture = noise(7, 5);
    let expected = RgbaImage::from_fn(21, 15, |x, y| picture[(x / 3, y / 3)]);
    assert_eq!(apply("-e resize:scale=3,filter=nearest", &picture), expected);
    assert_eq!(apply("-e resize", &picture), picture);
}

#[test]
fn shrinking_leaves_no_dark_rim() {
    let picture = RgbaImage::from_fn(30, 30, |x, _| Rgba(if x < 14 { [255; 4] } else { [0; 4] }));
    let result = apply("-e resize:scale=0.3", &picture);
    assert!(result.pixels().any(|pixel| (1..255).contains(&pixel[3])));
    assert!(result.pixels().all(|pixel| pixel[3] == 0 || pixel[0] >= 254));
}

#[test]
fn a_box_is_filled_as_fit_says() {
    let picture = flat(40, 20, [9, 99, 199, 255]);
    let fitted = |fit: &str| apply(&format!("-e resize:width=10,height=10,fit={fit}"), &picture);
    assert_eq!(fitted("cover"), flat(10, 10, [9, 99, 199, 255]));
    assert_eq!(fitted("inside"), flat(10, 5, [9, 99, 199, 255]));
    let contained = fitted("contain");
    assert_eq!(
        (0..10).map(|y| contained[(4, y)][3]).collect::<Vec<_>>(),
        [0, 0, 0, 255, 255, 255, 255, 255, 0, 0]
    );
}

#[test]
fn portraits_become_round_avatars_in_one_command() {
    let sandbox = Sandbox::new();
    sandbox.put("in/tall.png", &opaque_noise(300, 420)).put("in/wide.png", &opaque_noise(90, 50));
    sandbox.run("-e resize:width=256,height=256,fit=cover -e circle in -o out").ok();
    for avatar in ["out/tall.png", "out/wide.png"].map(|name| sandbox.picture(name)) {
        assert_eq!(avatar.dimensions(), (256, 256));
        assert_eq!([(30, 30), (128, 2), (2, 128)].map(|at| avatar[at][3]), [0, 255, 255]);
    }
}

#[test]
fn crop_copies_a_rectangle_and_is_clear_beyond_the_picture() {
    let picture = noise(12, 9);
    let part = |x, y, width, height| imageops::crop_imm(&picture, x, y, width, height).to_image();
    assert_eq!(apply("-e crop:x=2,y=3,width=5,height=4", &picture), part(2, 3, 5, 4));
    assert_eq!(apply("-e crop:width=4,height=3,align=1", &picture), part(8, 6, 4, 3));
    let mut extended = flat(14, 9, [0; 4]);
    imageops::replace(&mut extended, &picture, 2, 0);
    assert_eq!(apply("-e crop:x=-2", &picture), extended);
}

fn with_dot(x: u32, y: u32) -> RgbaImage {
    RgbaImage::from_fn(20, 16, |column, row| Rgba([255, 0, 0, if (column, row) == (x, y) { 255 } else { 0 }]))
}

#[test]
fn trim_measures_what_the_effects_before_it_drew() {
    assert_eq!(apply("-e trim", &with_dot(5, 7)), flat(1, 1, [255, 0, 0, 255]));
    assert_eq!(apply("-e outline:width=2 -e trim --pad auto", &with_dot(0, 0)).dimensions(), (5, 5));
    assert_eq!(apply("-e trim", &flat(9, 9, [0; 4])).dimensions(), (1, 1));
}

#[test]
fn trim_gives_all_frames_one_box() {
    let sandbox = Sandbox::new();
    sandbox.put("in/a1.png", &with_dot(3, 4)).put("in/a2.png", &with_dot(9, 6));
    sandbox.run("-e trim --sequence in -o out").ok();
    let [first, second] = ["out/a_0000.png", "out/a_0001.png"].map(|name| sandbox.picture(name));
    assert_eq!([first.dimensions(), second.dimensions()], [(7, 3); 2]);
    assert_eq!([first[(0, 0)][3], first[(6, 2)][3], second[(6, 2)][3]], [255, 0, 255]);
}
