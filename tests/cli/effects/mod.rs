//! The built-in effects, against their formulas and their properties.

mod colors;
mod cutouts;
mod fire_and_flow;
mod rims;
mod showpieces;
