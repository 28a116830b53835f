//! The quick way to read the commonest PNG: a still in 8-bit RGB or RGBA that is not interlaced.
//!
//! The `png` crate still reads the chunks and inflates them. Whatever is unusual or damaged is left to
//! its full decoder, which also words the error.

use std::io::BufRead;

use png::{BitDepth, ColorType, Decoded as Step, StreamingDecoder, UnfilterBuf, UnfilterRegion, chunk};

use super::png_unfilter::{ROWS, Unfilter};
use super::source::Reader;
use super::{Request, samples::Samples};
use crate::picture::Size;

/// Room for inflated bytes beyond one band of rows. It holds the 32 KiB that deflate may refer back to.
const WINDOW_BYTES: usize = 192 << 10;

/// The pixels, and the colour profile.
pub fn still(reader: &mut Reader, request: Request) -> Option<(Samples, Option<Vec<u8>>)> {
    let mut decoder = StreamingDecoder::new();
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(!request.options.convert_profile);
    while !matches!(step(&mut decoder, reader, None)?, Step::ChunkBegin(_, chunk::IDAT)) {
        // Most other files are known by their header.
        decoder.info().map_or(Some(0), |info| channels(info, request.size))?;
    }
    let info = decoder.info()?;
    let profile = info.icc_profile.as_deref().map(<[u8]>::to_vec);
    let unfilter = Unfilter::new(request.size.width as usize, channels(info, request.size)?)?;
    Some((Samples::Eight(pixels(&mut decoder, reader, unfilter, request.size)?), profile))
}

/// None for any other kind of PNG.
fn channels(info: &png::Info, size: Size) -> Option<usize> {
    let is_plain = matches!(info.color_type, ColorType::Rgb | ColorType::Rgba)
        && (info.bit_depth, info.interlaced, info.size())
            == (BitDepth::Eight, false, (size.width, size.height))
        && info.trns.is_none()
        && info.animation_control.is_none()
        && info.frame_control.is_none();
    is_plain.then(|| info.color_type.samples())
}

fn step(decoder: &mut StreamingDecoder, reader: &mut Reader, into: Option<&mut UnfilterBuf>) -> Option<Step> {
    let input = reader.fill_buf().ok().filter(|input| !input.is_empty())?;
    let (used, step) = decoder.update(input, into).ok()?;
    reader.consume(used);
    (!matches!(step, Step::ChunkComplete(chunk::IEND))).then_some(step)
}

fn pixels(
    decoder: &mut StreamingDecoder,
    reader: &mut Reader,
    mut unfilter: Unfilter,
    size: Size,
) -> Option<Vec<[u8; 4]>> {
    let band_bytes = ROWS * unfilter.line_bytes();
    let mut bytes_left = unfilter.line_bytes().checked_mul(size.height as usize)?;
    // With one byte to spare, a stream that is too long shows as such.
    let mut window = vec![0; (band_bytes + WINDOW_BYTES).min(bytes_left + 1)];
    let (mut region, mut done) = (UnfilterRegion::default(), 0);
    let mut pixels = Vec::with_capacity(size.pixels() as usize);
    loop {
        let is_over =
            matches!(step(decoder, reader, Some(&mut region.as_buf(&mut window)))?, Step::ImageDataFlushed);
        while let wanted @ 1.. = band_bytes.min(bytes_left)
            && let Some(lines) = window[done..region.filled].get(..wanted)
        {
            unfilter.push(lines, &mut pixels)?;
            (done, bytes_left) = (done + wanted, bytes_left - wanted);
        }
        if is_over || (bytes_left == 0 && done < region.filled) {
            return (bytes_left == 0 && done == region.filled).then_some(pixels);
        }
        if region.filled == window.len() {
            let spent = Some(done.min(region.available)).filter(|&spent| spent > 0)?;
            window.copy_within(spent.., 0);
            (done, region.available, region.filled) =
                (done - spent, region.available - spent, region.filled - spent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::{ReadOptions, fixtures};

    /// Any bytes are valid filtered rows, so these reach every filter with every kind of neighbour.
    fn file_of_noise(size: Size, colour: ColorType, surplus: isize) -> Vec<u8> {
        let line_bytes = 1 + size.width as usize * colour.samples();
        let mut state = size.pixels();
        let bytes = (0..(line_bytes * size.height as usize).saturating_add_signed(surplus)).map(|at| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let byte = (state >> 56) as u8;
            // Small differences make Paeth's ties common.
            if at % line_bytes == 0 || size.width.is_multiple_of(2) { byte % 5 } else { byte }
        });
        let stream = fdeflate::compress_to_vec(&bytes.collect::<Vec<_>>());
        fixtures::png_with(fixtures::png_info(size.width, size.height, colour, BitDepth::Eight), |writer| {
            stream.chunks(5000).for_each(|part| writer.write_chunk(chunk::IDAT, part).unwrap());
        })
    }

    fn read(file: &[u8], size: Size) -> Option<Vec<u8>> {
        let mut reader: Reader = Box::new(std::io::Cursor::new(file.to_vec()));
        match still(&mut reader, Request { size, frames: 1, options: ReadOptions::default() })? {
            (Samples::Eight(pixels), _) => Some(pixels.into_flattened()),
            _ => panic!("16 bits"),
        }
    }

    #[test]
    fn it_agrees_with_the_full_decoder() {
        let small = (1..20).flat_map(|width| [1, 7, 8, 9, 25].map(|height| (width, height)));
        for (width, height) in small.chain([(333, 700), (334, 700), (20_001, 18), (1, 70_000)]) {
            for colour in [ColorType::Rgb, ColorType::Rgba] {
                let size = Size::new(width, height);
                let file = file_of_noise(size, colour, 0);
                let expected = image::load_from_memory(&file).unwrap().into_rgba8().into_raw();
                assert!(read(&file, size) == is_x86_feature_detected!("avx2").then_some(expected), "{size}");
            }
        }
    }

    #[test]
    fn it_declines_what_is_short_long_or_damaged() {
        let size = Size::new(9, 17);
        for surplus in [-1, 1, 100_000] {
            assert_eq!(read(&file_of_noise(size, ColorType::Rgb, surplus), size), None);
        }
        let mut file = file_of_noise(size, ColorType::Rgb, 0);
        assert_eq!(read(&file[..200], size), None);
        file[200] ^= 1;
        assert_eq!(read(&file, size), None);
    }
}
