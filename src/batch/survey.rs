//! Measuring a task's pictures, for an effect such as `trim` whose size depends on them.

use std::sync::Arc;

use futures_util::{TryStreamExt, future};

use super::engine::Run;
use super::task::Task;
use crate::chain::Survey;
use crate::diagnostic::Result;
use crate::picture::Bounds;

impl Run<'_> {
    /// The task with its true sizes. The chain up to each such effect is drawn ahead, over all frames.
    pub(super) async fn surveyed(&self, planned: &Arc<Task>) -> Result<Arc<Task>> {
        let (mut task, moments) = (planned.clone(), &planned.timeline.moments);
        while let Some(survey) = task.framing.survey(moments)? {
            let found = self.measure(&Arc::new(task.reframed(survey.framing.clone())), &survey).await?;
            task = Arc::new(task.reframed(task.framing.surveyed(&survey, found, moments)?).replanned()?);
        }
        Ok(task)
    }

    async fn measure(&self, task: &Arc<Task>, survey: &Survey) -> Result<Option<Bounds>> {
        let (pace, _permit) = self.admit(task).await?;
        let (grid, cell) = (task.result_grid(), task.framing.result_size());
        let frames = self.frames(task, (0..task.timeline.moments.len()).collect(), pace);
        let widen = |so_far: Option<Bounds>, frame: crate::picture::Picture| {
            let found =
                (0..grid.count()).filter_map(|index| survey.look(&frame.part(grid.area(index, cell))));
            future::ok(found.chain(so_far).reduce(Bounds::union))
        };
        frames.try_fold(None, widen).await
    }
}
