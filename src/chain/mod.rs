//! Specs and time, resolved into render passes.

mod image;
mod link;
mod plan;
mod planner;
mod spec;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use image::Image;
use link::Link;
pub use plan::{Draw, Plan, Resource};

use crate::decode::{DEFAULT_MAX_PIXELS, ReadOptions};
use crate::diagnostic::{Diagnostic, Result};
use crate::effect::{Effect, Moment, Program};
use crate::picture::Size;

/// Every device offers 12 uniform buffers and 16 textures to a shader; the prelude takes one of each.
const MAX_MERGED_UNIFORMS: usize = 11;
const MAX_MERGED_TEXTURES: usize = 15;
const MAX_MERGED_EFFECTS: usize = 32;

pub struct Chain {
    links: Vec<Link>,
    groups: Vec<Group>,
}

/// Neighbouring links whose final functions run as one pass.
struct Group {
    links: Range<usize>,
    program: Arc<Program>,
}

/// What a chain does to the geometry of a picture, over all its frames.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Of the result, without padding.
    pub size: Size,
    /// The margin that holds all that the chain draws.
    pub reach: u32,
    /// How far it draws rims and shadows around the silhouette.
    pub spill: u32,
}

impl Chain {
    /// Paths in `specs` are relative to `base`.
    pub fn parse(specs: &[String], base: &Path, read: ReadOptions) -> Result<Self> {
        Self::new(specs.iter().map(|spec| Link::parse(spec, base, read)).collect::<Result<_>>()?)
    }

    /// Does all that rendering `effect` with its defaults would do short of a device.
    pub fn rehearse(effect: Effect) -> Result<()> {
        let read = ReadOptions { max_pixels: DEFAULT_MAX_PIXELS, convert_profile: true };
        let defaults = effect.defaults();
        let chain = Self::new(vec![Link::new(effect, defaults, read)?])?;
        chain.plan(Size::new(256, 256), 0, Moment::still(Moment::DEFAULT_TIME)).map(drop)
    }

    fn new(links: Vec<Link>) -> Result<Self> {
        let mut groups = Vec::new();
        let mut start = 0;
        for end in 1..=links.len() {
            if end == links.len() || !can_merge(&links[start..=end]) {
                let effects: Vec<&Effect> = links[start..end].iter().map(|link| &link.effect).collect();
                groups.push(Group { links: start..end, program: Arc::new(Program::merged(&effects)?) });
                start = end;
            }
        }
        Ok(Self { links, groups })
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.links.iter().flat_map(Link::warnings)
    }

    pub fn texture_files(&self) -> impl Iterator<Item = &Path> {
        self.links.iter().flat_map(Link::texture_files)
    }

    pub fn effect_files(&self) -> impl Iterator<Item = &Path> {
        self.links.iter().flat_map(|link| link.effect.files())
    }

    pub fn extent(&self, size: Size, moments: &[Moment]) -> Result<Extent> {
        let mut widest: Option<Extent> = None;
        for &moment in moments {
            let now = self.extent_at(size, moment)?;
            let widest = widest.get_or_insert(now);
            if widest.size != now.size {
                return Err(Diagnostic::usage("the chain changes the picture's size from frame to frame"));
            }
            (widest.reach, widest.spill) = (widest.reach.max(now.reach), widest.spill.max(now.spill));
        }
        Ok(widest.unwrap_or(Extent { size, reach: 0, spill: 0 }))
    }

    /// How far from a pixel the chain looks, at most. An error names an effect that has no such bound.
    pub fn sight(&self, size: Size, moments: &[Moment]) -> Result<u32> {
        let at =
            |&moment: &Moment| self.links.iter().map(|link| link.sight(size, moment)).sum::<Result<f64>>();
        moments.iter().map(at).try_fold(0, |furthest, sight| Ok(furthest.max(sight? as u32)))
    }

    /// The shaders and textures that the specs led to.
    pub fn contents(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        self.links.iter().flat_map(Link::contents)
    }

    fn extent_at(&self, mut size: Size, moment: Moment) -> Result<Extent> {
        let (mut reach, mut spill) = (0.0, 0.0);
        for link in &self.links {
            let scope;
            (scope, size) = link.settle(size, moment)?;
            let own = scope.number_or(link.effect.reach.as_ref(), 0.0)?.max(0.0);
            reach += own;
            if scope.number_or(link.effect.spills.as_ref(), 0.0)? != 0.0 {
                spill += own;
            }
        }
        Ok(Extent { size, reach: reach.ceil() as u32, spill: spill.ceil() as u32 })
    }
}

/// Whether the last of `run` can share the pass of those before it.
fn can_merge(run: &[Link]) -> bool {
    let effects = || run.iter().map(|link| &link.effect);
    let textures: usize = run.iter().map(|link| link.textures.len() + link.effect.passes.len()).sum();
    effects().next_back().is_some_and(|last| last.pointwise)
        && effects().all(|effect| effect.size.is_none() && !effect.discards)
        && effects().map(|effect| effect.uniforms).sum::<usize>() <= MAX_MERGED_UNIFORMS
        && textures <= MAX_MERGED_TEXTURES
        && run.len() <= MAX_MERGED_EFFECTS
}
