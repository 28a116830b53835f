//! Names and formats of what is written.

use image::{ColorType, ImageFormat};

use crate::support::*;

#[test]
fn the_output_is_a_file_only_by_a_pictures_extension() {
    let sandbox = Sandbox::new();
    sandbox.put("a.png", &noise(4, 4)).write("made/taken.png/keep.txt", "");
    for flags in [
        "new/b.JPG",
        "v1.2",
        "taken.png",
        "slash.png/",
        "n --name {stem}_fx --format webp",
        "n --name {stem}.jpg",
    ] {
        sandbox.run(&format!("a.png -o made/{flags}")).ok();
    }
    let made = [
        "n/a.jpg",
        "n/a_fx.webp",
        "new/b.JPG",
        "slash.png/a.png",
        "taken.png/a.png",
        "taken.png/keep.txt",
        "v1.2/a.png",
    ];
    assert_eq!(sandbox.files("made"), made);
    assert_eq!(image::guess_format(&sandbox.read("made/new/b.JPG")).unwrap(), ImageFormat::Jpeg);
}

#[test]
fn lossless_outputs_keep_every_byte() {
    let (sandbox, picture) = (Sandbox::new(), noise(33, 20));
    sandbox.put("a.png", &picture);
    for (output, flags) in
        [("b.png", ""), ("b.png", "--compression balanced"), ("b.png", "--compression best"), ("b.webp", "")]
    {
        sandbox.run(&format!("a.png -o {output} {flags}")).ok();
        assert_close(&sandbox.picture(output), &picture, 0);
    }
}

#[test]
fn png_takes_the_smallest_colour_type() {
    let sandbox = Sandbox::new();
    sandbox.put("in/opaque.png", &opaque_noise(64, 64)).put("in/clear.png", &noise(64, 64));
    sandbox.run("in -o color").ok();
    sandbox.run("-e grayscale in -o grey").ok();
    let types = ["color/opaque", "color/clear", "grey/opaque", "grey/clear"]
        .map(|name| image::open(sandbox.path(&format!("{name}.png"))).unwrap().color());
    assert_eq!(types, [ColorType::Rgb8, ColorType::Rgba8, ColorType::L8, ColorType::La8]);
}

#[test]
fn jpeg_is_flattened_on_the_background() {
    let sandbox = Sandbox::new();
    sandbox.put("a.png", &flat(16, 16, [255, 0, 0, 128])).run("a.png -o white.jpg").ok();
    sandbox.run("a.png -o blue.jpg --background blue").ok();
    assert_close(&sandbox.picture("white.jpg"), &flat(16, 16, [255, 127, 127, 255]), 2);
    assert_close(&sandbox.picture("blue.jpg"), &flat(16, 16, [128, 0, 127, 255]), 2);
}

#[test]
fn in_place_keeps_each_format_and_applies_the_effect_once() {
    let sandbox = Sandbox::new();
    let names = ["a.bmp", "a.gif", "a.png", "a.tga", "a.tiff", "a.webp"];
    for name in names {
        sandbox.put(&format!("in/{name}"), &flat(4, 4, [200, 100, 50, 255]));
    }
    let formats = || names.map(|name| image::guess_format(&sandbox.read(&format!("in/{name}"))).ok());
    let before = formats();
    sandbox.run("-e tint:color=0.5,0.5,0.5 in in/../in/a.png --in-place").ends(0, &["6 files"]);
    assert_eq!((sandbox.files("in"), formats()), (names.map(String::from).to_vec(), before));
    for name in names {
        assert_close(&sandbox.picture(&format!("in/{name}")), &flat(4, 4, [100, 50, 25, 255]), 0);
    }
}
