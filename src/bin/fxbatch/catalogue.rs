//! `fxbatch list` and `fxbatch info`.

use std::path::Path;

use fxbatch::program_support::{Effect, Kind, Param, Result, find_effect};
use serde_json::{Value, json};

use crate::process::{Status, print};

pub fn list(as_json: bool) -> Result<Status> {
    let mut effects = Effect::built_ins()?;
    effects.sort_by(|a, b| a.category.cmp(&b.category));
    if as_json {
        print(format_args!("{:#}", effects.iter().map(describe).collect::<Value>()))?;
        return Ok(Status::Done);
    }
    let width = effects.iter().map(|effect| effect.name.len()).max().unwrap_or(0);
    for category in effects.chunk_by(|a, b| a.category == b.category) {
        print(&category[0].category)?;
        for effect in category {
            print(format_args!("  {:width$}  {}", effect.name, effect.summary))?;
        }
    }
    Ok(Status::Done)
}

pub fn info(name: &str, as_json: bool) -> Result<Status> {
    let effect = find_effect(name, &[], Path::new(""))?;
    if as_json {
        print(format_args!("{:#}", describe(&effect)))?;
        return Ok(Status::Done);
    }
    let heading = format!("{} ({})\n{} {}", effect.name, effect.category, effect.summary, effect.description);
    print(heading.trim_end())?;
    for param in &effect.params {
        print(format_args!("\n  {}={}  ({})", param.name, param.default_text, param.type_name()))?;
        let about = format!("{} Takes {}.", param.description, param.allowed());
        print(format_args!("      {}", about.trim_start()))?;
    }
    print(format_args!("\nExample:\n  {}", example(&effect)))?;
    Ok(Status::Done)
}

fn example(effect: &Effect) -> String {
    let spec = effect.example_spec();
    let is_plain = spec.chars().all(|c| c.is_alphanumeric() || "-_.,:=/%@#".contains(c));
    let spec = if is_plain { spec } else { format!("'{}'", spec.replace('\'', r"'\''")) };
    let pad = if effect.wants_padding() { " --pad auto" } else { "" };
    format!("fxbatch -e {spec}{pad} picture.png -o out")
}

fn describe(effect: &Effect) -> Value {
    json!({
        "name": effect.name,
        "category": effect.category,
        "summary": effect.summary,
        "description": effect.description,
        "example": example(effect),
        "params": effect.params.iter().map(describe_param).collect::<Value>(),
    })
}

fn describe_param(param: &Param) -> Value {
    let mut described = json!({
        "name": param.name,
        "type": param.type_name(),
        "default": param.default_text,
        "description": param.description,
    });
    match &param.kind {
        Kind::Choice(words) => described["choices"] = json!(words),
        Kind::Texture { sampling, .. } => {
            described["wrap"] = json!(if sampling.repeat { "repeat" } else { "clamp" })
        }
        Kind::Color | Kind::Switch => {}
        Kind::Number | Kind::Integer | Kind::Length { .. } | Kind::Angle => {
            described["components"] = json!(param.components());
            described["range"] = json!(param.range);
        }
    }
    described
}
