//! Cases that are a little less than a given one, to try in place of one that shows a bug.

use super::parts::Parts;
use crate::read::contest::{Case, Question};
use crate::{Cell, Grid};

/// A path that ran through a deleted line is up to this much shorter without it.
const MOST_STEPS_SAVED: u64 = 4;
/// In a larger case there are too many walls to try without each.
const LARGEST_SIDE_OPENED: usize = 12;

/// Cases to try, the most promising first.
pub type Candidates<'a> = Box<dyn Iterator<Item = Case> + 'a>;

/// A run of rows or columns to delete.
#[derive(Clone, Copy)]
struct Swath {
    first: usize,
    count: usize,
}

impl Swath {
    const NONE: Self = Self { first: 0, count: 0 };

    /// Where the line that is now `at` stood before.
    fn source(self, at: usize) -> usize {
        if at < self.first { at } else { at + self.count }
    }

    /// Where the line `at` goes. One that is deleted moves to the edge of the cut.
    fn target(self, at: usize, lines_left: usize) -> usize {
        let moved = if at < self.first {
            at
        } else {
            at.saturating_sub(self.count).max(self.first)
        };
        moved.min(lines_left - 1)
    }
}

fn without(case: &Case, row_band: Swath, column_band: Swath, steps_saved: u64) -> Option<Case> {
    let mut parts = Parts::of(case);
    let rows = parts.grid.rows().checked_sub(row_band.count)?;
    let columns = parts.grid.columns().checked_sub(column_band.count)?;
    let source = |cell: Cell| Cell::new(row_band.source(cell.row), column_band.source(cell.column));
    parts.grid = Grid::from_fn(rows, columns, |cell| {
        case.maze.grid().is_floor(source(cell))
    })
    .ok()?;
    parts = parts.with_places_moved(|cell| {
        Cell::new(
            row_band.target(cell.row, rows),
            column_band.target(cell.column, columns),
        )
    });
    for place in parts.places() {
        parts.grid.set_floor(place, true);
    }
    if let Question::Exact { steps } = &mut parts.question {
        *steps = steps.checked_sub(steps_saved)?;
    }
    parts.into_case()
}

/// `case` with fewer rows or columns, the largest cuts first.
pub fn smaller(case: &Case) -> Candidates<'_> {
    let rows = case.maze.grid().rows();
    let columns = case.maze.grid().columns();
    if case.question != Question::Key {
        let line = |first| Swath { first, count: 1 };
        let row_cuts = (0..rows).map(move |row| (line(row), Swath::NONE));
        let cuts = row_cuts.chain((0..columns).map(move |column| (Swath::NONE, line(column))));
        return Box::new((0..=MOST_STEPS_SAVED).flat_map(move |saved| {
            cuts.clone()
                .filter_map(move |(rows, columns)| without(case, rows, columns, saved))
        }));
    }
    // A key maze stays square, and may be large: halve the cut, and try each at a few places.
    let counts = std::iter::successors(Some(rows / 2), |count| Some(count / 2))
        .take_while(|&count| count > 0);
    Box::new(counts.flat_map(move |count| {
        let firsts = (0..=rows - count).step_by(count.max(rows / 5));
        let bands = firsts.map(move |first| Swath { first, count });
        bands.clone().flat_map(move |rows| {
            bands
                .clone()
                .filter_map(move |columns| without(case, rows, columns, 0))
        })
    }))
}

/// `case` with a smaller T, or with one wall fewer.
pub fn simpler(case: &Case) -> Candidates<'_> {
    let grid = case.maze.grid();
    let sooner = (1..case.question.steps().unwrap_or(0)).map(|steps| Parts {
        question: Question::Exact { steps },
        ..Parts::of(case)
    });
    let walls = grid
        .cells()
        .filter(|&cell| grid.rows() <= LARGEST_SIDE_OPENED && !grid.is_floor(cell));
    let opened = walls.map(|wall| {
        let mut parts = Parts::of(case);
        parts.grid.set_floor(wall, true);
        parts
    });
    Box::new(sooner.chain(opened).filter_map(Parts::into_case))
}
