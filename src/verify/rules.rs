//! The rules that a route is held to.

/// How a route may move, and what it must do. The default is four moves; the stops in order, every
/// [`Mark::ExitKey`](crate::Mark::ExitKey), then an exit; or every kind of key, if the maze has no exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) any_order: bool,
    pub(crate) round_trip: bool,
    pub(crate) all_keys: bool,
    pub(crate) spend_keys: bool,
    pub(crate) diagonal: bool,
    pub(crate) corners: Corners,
    /// Its bits, which can be compared and hashed.
    diagonal_cost: Option<u64>,
}

/// What must be clear beside a diagonal move. A door is never clear, nor is a cell behind a thin wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both cells: it cuts no corner.
    #[default]
    Never,
    /// One of them.
    Touch,
    /// Neither, though it still crosses no thin wall.
    Squeeze,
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

    pub(crate) fn diagonal_length(self) -> f64 {
        self.diagonal_cost
            .map_or(std::f64::consts::SQRT_2, f64::from_bits)
    }
}
