//! What the schedule asks of a technique.
//!
//! Techniques know nothing of each other, and meet only in the findings. Each may say there that
//! a length is possible only if it has met such a path, and that a range is exhausted only if it
//! has met every length in it. As each statement is true alone, any mix of them is true, and a
//! technique can be paused or dropped at any moment.

use super::findings::Shared;
use crate::GaveUp;
use crate::budget::Meter;

pub(crate) enum Turn {
    /// There is more to do, and it deserves this share of the work.
    Again { share: u64 },
    /// It can do nothing until another technique has offered a path.
    AwaitsPath,
    /// It has nothing more to add.
    Retired,
}

pub(crate) trait Technique: Send {
    /// Works until the meter reads about `until`, telling `shared` what it finds.
    ///
    /// [`GaveUp::MemoryLimit`] ends this technique alone. Any other error ends the run.
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp>;
}

/// Builds techniques when their first turn comes, so that the schedule need not know any of them.
pub(crate) trait Workshop: Sync {
    /// The name of a technique.
    type Method: Copy + Send;

    fn build(
        &self,
        method: Self::Method,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Box<dyn Technique + '_>, GaveUp>;
}
