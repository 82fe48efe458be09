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
    /// An ancestor chosen by depth alone, such that any other is a logarithmic number of leaps and steps away.
    leap: u32,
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
        let ByteGrid {
            cells: mut floor,
            stride,
        } = ByteGrid::new(grid);
        let (mut twigs, mut peeled) = (vec![Twig::default(); floor.len()], Vec::new());
        let ways = |floor: &[u8], at: usize| {
            floor[at - 1] + floor[at + 1] + floor[at - stride] + floor[at + stride]
        };
        for first in stride..floor.len() - stride {
            let mut at = first;
            while floor[at] * ways(&floor, at) == 1 {
                let toward = |next: usize| next * usize::from(floor[next]);
                let parent =
                    toward(at - 1) + toward(at + 1) + toward(at - stride) + toward(at + stride);
                (floor[at], twigs[at].parent) = (0, parent as u32);
                peeled.push(at as u32);
                at = parent;
            }
        }
        for at in peeled.into_iter().rev().map(|at| at as usize) {
            let Twig { parent, .. } = twigs[at];
            let near = twigs[parent as usize];
            // Two leaps of one length merge into one, as in a skew binary number.
            let middle = twigs[near.leap as usize];
            let merges = near.depth > 0
                && middle.depth > 0
                && near.depth - middle.depth == middle.depth - twigs[middle.leap as usize].depth;
            twigs[at] = Twig {
                parent,
                leap: if merges { middle.leap } else { parent },
                depth: near.depth + 1,
            };
        }
        (
            Self { twigs, stride },
            ByteGrid {
                cells: floor,
                stride,
            }
            .to_grid(grid.rows(), grid.columns()),
        )
    }

    /// The steps that two cells take to meet or to reach the core, and where they then are.
    pub(super) fn climb(&self, one: Cell, other: Cell) -> (u64, [Cell; 2]) {
        let [mut one, mut other] =
            [one, other].map(|cell| (cell.row + 1) * self.stride + cell.column);
        let twig = |at: usize| self.twigs[at];
        let depths = u64::from(twig(one).depth) + u64::from(twig(other).depth);
        if twig(one).depth < twig(other).depth {
            std::mem::swap(&mut one, &mut other);
        }
        while twig(one).depth > twig(other).depth {
            let Twig { parent, leap, .. } = twig(one);
            one = if twig(leap as usize).depth < twig(other).depth {
                parent
            } else {
                leap
            } as usize;
        }
        while one != other && twig(one).depth > 0 {
            let leaps_meet = twig(one).leap == twig(other).leap;
            [one, other] = [one, other].map(|at| if leaps_meet { twig(at).parent } else { twig(at).leap } as usize);
        }
        let steps = depths - 2 * u64::from(twig(one).depth);
        (
            steps,
            [one, other].map(|at| Cell::new(at / self.stride - 1, at % self.stride)),
        )
    }
}
