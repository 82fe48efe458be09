//! Whether a wall runs round some rows. Whatever lies outside such a wall is no part of the maze,
//! which settles most doubts about titles, rulers and blanks.

use crate::read::Hints;
use crate::read::lines::Line;
use crate::read::symbol::Symbol;

/// A wall may have an entrance and an exit.
const MOST_GAPS: usize = 2;

/// Whether each cell round the edge of some rows is a wall.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) top: Vec<bool>,
    pub(super) bottom: Vec<bool>,
    /// The first and the last cell of each row between those.
    pub(super) sides: Vec<[bool; 2]>,
}

impl Outline {
    /// `walls` says of each cell of a line whether it is a wall, without the blanks at its ends.
    pub(super) fn of<'a, Walls: DoubleEndedIterator<Item = bool>>(
        lines: &[Line<'a>],
        walls: impl Fn(Line<'a>) -> Walls,
    ) -> Self {
        let [top, middle @ .., bottom] = lines else {
            return Self::default();
        };
        let ends = |&line: &Line<'a>| {
            [walls(line).next(), walls(line).next_back()].map(|end| end == Some(true))
        };
        Self {
            top: walls(*top).collect(),
            bottom: walls(*bottom).collect(),
            sides: middle.iter().map(ends).collect(),
        }
    }

    /// With each character for a cell.
    pub(super) fn of_characters(lines: &[Line], hints: &Hints) -> Self {
        Self::of(lines, |line| {
            line.text
                .trim_start()
                .chars()
                .map(|character| hints.may_be_wall(&Symbol::Char(character)))
        })
    }

    /// Whether it is all wall but for a gap or two, and large enough for that to be no chance.
    pub(super) fn is_walled(&self) -> bool {
        let is_wall_row = |row: &[bool]| {
            row.len() > 2 && 3 * row.iter().filter(|&&is_wall| is_wall).count() >= 2 * row.len()
        };
        let gaps_in_row = |row: &[bool]| {
            row.chunk_by(|one, next| one == next)
                .filter(|run| !run[0])
                .count()
        };
        let gaps_in_side = |side: usize| {
            gaps_in_row(&self.sides.iter().map(|ends| ends[side]).collect::<Vec<_>>())
        };
        let side_walls = self
            .sides
            .iter()
            .flatten()
            .filter(|&&is_wall| is_wall)
            .count();
        let gaps =
            gaps_in_row(&self.top) + gaps_in_row(&self.bottom) + gaps_in_side(0) + gaps_in_side(1);
        !self.sides.is_empty()
            && is_wall_row(&self.top)
            && is_wall_row(&self.bottom)
            && side_walls >= self.sides.len()
            // A long wall has room for more doorways, and an outline that is no rectangle for notches.
            && gaps <= MOST_GAPS + (self.top.len() + self.sides.len()) / 8
    }
}
