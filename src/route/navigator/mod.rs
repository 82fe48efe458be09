//! One leg under the rules of movement, by whichever kernel suits them.
//!
//! | Moves | Kernel |
//! |---|---|
//! | Only plain steps, as in corridors too narrow for a diagonal | [`Router`] |
//! | Diagonals that cut no corner, and no costs | [`corners`] |
//! | Other diagonals, and costs | [`costs`] |
//! | Arrows, portals, thin walls, or doors beside diagonals | [`general`] |

mod corners;
mod costs;
mod general;
#[cfg(feature = "fronts")]
pub(super) mod shared;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use self::corners::{CornerSearch, DIAGONAL_LENGTHS};
use self::costs::CostSearch;
use self::general::GeneralSearch;
use super::holding::{Holding, with_doors_shut};
use super::router::Router;
use super::rules::moves::Moves;
use crate::budget::{Budget, Meter, bytes_of};
use crate::grid::tile;
use crate::verify::{Board, Corners, Rules};
use crate::{Cell, Costs, GaveUp, Grid, Mark, MazeError, Options, Walk};

/// What tables may take where no limit is given.
const MOST_TABLE_BYTES: u64 = 512 << 20;

#[derive(Clone)]
enum Kernel {
    Steps(Box<Router<'static>>),
    Corners(CornerSearch),
    Costs(CostSearch),
    General(GeneralSearch),
}

impl Kernel {
    fn new(grid: &Grid, costs: Option<&Costs>, marks: &[(Cell, Mark)], rules: Rules) -> Self {
        let general = || {
            let moves = Moves::new(grid, costs, marks.iter().copied(), rules);
            Self::General(GeneralSearch::new(moves))
        };
        let changes_moves = |&(_, mark): &(Cell, Mark)| match mark {
            Mark::Door(_) => rules.diagonal,
            other => matches!(other, Mark::Arrow(_) | Mark::Portal(_)),
        };
        if marks.iter().any(changes_moves) {
            return general();
        }
        let cuts_no_corner = rules.corners == Corners::Never;
        if costs.is_none() && (!rules.diagonal || cuts_no_corner && !has_square(grid)) {
            return Self::Steps(Box::new(Router::owning(grid.clone())));
        }
        if grid.has_thin_walls() {
            return general();
        }
        let diagonal = rules.diagonal_length();
        if costs.is_none() && cuts_no_corner && DIAGONAL_LENGTHS.contains(&diagonal) {
            return Self::Corners(CornerSearch::new(grid, diagonal));
        }
        CostSearch::new(grid, costs, rules).map_or_else(general, Self::Costs)
    }
}

/// Whether some two by two cells are all floor, as they are round a diagonal that cuts no corner.
fn has_square(grid: &Grid) -> bool {
    let tiles = grid.tiles();
    let pairs = |index: usize| {
        let [.., moved_left] = tile::moved(tiles[index]);
        let [.., spilled_left] = tile::spilled(tiles[index + 1]);
        tiles[index] & (moved_left | spilled_left)
    };
    (0..tiles.len())
        .filter(|&index| tiles[index] != 0)
        .any(|index| {
            let [moved_up, ..] = tile::moved(pairs(index));
            let [spilled_up, ..] = tile::spilled(pairs(index + grid.stride()));
            pairs(index) & (moved_up | spilled_up) != 0
        })
}

/// Answers cheapest-way queries on one grid with costs, diagonals, arrows and portals, reusing its
/// memory from one to the next. Clones share all that a query does not change.
///
/// Keys on the floor and stops play no part. For a grid with doors, see [`Self::holding`].
///
/// ```
/// use mazewise::route::{Navigator, Rules};
/// use mazewise::{Cell, Costs, Grid};
///
/// let grid = Grid::from_fn(2, 3, |_| true)?;
/// let swamp = Cell::new(0, 1);
/// let costs = Costs::from_fn(&grid, |cell| if cell == swamp { 9.0 } else { 1.0 })?;
/// let mut navigator = Navigator::new(grid, Some(costs), [], Rules::default())?;
/// assert_eq!(navigator.cost(Cell::new(0, 0), Cell::new(0, 2)), Some(4.0));
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone)]
pub struct Navigator {
    board: Arc<Board<'static>>,
    kernel: Kernel,
}

impl Navigator {
    /// A navigator for `grid`, on which only the rules of movement among `rules` count.
    ///
    /// # Errors
    ///
    /// If there is a door, a mark is not on the floor, a portal has no partner, or the cost of a
    /// diagonal is not above 0.
    pub fn new(
        grid: Grid,
        costs: Option<Costs>,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Result<Self, MazeError> {
        Self::holding(grid, costs, marks, rules, None)
    }

    /// As [`Self::new`], for a walker who holds these `keys`. Their doors stand open, though none
    /// is clear beside a diagonal, and the other doors are walls.
    ///
    /// # Errors
    ///
    /// As [`Self::new`], but a door is one only if `keys` is `None`.
    pub fn holding(
        grid: Grid,
        costs: Option<Costs>,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
        keys: Option<Holding>,
    ) -> Result<Self, MazeError> {
        let mut marks: Vec<_> = marks.into_iter().collect();
        for &(cell, mark) in &marks {
            grid.check_floor(mark.noun(), cell)?;
        }
        Moves::check(marks.iter().copied(), rules)?;
        let grid = with_doors_shut(Cow::Owned(grid), marks.iter().copied(), keys)?.into_owned();
        marks.retain(|&(cell, _)| grid.is_floor(cell));
        let costs = costs.map(|costs| costs.fitted_to(&grid));
        Ok(Self {
            kernel: Kernel::new(&grid, costs.as_ref(), &marks, rules),
            board: Arc::new(Board::of(Cow::Owned(grid), costs, marks, rules)),
        })
    }

    /// The bytes that a navigator for `grid` may take, without tables.
    pub(crate) fn bytes(grid: &Grid) -> u64 {
        Moves::bytes(grid) + bytes_of::<[f64; 2]>(grid.rows() * grid.columns())
    }

    /// The grid that it was made for, with a wall for each door that stays shut.
    pub fn grid(&self) -> &Grid {
        self.board.grid()
    }

    /// Gets ready for about this many queries, by building as many tables as they will repay, in
    /// a few hundred MiB at most. Clones made afterwards share the tables.
    pub fn prepare(&mut self, queries: usize) {
        let options = Options::unlimited().memory_limit(MOST_TABLE_BYTES);
        // Without a time limit nothing gives up.
        let _ = self.prepare_within(queries, &options);
    }

    /// As [`Self::prepare`], within the limits of `options`. It builds only the tables that fit
    /// the memory limit beside one clone for each thread, and none if none fit.
    ///
    /// # Errors
    ///
    /// If the time limit passed, or the work was cancelled. It then has no tables, and still works.
    pub fn prepare_within(&mut self, queries: usize, options: &Options) -> Result<(), GaveUp> {
        let budget = Budget::new(options);
        budget.check()?;
        let prepared = match &mut self.kernel {
            Kernel::Steps(router) => router.prepare_within(queries, options),
            Kernel::Corners(search) => search.prepare(queries, &mut budget.meter()),
            Kernel::Costs(search) => {
                search.prepare(self.board.grid(), queries, &mut budget.meter())
            }
            Kernel::General(_) => Ok(()),
        };
        match prepared {
            Err(GaveUp::MemoryLimit) => Ok(()),
            other => other,
        }
    }

    /// The least cost from `from` to `to`. `None` if there is no way, or either is not floor.
    pub fn cost(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let options = Options::unlimited();
        self.search(from, to, &mut Budget::new(&options).meter())
            .expect("only a limit stops a search")
    }

    /// A cheapest walk from `from` to `to`. `None` if there is no way, or either is not floor.
    ///
    /// # Errors
    ///
    /// [`GaveUp::Defect`] if the verifier rejects the walk, which is a bug in mazewise.
    pub fn walk(&mut self, from: Cell, to: Cell) -> Result<Option<Walk>, GaveUp> {
        let options = Options::unlimited();
        match self.unchecked_walk(from, to, &mut Budget::new(&options).meter())? {
            // The router has replayed its path already.
            walk if matches!(self.kernel, Kernel::Steps(_)) => Ok(walk),
            Some(walk) if walk.end() != to || self.board.check(&walk).is_err() => {
                Err(GaveUp::Defect)
            }
            walk => Ok(walk),
        }
    }

    /// A cheapest walk from `start` to each of `targets` in turn, not yet verified.
    pub(super) fn tour(
        &mut self,
        start: Cell,
        targets: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Walk>, GaveUp> {
        let mut later = Vec::new();
        let mut cost = 0.0;
        let mut at = start;
        for &target in targets {
            let Some(leg) = self.unchecked_walk(at, target, meter)? else {
                return Ok(None);
            };
            meter.tick(leg.cells().len())?;
            later.extend_from_slice(&leg.cells()[1..]);
            cost += leg.cost();
            at = target;
        }
        Ok(Some(Walk::new(start, later, cost)))
    }

    fn unchecked_walk(
        &mut self,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<Walk>, GaveUp> {
        if !self.are_floor(from, to) {
            return Ok(None);
        }
        let walk = |later, cost| Walk::new(from, later, cost);
        Ok(match &mut self.kernel {
            Kernel::Steps(router) => router.checked_path(from, to)?.as_ref().map(Walk::from),
            Kernel::Corners(search) => search
                .search(from, to, meter)?
                .map(|cost| walk(search.way(), cost)),
            Kernel::Costs(search) => search
                .search(from, to, meter)?
                .map(|cost| walk(search.way(to), cost)),
            Kernel::General(search) => search
                .search(from, to, meter)?
                .map(|cost| walk(search.way(to), cost)),
        })
    }

    fn search(&mut self, from: Cell, to: Cell, meter: &mut Meter) -> Result<Option<f64>, GaveUp> {
        if !self.are_floor(from, to) {
            return Ok(None);
        }
        match &mut self.kernel {
            Kernel::Steps(router) => Ok(router.distance(from, to).map(|steps| steps as f64)),
            Kernel::Corners(search) => search.search(from, to, meter),
            Kernel::Costs(search) => search.search(from, to, meter),
            Kernel::General(search) => search.search(from, to, meter),
        }
    }

    fn are_floor(&self, from: Cell, to: Cell) -> bool {
        self.grid().is_floor(from) && self.grid().is_floor(to)
    }
}

impl std::fmt::Debug for Navigator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Navigator")
            .field("grid", self.grid())
            .finish_non_exhaustive()
    }
}
