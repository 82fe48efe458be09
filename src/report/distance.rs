//! The answer to one of many queries.

use std::fmt;

use serde::{Serialize, Serializer};

use super::answer::Status;
use super::finding::{Cost, Position};
use super::reason::{Advice, ReasonReport};
use crate::read::Reading;
use crate::route::{Navigator, Router, Rules};
use crate::{Cell, GaveUp, Mark, MazeError, Options};

/// How far it is from one cell to another.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// The fewest plain steps.
    Steps(u64),
    /// Under the rules of movement.
    Cost {
        /// The least cost.
        cost: f64,
        /// The moves of a walk that costs so much, if they were counted.
        steps: Option<u64>,
    },
}

/// The answer to one of many queries. It is displayed as the length, as `-1` if there is no way, or
/// as `UNKNOWN`.
#[derive(Clone, Copy, Debug)]
pub struct Distance<'a> {
    /// The maze asked about.
    pub reading: &'a Reading,
    /// Where the way begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// `None` if there is no way.
    pub length: Result<Option<Length>, GaveUp>,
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
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<ReasonReport>,
    start: Position,
    end: Position,
}

impl Distance<'_> {
    fn why_no_way(&self) -> ReasonReport {
        let Self {
            reading, from, to, ..
        } = *self;
        let grid = reading.grid();
        let is_arrow = |(_, mark)| matches!(mark, Mark::Arrow(_));
        match [from, to].into_iter().find(|&end| !grid.is_floor(end)) {
            Some(end) => ReasonReport {
                kind: "in-wall",
                message: format!("{end} is in a wall"),
            },
            None if reading.marks().any(is_arrow) => ReasonReport {
                kind: "unreachable",
                message: format!("walls or arrows bar every way from {from} to {to}"),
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
        let (status, reason) = match self.length {
            Ok(Some(_)) => (Status::Found, None),
            Ok(None) => (Status::None, Some(self.why_no_way())),
            Err(cause) => (
                Status::Unknown,
                Some(ReasonReport::gave_up(cause, self.options, self.advice)),
            ),
        };
        let (steps, cost) = match self.length {
            Ok(Some(Length::Steps(steps))) => (Some(steps), None),
            Ok(Some(Length::Cost { cost, steps })) => (steps, Some(Cost(cost))),
            Ok(None) | Err(_) => (None, None),
        };
        Fields {
            status,
            steps,
            cost,
            reason,
            start: Position(self.from),
            end: Position(self.to),
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Distance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            Ok(Some(Length::Steps(steps))) => steps.fmt(f),
            Ok(Some(Length::Cost { cost, .. })) => Cost(cost).fmt(f),
            Ok(None) => f.write_str("-1"),
            Err(_) => f.write_str("UNKNOWN"),
        }
    }
}

/// Answers the queries of one thread of a batch.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for each thread")]
pub enum Surveyor<'a> {
    /// Where every move is a plain step.
    Plain(Router<'a>),
    /// With costs, diagonals, arrows or portals.
    UnderRules(Navigator),
}

fn is_plain(reading: &Reading, rules: Rules) -> bool {
    let changes_moves = |(_, mark)| matches!(mark, Mark::Arrow(_) | Mark::Portal(_));
    reading.costs().is_none() && !rules.diagonal && !reading.marks().any(changes_moves)
}

impl<'a> Surveyor<'a> {
    /// The steps of every pair, or the limit that was met first, if finding them together is faster
    /// than a [team](Self::team). `on_settled` hears how many have their answer so far.
    pub fn all_at_once(
        reading: &Reading,
        rules: Rules,
        pairs: &[(Cell, Cell)],
        options: &Options,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        let router = is_plain(reading, rules).then(|| Router::new(reading.grid()))?;
        router.all_at_once(pairs, options, on_settled)
    }

    /// Surveyors ready for `queries` queries on `reading`: one for each thread of `options`, or as
    /// many as fit its memory limit. The inner error is a limit that was met first.
    ///
    /// # Errors
    ///
    /// As [`Navigator::new`].
    pub fn team(
        reading: &'a Reading,
        rules: Rules,
        queries: usize,
        options: &Options,
    ) -> Result<Result<Vec<Self>, GaveUp>, MazeError> {
        let grid = reading.grid();
        let team = |first: Self, bytes_each: u64| {
            let fitting = options.memory_limit / bytes_each.max(1);
            vec![first; fitting.clamp(1, options.threads as u64) as usize]
        };
        if is_plain(reading, rules) {
            let mut router = Router::new(grid);
            return Ok(router.prepare_within(queries, options).map(|()| {
                let bytes_each = router.clone_bytes();
                team(Self::Plain(router), bytes_each)
            }));
        }
        let bytes_each = Navigator::bytes(grid);
        if bytes_each > options.memory_limit {
            return Ok(Err(GaveUp::MemoryLimit));
        }
        let costs = reading.costs().cloned();
        let mut navigator = Navigator::new(grid.clone(), costs, reading.marks(), rules)?;
        Ok(navigator
            .prepare_within(queries, options)
            .map(|()| team(Self::UnderRules(navigator), bytes_each)))
    }

    /// How far it is, or `None` if there is no way. Under rules the steps take a walk to count, so
    /// they are given only `with_steps`.
    ///
    /// # Errors
    ///
    /// As [`Navigator::walk`].
    #[inline]
    pub fn length(
        &mut self,
        from: Cell,
        to: Cell,
        with_steps: bool,
    ) -> Result<Option<Length>, GaveUp> {
        Ok(match self {
            Self::Plain(router) => router.distance(from, to).map(Length::Steps),
            Self::UnderRules(navigator) if with_steps => {
                navigator.walk(from, to)?.map(|walk| Length::Cost {
                    cost: walk.cost(),
                    steps: Some(walk.steps()),
                })
            }
            Self::UnderRules(navigator) => navigator
                .cost(from, to)
                .map(|cost| Length::Cost { cost, steps: None }),
        })
    }
}
