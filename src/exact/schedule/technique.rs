//! What the schedule asks of a technique.

use super::findings::Shared;
use crate::GaveUp;
use crate::budget::Meter;

pub(in crate::exact) enum Turn {
    /// There is more to do, and it deserves this share of the work.
    Again {
        share: u64,
    },
    Retired,
}

pub(in crate::exact) trait Technique: Send {
    /// Works until the meter reads about `until`, telling `shared` what it finds.
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp>;
}
