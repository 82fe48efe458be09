//! One leg of plain steps, by whichever search suits the grid.

use std::sync::Arc;

use super::batch::Prepared;
use super::leg::detours::Detours;
use super::leg::lattice::RoomLattice;
use super::leg::queue::{self, Queue};
use super::leg::wave;
use crate::budget::Budget;
use crate::{Cell, Direction, GaveUp, Grid, Path};

/// The buffers and tables for one grid. Each method takes that grid, and cells that are floor.
#[derive(Clone)]
pub(crate) struct StepSearch {
    /// For thin walls, a grid twice as fine, in which those walls are cells. The searches go over
    /// the *blocks* of this, if there is one, and else of the grid itself.
    fine: Option<Arc<Grid>>,
    /// Whether distances come from a queue, of rooms or of cells, rather than the search by detours.
    uses_queue: bool,
    detours: Option<Detours>,
    queue: Option<Queue>,
    prepared: Option<Prepared>,
}

/// The steps from one floor cell to each of two, on a grid that is asked nothing else.
#[inline]
pub(crate) fn steps_to_both(grid: &Grid, from: Cell, targets: [Cell; 2]) -> [Option<u64>; 2] {
    wave::distances(grid, from, targets)
        .unwrap_or_else(|| StepSearch::new(grid).distances(grid, from, targets))
}

impl StepSearch {
    #[inline]
    pub(crate) fn new(grid: &Grid) -> Self {
        let fine = grid.has_thin_walls().then(|| Arc::new(thicken(grid)));
        Self {
            uses_queue: queue::suits(fine.as_deref().unwrap_or(grid)),
            fine,
            detours: None,
            queue: None,
            prepared: None,
        }
    }

    /// Builds only the tables that fit the memory limit beside a clone for each thread.
    pub(super) fn prepare(
        &mut self,
        grid: &Grid,
        queries: usize,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        self.prepared = None;
        self.detours = None;
        self.queue = None;

        // In corridors the queue is faster, but the tiles take less memory.
        let blocks = self.fine.as_deref().unwrap_or(grid);
        let room = self.room(budget);
        let share = room / budget.options.threads as u64;
        self.uses_queue = queue::suits(blocks) && Queue::bytes(blocks) <= share;
        self.prepared = Prepared::new(blocks, queries, room, budget)?;
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn has_tables(&self) -> bool {
        self.prepared.is_some()
    }

    /// The bytes that are left for buffers and tables.
    fn room(&self, budget: &Budget) -> u64 {
        let taken = self.fine.as_deref().map_or(0, Grid::bytes);
        let room = budget.options.memory_limit.saturating_sub(taken);
        room.min(isize::MAX as u64)
    }

    /// The bytes that one more clone takes to answer [`Self::distance`].
    pub(super) fn clone_bytes(&self, grid: &Grid) -> u64 {
        let blocks = self.fine.as_deref().unwrap_or(grid);
        match &self.prepared {
            Some(prepared) => prepared.buffer_bytes(),
            None if self.uses_queue => Queue::bytes(blocks),
            None => Detours::bytes(blocks),
        }
    }

    #[inline]
    pub(crate) fn distance(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<u64> {
        let [source, target] = [from, to].map(|end| self.block(end));
        let scale = self.scale() as u64;
        if let Some(prepared) = &mut self.prepared {
            return Some(prepared.distance(source, target)? / scale);
        }
        let [steps] = self.distances(grid, from, [to]);
        steps
    }

    /// The steps of every pair, floor or not, or the limit that was met first. `None` if asking for
    /// each is faster. `on_settled` hears how many have their answer so far.
    pub(crate) fn all_at_once(
        &self,
        grid: &Grid,
        pairs: &[(Cell, Cell)],
        budget: &Budget,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        budget.check().ok()?;
        let pairs = pairs.iter().map(|&(from, to)| {
            (grid.is_floor(from) && grid.is_floor(to)).then(|| [self.block(from), self.block(to)])
        });
        let blocks = self.fine.as_deref().unwrap_or(grid);
        let room = self.room(budget);
        let mut all = super::batch::cuts::distances(blocks, pairs, room, budget, on_settled)?;
        if self.fine.is_some() {
            for steps in all.iter_mut().flatten().flatten() {
                *steps /= self.scale() as u64;
            }
        }
        Some(all)
    }

    /// A shortest path, not yet verified. Where several are shortest, tables may change which.
    pub(super) fn path(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<Path> {
        let mut moves = Vec::new();
        let [source, target] = [from, to].map(|end| self.block(end));
        match &mut self.prepared {
            Some(prepared) => {
                prepared.extend(source, target, &mut moves)?;
                self.coarsen(&mut moves, 0);
            }
            None => self.extend_to_nearest(grid, from, &[to], &mut moves)?,
        }
        Some(Path::new(from, moves))
    }

    /// The steps from one floor cell to each of several.
    fn distances<const N: usize>(
        &mut self,
        grid: &Grid,
        from: Cell,
        targets: [Cell; N],
    ) -> [Option<u64>; N] {
        let from = self.block(from);
        let targets = targets.map(|target| self.block(target));
        let blocks = self.fine.as_deref().unwrap_or(grid);
        let steps = if self.uses_queue
            && blocks.rows() * blocks.columns() >= RoomLattice::LEAST_AREA
            && let Some(lattice) = RoomLattice::of(blocks)
        {
            lattice.distances(from, targets)
        } else if self.uses_queue {
            self.queue
                .get_or_insert_with(|| Queue::new(blocks))
                .distances(blocks, from, targets)
        } else {
            let detours = self.detours.get_or_insert_with(|| Detours::new(blocks));
            targets.map(|target| detours.search::<false>(blocks, &[from], target))
        };
        steps.map(|steps| steps.map(|steps| steps / self.scale() as u64))
    }

    /// Appends the moves of a shortest path from a floor cell to the nearest of several, if any
    /// can be reached.
    pub(crate) fn extend_to_nearest(
        &mut self,
        grid: &Grid,
        from: Cell,
        targets: &[Cell],
        moves: &mut Vec<Direction>,
    ) -> Option<()> {
        let from = self.block(from);
        let mut targets: Vec<Cell> = targets.iter().map(|&target| self.block(target)).collect();
        targets.sort_by_key(|target| (target.manhattan(from) % 2, target.manhattan(from)));
        let blocks = self.fine.as_deref().unwrap_or(grid);
        let detours = self.detours.get_or_insert_with(|| Detours::new(blocks));
        let kept = moves.len();
        let mut best = None;
        // The search runs backward, so that tracing it back gives the moves in order.
        for of_one_colour in targets.chunk_by(|one, other| one.manhattan(*other) % 2 == 0) {
            let steps = detours.search::<true>(blocks, of_one_colour, from);
            if let Some(steps) = steps.filter(|&steps| best.is_none_or(|best| steps < best)) {
                best = Some(steps);
                moves.truncate(kept);
                detours.trace(blocks, from, steps, moves);
            }
        }
        self.coarsen(moves, kept);
        best.map(drop)
    }

    /// Turns the moves after the first `kept` from moves between blocks into steps.
    fn coarsen(&self, moves: &mut Vec<Direction>, kept: usize) {
        if self.fine.is_some() {
            let fine = moves.split_off(kept);
            moves.extend(fine.into_iter().step_by(self.scale()));
        }
    }

    /// The blocks to one step.
    fn scale(&self) -> usize {
        1 + usize::from(self.fine.is_some())
    }

    fn block(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale(), cell.column * self.scale())
    }
}

/// A grid twice as fine, in which the thin walls of `grid` are cells.
fn thicken(grid: &Grid) -> Grid {
    let mut blocks = Grid::solid(2 * grid.rows(), 2 * grid.columns());
    for cell in grid.cells().filter(|&cell| grid.is_floor(cell)) {
        let block = Cell::new(2 * cell.row, 2 * cell.column);
        blocks.set_floor(block, true);
        for side in [Direction::Right, Direction::Down] {
            blocks.set_floor(block.neighbour(side), grid.step(cell, side).is_some());
        }
    }
    blocks
}
