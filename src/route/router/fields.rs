//! What a router answers by one search over many cells.

use super::Router;
use super::shared_ends::{self, SharedEnd};
use crate::budget::{Budget, Meter};
use crate::route::field::{DistanceField, Spread, Spreading};
use crate::route::moves::Moves;
use crate::route::poses::Poses;
use crate::route::window::Window;
use crate::{Answer, Cell, GaveUp, MazeError, Options};

impl Router {
    /// The least cost between every cell and the nearest of `cells`, of which those that are not floor
    /// are left out. A limited field searches only the cells that it reaches.
    ///
    /// ```
    /// use mazewise::route::{Router, Spreading};
    /// use mazewise::{Cell, Grid, Options};
    ///
    /// let router = Router::new(&Grid::from_fn(1, 4, |_| true)?);
    /// let near = Spreading::default().within(2.0);
    /// let field = router.field(&[Cell::new(0, 0)], near, &Options::default()).unwrap();
    /// assert_eq!(field.cost(Cell::new(0, 2)), Some(2.0));
    /// assert_eq!(field.into_vec(), [0.0, 1.0, 2.0, f64::INFINITY]);
    /// # Ok::<(), mazewise::MazeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit of `options` was reached.
    pub fn field(
        &self,
        cells: &[Cell],
        spreading: Spreading,
        options: &Options,
    ) -> Result<DistanceField, GaveUp> {
        let budget = Budget::new(options);
        let meter = &mut budget.meter();
        let cells = self.floor_among(cells);
        let whole = Window::whole(self.grid());
        // Cutting a cell out takes about as long as setting up several.
        let small = Window::within(&self.board, &cells, spreading.within)
            .filter(|window| window.area() <= whole.area() / 4);
        let part = small.map(|window| Poses::of(&window.cut_from(&self.board)));
        let window = small.unwrap_or(whole);
        let poses = part.as_ref().map_or_else(|| self.poses(meter), Ok)?;
        let seeds = cells.iter().filter_map(|&cell| window.inner(cell));
        let all = window
            .cells()
            .map(|cell| window.inner(cell).unwrap_or(cell));
        Ok(DistanceField {
            rows: whole.rows,
            columns: whole.columns,
            window,
            costs: Spread::new(poses, seeds, spreading, meter)?.into_costs(all),
        })
    }

    /// For every cell in reading order, the next on a cheapest way to the nearest of `cells`. It is
    /// the cell itself where there is no way, or none is needed.
    ///
    /// # Errors
    ///
    /// If turning has a cost, since the best move then depends on the one before.
    pub fn flow(&self, cells: &[Cell], options: &Options) -> Result<Answer<Vec<Cell>>, MazeError> {
        if self.board.rules().right_angle().is_some() {
            return Err(MazeError::FlowWithTurns);
        }
        let budget = Budget::new(options);
        let spread = self.spread(&self.floor_among(cells), true, &mut budget.meter());
        Ok(spread.map_or_else(Answer::gave_up, |spread| {
            let next = |cell| spread.way_from(cell).nth(1).unwrap_or(cell);
            Answer::Found(self.grid().cells().map(next).collect())
        }))
    }

    /// For each pair that [shares an end](shared_ends) with enough others, what `answer` makes of that
    /// end's field and of the other end, which is inside the grid. It is empty if there is no such pair,
    /// or if they are under `least_share` of all.
    pub(crate) fn by_fields<T>(
        &self,
        pairs: &[(Cell, Cell)],
        least_share: f64,
        budget: &Budget,
        mut answer: impl FnMut(&Spread, (Cell, Cell), Cell) -> T,
    ) -> Vec<Option<Result<T, GaveUp>>> {
        let groups = shared_ends::groups(&self.board, pairs);
        let runs = groups.iter().flat_map(|(_, runs)| runs);
        let count: usize = runs.map(|run| run.len()).sum();
        if count == 0 || (count as f64) < least_share * pairs.len() as f64 {
            return Vec::new();
        }
        let mut answers: Vec<_> = pairs.iter().map(|_| None).collect();
        let meter = &mut budget.meter();
        for (SharedEnd { cell, toward }, runs) in groups {
            let spread = budget.check();
            let spread = spread.and_then(|()| self.spread(&[cell], toward, meter));
            if matches!(spread, Err(GaveUp::MemoryLimit)) {
                // The searches for single queries may need less.
                return Vec::new();
            }
            for index in runs.into_iter().flatten() {
                let (from, to) = pairs[index];
                let other = if toward { from } else { to };
                if self.grid().contains(other) {
                    let spread = spread.as_ref().map_err(|&cause| cause);
                    let in_time = spread.and_then(|spread| meter.tick(64).map(|()| spread));
                    answers[index] = Some(in_time.map(|spread| answer(spread, (from, to), other)));
                }
            }
        }
        answers
    }

    fn spread(
        &self,
        cells: &[Cell],
        toward: bool,
        meter: &mut Meter,
    ) -> Result<Spread<'_>, GaveUp> {
        let spreading = Spreading::default().toward(toward);
        Spread::new(self.poses(meter)?, cells.iter().copied(), spreading, meter)
    }

    fn poses(&self, meter: &Meter) -> Result<&Poses, GaveUp> {
        let _memory = meter.budget.reserve(Moves::bytes(self.grid()))?;
        Ok(self.poses.get_or_init(|| Poses::of(&self.board)))
    }

    fn floor_among(&self, cells: &[Cell]) -> Vec<Cell> {
        let cells = cells.iter().copied();
        cells.filter(|&cell| self.grid().is_floor(cell)).collect()
    }
}
