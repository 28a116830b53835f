//! One picture of an atlas.

use crate::picture::{Area, Picture, Size};

pub(super) const POLYGONS: &str = "it is cut as a polygon; export the atlas with rectangles";

#[derive(Clone, Debug)]
pub struct Frame {
    pub name: String,
    /// What it takes up on the page.
    pub region: Area,
    /// Whether it is stored a quarter turn clockwise.
    pub is_rotated: bool,
    /// Where the stored part lies in the whole sprite, whose clear border may have been trimmed.
    pub offset: [u32; 2],
    /// Of the whole sprite.
    pub source: Size,
}

/// A frame after the effects.
pub(super) struct Placed {
    pub frame: Frame,
    /// The padding that it has gained on each side.
    pub margin: u32,
}

impl Placed {
    /// Moves a pivot, given as a share of the old sprite's side, so that padding does not shift the sprite.
    pub fn pivot(&self, share: f64, axis: usize) -> f64 {
        let side = f64::from([self.frame.source.width, self.frame.source.height][axis]);
        let margin = f64::from(self.margin);
        if self.margin == 0 { share } else { (share * (side - 2.0 * margin) + margin) / side }
    }
}

pub(super) fn turned(size: Size, is_rotated: bool) -> Size {
    if is_rotated { Size::new(size.height, size.width) } else { size }
}

/// A number of a data file as a count of pixels.
pub(super) fn pixels(number: f64) -> Result<u32, String> {
    let is_usable = (0.0..1e6).contains(&number) && number.fract() == 0.0;
    is_usable.then_some(number as u32).ok_or_else(|| format!("{number} is not a usable number of pixels"))
}

pub(super) fn in_frame(name: &str) -> impl Fn(String) -> String {
    move |cause| format!("frame `{name}`: {cause}")
}

impl Frame {
    /// The stored part, upright, within the whole sprite.
    pub fn kept(&self) -> Area {
        Area { x: self.offset[0], y: self.offset[1], size: turned(self.region.size, self.is_rotated) }
    }

    pub fn is_trimmed(&self) -> bool {
        self.kept() != Area::whole(self.source)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Area { x, y, size } = self.kept();
        if size.pixels() == 0 {
            return Err(in_frame(&self.name)(format!("a rectangle of {size} has no pixels")));
        }
        if !Area::whole(self.source).holds(self.kept()) {
            return Err(in_frame(&self.name)(format!(
                "{size} at {x},{y} does not fit its sprite of {}",
                self.source
            )));
        }
        Ok(())
    }

    /// The whole sprite, upright.
    pub fn unpack(&self, page: &Picture) -> Picture {
        let (Area { x: left, y: top, .. }, kept) = (self.region, self.kept());
        let upright = match self.is_rotated {
            true => Picture::from_fn(kept.size, |x, y| page.at(left + kept.size.height - 1 - y, top + x)),
            false => page.part(self.region),
        };
        let mut sprite = Picture::transparent(self.source);
        sprite.paste(&upright, kept.x, kept.y);
        sprite
    }

    /// What its region holds of `sprite`.
    pub(super) fn pack(&self, sprite: &Picture) -> Picture {
        let kept = self.kept();
        match self.is_rotated {
            true => Picture::from_fn(self.region.size, |x, y| {
                sprite.at(kept.x + y, kept.y + kept.size.height - 1 - x)
            }),
            false => sprite.part(kept),
        }
    }
}
