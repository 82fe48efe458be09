//! Many legs on one grid, from any number of threads.

mod fields;
mod pool;
mod shared_ends;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use self::pool::Pool;
use super::kernels::Kernel;
use super::moves::Moves;
use super::poses::Poses;
use super::window::path_nearby;
use crate::budget::{Budget, Meter};
use crate::model::{Holding, Rules};
use crate::verify::Board;
use crate::{Cell, Costs, GaveUp, Grid, Mark, MazeError, Options, Path};

/// What tables that nobody asked for may take.
const MOST_TABLE_BYTES: u64 = 512 << 20;
/// A batch with a query for so many floor cells repays going over the whole grid.
const FLOOR_A_QUERY: u64 = 16;
/// Two cells are near if no more steps than this part them as the crow flies.
const MOST_APART: u64 = 64;

/// Answers queries between two cells of one grid, reusing its memory from one to the next.
///
/// It picks the search that suits the grid and the rules, and builds tables by itself once enough
/// has been asked to repay them. Where several paths are shortest, tables may change which is given.
/// Threads may share it; a clone shares the tables built so far, and has buffers of its own.
///
/// ```
/// use mazewise::route::Router;
/// use mazewise::{Cell, Grid};
///
/// let grid = Grid::from_fn(3, 3, |cell| cell.column != 1 || cell.row == 0)?;
/// let router = Router::new(&grid);
/// assert_eq!(router.distance(Cell::new(2, 0), Cell::new(2, 2)), Some(6));
/// assert_eq!(router.path(Cell::new(2, 0), Cell::new(2, 2)).unwrap().to_string(), "UURRDD");
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone)]
pub struct Router {
    board: Arc<Board<'static>>,
    pool: Pool,
    /// For fields.
    poses: Arc<OnceLock<Poses>>,
    table_bytes: u64,
}

impl Router {
    /// A router for plain steps on `grid`.
    pub fn new(grid: &Grid) -> Self {
        Self::on(Board::new(
            Cow::Owned(grid.clone()),
            None,
            [],
            Rules::default(),
        ))
    }

    /// A router for `grid` with its costs, arrows, portals and doors, under the rules of movement.
    ///
    /// Keys on the floor and stops play no part. A door whose key is among those `held` stands open,
    /// though none is clear beside a diagonal, and any other is a wall.
    ///
    /// ```
    /// use mazewise::route::{Router, Rules};
    /// use mazewise::{Cell, Costs, Grid};
    ///
    /// let grid = Grid::from_fn(2, 3, |_| true)?;
    /// let swamp = Cell::new(0, 1);
    /// let costs = Costs::from_fn(&grid, |cell| if cell == swamp { 9.0 } else { 1.0 })?;
    /// let router = Router::with_rules(grid, Some(costs), [], Rules::default(), None)?;
    /// assert_eq!(router.cost(Cell::new(0, 0), Cell::new(0, 2)), Some(4.0));
    /// # Ok::<(), mazewise::MazeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is a door and `held` is `None`, a mark is not on the floor, a portal has no partner,
    /// or a cost in `rules` is out of range.
    pub fn with_rules(
        mut grid: Grid,
        costs: Option<Costs>,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
        held: Option<Holding>,
    ) -> Result<Self, MazeError> {
        let mut marks: Vec<_> = marks.into_iter().collect();
        for &(cell, mark) in &marks {
            grid.check_floor(mark.noun(), cell)?;
        }
        Moves::check(&grid, marks.iter().copied(), rules)?;
        for &(door, mark) in &marks {
            if let Mark::Door(letter) = mark
                && !held.ok_or(MazeError::KeysUnstated { door })?.has(letter)
            {
                grid.set_floor(door, false);
            }
        }
        marks.retain(|&(cell, mark)| grid.is_floor(cell) && !mark.is_goal());
        let costs = costs.map(|costs| costs.fitted_to(&grid));
        Ok(Self::on(Board::new(Cow::Owned(grid), costs, marks, rules)))
    }

    fn on(board: Board<'static>) -> Self {
        Self {
            pool: Pool::default(),
            poses: Arc::default(),
            board: Arc::new(board),
            table_bytes: MOST_TABLE_BYTES,
        }
    }

    /// The tables that it builds by itself take at most this many bytes, and never over 512 MiB.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self {
            table_bytes: bytes.min(MOST_TABLE_BYTES),
            ..self
        }
    }

    /// The grid that it was made for, with a wall for each door that stays shut.
    pub fn grid(&self) -> &Grid {
        self.board.grid()
    }

    /// Builds now the tables that about this many queries will repay, and none later. It builds only
    /// those that fit the memory limit of `options` beside one clone for each of its threads.
    ///
    /// # Errors
    ///
    /// [`GaveUp::MemoryLimit`] if even one search without tables would not fit; or the time limit
    /// passed, or the work was cancelled. The router still works.
    pub fn prepare_within(&self, queries: usize, options: &Options) -> Result<(), GaveUp> {
        self.pool.prepare(&self.board, queries, options)
    }

    /// The steps of a [path](Self::path) from `from` to `to`. `None` if there is no way, or either
    /// is not floor.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> Option<u64> {
        if self.has_costs() {
            self.path(from, to).map(|path| path.steps())
        } else {
            self.cost(from, to).map(|steps| steps as u64)
        }
    }

    /// The least cost from `from` to `to`. `None` if there is no way, or either is not floor.
    #[inline]
    pub fn cost(&self, from: Cell, to: Cell) -> Option<f64> {
        if let Some(path) = self.nearby(from, to) {
            return Some(path.cost());
        }
        self.ask(from, to, |kernel| kernel.cost(self.grid(), from, to))?
    }

    /// A cheapest path from `from` to `to`. `None` if there is no way, or either is not floor.
    ///
    /// Should a bug make the verifier reject the path, a plain and slow search answers instead.
    ///
    /// # Panics
    ///
    /// Only if the verifier rejects that search's path too.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Path> {
        if let Some(path) = self.nearby(from, to) {
            return Some(path);
        }
        let find = |kernel: &mut Kernel| {
            let path = Meter::unlimited(|meter| kernel.path(self.grid(), from, to, meter));
            let check = |path| self.board.leg(from, to, &path).map(|()| path);
            path.map(check).transpose()
        };
        let found = self.ask(from, to, find)?;
        let found = found.or_else(|_| find(&mut Kernel::general(&self.board)));
        found.unwrap_or_else(|_| panic!("{}", GaveUp::Defect))
    }

    /// The [cost](Self::cost) of every pair, and infinity where there is no way. A large batch is
    /// answered far faster than its queries one by one, and many that share an end by one field.
    ///
    /// # Errors
    ///
    /// If the time limit of `options` passed, or the work was cancelled.
    pub fn costs(&self, pairs: &[(Cell, Cell)], options: &Options) -> Result<Vec<f64>, GaveUp> {
        let budget = &Budget::new(options);
        let known = self.by_fields(pairs, 0.0, budget, |spread, _, other| spread.cost(other));
        if known.is_empty() {
            return self.costs_by_kernels(pairs, budget);
        }
        let rest = pairs.iter().zip(&known);
        let rest = rest.filter_map(|(&pair, known)| known.is_none().then_some(pair));
        let rest = self.costs_by_kernels(&rest.collect::<Vec<_>>(), budget)?;
        let mut rest = rest.into_iter().map(Ok);
        let all = known.into_iter();
        all.filter_map(|known| known.or_else(|| rest.next()))
            .collect()
    }

    fn costs_by_kernels(
        &self,
        pairs: &[(Cell, Cell)],
        budget: &Budget,
    ) -> Result<Vec<f64>, GaveUp> {
        let options = budget.options;
        // Answering at once leaves no tables, so a run of small batches is better off without.
        let is_large = self.pool.asked() < pairs.len()
            || pairs.len() as u64 * FLOOR_A_QUERY >= self.grid().floor_count();
        // On the web, the code for it would be a tenth of what a page must load.
        if is_large
            && !cfg!(target_family = "wasm")
            && let Some(all) = self.all_at_once(pairs, options, |_| {})
        {
            self.pool.count(pairs.len());
            let cost = |steps: Option<u64>| steps.map_or(f64::INFINITY, |steps| steps as f64);
            return all.into_iter().map(|steps| steps.map(cost)).collect();
        }
        self.foresee(pairs.len(), || options.clone());
        let cost = |&(from, to): &(Cell, Cell)| {
            budget.check()?;
            let search = |kernel: &mut Kernel| kernel.cost(self.grid(), from, to);
            let cost = self
                .are_floor(from, to)
                .then(|| self.pool.lend(&self.board, search));
            Ok(cost.flatten().unwrap_or(f64::INFINITY))
        };
        pairs.iter().map(cost).collect()
    }

    /// The steps of every pair, or the limit that was met first, if all steps are plain and finding
    /// them together is faster. `on_settled` hears how many have their answer so far.
    pub(crate) fn all_at_once(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Options,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        if !self.board.has_plain_steps() {
            return None;
        }
        let budget = Budget::new(options);
        self.pool.lend(&self.board, |kernel| match kernel {
            Kernel::Steps(search) => search.all_at_once(self.grid(), pairs, &budget, on_settled),
            _ => None,
        })
    }

    /// How many clones fit the memory limit of `options`, up to one for each of its threads.
    #[cfg(feature = "fronts")]
    pub(crate) fn clones_within(&self, options: &Options) -> usize {
        let each = self
            .pool
            .lend(&self.board, |kernel| kernel.clone_bytes(self.grid()));
        (options.memory_limit / each.max(1)).clamp(1, options.threads as u64) as usize
    }

    #[cfg(feature = "fronts")]
    #[inline]
    pub(crate) fn has_plain_steps(&self) -> bool {
        self.board.has_plain_steps()
    }

    /// Whether `path` is a sound one from `from` to `to`.
    pub(crate) fn accepts(&self, from: Cell, to: Cell, path: &Path) -> bool {
        self.board.leg(from, to, path).is_ok()
    }

    /// A verified path between two near cells, if finding it spares setting up for the whole grid.
    #[inline]
    fn nearby(&self, from: Cell, to: Cell) -> Option<Path> {
        if from.manhattan(to) > MOST_APART || !self.pool.is_bare() || !self.are_floor(from, to) {
            return None;
        }
        let may_cut = |cells| self.pool.may_spare(&self.board, cells);
        path_nearby(&self.board, from, to, may_cut).filter(|path| self.accepts(from, to, path))
    }

    /// Whether the cost of a path can differ from its steps.
    fn has_costs(&self) -> bool {
        self.board.costs().is_some() || self.board.rules().prices_moves()
    }

    /// `None` unless both cells are floor.
    #[inline]
    fn ask<T>(&self, from: Cell, to: Cell, query: impl FnOnce(&mut Kernel) -> T) -> Option<T> {
        self.are_floor(from, to).then(|| {
            self.foresee(1, Options::unlimited);
            self.pool.lend(&self.board, query)
        })
    }

    /// If so many more `queries` make tables due, builds those within the `limits`.
    #[inline]
    fn foresee(&self, queries: usize, limits: impl FnOnce() -> Options) {
        self.pool.foresee(&self.board, queries, || {
            let options = limits();
            let room = options.memory_limit.min(self.table_bytes);
            options.memory_limit(room)
        });
    }

    fn are_floor(&self, from: Cell, to: Cell) -> bool {
        self.grid().is_floor(from) && self.grid().is_floor(to)
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("grid", self.grid())
            .finish_non_exhaustive()
    }
}
