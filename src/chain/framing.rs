//! A chain, fitted to a picture's size and padding.

use super::{Chain, Extent, Plan};
use crate::diagnostic::{Diagnostic, Result};
use crate::effect::Moment;
use crate::picture::{Area, Bounds, Picture, Size};

const MAX_PAD: u32 = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pad {
    Auto,
    Pixels(u32),
}

impl Pad {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        let pixels = text.trim_end_matches("px").parse().ok().filter(|pixels| *pixels <= MAX_PAD);
        pixels.map(Self::Pixels).ok_or_else(|| format!("give `auto`, or a number of pixels up to {MAX_PAD}"))
    }
}

#[derive(Clone)]
pub struct Framing {
    pub chain: Chain,
    /// Of the picture that the chain gets, without padding.
    pub size: Size,
    pub extent: Extent,
    /// The padding that every pass has.
    pub margin: u32,
    /// How much of that the result keeps. It is less where the chain shrinks or crops what it has spread.
    pub result_margin: u32,
    pad: Option<Pad>,
    max_pixels: u64,
}

impl Framing {
    pub fn new(
        chain: Chain,
        size: Size,
        moments: &[Moment],
        pad: Option<Pad>,
        max_pixels: u64,
    ) -> Result<Self> {
        let extent = chain.extent(size, moments)?;
        let (margin, result_margin) = match pad {
            Some(Pad::Auto) => (extent.room, extent.reach),
            Some(Pad::Pixels(pixels)) => (pixels, pixels),
            None => (0, 0),
        };
        [size, extent.size].into_iter().try_for_each(|size| check_growth(size.padded(margin), max_pixels))?;
        Ok(Self { chain, size, extent, margin, result_margin, pad, max_pixels })
    }

    /// Of each frame that goes in.
    pub fn canvas(&self) -> Size {
        self.size.padded(self.margin)
    }

    /// Of each frame that comes out.
    pub fn result_size(&self) -> Size {
        self.extent.size.padded(self.result_margin)
    }

    pub fn plan(&self, moment: Moment) -> Result<Plan> {
        self.chain.plan(self.size, self.margin, moment)
    }

    /// The result, from what the plan drew.
    pub fn finish(&self, drawn: Picture) -> Picture {
        match self.margin - self.result_margin {
            0 => drawn,
            surplus => drawn.part(Area { x: surplus, y: surplus, size: self.result_size() }),
        }
    }

    /// Whether a rim drawn around what `canvas` shows could run off its edge.
    pub fn is_tight(&self, canvas: &Picture) -> bool {
        let Extent { size, spill, .. } = self.extent;
        self.pad.is_none() && spill > 0 && (size != self.size || canvas.shows_near_border(spill))
    }

    /// What must be drawn before the size of the result is known, if anything.
    pub fn survey(&self, moments: &[Moment]) -> Result<Option<Survey>> {
        let Some(link) = self.chain.links.iter().position(|link| link.is_unmeasured()) else {
            return Ok(None);
        };
        let pad = Some(Pad::Pixels(self.margin));
        let framing = Self::new(self.chain.before(link), self.size, moments, pad, self.max_pixels)?;
        let cutoff = self.chain.links[link].alpha_cutoff(framing.extent.size, moments[0])?;
        Ok(Some(Survey { framing, link, cutoff }))
    }

    /// `found` is the union of what `survey` [saw](Survey::look) in all frames.
    pub fn surveyed(&self, survey: &Survey, found: Option<Bounds>, moments: &[Moment]) -> Result<Self> {
        let mut chain = self.chain.clone();
        let link = &mut chain.links[survey.link];
        *link = link.measured(found.unwrap_or(Bounds { x: 0, y: 0, size: Size::new(1, 1) })).into();
        Self::new(chain, self.size, moments, self.pad, self.max_pixels)
    }
}

pub fn check_growth(size: Size, max_pixels: u64) -> Result<()> {
    if size.pixels() > max_pixels {
        let error =
            Diagnostic::file(format!("it would grow to {size}, over the limit of {max_pixels} pixels"));
        return Err(error.hint("raise --max-pixels if that is meant"));
    }
    Ok(())
}

/// The part of a chain before an effect that measures its input.
pub struct Survey {
    pub framing: Framing,
    link: usize,
    cutoff: u8,
}

impl Survey {
    /// Where one of its results shows anything, from the corner of the unpadded picture.
    pub fn look(&self, drawn: &Picture) -> Option<Bounds> {
        let Area { x, y, size } = drawn.shown(self.cutoff)?;
        let [x, y] = [x, y].map(|at| i64::from(at) - i64::from(self.framing.margin));
        Some(Bounds { x, y, size })
    }
}
