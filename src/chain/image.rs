//! Pixels on their way to the device.

use std::path::Path;
use std::sync::Arc;

use half::f16;

use crate::decode::{self, ReadOptions, Source};
use crate::diagnostic::{Fault, Result};
use crate::effect::{TexelFormat, TextureRef};
use crate::picture::{Area, Picture, Size};

/// It is uploaded once, and stays on the device for as long as its `Arc` lives.
#[derive(Clone, Debug)]
pub struct Image {
    pub size: Size,
    pub format: TexelFormat,
    pub bytes: Vec<u8>,
}

impl Image {
    pub fn new(picture: Picture) -> Arc<Self> {
        Arc::new(Self { size: picture.size(), format: TexelFormat::Rgba8, bytes: picture.into_bytes() })
    }

    /// A part of one that was made by `new`.
    pub fn part(&self, area: Area) -> Arc<Self> {
        let rows: Vec<_> = area.rows_in(self.bytes.as_chunks::<4>().0, self.size).collect();
        Self::new(Picture::new(area.size, rows.concat().into_flattened()))
    }

    /// Undoes `new`.
    pub fn into_picture(self: Arc<Self>) -> Picture {
        let Self { size, bytes, .. } = Arc::unwrap_or_clone(self);
        Picture::new(size, bytes)
    }

    /// Colour times alpha, which a sampler filters correctly. Eight bits would lose faint colours.
    fn weighted(picture: &Picture) -> Arc<Self> {
        let weigh = |&[r, g, b, a]: &[u8; 4]| {
            [r, g, b, 255].map(|level| f16::from_f32(f32::from(level) * f32::from(a) / 65025.0).to_le_bytes())
        };
        let bytes = picture.pixels().iter().flat_map(weigh).flatten().collect();
        Arc::new(Self { size: picture.size(), format: TexelFormat::Rgba16Float, bytes })
    }

    /// A texture parameter's pixels. Unless it `is_picture`, they are data and stay as stored.
    pub(super) fn of_texture(texture: &TextureRef, is_picture: bool, read: ReadOptions) -> Result<Arc<Self>> {
        let picture = match texture {
            TextureRef::None => Picture::transparent(Size::new(1, 1)),
            TextureRef::Pattern(pattern) => pattern.picture(),
            TextureRef::File(path) => {
                let read = ReadOptions { convert_profile: read.convert_profile && is_picture, ..read };
                read_picture(path, read).map_err(|error| error.at_path(path).blame(Fault::Usage))?
            }
        };
        Ok(if is_picture { Self::weighted(&picture) } else { Self::new(picture) })
    }
}

fn read_picture(path: &Path, read: ReadOptions) -> Result<Picture> {
    let source = Source::File(path.to_owned());
    Ok(decode::decode(&source, &decode::inspect(&source, read)?, read)?.picture)
}
