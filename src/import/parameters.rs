//! The effect's parameters, gathered while its shader is read, and written out as tagged WGSL.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;

use super::glsl::{Scalar, Switch};
use super::shader::Property;
use crate::diagnostic::{Diagnostic, Result};
use crate::effect::{Effect, generated, normalize};

const MAX_PARAMETERS: usize = 512;

struct Parameter {
    /// As the shader spells it.
    written: String,
    /// As users write it.
    name: String,
    description: String,
    /// Its tags and type as a member of the uniform struct. Textures have none.
    member: Option<(String, String)>,
    default: Vec<f64>,
}

/// What the WGSL calls the parameter at `index`. An author's name might be a keyword there.
fn identifier(index: usize) -> String {
    format!("value{index}")
}

pub struct Parameters<'a> {
    file: &'a Path,
    settings: &'a [(&'a str, &'a str)],
    /// What paths in the settings are relative to.
    pub base: &'a Path,
    declared: Vec<Parameter>,
}

impl<'a> Parameters<'a> {
    pub fn new(file: &'a Path, settings: &'a [(&'a str, &'a str)], base: &'a Path) -> Self {
        Self { file, settings, base, declared: Vec::new() }
    }

    /// What users call it. Of names that differ only in case, later ones get a number.
    pub fn name_of(&self, written: &str) -> String {
        if let Some(known) = self.declared.iter().find(|known| known.written == written) {
            return known.name.clone();
        }
        let plain = written.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let plain = if plain.starts_with(char::is_numeric) { format!("_{plain}") } else { plain };
        let taken: HashSet<String> = self.declared.iter().map(|known| normalize(&known.name)).collect();
        let mut names = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain}-{number}")));
        names.find(|name| !taken.contains(&normalize(name))).unwrap_or(plain)
    }

    /// The text that the spec has for it.
    pub fn given(&self, written: &str) -> Option<&'a str> {
        let name = normalize(&self.name_of(written));
        self.settings.iter().find(|(key, _)| normalize(key) == name).map(|(_, text)| *text)
    }

    /// Its position. The first declaration of a name counts.
    fn declare(
        &mut self,
        written: &str,
        description: &str,
        member: Option<(String, String)>,
        default: &[f64],
    ) -> Result<usize> {
        if let Some(index) = self.declared.iter().position(|known| known.written == written) {
            if self.declared[index].member.is_some() != member.is_some() {
                return Err(Diagnostic::usage(format!("`{written}` is both a texture and a number")));
            }
            return Ok(index);
        }
        if self.declared.len() == MAX_PARAMETERS {
            return Err(Diagnostic::usage(format!(
                "this shader is over the limit of {MAX_PARAMETERS} parameters"
            )));
        }
        self.declared.push(Parameter {
            written: written.to_owned(),
            name: self.name_of(written),
            description: description.replace(char::is_control, " ").trim().to_owned(),
            member,
            default: default.to_vec(),
        });
        Ok(self.declared.len() - 1)
    }

    /// Declares a texture, and returns what its WGSL variable must be called.
    pub fn texture(&mut self, about: &Property) -> Result<String> {
        self.declare(&about.name, &about.description, None, &[]).map(identifier)
    }

    /// Declares a number or a vector with as many components as `default`. Returns WGSL for each.
    pub fn number(
        &mut self,
        written: &str,
        about: &Property,
        scalar: Scalar,
        default: &[f64],
    ) -> Result<Vec<String>> {
        let given = self.given(written);
        let (tags, element) = match (scalar, default) {
            (Scalar::Bool, [value]) => (format!("@switch @default {}", *value != 0.0), "u32"),
            (Scalar::Float, _) if is_color(about, default, given) => {
                (format!("@color {}", number_tags(default, None)), "f32")
            }
            (Scalar::Float, _) => (number_tags(default, about.range), "f32"),
            _ => (number_tags(&default.iter().map(|it| it.trunc()).collect::<Vec<_>>(), about.range), "i32"),
        };
        let ty =
            if default.len() == 1 { element.to_owned() } else { format!("vec{}<{element}>", default.len()) };
        let index = self.declare(written, &about.description, Some((tags, ty)), default)?;
        let first = &self.declared[index].default;
        // A later pass may have a default of its own.
        if first.len() != default.len() || given.is_none() && first != default {
            return Ok(default.iter().map(|value| format!("{value:?}")).collect());
        }
        let component = |axis| if default.len() == 1 { String::new() } else { format!("[{axis}]") };
        Ok((0..default.len())
            .map(|axis| format!("f32(params.{}{})", identifier(index), component(axis)))
            .collect())
    }

    /// Declares a choice among `options`, and returns the position of the chosen one.
    pub fn choice(
        &mut self,
        written: &str,
        description: &str,
        options: &[String],
        default: usize,
    ) -> Result<usize> {
        let word = |(index, option): (usize, &String)| {
            let word = normalize(&option.replace(|c: char| !c.is_alphanumeric(), "-"));
            if word.is_empty() || options[..index].contains(option) { index.to_string() } else { word }
        };
        let words: Vec<String> = options.iter().enumerate().map(word).collect();
        let tags = format!("@choice {} @default {}", words.join(" "), words[default]);
        self.declare(written, description, Some((tags, "u32".to_owned())), &[])?;
        let Some(given) = self.given(written) else { return Ok(default) };
        words.iter().position(|word| *word == normalize(given)).ok_or_else(|| {
            let error = Diagnostic::unknown("choice", given, words.iter().map(String::as_str));
            self.blame(written, error.hint(format!("`{written}` takes one of {}", words.join(", "))))
        })
    }

    /// Declares a switch of the preprocessor, and returns the macro's value. `preset` is a material's.
    pub fn switch(&mut self, written: &str, kind: &Switch, preset: Option<&str>) -> Result<String> {
        let description = "A switch that the shader is compiled with.";
        let mut about = Property { description: description.to_owned(), ..Property::default() };
        let preset_number = preset.and_then(|text| text.parse::<i64>().ok());
        let (scalar, default) = match kind {
            Switch::Options(options) => {
                let default = options.iter().position(|option| Some(option.as_str()) == preset).unwrap_or(0);
                return Ok(options[self.choice(written, description, options, default)?].clone());
            }
            Switch::Flag => (Scalar::Bool, preset_number.unwrap_or(0)),
            Switch::Number { range, default } => {
                about.range = range.map(|ends| ends.map(|end| end as f64));
                (Scalar::Int, preset_number.unwrap_or(*default))
            }
        };
        self.number(written, &about, scalar, &[default as f64])?;
        let Some(given) = self.given(written) else { return Ok(default.to_string()) };
        let number =
            given.parse::<i64>().ok().or_else(|| generated::switch(given).ok().map(|value| value as i64));
        let takes = if scalar == Scalar::Bool { "true or false" } else { "one whole number" };
        let wrong =
            || self.blame(written, Diagnostic::usage(format!("this switch takes {takes}, not `{given}`")));
        number.map(|number| number.to_string()).ok_or_else(wrong)
    }

    fn blame(&self, written: &str, error: Diagnostic) -> Diagnostic {
        error.at(format!("{}:{written}", self.file.display()))
    }

    /// The uniform struct, if it would have any members.
    pub fn wgsl(&self) -> String {
        let member = |(index, parameter): (usize, &Parameter)| {
            let (tags, ty) = parameter.member.as_ref()?;
            Some(format!("/// {tags}\n{}: {ty},\n", identifier(index)))
        };
        let members: String = self.declared.iter().enumerate().filter_map(member).collect();
        if members.is_empty() {
            return members;
        }
        format!("struct Params {{\n{members}}}\n@group(1) @binding(0) var<uniform> params: Params;\n")
    }

    /// Gives the effect's parameters their authors' names and descriptions.
    pub fn label(self, effect: &mut Effect) {
        for (index, Parameter { name, description, .. }) in self.declared.into_iter().enumerate() {
            if let Some(param) = effect.params.iter_mut().find(|param| param.identifier == identifier(index))
            {
                (param.name, param.description) = (name, description);
            }
        }
    }
}

/// Plain GLSL cannot mark a colour, so a vector is one when it is given as `red` or `#f80`. Given as
/// numbers it is none, so that they may go past 1.
fn is_color(about: &Property, default: &[f64], given: Option<&str>) -> bool {
    let is_css =
        |text: &str| text.split("..").any(|key| key.starts_with(|c: char| c == '#' || c.is_alphabetic()));
    let fits = default.len() >= 3 && default.iter().all(|channel| (0.0..=1.0).contains(channel));
    fits && given.map_or(about.is_color, is_css)
}

/// An editor's range does not bind the file's own default, so it is widened to hold that.
fn number_tags(default: &[f64], range: Option<[f64; 2]>) -> String {
    let mut tags = format!("@default {}", default.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
    if let Some(ends) = range {
        let all = || ends.iter().chain(default).copied();
        let _ =
            write!(tags, " @range {}..{}", all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
    }
    tags
}
