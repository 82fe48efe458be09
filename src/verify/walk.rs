//! Replays moves of every kind, and adds up what they cost.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::replay::{Violation, marks_by_cell, step};
use super::route::Player;
use super::rules::{Corners, Rules};
use crate::grid::{Cell, Costs, Direction, Grid, Mark, Maze, Walk};

/// The same costs added in another order may differ by this part.
const ROUNDING: f64 = 1e-9;

/// Checks that `walk` makes only moves that `rules` allow, does all that they ask, and costs what
/// it says.
///
/// # Errors
///
/// The first rule broken.
pub fn walk(maze: &Maze, rules: Rules, walk: &Walk) -> Result<(), Violation> {
    play(maze, rules, walk)?.finish(maze, walk.end())
}

/// As [`walk`], but it may stop anywhere.
pub(crate) fn unfinished_walk(maze: &Maze, rules: Rules, walk: &Walk) -> Result<(), Violation> {
    play(maze, rules, walk).map(drop)
}

fn play(maze: &Maze, rules: Rules, walk: &Walk) -> Result<Player, Violation> {
    if walk.start() != maze.start() {
        return Err(Violation::WrongStart(walk.start()));
    }
    let board = Board::new(maze.grid(), maze.costs(), maze.marks(), rules);
    board.check(walk)?;
    let mut player = Player::new(maze, rules);
    for &cell in walk.cells() {
        player.enter(cell, board.marks_at(cell))?;
    }
    Ok(player)
}

/// All that decides whether a move can be made, apart from keys.
pub(crate) struct Board<'a> {
    grid: Cow<'a, Grid>,
    costs: Option<Costs>,
    marks: BTreeMap<Cell, Vec<Mark>>,
    rules: Rules,
}

impl<'a> Board<'a> {
    pub(crate) fn new(
        grid: &'a Grid,
        costs: Option<&'a Costs>,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Self {
        Self::of(Cow::Borrowed(grid), costs.cloned(), marks, rules)
    }

    pub(crate) fn of(
        grid: Cow<'a, Grid>,
        costs: Option<Costs>,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Self {
        Self {
            grid,
            costs,
            marks: marks_by_cell(marks),
            rules,
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn marks_at(&self, cell: Cell) -> &[Mark] {
        self.marks.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// Checks each move of `walk` with every door open, and the cost.
    pub(crate) fn check(&self, walk: &Walk) -> Result<(), Violation> {
        if !self.grid.is_floor(walk.start()) {
            return Err(Violation::WrongStart(walk.start()));
        }
        let mut cost = 0.0;
        for pair in walk.cells().windows(2) {
            cost += self.cost_of_move(pair[0], pair[1])?;
        }
        if (cost - walk.cost()).abs() <= ROUNDING * cost {
            Ok(())
        } else {
            Err(Violation::WrongCost)
        }
    }

    /// Where a portal leads to a neighbour, the cheaper way counts.
    pub(crate) fn cost_of_move(&self, from: Cell, to: Cell) -> Result<f64, Violation> {
        let entry = self.costs.as_ref().map_or(1.0, |costs| costs.of(to));
        let straight = Direction::ALL
            .into_iter()
            .find(|&way| step(&self.grid, from, way) == Some(to));
        let here = self.marks_at(from);
        if here.iter().any(|mark| matches!(mark, Mark::Arrow(_))) {
            let obeys = straight.is_some_and(|way| here.contains(&Mark::Arrow(way)));
            return if obeys {
                Ok(entry)
            } else {
                Err(Violation::AgainstArrow(from))
            };
        }
        let is_jump = from != to
            && here
                .iter()
                .any(|mark| matches!(mark, Mark::Portal(_)) && self.marks_at(to).contains(mark));
        let lengths = [
            (straight.is_some() || is_jump).then_some(1.0),
            self.is_diagonal(from, to)
                .then(|| self.rules.diagonal_length()),
        ];
        let shortest = lengths.into_iter().flatten().min_by(f64::total_cmp);
        shortest
            .map(|length| length * entry)
            .ok_or(Violation::HitsWall(from))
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
