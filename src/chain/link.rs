//! One effect of a chain, with its values.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::image::Image;
use super::spec::Spec;
use crate::decode::ReadOptions;
use crate::diagnostic::{Diagnostic, Result};
use crate::effect::{Effect, Formula, Kind, Moment, Program, Sampling, Scope, TextureRef, Value};
use crate::load::find_effect;
use crate::picture::Size;

const MAX_SIDE: f64 = 1e6;

pub struct Link {
    pub effect: Effect,
    values: Vec<Value>,
    /// By the names that the shader has for them.
    pub textures: BTreeMap<String, (Arc<Image>, Sampling)>,
    /// One for each of the effect's passes.
    pub pass_programs: Vec<Arc<Program>>,
}

impl Link {
    pub fn parse(spec: &str, base: &Path, read: ReadOptions) -> Result<Self> {
        let spec = Spec::parse(spec)?;
        let effect = find_effect(spec.name, &spec.settings, base)?;
        let mut values = effect.defaults();
        let mut given = vec![false; values.len()];
        for (key, text) in spec.settings {
            let index = effect.param_index(key)?;
            let place = format!("{}:{key}", effect.name);
            if std::mem::replace(&mut given[index], true) {
                return Err(Diagnostic::usage("is given twice").at(place));
            }
            values[index] = effect.params[index].parse(text, base).map_err(|error| error.at(place))?;
        }
        Self::new(effect, values, read)
    }

    pub fn new(effect: Effect, values: Vec<Value>, read: ReadOptions) -> Result<Self> {
        let mut textures = BTreeMap::new();
        for (param, value) in effect.params.iter().zip(&values) {
            if let (Kind::Texture { picture, .. }, Value::Texture(texture, sampling)) = (&param.kind, value) {
                let image = Image::of_texture(texture, *picture, read)
                    .map_err(|error| error.hint(format!("`{}` takes {}", param.name, param.allowed())))?;
                textures.insert(param.identifier.clone(), (image, *sampling));
            }
        }
        let programs = effect.passes.iter().map(|pass| Program::pass(&effect, &pass.function).map(Arc::new));
        let pass_programs = programs.collect::<Result<_>>()?;
        Ok(Self { effect, values, textures, pass_programs })
    }

    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let doubts =
            self.effect.params.iter().zip(&self.values).filter_map(|(param, value)| param.doubt(value));
        doubts.chain(self.effect.warnings.clone()).map(|warning| warning.at(&self.effect.name))
    }

    pub fn texture_files(&self) -> impl Iterator<Item = &Path> {
        self.values.iter().filter_map(|value| match value {
            Value::Texture(TextureRef::File(path), _) => Some(path.as_path()),
            _ => None,
        })
    }

    pub fn contents(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        let textures = self.textures.values().flat_map(|(image, sampling)| {
            [format!("{} {sampling:?}", image.size).into_bytes().into(), image.bytes.as_slice().into()]
        });
        let originals = self.effect.originals.iter().map(|path| std::fs::read(path).unwrap_or_default());
        [self.effect.text().into_bytes()].into_iter().chain(originals).map(Cow::from).chain(textures)
    }

    /// How many whole pixels from a pixel the effect looks.
    pub fn sight(&self, size: Size, moment: Moment) -> Result<f64> {
        let Effect { name, reads, reach, .. } = &self.effect;
        let unbounded = |reason: &str| Err(Diagnostic::file(format!("`{name}` {reason}")));
        let (scope, _) = self.settle(size, moment)?;
        match reads.as_ref().or(reach.as_ref()) {
            _ if self.effect.pointwise => Ok(0.0),
            _ if self.effect.size.is_some() => unbounded("changes the size"),
            formula @ Some(_) => match scope.number_or(formula, 0.0)? {
                Formula::ANYWHERE.. => unbounded("may read anywhere"),
                // Filtering takes one more pixel.
                pixels => Ok(pixels.max(0.0).ceil() + 1.0),
            },
            None => unbounded("declares no reach, so it may read anywhere"),
        }
    }

    /// The effect's numbers for a picture of `size`, and the size that it makes of it.
    pub fn settle(&self, size: Size, moment: Moment) -> Result<(Scope<'_>, Size)> {
        let scope = Scope::new(&self.effect, &self.values, size, moment)?;
        scope.check_lengths()?;
        let Some(formula) = &self.effect.size else { return Ok((scope, size)) };
        let [width, height] = scope.pair(formula)?.map(|side| side.round().max(1.0));
        if width.max(height) > MAX_SIDE {
            return Err(formula.error(format!("gives {width}x{height}, over the limit of {MAX_SIDE} a side")));
        }
        Ok((scope, Size::new(width as u32, height as u32)))
    }
}
