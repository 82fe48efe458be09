//! The answer to one of many queries.

use std::fmt;

use serde::{Serialize, Serializer};

use super::answer::Status;
use super::finding::{Cost, Position, Way};
use super::reason::{Advice, ReasonReport};
use crate::{Cell, GaveUp, Grid, Options, Path};

/// What can bar the way between two cells of a maze.
#[derive(Clone, Copy, Debug)]
pub struct Barriers<'a> {
    pub(crate) floor: &'a Grid,
    /// With a wall for each door that stays shut.
    pub(crate) open: &'a Grid,
    pub(crate) has_shut_doors: bool,
    pub(crate) has_arrows: bool,
}

impl Barriers<'_> {
    fn why_no_way(&self, from: Cell, to: Cell) -> ReasonReport {
        if let Some(end) = [from, to].into_iter().find(|&end| !self.open.is_floor(end)) {
            let message = match self.floor.is_floor(end) {
                true => format!("{end} is in a door whose key is not held"),
                false => format!("{end} is in a wall"),
            };
            return ReasonReport {
                kind: "in-wall",
                message,
            };
        }
        let bar = |obstacles| format!("{obstacles} bar every way from {from} to {to}");
        ReasonReport {
            kind: "unreachable",
            message: match (self.has_arrows, self.has_shut_doors) {
                (false, false) => format!("{to} is walled off from {from}"),
                (false, true) => bar("walls or shut doors"),
                (true, false) => bar("walls or arrows"),
                (true, true) => bar("walls, shut doors or arrows"),
            },
        }
    }
}

/// How far it is from one cell to another.
#[derive(Clone, Debug)]
pub enum Length {
    /// The fewest plain steps.
    Steps(u64),
    /// Under the rules of movement.
    Cost {
        /// The least cost.
        cost: f64,
        /// The moves of a path that costs so much, if they were counted.
        steps: Option<u64>,
    },
    /// With the way itself.
    Path {
        /// A cheapest path.
        path: Box<Path>,
        /// Whether its cost is worth a field beside its steps.
        is_priced: bool,
    },
}

/// The answer to one of many queries. It is displayed as the length and any path, as `-1` if there
/// is no way, or as `UNKNOWN`.
#[derive(Clone, Debug)]
pub struct Distance<'a> {
    /// Those of the maze, unless a limit stopped its reading.
    pub barriers: Option<Barriers<'a>>,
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
struct DistanceJson {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<ReasonReport>,
    start: Position,
    end: Position,
    #[serde(flatten)]
    way: Option<Way>,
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
                self.barriers
                    .map(|barriers| barriers.why_no_way(self.from, self.to)),
            ),
            Err(cause) => (
                Status::Unknown,
                Some(ReasonReport::gave_up(cause, self.options, self.advice)),
            ),
        };
        let mut way = None;
        let (steps, cost) = match self.length {
            Ok(Some(Length::Path {
                ref path,
                is_priced,
            })) => {
                way = Some(Way::from(&**path));
                (Some(path.steps()), is_priced.then_some(Cost(path.cost())))
            }
            Ok(Some(Length::Steps(steps))) => (Some(steps), None),
            Ok(Some(Length::Cost { cost, steps })) => (steps, Some(Cost(cost))),
            Ok(None) | Err(_) => (None, None),
        };
        DistanceJson {
            status,
            steps,
            cost,
            reason,
            start: Position(self.from),
            end: Position(self.to),
            way,
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Distance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            Ok(Some(Length::Steps(steps))) => steps.fmt(f),
            Ok(Some(Length::Cost { cost, .. })) => Cost(cost).fmt(f),
            Ok(Some(Length::Path { ref path, .. })) if path.steps() == 0 => f.write_str("0"),
            Ok(Some(Length::Path { ref path, .. })) => write!(f, "{} {path}", Cost(path.cost())),
            Ok(None) => f.write_str("-1"),
            Err(_) => f.write_str(Self::UNKNOWN),
        }
    }
}
