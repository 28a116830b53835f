//! Many pictures through one job: planning paths, the bounded pipeline, and safe writes.

mod budget;
mod crew;
mod disk;
mod engine;
mod files;
mod frames;
mod inputs;
mod outputs;
mod plan;
mod task;

pub use disk::{Contents, Destination, Disk, Unfinished, abandon_unfinished, save};
pub use engine::{Engine, Event, Resources};
pub use inputs::paths_used;
pub use plan::Batch;
pub use task::Task;
