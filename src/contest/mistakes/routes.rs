//! Wrong solutions to problems that ask for a route.

use std::collections::VecDeque;

use super::{Attempt, order_of_moves};
use crate::judge::Judgement;
use crate::model::Corners;
use crate::read::contest::layout::StepLimit;
use crate::read::contest::parts::CaseParts;
use crate::route::Router;
use crate::verify::Board;
use crate::{Cell, Grid, Mark, Path};

/// The start, the stops and the exit, if they have only one order.
pub(super) fn legs(parts: &CaseParts) -> Option<Vec<Cell>> {
    let stops = parts.marks.iter().filter(|(_, mark)| *mark != Mark::Exit);
    let is_fixed = stops.clone().count() < 2 || stops.clone().all(|(_, mark)| *mark == Mark::Stop);
    let stops = stops.map(|&(cell, _)| cell);
    is_fixed.then_some(
        [parts.start]
            .into_iter()
            .chain(stops)
            .chain([parts.exit()?])
            .collect(),
    )
}

pub(super) fn without(mut attempt: Attempt, is_ignored: fn(Mark) -> bool) -> Option<Judgement> {
    attempt.parts.marks.retain(|&(_, mark)| !is_ignored(mark));
    attempt.solved()
}

pub(super) fn without_walls(mut attempt: Attempt) -> Option<Judgement> {
    let grid = &attempt.parts.grid;
    attempt.parts.grid = Grid::from_fn(grid.rows(), grid.columns(), |_| true).ok()?;
    attempt.solved()
}

pub(super) fn with_exit_as_wall(mut attempt: Attempt) -> Option<Judgement> {
    let legs = legs(&attempt.parts)?;
    let (&[last, exit], before) = (legs.last_chunk()?, &legs[..legs.len() - 1]);
    let to_exit = Router::new(&attempt.parts.grid).distance(last, exit);
    attempt.parts.grid.set_floor(exit, false);
    let router = Router::new(&attempt.parts.grid);
    attempt.parts.grid.set_floor(exit, true);
    let earlier = before.windows(2).map(|leg| router.distance(leg[0], leg[1]));
    let steps = earlier.chain([to_exit]).sum();
    attempt.route_of_steps(steps)
}

pub(super) fn with_places_transposed(mut attempt: Attempt) -> Option<Judgement> {
    let layout = &attempt.statement.layout;
    let is_placed = |mark| {
        layout
            .places
            .iter()
            .any(|&(role, _)| layout.mark_of(role) == mark)
    };
    let CaseParts { start, marks, .. } = &mut attempt.parts;
    let marks = marks.iter_mut().map(|(cell, mark)| (cell, Some(*mark)));
    for (cell, _) in marks
        .chain([(start, None)])
        .filter(|&(_, mark)| is_placed(mark))
    {
        *cell = Cell::new(cell.column, cell.row);
    }
    attempt.solved()
}

pub(super) fn with_limit(attempt: Attempt, kind: Option<StepLimit>) -> Option<Judgement> {
    let limit = kind.zip(attempt.parts.limit);
    attempt.solved_as(|posed| posed.limit = limit)
}

pub(super) fn with_other_corners(attempt: Attempt, form: usize) -> Option<Judgement> {
    let own = attempt.statement.question.rules.corners;
    let all = [Corners::Never, Corners::Squeeze, Corners::Touch].into_iter();
    let other = all.filter(|&corners| corners != own).nth(form)?;
    attempt.solved_as(|posed| posed.question.rules.corners = other)
}

pub(super) fn with_start_miscounted(attempt: Attempt, form: usize) -> Option<Judgement> {
    let sign = [1, -1][form];
    Some(match attempt.solved()? {
        Judgement::Found(mut figures) => {
            figures.steps = figures.steps.checked_add_signed(sign)?;
            figures.cost += sign as f64 * figures.start_cost;
            Judgement::Found(figures)
        }
        other => other,
    })
}

/// A breadth-first search that carries its keys along, and enters each cell once.
pub(super) fn visiting_cells_once(attempt: Attempt, form: usize) -> Option<Judgement> {
    let parts = &attempt.parts;
    let mut unvisited = parts.grid.clone();
    unvisited.set_floor(parts.start, false);
    let mut waiting = VecDeque::from([(parts.start, 0_u32, 0)]);
    while let Some((cell, keys, steps)) = waiting.pop_front() {
        if Some(cell) == parts.exit() {
            return attempt.route_of_steps(Some(steps));
        }
        for next in order_of_moves(form).map(|way| cell.neighbour(way)) {
            let keys = match parts.marks.iter().find(|(marked, _)| *marked == next) {
                Some((_, Mark::Door(letter))) if keys >> letter.index() & 1 == 0 => continue,
                Some((_, Mark::Key(letter))) => keys | 1 << letter.index(),
                _ => keys,
            };
            if unvisited.is_floor(next) {
                unvisited.set_floor(next, false);
                waiting.push_back((next, keys, steps + 1));
            }
        }
    }
    attempt.route_of_steps(None)
}

/// Each cell is reached from those before it: above and to the left in the first form, and toward
/// the start in the second.
pub(super) fn by_table(attempt: Attempt, form: usize) -> Option<Judgement> {
    let (start, exit) = (attempt.parts.start, attempt.parts.exit()?);
    if form == 0 && (exit.row < start.row || exit.column < start.column) {
        return attempt.route_of(None);
    }
    let maze = attempt.parts.to_maze()?;
    let board = Board::of(&maze, attempt.statement.question.rules);
    let along = |from: usize, to: usize, steps: usize| {
        if from <= to {
            from + steps
        } else {
            from - steps
        }
    };
    let cell = |down, across| {
        Cell::new(
            along(start.row, exit.row, down),
            along(start.column, exit.column, across),
        )
    };
    let (rows, columns) = (
        start.row.abs_diff(exit.row) + 1,
        start.column.abs_diff(exit.column) + 1,
    );
    let mut table: Vec<Option<(u64, f64)>> = vec![None; rows * columns];
    table[0] = Some((0, 0.0));
    for index in 1..table.len() {
        let (row, column) = (index / columns, index % columns);
        let entered = |(up, left): (usize, usize)| {
            let (before, beside) = (row.checked_sub(up)?, column.checked_sub(left)?);
            let (steps, cost) = table[before * columns + beside]?;
            let step = Path::through(cell(before, beside), [cell(row, column)]);
            Some((steps + 1, cost + board.price(&step).ok()?))
        };
        let ways = [(1, 0), (0, 1), (1, 1)].into_iter().filter_map(entered);
        table[index] = ways.min_by(|one, other| one.1.total_cmp(&other.1));
    }
    attempt.route_of(table[table.len() - 1])
}
