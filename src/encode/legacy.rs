//! BMP, TGA and TIFF, which let an input be replaced in its own format.

use std::io::Cursor;

use image::codecs::bmp::BmpEncoder;
use image::codecs::tga::TgaEncoder;
use image::{ExtendedColorType, ImageEncoder};
use tiff::encoder::{self as tiff_encoder, DeflateLevel, Predictor, TiffEncoder, colortype};
use tiff::tags::{ExtraSamples, Tag};

use super::channels::{Channels, is_opaque};
use super::{Compression, Format};
use crate::diagnostic::Result;
use crate::picture::{Picture, Size};

pub fn bmp(picture: &Picture) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    write_true_colour(BmpEncoder::new(&mut file), picture).map_err(|error| Format::Bmp.failure(error))?;
    Ok(file)
}

pub fn tga(picture: &Picture) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    // This encoder's runs cross rows, which the format forbids and some readers refuse.
    let encoder = TgaEncoder::new(&mut file).disable_rle();
    write_true_colour(encoder, picture).map_err(|error| Format::Tga.failure(error))?;
    Ok(file)
}

fn write_true_colour(encoder: impl ImageEncoder, picture: &Picture) -> image::ImageResult<()> {
    let (channels, colour_type) = match is_opaque(picture.pixels()) {
        true => (Channels::Rgb, ExtendedColorType::Rgb8),
        false => (Channels::Rgba, ExtendedColorType::Rgba8),
    };
    let Size { width, height } = picture.size();
    encoder.write_image(&channels.packed(picture.pixels()), width, height, colour_type)
}

pub fn tiff(picture: &Picture, compression: Compression) -> Result<Vec<u8>> {
    match Channels::needed(picture.pixels()) {
        Channels::Grey => tiff_as::<colortype::Gray8>(picture, Channels::Grey, compression),
        Channels::Rgb => tiff_as::<colortype::RGB8>(picture, Channels::Rgb, compression),
        _ => tiff_as::<colortype::RGBA8>(picture, Channels::Rgba, compression),
    }
    .map_err(|error| Format::Tiff.failure(error))
}

fn tiff_as<C: colortype::ColorType<Inner = u8>>(
    picture: &Picture,
    channels: Channels,
    compression: Compression,
) -> tiff::TiffResult<Vec<u8>> {
    let level = match compression {
        Compression::Fast => DeflateLevel::Fast,
        Compression::Balanced => DeflateLevel::Balanced,
        Compression::Best => DeflateLevel::Best,
    };
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?
        .with_compression(tiff_encoder::Compression::Deflate(level))
        .with_predictor(Predictor::Horizontal);
    let mut image = encoder.new_image::<C>(picture.size().width, picture.size().height)?;
    if channels == Channels::Rgba {
        // Without this tag, readers guess whether colour is premultiplied.
        image.encoder().write_tag(Tag::ExtraSamples, ExtraSamples::UnassociatedAlpha.to_u16())?;
    }
    image.write_data(&channels.packed(picture.pixels()))?;
    Ok(file.into_inner())
}
