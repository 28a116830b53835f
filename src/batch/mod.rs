//! Many pictures through one job: planning paths, the bounded pipeline, and safe writes.

mod budget;
mod conflicts;
mod crew;
mod disk;
mod engine;
mod files;
mod frames;
mod inputs;
mod outputs;
mod plan;
mod shard;
mod stamps;
mod task;
mod tiles;
mod wildcard;

pub use disk::{Contents, Destination, Disk, Unfinished, abandon_unfinished, save};
pub use engine::{Engine, Event, Resources};
pub use inputs::{paths_used, pattern_into};
pub use plan::Batch;
pub use shard::Shard;
pub use task::Task;
