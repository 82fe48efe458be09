//! Replays moves of every kind, and adds up what they cost.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::headings::Headings;
use super::replay::{Violation, step};
use crate::model::{Cell, Corners, Costs, Direction, Grid, Mark, Maze, Move, Path, Rules};

/// The same costs added in another order may differ by this part.
const ROUNDING: f64 = 1e-9;

/// All that decides whether a move can be made, apart from keys.
pub(crate) struct Board<'a> {
    grid: Cow<'a, Grid>,
    costs: Option<Costs>,
    marks: BTreeMap<Cell, Vec<Mark>>,
    rules: Rules,
    has_plain_steps: bool,
}

impl<'a> Board<'a> {
    pub(crate) fn of(maze: &'a Maze, rules: Rules) -> Self {
        let grid = Cow::Borrowed(maze.grid());
        Self::new(grid, maze.costs().cloned(), maze.marks(), rules)
    }

    pub(crate) fn new(
        grid: Cow<'a, Grid>,
        costs: Option<Costs>,
        all_marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Self {
        let mut marks: BTreeMap<Cell, Vec<Mark>> = BTreeMap::new();
        for (cell, mark) in all_marks {
            marks.entry(cell).or_default().push(mark);
        }
        let changes_moves = marks.values().flatten().any(|mark| mark.changes_moves());
        Self {
            has_plain_steps: costs.is_none() && !rules.prices_moves() && !changes_moves,
            grid,
            costs,
            marks,
            rules,
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether every move is a step up, down, left or right that costs 1 and can be undone.
    pub(crate) fn has_plain_steps(&self) -> bool {
        self.has_plain_steps
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + Clone {
        let cells = self.marks.iter();
        cells.flat_map(|(&cell, marks)| marks.iter().map(move |&mark| (cell, mark)))
    }

    #[inline]
    fn marks_at(&self, cell: Cell) -> &[Mark] {
        self.marks.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// Checks that `path` leads from `from` to `to` with every door open, at the cost that it says.
    pub(crate) fn leg(&self, from: Cell, to: Cell, path: &Path) -> Result<(), Violation> {
        match self.replay(from, path, |_, _| Ok(()))? {
            end if end == to => Ok(()),
            end => Err(Violation::WrongEnd(end)),
        }
    }

    /// Checks each move of `path` and its cost, and returns the last cell. `enter` hears of the
    /// start, and of each cell that has marks.
    pub(super) fn replay(
        &self,
        start: Cell,
        path: &Path,
        mut enter: impl FnMut(Cell, &[Mark]) -> Result<(), Violation>,
    ) -> Result<Cell, Violation> {
        let mut cell = path.start();
        if cell != start || !self.grid.is_floor(cell) {
            return Err(Violation::WrongStart(cell));
        }
        let mut here = self.marks_at(cell);
        enter(cell, here)?;
        let mut landings = path.landings().iter().copied();
        let mut cost = 0.0;
        for &next in path.moves() {
            let plain_step = next.direction().filter(|_| here.is_empty());
            if let Some(to) = plain_step.and_then(|way| step(&self.grid, cell, way)) {
                cost += self.entry_cost(to);
                cell = to;
            } else {
                // Whatever cell this is, the move there is judged from the two cells alone.
                let to = match next {
                    Move::Jump => landings.next().ok_or(Violation::HitsWall(cell))?,
                    step => step.leads_from(cell),
                };
                cost += self.cost_of_move(cell, to)?;
                cell = to;
            }
            here = self.marks_at(cell);
            if !here.is_empty() {
                enter(cell, here)?;
            }
        }
        if self.rules.right_angle().is_some() {
            cost = self.price(path)?;
        }
        if (cost - path.cost()).abs() <= ROUNDING * cost {
            Ok(cell)
        } else {
            Err(Violation::WrongCost)
        }
    }

    /// What the moves of `path` cost, whatever it says.
    pub(crate) fn price(&self, path: &Path) -> Result<f64, Violation> {
        let mut moves = path.cells().zip(path.cells().skip(1));
        let Some(right_angle) = self.rules.right_angle() else {
            return moves.try_fold(0.0, |cost, (from, to)| {
                Ok(cost + self.cost_of_move(from, to)?)
            });
        };
        let mut headings = Headings::new(right_angle, self.rules.facing);
        for (from, to) in moves {
            let [step, jump] = self.step_and_jump(from, to)?;
            headings.go(from, to, step, jump);
        }
        Ok(headings.least())
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.of(cell))
    }

    /// Without any turn. Where a portal leads to a neighbour, the cheaper way counts.
    pub(crate) fn cost_of_move(&self, from: Cell, to: Cell) -> Result<f64, Violation> {
        let costs = self.step_and_jump(from, to)?.into_iter().flatten();
        Ok(costs.fold(f64::INFINITY, f64::min))
    }

    /// What the move costs as a step, and as a jump. It is at least one of those.
    pub(crate) fn step_and_jump(
        &self,
        from: Cell,
        to: Cell,
    ) -> Result<[Option<f64>; 2], Violation> {
        let entry = self.entry_cost(to);
        let straight = Direction::ALL
            .into_iter()
            .find(|&way| step(&self.grid, from, way) == Some(to));
        let here = self.marks_at(from);
        if here.iter().any(|mark| matches!(mark, Mark::Arrow(_))) {
            let obeys = straight.is_some_and(|way| here.contains(&Mark::Arrow(way)));
            return if obeys {
                Ok([Some(entry), None])
            } else {
                Err(Violation::AgainstArrow(from))
            };
        }
        let is_jump = from != to
            && here
                .iter()
                .any(|mark| matches!(mark, Mark::Portal(_)) && self.marks_at(to).contains(mark));
        let step = match straight {
            Some(_) => Some(entry),
            None => (self.is_diagonal(from, to)).then(|| self.rules.diagonal_length() * entry),
        };
        if step.is_none() && !is_jump {
            return Err(Violation::HitsWall(from));
        }
        Ok([step, is_jump.then_some(entry)])
    }

    fn is_diagonal(&self, from: Cell, to: Cell) -> bool {
        let is_across_a_corner =
            from.row.abs_diff(to.row) == 1 && from.column.abs_diff(to.column) == 1;
        if !self.rules.diagonal || !is_across_a_corner || !self.grid.is_floor(to) {
            return false;
        }
        let is_fenced = |one: Cell, other: Cell| match one.row == other.row {
            true => self.grid.has_thin_wall_right_of(one.min(other)),
            false => self.grid.has_thin_wall_below(one.min(other)),
        };
        let sides = [
            Cell::new(from.row, to.column),
            Cell::new(to.row, from.column),
        ];
        let mut unfenced = sides
            .into_iter()
            .filter(|&side| !is_fenced(from, side) && !is_fenced(side, to));
        let is_clear = |side: &Cell| {
            self.grid.is_floor(*side)
                && !self
                    .marks_at(*side)
                    .iter()
                    .any(|mark| matches!(mark, Mark::Door(_)))
        };
        match self.rules.corners {
            Corners::Never => unfenced.filter(is_clear).count() == 2,
            Corners::Touch => unfenced.any(|side| is_clear(&side)),
            Corners::Squeeze => unfenced.next().is_some(),
        }
    }
}
