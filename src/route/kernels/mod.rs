//! The tuned searches for one leg, and the choice among them.
//!
//! | Moves | Kernel |
//! |---|---|
//! | Only plain steps, as in corridors too narrow for a diagonal | [`steps`], with [`leg`] and [`batch`] |
//! | Diagonals that cut no corner, and no costs | [`corners`] |
//! | Other diagonals, and costs | [`costs`] |
//! | Turns, arrows, portals, thin walls, or doors beside diagonals | [`general`] |

mod batch;
mod corners;
mod costs;
mod general;
mod leg;
mod ripple;
mod steps;
#[cfg(test)]
mod tests;

use self::corners::{CornerSearch, DIAGONAL_LENGTHS};
use self::costs::CostSearch;
use self::general::GeneralSearch;
pub(super) use self::ripple::Ripple;
pub(super) use self::steps::{StepSearch, steps_to_both};
use super::moves::Moves;
use super::poses::Poses;
use crate::budget::{Budget, Meter, bytes_of};
use crate::model::{Corners, Rules, tile};
use crate::verify::Board;
use crate::{Cell, GaveUp, Grid, Mark, Options, Path};

/// The search that suits a board, with its buffers. Clones share all that a query does not change.
///
/// Each method takes the grid of that board, and cells that are floor.
#[derive(Clone)]
pub(super) enum Kernel {
    Steps(Box<StepSearch>),
    Corners(Box<CornerSearch>),
    Costs(Box<CostSearch>),
    General(GeneralSearch),
}

impl Kernel {
    pub(super) fn new(board: &Board) -> Self {
        let (grid, costs, rules) = (board.grid(), board.costs(), board.rules());
        let changes_moves = |(_, mark): (Cell, Mark)| {
            mark.changes_moves() || rules.diagonal && matches!(mark, Mark::Door(_))
        };
        if rules.right_angle().is_some() || board.marks().any(changes_moves) {
            return Self::general(board);
        }
        let cuts_no_corner = rules.corners == Corners::Never;
        if costs.is_none() && (!rules.diagonal || cuts_no_corner && !has_square(grid)) {
            return Self::Steps(Box::new(StepSearch::new(grid)));
        }
        if grid.has_thin_walls() {
            return Self::general(board);
        }
        let diagonal = rules.diagonal_length();
        if costs.is_none() && cuts_no_corner && DIAGONAL_LENGTHS.contains(&diagonal) {
            return Self::Corners(Box::new(CornerSearch::new(grid, diagonal)));
        }
        let search = CostSearch::new(grid, costs, rules).map(Box::new);
        search.map_or_else(|| Self::general(board), Self::Costs)
    }

    /// The slow one, which suits any board.
    pub(super) fn general(board: &Board) -> Self {
        Self::General(GeneralSearch::new(Poses::of(board)))
    }

    /// The bytes that one for `grid` may take, without tables.
    pub(super) fn bytes(grid: &Grid, rules: Rules) -> u64 {
        Moves::bytes(grid) + bytes_of::<[f64; 2]>(Poses::count(grid, rules))
    }

    /// The bytes that one more clone takes.
    pub(super) fn clone_bytes(&self, grid: &Grid) -> u64 {
        match self {
            Self::Steps(search) => search.clone_bytes(grid),
            Self::General(search) => Moves::bytes(grid) + search.bytes(),
            _ => Self::bytes(grid, Rules::default()),
        }
    }

    /// Builds the tables that so many `queries` repay, as far as they fit the memory limit beside a
    /// clone for each thread.
    pub(super) fn prepare(
        &mut self,
        grid: &Grid,
        queries: usize,
        options: &Options,
    ) -> Result<(), GaveUp> {
        let budget = Budget::new(options);
        budget.check()?;
        let prepared = match self {
            Self::Steps(search) => search.prepare(grid, queries, &budget),
            Self::Corners(search) => search.prepare(grid, queries, &mut budget.meter()),
            Self::Costs(search) => search.prepare(grid, queries, &mut budget.meter()),
            Self::General(_) => Ok(()),
        };
        match prepared {
            // Tables that do not fit are no loss, so long as one search does.
            Err(GaveUp::MemoryLimit) | Ok(()) => budget.reserve(self.clone_bytes(grid)).map(drop),
            Err(cause) => Err(cause),
        }
    }

    #[inline]
    pub(super) fn cost(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
        if let Self::Steps(search) = self {
            return search.distance(grid, from, to).map(|steps| steps as f64);
        }
        Meter::unlimited(|meter| self.search(grid, from, to, meter))
    }

    /// A cheapest path, not yet verified.
    pub(super) fn path(
        &mut self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<Path>, GaveUp> {
        if let Self::Steps(search) = self {
            return Ok(search.path(grid, from, to));
        }
        let cost = self.search(grid, from, to, meter)?;
        Ok(cost.map(|cost| Path::through(from, self.last_way(to)).costing(cost)))
    }

    fn search(
        &mut self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        match self {
            Self::Steps(_) => Ok(self.cost(grid, from, to)),
            Self::Corners(search) => search.search(grid, from, to, meter),
            Self::Costs(search) => search.search(from, to, meter),
            Self::General(search) => search.search(from, to, meter),
        }
    }

    /// The cells after the first on the way that was just found to `to`. Plain steps leave none.
    fn last_way(&self, to: Cell) -> Vec<Cell> {
        match self {
            Self::Steps(_) => Vec::new(),
            Self::Corners(search) => search.way(),
            Self::Costs(search) => search.way(to),
            Self::General(search) => search.way(),
        }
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
