//! The answer to one of many queries.

use std::fmt;

use serde::{Serialize, Serializer};

use super::answer::Status;
use super::finding::Position;
use super::reason::{Advice, ReasonReport};
use crate::route::Router;
use crate::{Cell, GaveUp, Grid, Options};

/// The answer to one of many queries. It is displayed as the steps, as `-1` if there is no way, or
/// as `UNKNOWN`.
#[derive(Clone, Copy, Debug)]
pub struct Distance<'a> {
    /// The grid asked about.
    pub grid: &'a Grid,
    /// Where the way begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// The steps, or `None` if there is no way.
    pub steps: Result<Option<u64>, GaveUp>,
    /// The limits of the batch.
    pub options: &'a Options,
    /// The front's way past them.
    pub advice: Advice,
}

#[derive(Serialize)]
struct Fields {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<ReasonReport>,
    start: Position,
    end: Position,
}

impl Distance<'_> {
    fn why_no_way(&self) -> ReasonReport {
        let Self { grid, from, to, .. } = *self;
        match [from, to].into_iter().find(|&end| !grid.is_floor(end)) {
            Some(end) => ReasonReport {
                kind: "in-wall",
                message: format!("{end} is in a wall"),
            },
            None => ReasonReport {
                kind: "unreachable",
                message: format!("{to} is walled off from {from}"),
            },
        }
    }
}

/// The sentences are made only here, since plain output has no use for them.
impl Serialize for Distance<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (status, reason) = match self.steps {
            Ok(Some(_)) => (Status::Found, None),
            Ok(None) => (Status::None, Some(self.why_no_way())),
            Err(cause) => (
                Status::Unknown,
                Some(ReasonReport::gave_up(cause, self.options, self.advice)),
            ),
        };
        let steps = self.steps.ok().flatten();
        Fields {
            status,
            steps,
            reason,
            start: Position(self.from),
            end: Position(self.to),
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Distance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.steps {
            Ok(Some(steps)) => steps.fmt(f),
            Ok(None) => f.write_str("-1"),
            Err(_) => f.write_str("UNKNOWN"),
        }
    }
}

/// Routers ready for `queries` queries on `grid`: one for each thread of `options`, or as many as
/// fit its memory limit.
///
/// # Errors
///
/// As [`Router::prepare_within`].
pub fn batch_routers<'a>(
    grid: &'a Grid,
    queries: usize,
    options: &Options,
) -> Result<Vec<Router<'a>>, GaveUp> {
    let mut router = Router::new(grid);
    router.prepare_within(queries, options)?;
    let fitting = options.memory_limit / router.clone_bytes().max(1);
    Ok(vec![
        router;
        fitting.clamp(1, options.threads as u64) as usize
    ])
}
