//! The rules that a path is held to.

use super::{Direction, Mark, Maze};

/// How a route may move, and what it must do. The default is four moves; the stops in order, every
/// [`Mark::ExitKey`], then an exit; or every kind of key, if the maze has no exit.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Rules {
    pub(crate) any_order: bool,
    pub(crate) round_trip: bool,
    pub(crate) all_keys: bool,
    pub(crate) spend_keys: bool,
    pub(crate) diagonal: bool,
    pub(crate) corners: Corners,
    // Each cost is its bits, which can be compared and hashed.
    #[serde(with = "cost_bits")]
    diagonal_cost: Option<u64>,
    #[serde(with = "cost_bits")]
    turn_cost: Option<u64>,
    pub(crate) facing: Option<Direction>,
}

/// What must be clear beside a diagonal move. A door is never clear, nor is a cell behind a thin wall.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Corners {
    /// Both cells: it cuts no corner.
    #[default]
    Never,
    /// One of them.
    Touch,
    /// Neither, though it still crosses no thin wall.
    Squeeze,
}

/// Where a self-avoiding path ends.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Finish {
    /// At the exit.
    #[default]
    Exit,
    /// Anywhere, after one step or more.
    #[serde(alias = "free")]
    Anywhere,
    /// Back at the start, after four steps or more. That is the only cell entered twice.
    #[serde(alias = "loop")]
    Start,
}

impl Rules {
    /// Whether the stops may be visited in any order.
    #[must_use]
    pub fn any_order(self, any_order: bool) -> Self {
        Self { any_order, ..self }
    }

    /// Whether the route returns to the start after all else, the exit included.
    #[must_use]
    pub fn round_trip(self, round_trip: bool) -> Self {
        Self { round_trip, ..self }
    }

    /// Whether every kind of key must be collected even though there is an exit.
    #[must_use]
    pub fn all_keys(self, all_keys: bool) -> Self {
        Self { all_keys, ..self }
    }

    /// Whether each key cell gives one key, and opening a door uses one up. The door stays open.
    #[must_use]
    pub fn spend_keys(self, spend_keys: bool) -> Self {
        Self { spend_keys, ..self }
    }

    /// Whether there are four diagonal moves too.
    #[must_use]
    pub fn diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// Which corners a diagonal move may cut.
    #[must_use]
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// What a diagonal move costs, times the cost of the cell entered. The default is the square
    /// root of 2.
    #[must_use]
    pub fn diagonal_cost(self, cost: f64) -> Self {
        Self {
            diagonal_cost: Some(cost.to_bits()),
            ..self
        }
    }

    /// What a change of direction costs for each right angle. A jump keeps the heading.
    #[must_use]
    pub fn turn_cost(self, cost: f64) -> Self {
        Self {
            turn_cost: Some(cost.to_bits()),
            ..self
        }
    }

    /// The heading before the first move, which otherwise pays for no turn.
    #[must_use]
    pub fn facing(self, facing: Option<Direction>) -> Self {
        Self { facing, ..self }
    }

    /// What turning by one costs, if turns count.
    #[inline]
    pub(crate) fn right_angle(self) -> Option<f64> {
        self.turn_cost.map(f64::from_bits)
    }

    /// The same moves, where all that matters is which can be made.
    pub(crate) fn turning_freely(self) -> Self {
        Self {
            turn_cost: None,
            ..self
        }
    }

    /// Whether a move can cost other than the cell that it enters.
    #[inline]
    pub(crate) fn prices_moves(self) -> bool {
        self.diagonal || self.turn_cost.is_some()
    }

    /// Whether they say what a route must do, and not only how it may move. This is
    /// [only for the fronts](crate#the-feature-fronts).
    #[cfg(feature = "fronts")]
    pub fn set_a_task(self) -> bool {
        self.any_order || self.round_trip || self.all_keys || self.spend_keys
    }

    pub(crate) fn diagonal_length(self) -> f64 {
        self.diagonal_cost
            .map_or(std::f64::consts::SQRT_2, f64::from_bits)
    }

    /// Whether every move through `maze` is a step up, down, left or right that costs 1 and can be
    /// undone.
    #[inline]
    pub(crate) fn has_plain_steps(self, maze: &Maze) -> bool {
        !self.has_costs(maze) && !maze.marks().any(|(_, mark)| mark.changes_moves())
    }

    /// Whether the cost of a path through `maze` can differ from its steps.
    #[inline]
    pub(crate) fn has_costs(self, maze: &Maze) -> bool {
        self.prices_moves() || maze.costs().is_some()
    }

    /// Whether `mark` must be visited, and at any time.
    pub(crate) fn is_errand(self, mark: Mark) -> bool {
        mark == Mark::ExitKey || mark == Mark::Stop && self.any_order
    }
}

/// The bits of a cost, as the number that they are.
mod cost_bits {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(bits: &Option<u64>, out: S) -> Result<S::Ok, S::Error> {
        bits.map(f64::from_bits).serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        given: D,
    ) -> Result<Option<u64>, D::Error> {
        Ok(Option::deserialize(given)?.map(f64::to_bits))
    }
}
