//! Reasons for NO that a player can check by eye.

use super::{Kind, Puzzle};
use crate::budget::{Meter, bytes_of};
use crate::graph::{flood, tiles};
use crate::{Cell, GaveUp, Grid, Reason};

/// The plainest reason why `puzzle` has no solution, if it has such a one.
pub(super) fn plain_fault(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Reason>, GaveUp> {
    meter.tick((puzzle.grid.floor_count() as usize).saturating_mul(16))?;
    meter.tick(puzzle.grid.rows() * puzzle.grid.columns() / 16)?;
    let of_the_floor = split_floor(&puzzle.grid).or_else(|| dead_ends(puzzle));
    if of_the_floor.is_some() {
        return Ok(of_the_floor);
    }
    match clues_apart(puzzle, meter)?.or_else(|| colour_balance(puzzle)) {
        None => clues_cross(puzzle, meter),
        fault => Ok(fault),
    }
}

/// Whether the first cell and the last of a line with ends are dark. Without any clue, a line of
/// even length may be either way round, and is taken to begin on a dark cell.
pub(super) fn end_colours(puzzle: &Puzzle) -> [bool; 2] {
    let cells = puzzle.grid.floor_count();
    if cells % 2 == 1 {
        return [2 * dark_cells(&puzzle.grid) > cells; 2];
    }
    let first = fixed_places(puzzle).next();
    let begins_dark = first.is_none_or(|(cell, place)| cell.is_dark() == (place % 2 == 1));
    [begins_dark, !begins_dark]
}

fn dark_cells(grid: &Grid) -> u64 {
    grid.floor_cells().filter(|cell| cell.is_dark()).count() as u64
}

/// The cells whose place in the line is given, counted from 1.
fn fixed_places(puzzle: &Puzzle) -> impl Iterator<Item = (Cell, u64)> {
    let start = puzzle.start.map(|cell| (cell, 1));
    let exit = puzzle.exit.map(|cell| (cell, puzzle.grid.floor_count()));
    let numbers = puzzle.numbers().filter(|_| puzzle.kind == Kind::Numbrix);
    start.into_iter().chain(numbers).chain(exit)
}

fn split_floor(grid: &Grid) -> Option<Reason> {
    let first = grid.floor_cells().next()?;
    let reached = tiles::reachable_from(grid, first);
    let apart = grid.floor_cells().find(|&cell| !reached.is_floor(cell))?;
    // The smaller part is the one that is walled off.
    let is_smaller = 2 * reached.floor_count() < grid.floor_count();
    let [cell, other] = if is_smaller {
        [first, apart]
    } else {
        [apart, first]
    };
    Some(Reason::SplitFloor { cell, other })
}

/// The line cannot pass through a cell with one neighbour, so it must end there.
fn dead_ends(puzzle: &Puzzle) -> Option<Reason> {
    let ends = [puzzle.start, puzzle.exit];
    let free_ends = match puzzle.kind {
        Kind::Loop => 0,
        _ => ends.iter().filter(|end| end.is_none()).count(),
    };
    let is_dead_end =
        |&cell: &Cell| puzzle.grid.neighbours(cell).count() < 2 && !ends.contains(&Some(cell));
    let dead_ends = puzzle.grid.floor_cells().filter(is_dead_end);
    let mut cells: Vec<Cell> = dead_ends.take(free_ends + 1).collect();
    cells.sort_unstable();
    (cells.len() > free_ends).then_some(Reason::DeadEnds { cells })
}

/// Each step changes the colour: a loop has as many cells of each, and another line one more at most.
fn colour_balance(puzzle: &Puzzle) -> Option<Reason> {
    let dark = dark_cells(&puzzle.grid);
    let light = puzzle.grid.floor_count() - dark;
    let fault = |cell| Reason::ColourBalance { dark, light, cell };
    if dark.abs_diff(light) > u64::from(puzzle.kind != Kind::Loop) {
        return Some(fault(None));
    }
    let [begins_dark, _] = end_colours(puzzle);
    let is_wrong =
        |&(cell, place): &(Cell, u64)| (cell.is_dark() == begins_dark) != (place % 2 == 1);
    fixed_places(puzzle)
        .find(is_wrong)
        .map(|(cell, _)| fault(Some(cell)))
}

/// Compares each number of a Numbrix with the next that is given.
fn clues_apart(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Reason>, GaveUp> {
    if puzzle.kind != Kind::Numbrix {
        return Ok(None);
    }
    let grid = &puzzle.grid;
    let area = grid.rows() * grid.columns();
    let _memory = meter.budget.reserve(bytes_of::<[u32; 2]>(area))?;
    // For each cell, the last pair of numbers whose search reached it, and in how many steps.
    let mut reached = vec![(0_u32, 0_u32); area];
    let index = |cell: Cell| cell.row * grid.columns() + cell.column;
    for (pair, mark) in puzzle.numbers.windows(2).zip(1..) {
        let clues = [pair[0], pair[1]];
        let [(from, lower), (to, higher)] = clues;
        reached[index(from)] = (mark, 0);
        let cells = flood([from], &|cell| grid.neighbours(cell), |cell, next| {
            let goes_on = reached[index(next)].0 != mark && reached[index(to)].0 != mark;
            if goes_on {
                reached[index(next)] = (mark, reached[index(cell)].1 + 1);
            }
            goes_on
        });
        meter.tick(8 * cells)?;
        let (last_mark, steps) = reached[index(to)];
        let shortest = u64::from(steps);
        if last_mark == mark && shortest > higher - lower {
            return Ok(Some(Reason::CluesTooFar { clues, shortest }));
        } else if last_mark == mark && shortest % 2 != (higher - lower) % 2 {
            return Ok(Some(Reason::CluesParity { clues }));
        }
    }
    Ok(None)
}

/// A stretch of the line from edge to edge cuts the grid in two, and a later stretch cannot have an
/// end on each side. The search would be slow to see this.
fn clues_cross(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Reason>, GaveUp> {
    let bottom = puzzle.grid.rows() - 1;
    let right = puzzle.grid.columns() - 1;
    if bottom == 0 || right == 0 {
        return Ok(None);
    }
    // Clockwise from the top left.
    let place_on_edge = |Cell { row, column }| {
        if row == 0 || column == right {
            Some(row + column)
        } else if row == bottom || column == 0 {
            Some(2 * (bottom + right) - row - column)
        } else {
            None
        }
    };
    let placed = |clue: (Cell, u64)| Some((place_on_edge(clue.0)?, clue));
    let (places, clues): (Vec<usize>, Vec<(Cell, u64)>) =
        puzzle.numbers().filter_map(placed).unzip();
    for (first, stretch) in places.windows(2).enumerate() {
        meter.tick(places.len())?;
        let is_cut_off = |place: usize| (stretch[0] < place) != (stretch[1] < place);
        let crosses = |&later: &usize| is_cut_off(places[later]) != is_cut_off(places[later + 1]);
        if let Some(later) = (first + 2..places.len() - 1).find(crosses) {
            let clues = [first, first + 1, later, later + 1].map(|index| clues[index]);
            return Ok(Some(Reason::CluesCross { clues }));
        }
    }
    Ok(None)
}
