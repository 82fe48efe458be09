//! The cells that a reason names.

use crate::{Cell, Grid, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RingRole {
    /// What the reason blames.
    Cause,
    /// What is lost by it.
    Loss,
}

#[derive(Clone, Debug)]
pub(super) struct Ringed {
    pub(super) cells: Vec<Cell>,
    pub(super) role: RingRole,
    pub(super) label: &'static str,
}

pub(super) fn named_by(reason: &Reason, grid: &Grid) -> Vec<Ringed> {
    let ringed = |cells: Vec<Cell>, role, label| Ringed { cells, role, label };
    let cause = |cell, label| ringed(vec![cell], RingRole::Cause, label);
    let loss = |cell: Option<Cell>, label| ringed(Vec::from_iter(cell), RingRole::Loss, label);
    let mut groups = match *reason {
        Reason::Unreachable { nearest, .. } => vec![cause(nearest, "the nearest you get")],
        Reason::MissingKey { door, .. } => vec![cause(door, "bars the way")],
        Reason::LockedKeys { ref keys, door } => {
            let cells = keys.iter().map(|&(_, cell)| cell).chain([door]);
            vec![ringed(cells.collect(), RingRole::Cause, "the deadlock")]
        }
        Reason::OneWay { arrow } => vec![cause(arrow, "bars the way")],
        Reason::TooFewKeys { door, .. } => vec![cause(door, "no key is left")],
        Reason::WastedKey {
            door, needed_at, ..
        } => {
            vec![cause(door, "wastes a key"), loss(needed_at, "stays shut")]
        }
        Reason::NoWayBack { arrow, left_behind } => {
            let left_behind = left_behind.map(|(cell, _)| cell);
            vec![
                cause(arrow, "no way back"),
                loss(left_behind, "left behind"),
            ]
        }
        Reason::LosingMove { cell } => vec![cause(cell, "the game is lost")],
        Reason::Stranded { cell, .. } => vec![cause(cell, "behind a bottleneck")],
        Reason::NeededTwice { cell } => vec![cause(cell, "needed twice")],
        Reason::Bottleneck { at, .. } => vec![cause(at, "bottleneck")],
        _ => Vec::new(),
    };
    // The reason may be that of another maze.
    groups.retain(|group| {
        !group.cells.is_empty() && group.cells.iter().all(|&cell| grid.contains(cell))
    });
    groups
}
