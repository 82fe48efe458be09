//! The answer to one of many queries.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use super::answer::Status;
use super::finding::{Cost, Position};
use super::reason::{Advice, ReasonReport};
use crate::read::Reading;
use crate::route::holding::with_doors_shut;
use crate::route::{Holding, Navigator, Router, Rules};
use crate::{Cell, GaveUp, Grid, Mark, MazeError, Options};

/// What a batch is asked about: a maze, the rules of movement, and the keys in hand.
#[derive(Clone, Debug)]
pub struct Ground<'a> {
    reading: &'a Reading,
    rules: Rules,
    holding: Option<Holding>,
    /// With a wall for each door that stays shut.
    grid: Cow<'a, Grid>,
}

impl<'a> Ground<'a> {
    /// The maze of `reading`, which needs no ends.
    ///
    /// # Errors
    ///
    /// If it has a door, and `holding` is `None`.
    pub fn new(
        reading: &'a Reading,
        rules: Rules,
        holding: Option<Holding>,
    ) -> Result<Self, MazeError> {
        let grid = with_doors_shut(Cow::Borrowed(reading.grid()), reading.marks(), holding)?;
        Ok(Self {
            reading,
            rules,
            holding,
            grid,
        })
    }

    /// The floor that can be walked on.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    fn is_plain(&self) -> bool {
        let changes_moves = |(_, mark)| matches!(mark, Mark::Arrow(_) | Mark::Portal(_));
        self.reading.costs().is_none()
            && !self.rules.diagonal
            && !self.reading.marks().any(changes_moves)
    }

    fn why_no_way(&self, from: Cell, to: Cell) -> ReasonReport {
        if let Some(end) = [from, to].into_iter().find(|&end| !self.grid.is_floor(end)) {
            let message = match self.reading.grid().is_floor(end) {
                true => format!("{end} is in a door whose key is not held"),
                false => format!("{end} is in a wall"),
            };
            return ReasonReport {
                kind: "in-wall",
                message,
            };
        }
        let is_arrow = |(_, mark)| matches!(mark, Mark::Arrow(_));
        let has_shut_doors = matches!(self.grid, Cow::Owned(_));
        let bar = |obstacles| format!("{obstacles} bar every way from {from} to {to}");
        ReasonReport {
            kind: "unreachable",
            message: match (self.reading.marks().any(is_arrow), has_shut_doors) {
                (false, false) => format!("{to} is walled off from {from}"),
                (false, true) => bar("walls or shut doors"),
                (true, false) => bar("walls or arrows"),
                (true, true) => bar("walls, shut doors or arrows"),
            },
        }
    }
}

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
    /// The maze asked about, unless a limit stopped its reading.
    pub ground: Option<&'a Ground<'a>>,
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
    /// What is displayed for a query that was not answered.
    pub const UNKNOWN: &'static str = "UNKNOWN";
}

/// The sentences are made only here, since plain output has no use for them.
impl Serialize for Distance<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (status, reason) = match self.length {
            Ok(Some(_)) => (Status::Found, None),
            Ok(None) => (
                Status::None,
                self.ground
                    .map(|ground| ground.why_no_way(self.from, self.to)),
            ),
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
            Err(_) => f.write_str(Self::UNKNOWN),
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

impl<'a> Surveyor<'a> {
    /// The steps of every pair, or the limit that was met first, if finding them together is faster
    /// than a [team](Self::team). `on_settled` hears how many have their answer so far.
    pub fn all_at_once(
        ground: &Ground,
        pairs: &[(Cell, Cell)],
        options: &Options,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        let router = ground.is_plain().then(|| Router::new(ground.grid()))?;
        router.all_at_once(pairs, options, on_settled)
    }

    /// Surveyors ready for `queries` queries on `ground`: one for each thread of `options`, or as
    /// many as fit its memory limit. The inner error is a limit that was met first.
    ///
    /// # Errors
    ///
    /// As [`Navigator::new`].
    pub fn team(
        ground: &'a Ground,
        queries: usize,
        options: &Options,
    ) -> Result<Result<Vec<Self>, GaveUp>, MazeError> {
        let grid = ground.grid();
        let team = |first: Self, bytes_each: u64| {
            let fitting = options.memory_limit / bytes_each.max(1);
            vec![first; fitting.clamp(1, options.threads as u64) as usize]
        };
        if ground.is_plain() {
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
        let reading = ground.reading;
        let mut navigator = Navigator::holding(
            reading.grid().clone(),
            reading.costs().cloned(),
            reading.marks(),
            ground.rules,
            ground.holding,
        )?;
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
