//! One leg under the rules of movement, by whichever kernel suits them.

use std::borrow::Cow;
use std::sync::Arc;

use super::rules::graph::{Dijkstra, Flow};
use super::rules::moves::Moves;
use crate::budget::{Budget, Meter, bytes_of};
use crate::verify::{Board, Rules};
use crate::{Cell, Costs, GaveUp, Grid, Mark, MazeError, Options, Walk};

/// Answers cheapest-way queries on one grid with costs, diagonals, arrows and portals, reusing its
/// memory from one to the next. Clones share all that a query does not change.
///
/// Every door counts as open, though none is clear beside a diagonal. Keys and stops play no part.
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
    moves: Arc<Moves>,
    dijkstra: Dijkstra,
}

impl Navigator {
    /// A navigator for `grid`, on which only the rules of movement among `rules` count.
    ///
    /// # Errors
    ///
    /// If a mark is not on the floor, a portal has no partner, or the cost of a diagonal is not
    /// above 0.
    pub fn new(
        grid: Grid,
        costs: Option<Costs>,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Result<Self, MazeError> {
        let marks: Vec<_> = marks.into_iter().collect();
        for &(cell, mark) in &marks {
            grid.check_floor(mark.noun(), cell)?;
        }
        Moves::check(marks.iter().copied(), rules)?;
        let moves = Moves::new(&grid, costs.as_ref(), marks.iter().copied(), rules);
        Ok(Self {
            board: Arc::new(Board::of(Cow::Owned(grid), costs, marks, rules)),
            dijkstra: Dijkstra::new(&moves),
            moves: Arc::new(moves),
        })
    }

    /// The bytes that a navigator for `grid` takes.
    pub(crate) fn bytes(grid: &Grid) -> u64 {
        Moves::bytes(grid) + bytes_of::<[f64; 2]>(grid.rows() * grid.columns())
    }

    /// The grid that it was made for.
    pub fn grid(&self) -> &Grid {
        self.board.grid()
    }

    /// The least cost from `from` to `to`. `None` if there is no way, or either is not floor.
    pub fn cost(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let budget_options = Options::unlimited();
        self.search(from, to, &mut Budget::new(&budget_options).meter())
            .expect("only a limit stops a search")
    }

    /// A cheapest walk from `from` to `to`. `None` if there is no way, or either is not floor.
    ///
    /// # Errors
    ///
    /// [`GaveUp::Defect`] if the verifier rejects the walk, which is a bug in mazewise.
    pub fn walk(&mut self, from: Cell, to: Cell) -> Result<Option<Walk>, GaveUp> {
        let Some(cost) = self.cost(from, to) else {
            return Ok(None);
        };
        let nodes = self.dijkstra.way_to(self.moves.node(to));
        let later = nodes.into_iter().filter_map(|node| self.moves.cell(node));
        let walk = Walk::new(from, later, cost);
        if walk.end() == to && self.board.check(&walk).is_ok() {
            Ok(Some(walk))
        } else {
            Err(GaveUp::Defect)
        }
    }

    fn search(&mut self, from: Cell, to: Cell, meter: &mut Meter) -> Result<Option<f64>, GaveUp> {
        if !(self.grid().is_floor(from) && self.grid().is_floor(to)) {
            return Ok(None);
        }
        let target = self.moves.node(to);
        let mut found = None;
        let seed = (self.moves.node(from), 0.0);
        self.dijkstra
            .run(&*self.moves, [seed], meter, |node, cost| {
                if node != target {
                    return Flow::GoesOn;
                }
                found = Some(cost);
                Flow::Ends
            })?;
        Ok(found)
    }
}

impl std::fmt::Debug for Navigator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Navigator")
            .field("grid", self.grid())
            .finish_non_exhaustive()
    }
}
