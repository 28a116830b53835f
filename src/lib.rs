//! Runs chains of shader effects over many pictures, as offscreen render passes on one wgpu device.
//!
//! The interface of this crate is the `fxbatch` program. It has no public Rust API yet.

// Each module uses only those before it.
mod diagnostic;
mod picture;
mod place;
mod text;
mod timing;

mod atlas;
mod decode;
mod encode;
mod folder;
mod pattern;
mod table;

mod effect;

#[cfg(feature = "import")]
mod import;
mod load;

mod chain;

mod gpu;
mod job;
mod paint;

mod batch;

mod golden;

mod recipe;

/// What the `fxbatch` program is built from. It is not an API, and may change in any release.
#[doc(hidden)]
pub mod program_support {
    pub use crate::batch::{Batch, Disk, Engine, Event, Resources, Shard, Task, abandon_unfinished, save};
    pub use crate::chain::Chain;
    pub use crate::diagnostic::{Diagnostic, Fault, Result, catch_panic};
    pub use crate::effect::{Effect, Kind, Param, TEMPLATE};
    pub use crate::golden::{Case, Leeway, Report, Suite, Verdict, check_junit_path, compare_paths, junit};
    pub use crate::gpu::AdapterChoice;
    pub use crate::job::{Job, Options, Reading, STREAM};
    pub use crate::load::{find_effect, read_effect};
    pub use crate::recipe::Recipe;
    pub use crate::text::count;
}
