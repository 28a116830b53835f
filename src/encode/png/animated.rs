//! APNG. Each frame replaces the rectangle that changed, so nothing is blended and no byte is lost.

use std::io::Write;

use super::colour_type::ColourType;
use super::{MAX_CHUNK_BYTES, compress, put_chunk, start};
use crate::diagnostic::Result;
use crate::encode::channels::Channels;
use crate::encode::delays::{Delays, check_plays};
use crate::encode::region::Region;
use crate::encode::{Compression, Format};
use crate::picture::{Picture, Size};
use crate::timing::Timing;

/// All frames share one type, which has to be chosen before they are seen.
const COLOUR_TYPE: ColourType = ColourType::Direct(Channels::Rgba);

pub struct Apng {
    size: Size,
    delays: Delays,
    plays: u32,
    compression: Compression,
}

impl Apng {
    pub fn new(size: Size, timing: &Timing, compression: Compression) -> Result<Self> {
        check_plays(Format::Apng, timing.plays, i32::MAX as u32)?;
        Ok(Self { size, delays: Delays::for_apng(timing)?, plays: timing.plays, compression })
    }

    pub fn header(&self) -> Vec<u8> {
        let mut header = start(self.size, &COLOUR_TYPE);
        let frames = self.delays.ticks.len() as u32;
        put_chunk(&mut header, b"acTL", &[&frames.to_be_bytes(), &self.plays.to_be_bytes()]);
        header
    }

    /// A frame's chunks. Each frame takes two sequence numbers, so that they follow from its index.
    pub fn frame(&self, index: usize, previous: Option<&Picture>, frame: &Picture) -> Result<Vec<u8>> {
        let region = Region::changed(previous, frame);
        let mut data = Vec::new();
        compress(&region.crop(frame), &COLOUR_TYPE, self.compression, |part| data.extend_from_slice(part))?;
        if data.len() > MAX_CHUNK_BYTES {
            return Err(Format::Apng.failure("a frame takes more than 1 GiB"));
        }
        let mut chunks = Vec::with_capacity(data.len() + 64);
        let sequence = (2 * index as u32).saturating_sub(1);
        self.put_frame_control(&mut chunks, sequence, region, self.delays.ticks[index]);
        match index {
            0 => put_chunk(&mut chunks, b"IDAT", &[&data]),
            _ => put_chunk(&mut chunks, b"fdAT", &[&(sequence + 1).to_be_bytes(), &data]),
        }
        Ok(chunks)
    }

    fn put_frame_control(&self, chunks: &mut Vec<u8>, sequence: u32, region: Region, ticks: u32) {
        const KEEP_AND_REPLACE: [u8; 2] = [0, 0];
        let place =
            [sequence, region.size.width, region.size.height, region.x, region.y].map(u32::to_be_bytes);
        let divisor = greatest_common_divisor(ticks, self.delays.ticks_per_second);
        let delay = [ticks, self.delays.ticks_per_second].map(|part| ((part / divisor) as u16).to_be_bytes());
        put_chunk(chunks, b"fcTL", &[place.as_flattened(), delay.as_flattened(), &KEEP_AND_REPLACE]);
    }
}

pub fn finish(out: &mut impl Write) -> Result<()> {
    let mut end = Vec::new();
    put_chunk(&mut end, b"IEND", &[]);
    Ok(out.write_all(&end)?)
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
