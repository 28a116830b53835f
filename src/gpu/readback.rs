//! Getting finished pictures off the device.

use std::sync::{Arc, mpsc};

use super::health::lost;
use super::store::{Store, extent};
use super::tray::Seat;
use crate::chain::Image;
use crate::diagnostic::Result;
use crate::picture::{Area, Picture, Size};

pub struct Readback {
    buffer: wgpu::Buffer,
    size: Size,
    cuts: Vec<Cut>,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

/// Where one picture lies in what is read back.
enum Cut {
    Whole(Area),
    /// Only `parts` were drawn, and the rest is as it came in.
    Rim {
        seat: Area,
        parts: Vec<Area>,
        input: Arc<Image>,
    },
}

fn padded_row(size: Size) -> u32 {
    (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Cut {
    fn of(Seat { order, area, mut parts }: Seat) -> Self {
        let parts = parts.pop().unwrap_or_default();
        match parts[..] {
            [only] if !order.is_seated || only.size == area.size => {
                Self::Whole(Area { size: only.size, ..area })
            }
            _ => Self::Rim { seat: area, parts, input: order.input },
        }
    }

    fn take_from(self, pixels: &[[u8; 4]], whole: Size) -> Picture {
        match self {
            Self::Whole(area) => area.cut_from(pixels, whole),
            Self::Rim { seat, parts, input } => {
                let mut picture = input.into_picture();
                for part in parts {
                    let drawn = Area { x: seat.x + part.x, y: seat.y + part.y, ..part };
                    picture.paste_rows(drawn.rows_in(pixels, whole), part.x, part.y);
                }
                picture
            }
        }
    }
}

impl Readback {
    pub fn bytes_for(size: Size) -> u64 {
        u64::from(padded_row(size)) * u64::from(size.height)
    }

    /// `seats` lie in the top left `size` of `texture`.
    pub fn record(
        store: &mut Store,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        size: Size,
        seats: Vec<Seat>,
    ) -> Self {
        // Trays that are about equally full then reuse the same buffers.
        let rounded = Size::new(size.width, size.height.next_power_of_two().min(texture.height()));
        let buffer = store.buffer(Self::bytes_for(rounded), wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row(size)), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, extent(size));
        let (signal, mapped) = mpsc::channel();
        let range = ..Self::bytes_for(size);
        encoder
            .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, range, move |result| _ = signal.send(result));
        Self { buffer, size, cuts: seats.into_iter().map(Cut::of).collect(), mapped }
    }

    /// The picture of each seat, once the submit has been waited for.
    pub fn finish(self, store: &mut Store) -> Result<Vec<Picture>> {
        self.mapped.try_recv().map_err(|_| lost("a result did not come back"))?.map_err(lost)?;
        let view = self.buffer.get_mapped_range(..Self::bytes_for(self.size)).map_err(lost)?;
        let padded = Size::new(padded_row(self.size) / 4, self.size.height);
        let pictures = self.cuts.into_iter().map(|cut| cut.take_from(view.as_chunks().0, padded)).collect();
        drop(view);
        self.buffer.unmap();
        store.recycle_buffer(self.buffer);
        Ok(pictures)
    }
}
