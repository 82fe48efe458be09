//! A corridor maze with its dead ends peeled off.
//!
//! Each peeled cell keeps its one way out, so the dead ends are trees that hang from the core that
//! is left. A query walks both ends toward their roots, and searches only if they do not meet. A
//! maze without loops peels down to one cell, and needs no search at all.

use super::queue::ByteGrid;
use crate::{Cell, Grid};

#[derive(Clone, Copy, Default)]
struct Twig {
    parent: u32,
    /// The steps to the core, which are 0 in the core.
    depth: u32,
}

pub(super) struct DeadEnds {
    twigs: Vec<Twig>,
    stride: usize,
}

impl DeadEnds {
    /// The dead ends of `grid`, and the grid without them.
    pub(super) fn peel(grid: &Grid) -> (Self, Grid) {
        let ByteGrid { cells: mut floor, stride } = ByteGrid::new(grid);
        let (mut twigs, mut peeled) = (vec![Twig::default(); floor.len()], Vec::new());
        let ways = |floor: &[u8], at: usize| floor[at - 1] + floor[at + 1] + floor[at - stride] + floor[at + stride];
        for first in stride..floor.len() - stride {
            let mut at = first;
            while floor[at] * ways(&floor, at) == 1 {
                let toward = |next: usize| next * usize::from(floor[next]);
                let parent = toward(at - 1) + toward(at + 1) + toward(at - stride) + toward(at + stride);
                (floor[at], twigs[at].parent) = (0, parent as u32);
                peeled.push(at as u32);
                at = parent;
            }
        }
        for at in peeled.into_iter().rev().map(|at| at as usize) {
            twigs[at].depth = twigs[twigs[at].parent as usize].depth + 1;
        }
        (Self { twigs, stride }, ByteGrid { cells: floor, stride }.to_grid(grid.rows(), grid.columns()))
    }

    /// The steps that two cells take to meet or to reach the core, and where they then are.
    pub(super) fn climb(&self, one: Cell, other: Cell) -> (u64, [Cell; 2]) {
        let [mut one, mut other] = [one, other].map(|cell| (cell.row + 1) * self.stride + cell.column);
        if self.twigs[one].depth < self.twigs[other].depth {
            std::mem::swap(&mut one, &mut other);
        }
        let lead = self.twigs[one].depth - self.twigs[other].depth;
        one = (0..lead).fold(one, |at, _| self.twigs[at].parent as usize);
        let mut steps = u64::from(lead);
        while one != other && self.twigs[one].depth > 0 {
            (one, other, steps) = (self.twigs[one].parent as usize, self.twigs[other].parent as usize, steps + 2);
        }
        (steps, [one, other].map(|at| Cell::new(at / self.stride - 1, at % self.stride)))
    }
}
