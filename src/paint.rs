//! Draws single pictures in memory, outside any batch.

use std::time::Duration;

use crate::chain::{Chain, Framing, Image, Pad};
use crate::diagnostic::Result;
use crate::effect::Moment;
use crate::gpu::{AdapterChoice, Renderer};
use crate::picture::Picture;

const SPARE_BYTES: u64 = 256 << 20;

pub struct Painter {
    renderer: Renderer,
    max_pixels: u64,
}

impl Painter {
    pub fn new(adapter: AdapterChoice, timeout: Duration, max_pixels: u64) -> Self {
        Self { renderer: Renderer::start(adapter, timeout, SPARE_BYTES), max_pixels }
    }

    /// Waits for the device to open, and names its adapter.
    pub fn adapter(&self) -> Result<&str> {
        pollster::block_on(self.renderer.limits())?;
        Ok(self.renderer.adapter().unwrap_or_default())
    }

    /// The still that a batch would make of `picture`.
    pub fn paint(&self, chain: &Chain, picture: &Picture, pad: Option<Pad>, time: f64) -> Result<Picture> {
        let moments = [Moment::still(time)];
        let mut framing = Framing::new(chain.clone(), picture.size(), &moments, pad, self.max_pixels)?;
        while let Some(survey) = framing.survey(&moments)? {
            let found = survey.look(&self.draw(&survey.framing, picture, moments[0])?);
            framing = framing.surveyed(&survey, found, &moments)?;
        }
        self.draw(&framing, picture, moments[0])
    }

    fn draw(&self, framing: &Framing, picture: &Picture, moment: Moment) -> Result<Picture> {
        let canvas = picture.clone().centred_on(framing.canvas());
        if framing.chain.is_empty() {
            return Ok(canvas);
        }
        let drawn = pollster::block_on(self.renderer.render(Image::new(canvas), framing.plan(moment)?))?;
        Ok(framing.finish(drawn))
    }
}
