//! A corridor maze with its dead ends peeled off.
//!
//! Each peeled cell keeps its one way out, so the dead ends are trees that hang from the core that
//! is left. A query walks both ends toward their roots, and searches only if they do not meet. A
//! maze without loops peels down to one cell, and needs no search at all.

use crate::budget::bytes_of;
use crate::route::kernels::leg::queue::ByteGrid;
use crate::{Cell, Direction, Grid};

/// A cell of a dead end. Its links are indices into a [`ByteGrid`].
#[derive(Clone, Copy, Default)]
struct Twig {
    parent: u32,
    /// An ancestor chosen by depth alone, such that any other is a logarithmic number of leaps
    /// and steps away.
    leap: u32,
    /// The steps to the core, which are 0 in the core.
    depth: u32,
}

pub(super) struct DeadEnds {
    twigs: Vec<Twig>,
    stride: usize,
}

/// Two cells' walk toward the core, which stops early if they meet.
pub(super) struct Climb {
    /// The steps of both together.
    pub(super) steps: u64,
    /// Where each of them stops.
    pub(super) ends: [Cell; 2],
}

impl DeadEnds {
    /// The most that [`Self::peel`] holds at once, apart from the grid that it returns.
    pub(super) fn bytes(grid: &Grid) -> u64 {
        let cells = ByteGrid::cell_count(grid);
        bytes_of::<Twig>(cells) + bytes_of::<u8>(cells) + grid.floor_count() * bytes_of::<u32>(1)
    }

    /// The dead ends of `grid`, and the grid without them.
    pub(super) fn peel(grid: &Grid) -> (Self, Grid) {
        let mut core = ByteGrid::new(grid);
        let stride = core.stride;
        let floor = &mut core.cells[..];
        let mut twigs = vec![Twig::default(); floor.len()];
        let mut peeled = Vec::with_capacity(grid.floor_count() as usize);
        let ways = |floor: &[u8], at: usize| {
            floor[at - 1] + floor[at + 1] + floor[at - stride] + floor[at + stride]
        };
        for first in stride..floor.len() - stride {
            let mut at = first;
            while floor[at] * ways(floor, at) == 1 {
                // Just one neighbour is floor, so the sum is its index.
                let toward = |next: usize| next * usize::from(floor[next]);
                let parent =
                    toward(at - 1) + toward(at + 1) + toward(at - stride) + toward(at + stride);
                floor[at] = 0;
                twigs[at].parent = parent as u32;
                peeled.push(at as u32);
                at = parent;
            }
        }
        // A cell is peeled before its parent, so in reverse every parent is ready.
        for at in peeled.into_iter().rev().map(|at| at as usize) {
            let parent = twigs[at].parent;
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
        let core = core.to_grid(grid.rows(), grid.columns());
        (Self { twigs, stride }, core)
    }

    fn index(&self, cell: Cell) -> u32 {
        ((cell.row + 1) * self.stride + cell.column) as u32
    }

    /// The moves from `cell` toward the core, as far as `end`.
    pub(super) fn way(&self, cell: Cell, end: Cell) -> impl Iterator<Item = Direction> + '_ {
        let mut at = self.index(cell);
        let end = self.index(end);
        std::iter::from_fn(move || {
            let twig = self.twigs[at as usize];
            if at == end || twig.depth == 0 {
                return None;
            }
            let shift = i64::from(twig.parent) - i64::from(at);
            at = twig.parent;
            Some(match shift {
                ..-1 => Direction::Up,
                -1 => Direction::Left,
                1 => Direction::Right,
                _ => Direction::Down,
            })
        })
    }

    pub(super) fn climb(&self, one: Cell, other: Cell) -> Climb {
        let cell = |at: u32| Cell::new(at as usize / self.stride - 1, at as usize % self.stride);
        let twig = |at: u32| self.twigs[at as usize];
        let mut one = self.index(one);
        let mut other = self.index(other);
        let depths = u64::from(twig(one).depth) + u64::from(twig(other).depth);

        // The deeper one climbs alone until they are level.
        let level = twig(one).depth.min(twig(other).depth);
        for at in [&mut one, &mut other] {
            while twig(*at).depth > level {
                let Twig { parent, leap, .. } = twig(*at);
                let overshoots = twig(leap).depth < level;
                *at = if overshoots { parent } else { leap };
            }
        }
        while one != other && twig(one).depth > 0 {
            if twig(one).leap == twig(other).leap {
                // They meet there or sooner.
                one = twig(one).parent;
                other = twig(other).parent;
            } else {
                one = twig(one).leap;
                other = twig(other).leap;
            }
        }
        Climb {
            steps: depths - 2 * u64::from(twig(one).depth),
            ends: [cell(one), cell(other)],
        }
    }
}
