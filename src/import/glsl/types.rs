//! GLSL's numeric types, which cross to and from WGSL as one `vec4` for each column.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    pub rows: usize,
    pub columns: usize,
}

impl Type {
    pub fn named(name: &str) -> Option<Self> {
        let (family, size) = name.split_at(name.find(['2', '3', '4']).unwrap_or(name.len()));
        let side = |digit: &u8| (b'2'..=b'4').contains(digit).then(|| usize::from(digit - b'0'));
        let (rows, columns) = match (family, size.as_bytes()) {
            ("float" | "int" | "uint" | "bool", []) => (1, 1),
            ("vec" | "ivec" | "uvec" | "bvec", [rows]) => (side(rows)?, 1),
            ("mat", [both]) => (side(both)?, side(both)?),
            ("mat", [columns, b'x', rows]) => (side(rows)?, side(columns)?),
            _ => return None,
        };
        let scalar = match family.as_bytes()[0] {
            b'i' | b'u' => Scalar::Int,
            b'b' => Scalar::Bool,
            _ => Scalar::Float,
        };
        Some(Self { scalar, rows, columns })
    }
}
