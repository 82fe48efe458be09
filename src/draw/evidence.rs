//! What a picture shows of a reason.

use crate::route::{self, Rules, rules};
use crate::{Cell, Grid, Mark, Maze, Options, Path, Reason, exact};

#[derive(Clone, Debug)]
pub(super) enum Tint {
    /// The floor of this grid.
    Cells(Grid),
    Chessboard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// What the reason blames.
    Cause,
    /// What is lost by it.
    Loss,
}

#[derive(Clone, Debug)]
pub(super) struct Ringed {
    pub(super) cells: Vec<Cell>,
    pub(super) role: Role,
    pub(super) label: &'static str,
}

/// Each part comes with its words for the legend.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    pub(super) tint: Option<(Tint, &'static str)>,
    pub(super) ringed: Vec<Ringed>,
    pub(super) path: Option<Path>,
}

impl Evidence {
    pub(super) fn of(maze: &Maze, rules: Rules, reason: &Reason) -> Self {
        let mut evidence = match *reason {
            Reason::Unreachable { nearest, .. } => {
                Self::reachable(maze, rules).cause([nearest], "the nearest you get")
            }
            Reason::MissingKey { door, .. } => {
                Self::reachable(maze, rules).cause([door], "bars the way")
            }
            Reason::LockedKeys { ref keys, door } => {
                let cells = keys.iter().map(|&(_, cell)| cell).chain([door]);
                Self::reachable(maze, rules).cause(cells, "the deadlock")
            }
            Reason::OneWay { arrow } => Self::reachable(maze, rules).cause([arrow], "bars the way"),
            Reason::TooFewKeys { door, .. } => Self::default().cause([door], "no key is left"),
            Reason::WastedKey {
                door, needed_at, ..
            } => Self::default()
                .cause([door], "wastes a key")
                .loss(needed_at, "stays shut"),
            Reason::NoWayBack { arrow, left_behind } => Self::default()
                .cause([arrow], "no way back")
                .loss(left_behind.map(|(cell, _)| cell), "left behind"),
            Reason::LosingMove { cell } => Self::default().cause([cell], "the game is lost"),
            Reason::TooShort { .. } => Self::shortest_way(maze),
            Reason::Stranded { cell, .. } => {
                Self::usable(maze).cause([cell], "behind a bottleneck")
            }
            Reason::NeededTwice { cell } => Self::default().cause([cell], "needed twice"),
            Reason::BelowBound { .. }
            | Reason::NoLoop { .. }
            | Reason::WalledIn { .. }
            | Reason::NoPath { .. } => Self::default(),
            Reason::Parity { .. } | Reason::OddLoop { .. } | Reason::ColourCount { .. } => {
                Self::tinted(Tint::Chessboard, "dark cells")
            }
            Reason::TooFewCells { .. } => Self::reachable(maze, rules),
            Reason::Bottleneck { at, .. } => Self::usable(maze).cause([at], "bottleneck"),
            Reason::TooLong { .. }
            | Reason::Period { .. }
            | Reason::Gap { .. }
            | Reason::SearchExhausted { .. } => Self::usable(maze),
            Reason::SplitFloor { .. }
            | Reason::DeadEnds { .. }
            | Reason::ColourBalance { .. }
            | Reason::CluesTooFar { .. }
            | Reason::CluesParity { .. }
            | Reason::CluesCross { .. }
            | Reason::CluesClash { .. }
            | Reason::NoSolution => Self::default(),
        };
        // The reason may be that of another maze.
        evidence.ringed.retain(|ringed| {
            !ringed.cells.is_empty() && ringed.cells.iter().all(|&cell| maze.grid().contains(cell))
        });
        evidence
    }

    /// Each cell that has a ring.
    pub(super) fn rings(&self) -> impl Iterator<Item = (Cell, Role)> + '_ {
        let groups = self.ringed.iter();
        groups.flat_map(|ringed| ringed.cells.iter().map(|&cell| (cell, ringed.role)))
    }

    fn tinted(tint: Tint, label: &'static str) -> Self {
        Self {
            tint: Some((tint, label)),
            ..Self::default()
        }
    }

    fn reachable(maze: &Maze, rules: Rules) -> Self {
        let has = |is_kind: fn(Mark) -> bool| maze.marks().any(|(_, mark)| is_kind(mark));
        // The flood opens every door whose key it touches, though a player may have spent that
        // key, or be unable to bring it back past an arrow.
        let may_overstate = has(|mark| matches!(mark, Mark::Door(_)))
            && (rules.spend_keys || has(|mark| matches!(mark, Mark::Arrow(_))));
        let label = if may_overstate {
            "can be reached at best"
        } else {
            "can be reached"
        };
        Self::tinted(Tint::Cells(rules::reachable(maze, rules)), label)
    }

    fn usable(maze: &Maze) -> Self {
        match exact::usable_cells(maze) {
            Some(cells) => Self::tinted(Tint::Cells(cells), "between start and exit"),
            None => Self::default(),
        }
    }

    fn shortest_way(maze: &Maze) -> Self {
        let route = route::cheapest(maze, Rules::default(), &Options::default());
        Self {
            path: route.ok().and_then(|route| route.found()?.to_path()),
            ..Self::default()
        }
    }

    fn cause(self, cells: impl IntoIterator<Item = Cell>, label: &'static str) -> Self {
        self.ring(cells.into_iter().collect(), Role::Cause, label)
    }

    fn loss(self, cell: Option<Cell>, label: &'static str) -> Self {
        self.ring(cell.into_iter().collect(), Role::Loss, label)
    }

    fn ring(mut self, cells: Vec<Cell>, role: Role, label: &'static str) -> Self {
        self.ringed.push(Ringed { cells, role, label });
        self
    }
}
