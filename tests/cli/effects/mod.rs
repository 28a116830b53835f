//! The built-in effects, against their formulas and their properties.

mod fire_and_flow;
