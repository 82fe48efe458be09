//! A way through a grid by plain steps.

use std::fmt;

use super::{Cell, Direction};

/// A first cell and the moves made from it. It is displayed as its moves, such as `DDRRU`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    start: Cell,
    moves: Vec<Direction>,
}

impl Path {
    /// The path that makes `moves` from `start`. Nothing is checked: see [`verify`](crate::verify).
    pub fn new(start: Cell, moves: Vec<Direction>) -> Self {
        Self { start, moves }
    }

    /// The path through `cells`, if there are any and each is next to the one before.
    pub(crate) fn through(cells: &[Cell]) -> Option<Self> {
        let direction = |pair: &[Cell]| {
            Direction::ALL
                .into_iter()
                .find(|&way| pair[0].neighbour(way) == pair[1])
        };
        let moves: Option<Vec<Direction>> = cells.windows(2).map(direction).collect();
        Some(Self::new(*cells.first()?, moves?))
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.moves
            .iter()
            .fold(self.start, |cell, &direction| cell.neighbour(direction))
    }

    /// The length, in steps: one fewer than the cells.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The cells in the order visited, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let later = self.moves.iter().scan(self.start, |cell, &direction| {
            *cell = cell.neighbour(direction);
            Some(*cell)
        });
        std::iter::once(self.start).chain(later)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.chunks(4096).try_for_each(|moves| {
            f.write_str(&moves.iter().map(|step| step.letter()).collect::<String>())
        })
    }
}
