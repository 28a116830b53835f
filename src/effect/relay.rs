//! Hands a fragment shader its uniforms as flat vertex outputs.
//!
//! In a fragment shader, Mesa 22's llvmpipe fetches a uniform for each pixel apart, which costs as much
//! as reading a texture. A flat input it loads once.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use naga::{AddressSpace, Expression, Handle, Module, TypeInner};

use super::layout::Shape;
use super::scan;

const COPY: &str = "fx_relayed_";

/// WGSL with the same meaning as `declarations`, in which functions read private copies of the uniforms.
pub struct Relay {
    pub declarations: String,
    /// The members of the struct that goes from stage to stage.
    pub members: String,
    /// Statements that fill such a struct called `relay`, and that fill the copies from it.
    pub send: String,
    pub receive: String,
}

impl Relay {
    /// `module` says what is read. What does not fit `slots` vectors is still read as a uniform.
    pub fn new(declarations: &str, module: &Module, slots: usize) -> Option<Self> {
        let uniforms = module.global_variables.iter().filter(|(_, it)| it.space == AddressSpace::Uniform);
        let (mut names, mut copies) = (HashSet::new(), String::new());
        let (mut send, mut receive, mut lanes) = (String::new(), String::new(), 0);
        for (handle, global) in uniforms {
            let (name, ty) = (global.name.as_deref()?, &module.types[global.ty]);
            let TypeInner::Struct { members, .. } = &ty.inner else { return None };
            names.insert(name);
            write!(copies, "var<private> {COPY}{name}: {};", ty.name.as_deref()?).ok()?;
            write!(receive, "{COPY}{name} = {name};").ok()?;
            for index in members_read(module, handle) {
                let member = &members[index as usize];
                let (field, shape) = (member.name.as_deref()?, Shape::of(&module.types[member.ty].inner)?);
                for part in (0..shape.components).take(4 * slots - lanes) {
                    let pick = if shape.components > 1 { format!("[{part}]") } else { String::new() };
                    let lane = format!("relay.slot{}[{}]", lanes / 4, lanes % 4);
                    write!(send, "{lane} = bitcast<u32>({name}.{field}{pick});").ok()?;
                    write!(receive, "{COPY}{name}.{field}{pick} = bitcast<{}>({lane});", shape.scalar_name())
                        .ok()?;
                    lanes += 1;
                }
            }
        }
        let member = |slot| format!("@location({slot}) @interpolate(flat, either) slot{slot}: vec4u,");
        let members = (0..lanes.div_ceil(4)).map(member).collect();
        let declarations = scan::redirected(declarations, &names, COPY) + &copies;
        Some(Self { declarations, members, send, receive })
    }
}

fn members_read(module: &Module, uniform: Handle<naga::GlobalVariable>) -> BTreeSet<u32> {
    let functions = module.functions.iter().map(|(_, function)| &function.expressions);
    let read = functions.flat_map(|all| {
        all.iter().filter_map(move |(_, expression)| match *expression {
            Expression::AccessIndex { base, index } if all[base] == Expression::GlobalVariable(uniform) => {
                Some(index)
            }
            _ => None,
        })
    });
    read.collect()
}
