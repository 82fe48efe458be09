//! The rules that a route is held to.

/// What a route must do besides reaching an exit. The default is: the stops in order, every
/// [`Mark::ExitKey`], then an exit; or every kind of key, if the maze has no exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) any_order: bool,
    pub(crate) round_trip: bool,
    pub(crate) all_keys: bool,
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
}
