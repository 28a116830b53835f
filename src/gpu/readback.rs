//! Getting a finished picture off the device.

use std::sync::mpsc;

use super::health::lost;
use super::store::{Store, extent};
use crate::diagnostic::Result;
use crate::picture::{Picture, Size};

pub struct Readback {
    buffer: wgpu::Buffer,
    size: Size,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

fn padded_row(size: Size) -> u32 {
    (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Readback {
    pub fn bytes_for(size: Size) -> u64 {
        u64::from(padded_row(size)) * u64::from(size.height)
    }

    pub fn record(store: &mut Store, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> Self {
        let size = Size::new(texture.width(), texture.height());
        let buffer = store.buffer(Self::bytes_for(size), wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row(size)), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, extent(size));
        let (signal, mapped) = mpsc::channel();
        let range = ..Self::bytes_for(size);
        encoder
            .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, range, move |result| _ = signal.send(result));
        Self { buffer, size, mapped }
    }

    /// The picture, once its submit has been waited for.
    pub fn finish(self, store: &mut Store) -> Result<Picture> {
        self.mapped.try_recv().map_err(|_| lost("a result did not come back"))?.map_err(lost)?;
        let view = self.buffer.get_mapped_range(..Self::bytes_for(self.size)).map_err(lost)?;
        let mut rgba = Vec::with_capacity(self.size.rgba_bytes() as usize);
        for row in view.chunks_exact(padded_row(self.size) as usize) {
            rgba.extend_from_slice(&row[..self.size.width as usize * 4]);
        }
        drop(view);
        self.buffer.unmap();
        store.recycle_buffer(self.buffer);
        Ok(Picture::new(self.size, rgba))
    }
}
