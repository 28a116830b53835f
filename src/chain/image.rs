//! Pixels on their way to the device.

use std::sync::Arc;

use half::f16;

use crate::effect::TexelFormat;
use crate::encode::is_opaque;
use crate::picture::{Area, Picture, Size};

/// It is uploaded once, and stays on the device for as long as its `Arc` lives.
#[derive(Clone, Debug)]
pub struct Image {
    pub size: Size,
    pub format: TexelFormat,
    pub bytes: Vec<u8>,
    pub is_opaque: bool,
}

impl Image {
    pub fn new(picture: Picture) -> Arc<Self> {
        let (size, is_opaque) = (picture.size(), is_opaque(picture.pixels()));
        Arc::new(Self { size, format: TexelFormat::Rgba8, bytes: picture.into_bytes(), is_opaque })
    }

    /// A part of one that was made by `new`.
    pub fn part(&self, area: Area) -> Picture {
        area.cut_from(self.bytes.as_chunks().0, self.size)
    }

    /// Undoes `new`.
    pub fn into_picture(self: Arc<Self>) -> Picture {
        let Self { size, bytes, .. } = Arc::unwrap_or_clone(self);
        Picture::new(size, bytes)
    }

    pub(super) fn of_floats(size: Size, texels: impl Iterator<Item = [f32; 4]>) -> Arc<Self> {
        let bytes = texels.flatten().flat_map(|number| f16::from_f32(number).to_le_bytes()).collect();
        Arc::new(Self { size, format: TexelFormat::Rgba16Float, bytes, is_opaque: false })
    }
}
