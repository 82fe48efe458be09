//! One leg, from a cell to a cell, by whichever kernel suits the grid.

use std::borrow::Cow;

use super::detours::Detours;
use super::queue::{self, Queue};

use super::prepared::Prepared;
use crate::{Cell, Direction, Grid, Path, verify};

/// Fewer queries than this repay no tables.
const FEWEST_QUERIES: usize = 16;

/// Answers shortest-path queries on one grid, reusing its memory from one to the next.
///
/// ```
/// use mazewise::route::Router;
/// use mazewise::{Cell, Grid};
///
/// let grid = Grid::from_fn(3, 3, |cell| cell.column != 1 || cell.row == 0)?;
/// let mut router = Router::new(&grid);
/// assert_eq!(router.distance(Cell::new(2, 0), Cell::new(2, 2)), Some(6));
/// assert_eq!(router.path(Cell::new(2, 0), Cell::new(2, 2)).unwrap().to_string(), "UURRDD");
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone)]
pub struct Router<'a> {
    grid: &'a Grid,
    /// What the kernels search: the grid itself, or for thin walls one twice as fine, in which
    /// those walls are cells.
    blocks: Cow<'a, Grid>,
    scale: usize,
    has_corridors: bool,
    detours: Option<Detours>,
    queue: Option<Queue>,
    prepared: Option<Prepared>,
}

impl<'a> Router<'a> {
    /// A router for `grid`.
    pub fn new(grid: &'a Grid) -> Self {
        let (blocks, scale) = if grid.has_thin_walls() {
            (Cow::Owned(thicken(grid)), 2)
        } else {
            (Cow::Borrowed(grid), 1)
        };
        Self {
            grid,
            has_corridors: queue::suits(&blocks),
            blocks,
            scale,
            detours: None,
            queue: None,
            prepared: None,
        }
    }

    /// Gets ready for about this many calls of [`Self::distance`], by building as many tables as
    /// they will repay, in a few hundred MiB at most. Clones made afterwards share the tables.
    pub fn prepare(&mut self, queries: usize) {
        self.prepared = (queries >= FEWEST_QUERIES).then(|| Prepared::new(&self.blocks, queries));
    }

    /// The fewest steps from `from` to `to`. `None` if there is no way, or either is not floor.
    pub fn distance(&mut self, from: Cell, to: Cell) -> Option<u64> {
        if !(self.grid.is_floor(from) && self.grid.is_floor(to)) {
            return None;
        }
        let (source, target) = (self.block(from), self.block(to));
        if let Some(prepared) = &mut self.prepared {
            return Some(prepared.distance(source, target)? / self.scale as u64);
        }
        let [steps] = self.distances(from, [to]);
        steps
    }

    /// A shortest path from `from` to `to`. `None` if there is no way, or either is not floor.
    pub fn path(&mut self, from: Cell, to: Cell) -> Option<Path> {
        let mut moves = Vec::new();
        (self.grid.is_floor(from) && self.grid.is_floor(to))
            .then(|| self.extend_to_nearest(from, &[to], &mut moves))??;
        Some(Path::new(from, moves)).filter(|path| verify::leg(self.grid, from, to, path).is_ok())
    }

    /// The steps from one floor cell to each of several.
    pub(super) fn distances<const N: usize>(
        &mut self,
        from: Cell,
        targets: [Cell; N],
    ) -> [Option<u64>; N] {
        let (from, targets, blocks) = (
            self.block(from),
            targets.map(|target| self.block(target)),
            &*self.blocks,
        );
        let steps = if self.has_corridors {
            self.queue
                .get_or_insert_with(|| Queue::new(blocks))
                .distances(blocks, from, targets)
        } else {
            let detours = self.detours.get_or_insert_with(|| Detours::new(blocks));
            targets.map(|target| detours.search::<false>(blocks, &[from], target))
        };
        steps.map(|steps| steps.map(|steps| steps >> (self.scale / 2)))
    }

    /// Appends the moves of a shortest path from a floor cell to the nearest of several, if any
    /// can be reached.
    pub(crate) fn extend_to_nearest(
        &mut self,
        from: Cell,
        targets: &[Cell],
        moves: &mut Vec<Direction>,
    ) -> Option<()> {
        let from = self.block(from);
        let mut targets: Vec<Cell> = targets.iter().map(|&target| self.block(target)).collect();
        targets.sort_by_key(|target| (target.manhattan(from) % 2, target.manhattan(from)));
        let detours = self
            .detours
            .get_or_insert_with(|| Detours::new(&self.blocks));
        let (kept, mut best) = (moves.len(), None);
        // The search runs backward, so that tracing it back gives the moves in order.
        for of_one_colour in targets.chunk_by(|one, other| one.manhattan(*other) % 2 == 0) {
            let steps = detours.search::<true>(&self.blocks, of_one_colour, from);
            if let Some(steps) = steps.filter(|&steps| best.is_none_or(|best| steps < best)) {
                best = Some(steps);
                moves.truncate(kept);
                detours.trace(&self.blocks, from, steps, moves);
            }
        }
        if self.scale > 1 {
            let fine = moves.split_off(kept);
            moves.extend(fine.into_iter().step_by(self.scale));
        }
        best.map(drop)
    }

    fn block(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale, cell.column * self.scale)
    }
}

impl std::fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Router")
            .field("grid", self.grid)
            .finish_non_exhaustive()
    }
}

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
