//! The largest picture that a device can draw at once.

use std::fmt::{self, Display};

use super::readback::Readback;
use crate::picture::Size;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub side: u32,
    buffer_bytes: u64,
}

impl Limits {
    pub(super) fn of(device: &wgpu::Device) -> Self {
        let limits = device.limits();
        Self { side: limits.max_texture_dimension_2d, buffer_bytes: limits.max_buffer_size }
    }

    pub fn holds(self, size: Size) -> bool {
        size.width.max(size.height) <= self.side && Readback::bytes_for(size) <= self.buffer_bytes
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pixels a side", self.side)?;
        match self.buffer_bytes / 4 {
            pixels if pixels < u64::from(self.side).pow(2) => write!(f, " and {pixels} in all"),
            _ => Ok(()),
        }
    }
}
