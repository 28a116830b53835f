//! The built-in effects, against their formulas and their properties.
