//! Drives the real program. One test binary, so that it is linked once.

mod effects;
mod support;
