//! What a picture shows of a reason.

use crate::route::Router;
use crate::{Cell, Grid, Maze, Path, Reason, exact};

#[derive(Clone, Debug)]
pub(super) enum Tint {
    /// The floor of this grid.
    Cells(Grid),
    Chessboard,
}

/// Each part comes with its words for the legend.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    pub(super) tint: Option<(Tint, &'static str)>,
    pub(super) ringed: Option<(Vec<Cell>, &'static str)>,
    pub(super) path: Option<Path>,
}

impl Evidence {
    pub(super) fn of(maze: &Maze, reason: &Reason) -> Self {
        let reachable = |cells| Some((Tint::Cells(cells), "can be reached"));
        let (grid, start) = (maze.grid(), maze.start());
        let usable = || {
            exact::usable_cells(maze).map(|cells| (Tint::Cells(cells), "between start and exit"))
        };
        let (tint, ringed) = match reason {
            Reason::Unreachable { nearest, .. } => (
                reachable(maze.reachable()),
                Some((vec![*nearest], "the nearest you get")),
            ),
            Reason::MissingKey { door, .. } => (
                reachable(maze.reachable()),
                Some((vec![*door], "bars the way")),
            ),
            Reason::LockedKeys { keys, door } => (
                reachable(maze.reachable()),
                Some((
                    keys.iter().map(|key| key.1).chain([*door]).collect(),
                    "the deadlock",
                )),
            ),
            Reason::TooShort { .. } => {
                return Self {
                    path: maze
                        .exits()
                        .next()
                        .and_then(|exit| Router::new(grid).path(start, exit)),
                    ..Self::default()
                };
            }
            Reason::Parity { .. } | Reason::ColourCount { .. } => {
                (Some((Tint::Chessboard, "dark cells")), None)
            }
            Reason::TooFewCells { .. } => (reachable(maze.reachable()), None),
            Reason::Bottleneck { at, .. } => (usable(), Some((vec![*at], "bottleneck"))),
            _ => (usable(), None),
        };
        Self {
            tint,
            ringed: ringed.filter(|(cells, _)| cells.iter().all(|&cell| grid.contains(cell))),
            path: None,
        }
    }
}
