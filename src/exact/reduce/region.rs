//! The cells that a self-avoiding path can use.
//!
//! Join the exit to the start by an imaginary edge. A path then closes into a cycle, and a cycle
//! stays within one biconnected block, so only the block of that edge matters: everything else
//! lies behind a bottleneck, a cell that would have to be entered twice. Without the imaginary
//! edge, what is kept is a chain of blocks that every path crosses in order:
//!
//! ```text
//!   S . # . . #      0 0 # 3 3 #      the block of each cell that is kept;
//!   . . . . . D      0 1 2 3 4 5      a cell between two blocks counts with the later
//!   # # . # # #      # #   # # #
//! ```
//!
//! A loop, or a path with a free end, has a tree of blocks instead: see [`bottlenecks`](super::bottlenecks).
//! Arrows and stops drop no cell.
//!
//! For a question about T steps, cells too far from the ends are dropped first. What is proved
//! about such a region holds for that T only.

use std::ops::Range;

use super::bottlenecks::{BlockTree, behind_bottlenecks};
use super::course::{Course, Role};
use super::{NONE, START};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::flood;
use crate::model::Finish;
use crate::{Cell, Direction, GaveUp, Grid};

/// The number of a cell within a region.
pub(crate) type CellId = u32;

/// What a cell costs while the region is worked out, and once it is.
const PEAK_BYTES: u64 = 80;
const KEPT_BYTES: u64 = 32;
/// The cells flooded between two looks at the memory.
const CELLS_AT_ONCE: usize = 1 << 10;
/// The cells that there is room for at first. Pages that stay empty cost nothing.
const CELLS_RESERVED: usize = 8000;

/// The cells that hide others, as a reason tells of them.
#[derive(Clone, Copy)]
pub(crate) struct Bottlenecks {
    /// The one that hides the most.
    pub(crate) worst: Cell,
    pub(crate) count: usize,
}

/// The rectangle of a grid that a path could reach if there were no walls.
struct Vicinity {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Vicinity {
    fn around(start: Cell, most_steps: u64, grid: &Grid) -> Self {
        let reach = usize::try_from(most_steps).unwrap_or(usize::MAX);
        let span = |at: usize, length: usize| {
            at.saturating_sub(reach)..at.saturating_add(reach).min(length - 1) + 1
        };
        Self {
            rows: span(start.row, grid.rows()),
            columns: span(start.column, grid.columns()),
        }
    }

    fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.columns.contains(&cell.column)
    }

    fn index(&self, cell: Cell) -> usize {
        let width = self.columns.end - self.columns.start;
        (cell.row - self.rows.start) * width + cell.column - self.columns.start
    }
}

pub(crate) struct Region {
    /// The row and the column of each cell, in half the room of a [`Cell`].
    places: Vec<[u32; 2]>,
    /// The neighbour in each direction, or [`NONE`].
    pub(crate) links: Vec<[CellId; 4]>,
    /// Steps from the start. Cells are numbered in order of it.
    pub(crate) depth: Vec<u32>,
    /// The number of each cell's block, counted from the start.
    pub(crate) block: Vec<u32>,
    pub(crate) finish: Finish,
    /// Where every path ends: the start for a loop, and [`NONE`] for a free end.
    pub(crate) exit: CellId,
    /// For each cell, or for none if none asks anything.
    roles: Vec<Role>,
    /// No cell was dropped for being too far, so the figures are true of the maze.
    pub(crate) is_whole: bool,
    /// The cells that could be reached, before those behind bottlenecks were dropped.
    pub(crate) reachable: usize,
    pub(crate) bottlenecks: Option<Bottlenecks>,
    memory: Reservation,
}

impl Region {
    /// The region for paths of at most `most_steps`, which must be enough to reach the exit.
    /// The start and the exit must differ.
    pub(crate) fn new(
        grid: &Grid,
        course: &Course,
        most_steps: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut region = Self::flood(grid, course, most_steps, meter)?;
        // No cell is as far from either end as there are cells, so a larger limit drops none.
        if course.end.is_some() && most_steps < 2 * region.len() as u64 {
            let to_exit = region.distances_to(region.exit, meter)?;
            let near: Vec<bool> = region
                .depth
                .iter()
                .zip(to_exit)
                .map(|(&from, to)| u64::from(from) + u64::from(to) <= most_steps)
                .collect();
            region.is_whole &= !near.contains(&false);
            region.keep(&near, meter)?;
        }
        region.reachable = region.len();
        match course.finish {
            Finish::Exit => {
                let between = region.between_the_ends(meter)?;
                region.keep(&between, meter)?;
                region.number_blocks(meter)?;
            }
            Finish::Start => {
                let on_loops = region.block_tree(meter)?.on_loops();
                region.keep(&on_loops, meter)?;
                region.block = region.block_tree(meter)?.block_of;
            }
            Finish::Anywhere => region.block = region.block_tree(meter)?.block_of,
        }
        region.places.shrink_to_fit();
        region.depth.shrink_to_fit();
        region.links.shrink_to_fit();
        if !course.roles.is_empty() {
            let role = |id| course.roles.get(&region.cell(id)).copied();
            region.roles = region
                .ids()
                .map(role)
                .map(Option::unwrap_or_default)
                .collect();
        }
        let bytes = region.len() as u64 * KEPT_BYTES + bytes_of::<Role>(region.roles.len());
        region.memory.resize(bytes)?;
        Ok(region)
    }

    pub(crate) fn len(&self) -> usize {
        self.links.len()
    }

    pub(crate) fn ids(&self) -> Range<CellId> {
        0..self.len() as CellId
    }

    pub(crate) fn cell(&self, id: CellId) -> Cell {
        let [row, column] = self.places[id as usize];
        Cell::new(row as usize, column as usize)
    }

    #[inline]
    pub(crate) fn role(&self, id: CellId) -> Role {
        self.roles.get(id as usize).copied().unwrap_or_default()
    }

    /// Whether some cell asks something of a path.
    pub(crate) fn has_roles(&self) -> bool {
        !self.roles.is_empty()
    }

    /// No path has fewer steps. If no cell has a role, a path to the exit has just so many.
    pub(crate) fn fewest_steps(&self) -> u32 {
        match self.finish {
            Finish::Exit => self.depth[self.exit as usize],
            Finish::Anywhere => 1,
            Finish::Start => 4,
        }
    }

    /// How many more cells a path has than steps.
    pub(crate) fn cells_over_steps(&self) -> u32 {
        u32::from(self.finish != Finish::Start)
    }

    pub(crate) fn neighbours(&self, id: CellId) -> impl Iterator<Item = CellId> + use<> {
        self.links[id as usize]
            .into_iter()
            .filter(|&next| next != NONE)
    }

    /// Numbers the cells breadth first, but for those that are too far even as the crow flies.
    fn flood(
        grid: &Grid,
        course: &Course,
        most_steps: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let start = course.start;
        let steps_to_end = |cell: Cell| course.end.map_or(0, |end| cell.manhattan(end));
        let window = Vicinity::around(start, most_steps, grid);
        let table_bytes =
            bytes_of::<CellId>(window.columns.len()).saturating_mul(window.rows.len() as u64);
        let _table_memory = meter.budget.reserve(table_bytes)?;
        // One more than each cell's number, so that pages which the flood never touches stay
        // unmapped.
        let mut numbers = vec![0; window.rows.len() * window.columns.len()];
        numbers[window.index(start)] = START + 1;
        let mut region = Self {
            places: vec![[start.row as u32, start.column as u32]],
            links: Vec::new(),
            depth: vec![0],
            block: Vec::new(),
            finish: course.finish,
            exit: NONE,
            roles: Vec::new(),
            is_whole: true,
            reachable: 0,
            bottlenecks: None,
            memory: meter.budget.reserve(0)?,
        };
        // Growing by doubling would touch twice the memory.
        let room = numbers.len().min(CELLS_RESERVED);
        region.places.reserve(room);
        region.links.reserve(room);
        region.depth.reserve(room);
        // The cells that have a place but no links yet are the queue.
        while region.len() < region.places.len() {
            if region.len().is_multiple_of(CELLS_AT_ONCE) {
                region
                    .memory
                    .resize(region.places.len() as u64 * PEAK_BYTES)?;
            }
            meter.tick(8)?;
            let cell = region.cell(region.len() as CellId);
            let depth = region.depth[region.len()] + 1;
            let steps = [
                grid.step(cell, Direction::Up),
                grid.step(cell, Direction::Right),
                grid.step(cell, Direction::Down),
                grid.step(cell, Direction::Left),
            ];
            let mut links = [NONE; 4];
            for (link, next) in links.iter_mut().zip(steps) {
                let Some(next) = next else { continue };
                match window
                    .contains(next)
                    .then(|| &mut numbers[window.index(next)])
                {
                    Some(number) if *number > 0 => *link = *number - 1,
                    Some(number) if u64::from(depth) + steps_to_end(next) <= most_steps => {
                        *link = region.places.len() as CellId;
                        *number = *link + 1;
                        region.places.push([next.row as u32, next.column as u32]);
                        region.depth.push(depth);
                    }
                    // A cell outside the window is too far as well.
                    _ => region.is_whole = false,
                }
            }
            region.links.push(links);
        }
        region.exit = course
            .end
            .map_or(NONE, |end| numbers[window.index(end)] - 1);
        Ok(region)
    }

    /// The steps from each cell to `goal`, or [`NONE`]. Once the cells have roles, it obeys arrows.
    pub(crate) fn distances_to(&self, goal: CellId, meter: &mut Meter) -> Result<Vec<u32>, GaveUp> {
        let mut steps = vec![NONE; self.len()];
        steps[goal as usize] = 0;
        let cells = flood([goal], &|id| self.neighbours(id), |id, before| {
            let points_here = |way: Direction| self.links[before as usize][way as usize] == id;
            let is_new =
                steps[before as usize] == NONE && self.role(before).arrow.is_none_or(points_here);
            if is_new {
                steps[before as usize] = steps[id as usize] + 1;
            }
            is_new
        });
        meter.tick(4 * cells)?;
        Ok(steps)
    }

    fn block_tree(&self, meter: &mut Meter) -> Result<BlockTree, GaveUp> {
        BlockTree::new(self.len(), |id, side| self.links[id as usize][side], meter)
    }

    /// Whether each cell is in the block of the imaginary edge.
    fn between_the_ends(&mut self, meter: &mut Meter) -> Result<Vec<bool>, GaveUp> {
        let behind = behind_bottlenecks(
            self.len(),
            self.exit,
            |id, side| self.links[id as usize][side],
            meter,
        )?;
        let mut hidden = vec![0_u32; self.len()];
        for &bottleneck in &behind {
            if bottleneck != NONE {
                hidden[bottleneck as usize] += 1;
            }
        }
        let bottlenecks = || self.ids().filter(|&id| hidden[id as usize] > 0);
        let worst = bottlenecks().max_by_key(|&id| hidden[id as usize]);
        self.bottlenecks = worst.map(|worst| Bottlenecks {
            worst: self.cell(worst),
            count: bottlenecks().count(),
        });
        Ok(behind
            .into_iter()
            .map(|bottleneck| bottleneck == NONE)
            .collect())
    }

    /// Drops the other cells. Shortest paths from the start to those kept must be kept too.
    fn keep(&mut self, kept: &[bool], meter: &mut Meter) -> Result<(), GaveUp> {
        if !kept.contains(&false) {
            return Ok(());
        }
        let mut count = 0;
        let mut renumbered = vec![NONE; kept.len()];
        for (new, &is_kept) in renumbered.iter_mut().zip(kept) {
            if is_kept {
                *new = count;
                count += 1;
            }
        }
        // No number grows, so the cells can move down in place.
        for (old, &new) in renumbered.iter().enumerate() {
            if new == NONE {
                continue;
            }
            meter.tick(2)?;
            let new = new as usize;
            self.places[new] = self.places[old];
            self.depth[new] = self.depth[old];
            self.links[new] =
                self.links[old].map(|next| renumbered.get(next as usize).copied().unwrap_or(NONE));
        }
        self.exit = renumbered[self.exit as usize];
        self.places.truncate(count as usize);
        self.depth.truncate(count as usize);
        self.links.truncate(count as usize);
        Ok(())
    }

    /// The cells of one shortest path, from the start.
    pub(crate) fn shortest_path(&self) -> Vec<CellId> {
        let back = |&id: &CellId| {
            self.neighbours(id)
                .find(|&next| self.depth[next as usize] < self.depth[id as usize])
        };
        let mut cells: Vec<CellId> = std::iter::successors(Some(self.exit), back).collect();
        cells.reverse();
        cells
    }

    /// Walks one path, flooding the cells beside it. A new block begins at each cell of the path
    /// that nothing flooded so far has got past.
    fn number_blocks(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let path = self.shortest_path();
        let on_path = |id: CellId| path.get(self.depth[id as usize] as usize) == Some(&id);
        let mut block = vec![NONE; self.len()];
        let mut current = 0;
        // The furthest cell of the path that anything flooded so far touches, by its depth.
        let mut furthest = 0;
        for (steps, &id) in (0..).zip(&path) {
            if steps > 0 && furthest <= steps {
                current += 1;
            }
            block[id as usize] = current;
            // Along a corridor there is nothing to flood.
            let is_done = |next: CellId| {
                block[next as usize] != NONE
                    || self.depth[next as usize] == steps + 1 && on_path(next)
            };
            if self.neighbours(id).all(is_done) {
                continue;
            }
            let cells = flood([id], &|id| self.neighbours(id), |_, next| {
                if on_path(next) {
                    furthest = furthest.max(self.depth[next as usize]);
                    return false;
                }
                let is_new = block[next as usize] == NONE;
                if is_new {
                    block[next as usize] = current;
                }
                is_new
            });
            meter.tick(4 * cells)?;
        }
        self.block = block;
        Ok(())
    }
}
