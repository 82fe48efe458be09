//! What a reason rests on, beyond the cells that it names.

use super::{Grid, Path};

/// What a [`Reason`](crate::Reason) rests on, beyond the cells that it names: the part of the maze
/// that can be reached, or a shortest way. [`evidence`](crate::evidence) works it out, and a
/// [`Picture`](crate::draw::Picture::evidence) shows it.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// With its words for a legend.
    pub(crate) tint: Option<(Tint, &'static str)>,
    pub(crate) shortest_way: Option<Path>,
}

#[derive(Clone, Debug)]
pub(crate) enum Tint {
    /// The floor of this grid.
    Cells(Grid),
    Chessboard,
}
