//! Admits work by the bytes that it will hold.

use tokio::sync::{Semaphore, SemaphorePermit};

use super::outputs::Outputs;
use super::task::Task;
use crate::diagnostic::Result;

/// Permits count in these, so that they fit a u32.
const UNIT: u64 = 4096;
/// A picture of this size keeps a thread busy. Smaller ones are let in more at a time.
const FULL_PIXELS: u64 = 1 << 19;
pub const SMALL_PER_FULL: u64 = 32;

pub struct Budget {
    permits: Semaphore,
    bytes: u64,
    /// How many full pictures it takes to keep all stages busy. More would only use memory.
    depth: u64,
}

pub struct Admission<'a> {
    /// How many frames may be at each stage at once.
    pub window: usize,
    _permit: SemaphorePermit<'a>,
}

impl Budget {
    pub fn new(bytes: u64, threads: usize) -> Self {
        let bytes = bytes.clamp(UNIT, UNIT * u64::from(u32::MAX >> 3));
        Self { permits: Semaphore::new((bytes / UNIT) as usize), bytes, depth: 2 * threads as u64 + 2 }
    }

    pub fn most_tasks(&self) -> usize {
        (self.depth * SMALL_PER_FULL) as usize
    }

    /// Waits for room. A task that needs more than the whole budget runs alone.
    pub async fn admit(&self, task: &Task) -> Result<Admission<'_>> {
        let (fixed, per_frame) = (fixed_bytes(task)?, frame_bytes(task));
        let pixels = task.result_size().pixels().clamp(FULL_PIXELS / SMALL_PER_FULL, FULL_PIXELS);
        let share = self.bytes / self.depth / (FULL_PIXELS / pixels);
        let per_frame = per_frame.max(share).max(1);
        let window = (self.bytes.saturating_sub(fixed) / per_frame).clamp(1, task.frames() as u64);
        let bytes = (per_frame.saturating_mul(window).saturating_add(fixed)).min(self.bytes);
        let permit =
            self.permits.acquire_many((bytes / UNIT) as u32).await.expect("the budget is never closed");
        Ok(Admission { window: window as usize, _permit: permit })
    }
}

/// What a task holds however many frames are under way.
fn fixed_bytes(task: &Task) -> Result<u64> {
    let textures = task.job.chain.plan(task.size, task.margin, task.timeline.moments[0])?.peak_bytes();
    let page = match &task.outputs {
        Outputs::Sheet(sheet) => 2 * sheet.layout.page_size(0).rgba_bytes(),
        _ => 0,
    };
    Ok(textures.saturating_add(page))
}

/// Decoding, then the canvas, its staging copy and its texture; the readback, the result and its file.
fn frame_bytes(task: &Task) -> u64 {
    let decoding = task.inputs.iter().map(|one| one.header.working_bytes).max().unwrap_or(0);
    let pictures = task.size.padded(task.margin).rgba_bytes().saturating_add(task.result_size().rgba_bytes());
    pictures.saturating_mul(3).saturating_add(decoding)
}
