//! Builds an animation's full frames from the patches that GIF, APNG and WebP store.

use super::Decoded;
use crate::picture::{Picture, Size};

/// What becomes of a patch's area before the next patch is drawn.
#[derive(Clone, Copy)]
pub enum Disposal {
    Keep,
    /// To transparent, as in browsers, whatever background colour the file names.
    Clear,
    Restore,
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub left: u32,
    pub top: u32,
    /// Whether the patch is laid over the canvas, or replaces it, alpha and all.
    pub blend: bool,
    pub disposal: Disposal,
}

pub struct Canvas {
    size: Size,
    /// What the next patch is drawn on; nothing before the first.
    picture: Option<Picture>,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self { size, picture: None }
    }

    /// The frame that shows once `patch` is drawn. What lies outside the canvas is cut off.
    pub fn draw(&mut self, patch: Decoded, at: Placement) -> Decoded {
        // The first patch has nothing under it, and replacing keeps the colour under its alpha 0.
        let blend = at.blend && self.picture.is_some();
        let canvas = self.picture.get_or_insert_with(|| Picture::transparent(self.size));
        let mut frame = canvas.clone();
        if blend {
            combine(&mut frame, &patch.picture, at, over);
        } else {
            combine(&mut frame, &patch.picture, at, |above, _| above);
        }
        match at.disposal {
            Disposal::Keep => canvas.pixels_mut().copy_from_slice(frame.pixels()),
            Disposal::Clear => combine(canvas, &patch.picture, at, |_, _| [0; 4]),
            Disposal::Restore => {}
        }
        Decoded { picture: frame, caveats: patch.caveats }
    }
}

fn combine(canvas: &mut Picture, patch: &Picture, at: Placement, mix: impl Fn([u8; 4], [u8; 4]) -> [u8; 4]) {
    if patch.size().pixels() == 0 {
        return;
    }
    let width = canvas.size().width as usize;
    let rows = canvas.pixels_mut().chunks_exact_mut(width).skip(at.top as usize);
    for (row, patch_row) in rows.zip(patch.rows()) {
        for (below, &above) in row.iter_mut().skip(at.left as usize).zip(patch_row) {
            *below = mix(above, *below);
        }
    }
}

/// Source-over for straight alpha, rounded to the nearest level.
fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    match above[3] {
        0 => below,
        255 => above,
        alpha => {
            let upper = u32::from(alpha) * 255;
            let lower = u32::from(below[3]) * u32::from(255 - alpha);
            let total = upper + lower;
            let mix =
                |i: usize| (u32::from(above[i]) * upper + u32::from(below[i]) * lower + total / 2) / total;
            [mix(0), mix(1), mix(2), (total + 127) / 255].map(|level| level as u8)
        }
    }
}
