//! Drives the real program. One test binary, so that it is linked once.

mod animation;
mod device;
mod effect_files;
mod effects;
mod inputs;
mod outputs;
mod pixels;
mod safety;
mod sheets;
mod support;
mod usage;
