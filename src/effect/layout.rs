//! Where values go in a uniform buffer, as naga lays the shader's struct out.

use naga::{ScalarKind, TypeInner};

/// A scalar or a vector. Components past its length mean nothing.
pub type Numbers = [f64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub scalar: ScalarKind,
    pub components: usize,
}

impl Shape {
    pub const BOOL: Self = Self { scalar: ScalarKind::Bool, components: 1 };
    pub const FLOAT: Self = Self { scalar: ScalarKind::Float, components: 1 };
    pub const VEC2: Self = Self { scalar: ScalarKind::Float, components: 2 };

    pub fn of(inner: &TypeInner) -> Option<Self> {
        match *inner {
            TypeInner::Scalar(scalar) => Some(Self { scalar: scalar.kind, components: 1 }),
            TypeInner::Vector { size, scalar } => {
                Some(Self { scalar: scalar.kind, components: size as usize })
            }
            _ => None,
        }
    }

    pub fn is_float(self) -> bool {
        self.scalar == ScalarKind::Float
    }

    pub fn scalar_name(self) -> &'static str {
        match self.scalar {
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            _ => "f32",
        }
    }

    /// The least and the most that a component can hold.
    pub fn limits(self) -> [f64; 2] {
        match self.scalar {
            ScalarKind::Sint => [i32::MIN.into(), i32::MAX.into()],
            ScalarKind::Uint => [0.0, u32::MAX.into()],
            _ => [f32::MIN.into(), f32::MAX.into()],
        }
    }

    /// `numbers` as a WGSL expression of this type.
    pub fn literal(self, numbers: Numbers) -> String {
        let parts = numbers[..self.components].iter().map(|&number| match self.scalar {
            ScalarKind::Bool => (number != 0.0).to_string(),
            ScalarKind::Sint => format!("i32({})", number as i32),
            ScalarKind::Uint => format!("u32({})", number as u32),
            _ => format!("f32({:?})", f64::from(number as f32)),
        });
        let vector = if self.components > 1 { format!("vec{}", self.components) } else { String::new() };
        format!("{vector}({})", parts.collect::<Vec<_>>().join(","))
    }

    fn bytes(self, number: f64) -> [u8; 4] {
        match self.scalar {
            ScalarKind::Sint => (number as i32).to_le_bytes(),
            ScalarKind::Uint => (number as u32).to_le_bytes(),
            _ => (number as f32).to_le_bytes(),
        }
    }
}

#[derive(Debug)]
pub struct Layout {
    bytes: usize,
    fields: Vec<(String, usize, Shape)>,
}

impl Layout {
    pub fn of(module: &naga::Module, ty: naga::Handle<naga::Type>) -> Option<Self> {
        let TypeInner::Struct { members, span } = &module.types[ty].inner else { return None };
        let fields = members.iter().map(|member| {
            Some((member.name.clone()?, member.offset as usize, Shape::of(&module.types[member.ty].inner)?))
        });
        Some(Self { bytes: Self::bytes_for(*span), fields: fields.collect::<Option<_>>()? })
    }

    /// OpenGL rounds a block's size up to whole vectors.
    pub(super) fn bytes_for(span: u32) -> usize {
        span.next_multiple_of(16) as usize
    }

    /// Whether it has no more padding than its types need.
    pub(super) fn is_compact(&self) -> bool {
        let end = self.fields.iter().try_fold(0, |end: usize, (_, offset, shape)| {
            let start = end.next_multiple_of(4 * shape.components.next_power_of_two());
            (start == *offset).then_some(start + 4 * shape.components)
        });
        end.is_some_and(|end| Self::bytes_for(end as u32) == self.bytes)
    }

    pub fn fill(&self, value_of: impl Fn(&str) -> Numbers) -> Vec<u8> {
        let mut buffer = vec![0; self.bytes];
        for (name, offset, shape) in &self.fields {
            let slots = buffer[*offset..].chunks_exact_mut(4).take(shape.components);
            for (slot, number) in slots.zip(value_of(name)) {
                slot.copy_from_slice(&shape.bytes(number));
            }
        }
        buffer
    }
}
