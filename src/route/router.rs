//! One leg, from a cell to a cell, by whichever kernel suits the grid.

use std::borrow::Cow;

use super::batch::Prepared;
use super::leg::detours::Detours;
use super::leg::lattice::Lattice;
use super::leg::plain;
use super::leg::queue::{self, Queue};
use crate::budget::Budget;
use crate::{Cell, Direction, GaveUp, Grid, Options, Path, verify};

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
    grid: Cow<'a, Grid>,
    /// What the kernels search: the grid itself, or for thin walls one twice as fine, in which
    /// those walls are cells.
    blocks: Cow<'a, Grid>,
    /// The blocks to one step: 1 or 2.
    scale: usize,
    /// Whether distances come from a queue, of rooms or of cells, rather than the search by detours.
    uses_queue: bool,
    detours: Option<Detours>,
    queue: Option<Queue>,
    prepared: Option<Prepared>,
}

impl<'a> Router<'a> {
    /// A router for `grid`.
    pub fn new(grid: &'a Grid) -> Self {
        Self::of(Cow::Borrowed(grid))
    }

    pub(super) fn owning(grid: Grid) -> Self {
        Self::of(Cow::Owned(grid))
    }

    #[inline]
    fn of(grid: Cow<'a, Grid>) -> Self {
        let (blocks, scale) = if grid.has_thin_walls() {
            (Cow::Owned(thicken(&grid)), 2)
        } else {
            (grid.clone(), 1)
        };
        Self {
            grid,
            uses_queue: queue::suits(&blocks),
            blocks,
            scale,
            detours: None,
            queue: None,
            prepared: None,
        }
    }

    /// Gets ready for about this many queries, by building as many tables as they will repay, in a
    /// few hundred MiB at most. Clones made afterwards share the tables. Where several paths are
    /// shortest, the tables may change which is given.
    pub fn prepare(&mut self, queries: usize) {
        // Without limits nothing gives up, and a router without tables is still right.
        let _ = self.prepare_within(queries, &Options::unlimited());
    }

    /// As [`Self::prepare`], within the limits of `options`. It builds only the tables that fit
    /// the memory limit beside one clone of the router for each thread, and none if none fit.
    ///
    /// # Errors
    ///
    /// [`GaveUp::MemoryLimit`] if even one search without tables would not fit; or the time limit
    /// passed, or the work was cancelled. The router then has no tables, and still works.
    pub fn prepare_within(&mut self, queries: usize, options: &Options) -> Result<(), GaveUp> {
        let budget = Budget::new(options);
        self.prepared = None;
        self.detours = None;
        self.queue = None;
        budget.check()?;

        // In corridors the queue is faster, but the tiles take less memory.
        let threads = options.threads as u64;
        let share = options.memory_limit / threads;
        self.uses_queue = queue::suits(&self.blocks)
            && self.owned_grid_bytes() + Queue::bytes(&self.blocks) <= share;
        budget.reserve(self.clone_bytes())?;

        let room = share.saturating_sub(self.owned_grid_bytes()) * threads;
        let room = room.min(isize::MAX as u64);
        self.prepared = Prepared::new(&self.blocks, queries, room, &budget)?;
        Ok(())
    }

    /// The bytes that one more clone takes to answer [`Self::distance`]. Tables leave room for as
    /// many routers as [`Self::prepare_within`] was given threads, so with or without tables,
    /// `threads.min(memory_limit / clone_bytes)` routers fit.
    pub(crate) fn clone_bytes(&self) -> u64 {
        let buffers = match &self.prepared {
            Some(prepared) => prepared.buffer_bytes(),
            None if self.uses_queue => Queue::bytes(&self.blocks),
            None => Detours::bytes(&self.blocks),
        };
        self.owned_grid_bytes() + buffers
    }

    fn owned_grid_bytes(&self) -> u64 {
        match &self.blocks {
            Cow::Borrowed(_) => 0,
            Cow::Owned(blocks) => blocks.bytes(),
        }
    }

    /// The fewest steps from `from` to `to`. `None` if there is no way, or either is not floor.
    pub fn distance(&mut self, from: Cell, to: Cell) -> Option<u64> {
        if !(self.grid.is_floor(from) && self.grid.is_floor(to)) {
            return None;
        }
        let source = self.block(from);
        let target = self.block(to);
        if let Some(prepared) = &mut self.prepared {
            return Some(prepared.distance(source, target)? / self.scale as u64);
        }
        let [steps] = self.distances(from, [to]);
        steps
    }

    /// The [`Self::distance`] of every pair, or the limit of `options` that was met first. `None` if
    /// asking for each is faster. `on_settled` hears how many have their answer so far.
    #[cfg(feature = "fronts")]
    pub(crate) fn all_at_once(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Options,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        let budget = Budget::new(options);
        budget.check().ok()?;
        let room = options.memory_limit.checked_sub(self.owned_grid_bytes())?;
        let pairs = pairs.iter().map(|&(from, to)| {
            (self.grid.is_floor(from) && self.grid.is_floor(to))
                .then(|| [self.block(from), self.block(to)])
        });
        let mut all =
            super::batch::cuts::distances(&self.blocks, pairs, room, &budget, on_settled)?;
        if self.scale > 1 {
            for steps in all.iter_mut().flatten().flatten() {
                *steps /= self.scale as u64;
            }
        }
        Some(all)
    }

    /// A shortest path from `from` to `to`. `None` if there is no way, or either is not floor.
    ///
    /// Should a bug make the verifier reject the path, a plain and slow search answers instead.
    ///
    /// # Panics
    ///
    /// Only if the verifier rejects that search's path too.
    pub fn path(&mut self, from: Cell, to: Cell) -> Option<Path> {
        self.checked_path(from, to).unwrap_or_else(|defect| {
            let path = plain::path(&self.grid, from, to)?;
            assert!(verify::leg(&self.grid, from, to, &path).is_ok(), "{defect}");
            Some(path)
        })
    }

    /// As [`Self::path`], but a path that the verifier rejects is a [`GaveUp::Defect`].
    pub(crate) fn checked_path(&mut self, from: Cell, to: Cell) -> Result<Option<Path>, GaveUp> {
        if !(self.grid.is_floor(from) && self.grid.is_floor(to)) {
            return Ok(None);
        }
        let mut moves = Vec::new();
        let [source, target] = [from, to].map(|end| self.block(end));
        let found = match &mut self.prepared {
            Some(prepared) => prepared
                .extend(source, target, &mut moves)
                .map(|()| self.coarsen(&mut moves, 0)),
            None => self.extend_to_nearest(from, &[to], &mut moves),
        };
        if found.is_none() {
            return Ok(None);
        }
        let path = Path::new(from, moves);
        verify::leg(&self.grid, from, to, &path).map_err(|_| GaveUp::Defect)?;
        Ok(Some(path))
    }

    /// The steps from one floor cell to each of several.
    pub(super) fn distances<const N: usize>(
        &mut self,
        from: Cell,
        targets: [Cell; N],
    ) -> [Option<u64>; N] {
        let from = self.block(from);
        let targets = targets.map(|target| self.block(target));
        let blocks = &*self.blocks;
        let steps = if self.uses_queue
            && blocks.rows() * blocks.columns() >= Lattice::LEAST_AREA
            && let Some(lattice) = Lattice::of(blocks)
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
        steps.map(|steps| steps.map(|steps| steps / self.scale as u64))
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
        let kept = moves.len();
        let mut best = None;
        // The search runs backward, so that tracing it back gives the moves in order.
        for of_one_colour in targets.chunk_by(|one, other| one.manhattan(*other) % 2 == 0) {
            let steps = detours.search::<true>(&self.blocks, of_one_colour, from);
            if let Some(steps) = steps.filter(|&steps| best.is_none_or(|best| steps < best)) {
                best = Some(steps);
                moves.truncate(kept);
                detours.trace(&self.blocks, from, steps, moves);
            }
        }
        self.coarsen(moves, kept);
        best.map(drop)
    }

    /// Turns the moves after the first `kept` from moves between blocks into steps.
    fn coarsen(&self, moves: &mut Vec<Direction>, kept: usize) {
        if self.scale > 1 {
            let fine = moves.split_off(kept);
            moves.extend(fine.into_iter().step_by(self.scale));
        }
    }

    fn block(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale, cell.column * self.scale)
    }
}

impl std::fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Router")
            .field("grid", &self.grid)
            .finish_non_exhaustive()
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;
    use crate::generate::{Kind, walls::lay_out};
    use crate::random::Random;
    use crate::testing::{any_cell, distances};

    /// A router with a bug: its searches do not see the walls.
    fn blind_router(grid: &Grid) -> Router<'_> {
        let open = Grid::from_fn(grid.rows(), grid.columns(), |_| true).unwrap();
        Router {
            blocks: Cow::Owned(open),
            ..Router::new(grid)
        }
    }

    #[test]
    fn a_rejected_path_is_a_defect_and_never_no_way() {
        let from = Cell::new(2, 0);
        let to = Cell::new(2, 2);
        let grid = Grid::from_fn(3, 3, |cell| cell.column != 1 || cell.row == 0).unwrap();
        let mut router = blind_router(&grid);
        assert_eq!(router.checked_path(from, to), Err(GaveUp::Defect));
        assert_eq!(router.path(from, to).unwrap().to_string(), "UURRDD");

        let split = Grid::from_fn(3, 3, |cell| cell.column != 1).unwrap();
        let mut router = blind_router(&split);
        assert_eq!(router.checked_path(from, to), Err(GaveUp::Defect));
        assert_eq!(router.path(from, to), None);
    }

    #[test]
    fn less_memory_means_fewer_tables_and_the_same_distances() {
        let random = &mut Random::new(1);
        for kind in [Kind::Loops, Kind::RandomWalls(25)] {
            let grid = lay_out(kind, 101, 101, random);
            let from = grid.floor_nearest_to(Cell::new(50, 50)).unwrap();
            let expected = distances(&grid, from);
            let least = Detours::bytes(&grid);
            let prepared_in = |limit| {
                let mut router = Router::new(&grid);
                let options = Options::default().memory_limit(limit);
                router.prepare_within(1 << 20, &options).map(|()| router)
            };
            assert_eq!(prepared_in(least - 1).err(), Some(GaveUp::MemoryLimit));
            assert!(prepared_in(least).unwrap().prepared.is_none());
            assert!(prepared_in(least << 8).unwrap().prepared.is_some());
            for limit in (0..=8).map(|doublings| least << doublings) {
                let mut router = prepared_in(limit).unwrap();
                assert!(router.clone_bytes() <= limit);
                for _ in 0..20 {
                    let to = any_cell(random, &grid);
                    assert_eq!(router.distance(from, to), expected.get(&to).copied());
                }
            }
        }
    }

    #[test]
    fn preparing_stops_when_told_and_leaves_a_working_router() {
        let grid = Grid::from_fn(40, 40, |_| true).unwrap();
        let mut router = Router::new(&grid);
        let late = Options::default().time_limit(Duration::ZERO);
        assert_eq!(router.prepare_within(1000, &late), Err(GaveUp::TimeLimit));
        let cancelled = Options::default().cancel_on(Arc::new(true.into()));
        assert_eq!(
            router.prepare_within(1000, &cancelled),
            Err(GaveUp::Cancelled)
        );
        assert_eq!(router.distance(Cell::new(0, 0), Cell::new(9, 9)), Some(18));
    }
}
