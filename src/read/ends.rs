//! The start and the exits: from the hints, else the marks, else the gaps in the border.

use std::collections::BTreeSet;

use super::hints::{Genre, NeededEnds};
use super::meaning::Meaning;
use super::symbol::Symbol;
use super::{Diagnostic, Format, Hints, Reading};
use crate::graph::{flood, tiles};
use crate::{Cell, Direction, Grid, Mark};

/// Puts the start, the exits and the stops of `hints` in place of the file's.
fn take_given(reading: &mut Reading, hints: &Hints) -> Result<(), Diagnostic> {
    let grid = &reading.grid;
    for (what, cell) in hints.given_cells() {
        let on_floor = grid.check_floor(what, cell);
        on_floor.map_err(|error| Diagnostic::misplaced(error, grid, cell))?;
    }
    if let Some(start) = hints.from {
        reading.start = Ok(start);
    }
    for (cells, mark) in [(&hints.to, Mark::Exit), (&hints.via, Mark::Stop)] {
        reading
            .marks
            .retain(|&(_, other)| other != mark || cells.is_empty());
        reading.marks.extend(cells.iter().map(|&cell| (cell, mark)));
    }
    Ok(())
}

pub(super) fn settle(reading: &mut Reading, hints: &Hints) -> Result<(), Diagnostic> {
    take_given(reading, hints)?;
    if hints.genre != Genre::Maze {
        // A gap in a puzzle's border is floor to be covered like any other.
        wall_off_the_outside(reading);
        return Ok(());
    }
    let takes_any_start = hints.needed_ends == NeededEnds::Neither;
    let needs_start = lacks_start(reading) && !takes_any_start;
    start_anywhere_if_allowed(reading, hints);
    find_doorways(reading, needs_start, hints.needed_ends);
    drop_needless_exits(reading, hints);
    Ok(())
}

/// As [`settle`], but no end is guessed from the walls.
#[cfg(feature = "fronts")]
pub(super) fn settle_as_marked(reading: &mut Reading, hints: &Hints) -> Result<(), Diagnostic> {
    take_given(reading, hints)?;
    start_anywhere_if_allowed(reading, hints);
    drop_needless_exits(reading, hints);
    Ok(())
}

fn lacks_start(reading: &Reading) -> bool {
    reading.start.is_err() && reading.symbol_for(Meaning::Start).is_none()
}

fn drop_needless_exits(reading: &mut Reading, hints: &Hints) {
    if hints.needed_ends != NeededEnds::Both {
        reading.needs_goal = false;
        reading.marks.retain(|&(_, mark)| mark != Mark::Exit);
        reading.doubt_about_ends.take_if(|_| reading.start.is_ok());
    }
}

/// Blanks round a closed wall may be floor or margin, and only a start tells which. So then there is
/// none.
fn start_anywhere_if_allowed(reading: &mut Reading, hints: &Hints) {
    if hints.needed_ends != NeededEnds::Neither || !lacks_start(reading) {
        return;
    }
    let grid = &reading.grid;
    let first_stop = reading.marks().find(|&(_, mark)| mark == Mark::Stop);
    let may_have_margin = has_blanks(reading)
        && (1..grid.floor_count()).contains(&joined_to_the_border(grid).floor_count());
    let first_floor = grid.cells().find(|&cell| grid.is_floor(cell));
    let start = first_stop.map(|(cell, _)| cell);
    if let Some(start) = start.or(first_floor.filter(|_| !may_have_margin)) {
        reading.start = Ok(start);
    }
}

/// Takes the gaps in the border for the ends that are missing, if they are just so many.
fn find_doorways(reading: &mut Reading, needs_start: bool, needed: NeededEnds) {
    let exits: Vec<Cell> = reading
        .marks()
        .filter(|&(_, mark)| mark == Mark::Exit)
        .map(|(cell, _)| cell)
        .collect();
    let needs_exit = needed == NeededEnds::Both
        && exits.is_empty()
        && (needs_start || reading.marks().all(|(_, mark)| !mark.is_goal()));
    // A map is a piece of a world, and the gaps at its edge are no doors. A picture finds its own.
    let has_doorways = reading.format != Format::MovingAi && !reading.format.is_picture();
    if !has_doorways || !needs_start && !needs_exit {
        return wall_off_the_outside(reading);
    }
    let mut gaps = gaps(&reading.grid, reading.openings.take());
    gaps.retain(|gap| {
        !gap.iter()
            .any(|cell| reading.start.as_ref() == Ok(cell) || exits.contains(cell))
    });
    if needed != NeededEnds::Both && exits.is_empty() && gaps.len() == 2 {
        // The second would have been the exit.
        gaps.pop();
    }
    if gaps.len() != usize::from(needs_start) + usize::from(needs_exit) {
        return;
    }
    if let Some(gap) = gaps.iter().find(|gap| gap.len() > 1) {
        let message = format!(
            "the gap at {} is {} cells wide; the way is measured from its middle, in cells of that size",
            gap[0],
            gap.len()
        );
        reading.warnings.push(Diagnostic::new(message));
    }
    reading.guess(
        "gaps",
        "the border has one gap for each end that is not marked",
    );
    if let Some(gap) = gaps.pop_if(|_| needs_exit) {
        reading.explain(format!("the gap at {}", gap[0]), "exit");
        reading.marks.push((gap[gap.len() / 2], Mark::Exit));
    }
    if let Some(gap) = gaps.pop() {
        reading.explain(format!("the gap at {}", gap[0]), "start");
        reading.start = Ok(gap[gap.len() / 2]);
    }
}

fn border(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let rows = grid.rows();
    let columns = grid.columns();
    let sides = (0..rows).flat_map(move |row| [Cell::new(row, 0), Cell::new(row, columns - 1)]);
    sides.chain(
        (0..columns).flat_map(move |column| [Cell::new(0, column), Cell::new(rows - 1, column)]),
    )
}

fn has_blanks(reading: &Reading) -> bool {
    reading.format == Format::Letters && reading.meaning(&Symbol::SPACE).is_some()
}

fn joined_to_the_border(grid: &Grid) -> Grid {
    let mut joined = Grid::solid(grid.rows(), grid.columns());
    let mut claim = |cell| grid.is_floor(cell) && joined.claim(cell);
    let seeds: Vec<Cell> = border(grid).filter(|&cell| claim(cell)).collect();
    let around = |cell: Cell| Direction::ALL.map(|way| cell.neighbour(way));
    flood(seeds, &around, |_, next| claim(next));
    joined
}

/// The spaces round a closed outline are no floor that a path through every cell would have to visit.
fn wall_off_the_outside(reading: &mut Reading) {
    let grid = &reading.grid;
    let Ok(start) = reading.start else { return };
    if !has_blanks(reading) || !border(grid).any(|cell| grid.is_floor(cell)) {
        return;
    }
    let inside = tiles::reachable_from(grid, start);
    if border(grid).any(|cell| inside.is_floor(cell)) {
        return;
    }
    let outside = joined_to_the_border(grid);
    if !reading.marks().any(|(cell, _)| outside.is_floor(cell)) {
        outside
            .floor_cells()
            .for_each(|cell| reading.grid.set_floor(cell, false));
        reading.explain("outside the outer wall", "wall");
        reading.guess(
            "outside",
            "a closed wall keeps the start from the blanks round it",
        );
    }
}

/// The runs of open cells along a border that is mostly wall, in reading order.
fn gaps(grid: &Grid, openings: Option<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let rows = grid.rows();
    let columns = grid.columns();
    let is_drawn = openings.is_some();
    let open = openings.unwrap_or_else(|| {
        border(grid)
            .filter(|&cell| grid.is_floor(cell))
            .take(rows + columns + 1)
            .collect()
    });
    if open.len() > rows + columns {
        return Vec::new();
    }
    if is_drawn && open.len() == 2 {
        return open.into_iter().map(|cell| vec![cell]).collect();
    }
    let mut open = BTreeSet::from_iter(open);
    let mut gaps = Vec::new();
    while let Some(first) = open.pop_first() {
        let mut gap = vec![first];
        flood([first], &|cell| grid.neighbours(cell), |_, next| {
            let is_open = open.remove(&next);
            gap.extend(is_open.then_some(next));
            is_open
        });
        gaps.push(gap);
    }
    gaps
}
