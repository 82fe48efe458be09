//! Whether a wall runs round some rows. Whatever lies outside such a wall is no part of the maze,
//! which settles most doubts about titles, rulers and blanks.

use crate::read::sheet::{Code, Sheet};
use crate::read::symbol::Symbol;

/// A wall may have an entrance and an exit.
const MOST_GAPS: usize = 2;
/// A long one has room for another doorway in each stretch of this many cells.
const CELLS_A_DOORWAY: usize = 12;

/// One row: whether each cell is a wall, from its first symbol to its last.
struct WallRow {
    first: usize,
    walls: Vec<bool>,
}

impl WallRow {
    fn new(codes: impl Iterator<Item = Code>, blank: Option<Code>, is_wall: &[bool]) -> Self {
        let mut row = Self {
            first: 0,
            walls: Vec::new(),
        };
        let mut length = 0;
        for code in codes {
            if Some(code) != blank {
                row.walls.push(is_wall[code]);
                length = row.walls.len();
            } else if row.walls.is_empty() {
                row.first += 1;
            } else {
                row.walls.push(false);
            }
        }
        row.walls.truncate(length);
        row
    }

    fn is_wall(&self, column: usize) -> bool {
        column
            .checked_sub(self.first)
            .is_some_and(|at| self.walls.get(at) == Some(&true))
    }

    fn last(&self) -> usize {
        (self.first + self.walls.len()).saturating_sub(1)
    }

    fn is_mostly_wall(&self) -> bool {
        let walls = self.walls.iter().filter(|&&is_wall| is_wall).count();
        let has_corners = self.is_wall(self.first) && self.is_wall(self.last());
        self.walls.len() > 2 && has_corners && 3 * walls >= 2 * self.walls.len()
    }
}

fn gaps(walls: &[bool]) -> usize {
    walls
        .chunk_by(|one, next| one == next)
        .filter(|run| !run[0])
        .count()
}

/// Whether the wall at one `end` of the rows goes on from each row to the next. Where a row is
/// shorter than its neighbour, that one must close the step.
fn side(rows: &[WallRow], end: fn(&WallRow) -> usize) -> Vec<bool> {
    let is_joined = |pair: &[WallRow]| {
        let [one, other] = [end(&pair[0]), end(&pair[1])];
        let closes_step =
            |row: &WallRow| (one.min(other) + 1..one.max(other)).all(|column| row.is_wall(column));
        pair.iter().all(|row| row.is_wall(end(row))) && pair.iter().any(closes_step)
    };
    rows.windows(2).map(is_joined).collect()
}

/// Whether the outline of `sheet` is all wall but for a gap or two. `is_wall` has an entry for each code.
pub(super) fn is_walled(sheet: &Sheet, is_wall: &[bool]) -> bool {
    let blank = sheet.code(&Symbol::SPACE);
    let rows: Vec<WallRow> = (0..sheet.height())
        .map(|row| WallRow::new(sheet.row(row), blank, is_wall))
        .collect();
    let [top, _, .., bottom] = &rows[..] else {
        return false;
    };
    let sides = [side(&rows, |row| row.first), side(&rows, WallRow::last)];
    let side_walls = rows
        .iter()
        .flat_map(|row| [row.is_wall(row.first), row.is_wall(row.last())])
        .filter(|&is_wall| is_wall)
        .count();
    let all_gaps = gaps(&top.walls) + gaps(&bottom.walls) + gaps(&sides[0]) + gaps(&sides[1]);
    // Gaps in an outline that is no rectangle are too like a maze with no outline.
    let is_rectangle = (top.first, top.last()) == (bottom.first, bottom.last());
    let allowed_gaps = match is_rectangle {
        true => MOST_GAPS + (top.walls.len() + rows.len()) / CELLS_A_DOORWAY,
        false => 0,
    };
    top.is_mostly_wall()
        && bottom.is_mostly_wall()
        && 3 * side_walls >= 2 * 2 * rows.len()
        && all_gaps <= allowed_gaps
}
