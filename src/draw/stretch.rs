//! The pieces of a path that are drawn as one line each.

use crate::{Cell, Move, Path};

/// A move, with both its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hop {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) way: Move,
}

pub(super) fn hops(path: &Path) -> impl Iterator<Item = Hop> + '_ {
    let mut from = path.start();
    let later = path.cells().skip(1).zip(path.moves());
    later.map(move |(to, &way)| Hop {
        from: std::mem::replace(&mut from, to),
        to,
        way,
    })
}

/// One move or more, with no jump among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch<'a> {
    pub(super) start: Cell,
    pub(super) moves: &'a [Move],
}

pub(super) fn stretches(path: &Path) -> impl Iterator<Item = Stretch<'_>> {
    let starts = std::iter::once(path.start()).chain(path.landings().iter().copied());
    let between_jumps = path.moves().split(|&way| way == Move::Jump);
    let stretches = starts
        .zip(between_jumps)
        .map(|(start, moves)| Stretch { start, moves });
    stretches.filter(|stretch| !stretch.moves.is_empty())
}

impl<'a> Stretch<'a> {
    #[cfg(feature = "png")]
    pub(super) fn end(self) -> Cell {
        self.cells().last().unwrap_or(self.start)
    }

    /// Both ends included.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + 'a {
        let later = self.moves.iter().scan(self.start, |cell, way| {
            *cell = way.leads_from(*cell);
            Some(*cell)
        });
        std::iter::once(self.start).chain(later)
    }

    /// Both ends, and each cell between them where it turns.
    pub(super) fn corners(self) -> impl Iterator<Item = Cell> + 'a {
        let goes_on =
            move |step: usize| step > 0 && self.moves.get(step) == self.moves.get(step - 1);
        let cells = self.cells().enumerate();
        cells.filter_map(move |(step, cell)| (!goes_on(step)).then_some(cell))
    }
}
