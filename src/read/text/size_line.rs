//! The line above a maze that gives its size.

use crate::Grid;
use crate::read::Diagnostic;
use crate::read::lines::Line;

/// The numbers of a line such as `11 17`, `11x17` or `11`. A third may follow, such as a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Size(pub(super) Vec<u64>);

impl Size {
    pub(super) fn of(line: Line) -> Option<Self> {
        let words = line
            .words()
            .flat_map(|word| word.split(['x', 'X']))
            .filter(|word| !word.is_empty());
        let numbers: Vec<u64> = words
            .take(4)
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?;
        let begins_with_digit = line
            .text
            .trim_start()
            .starts_with(|first: char| first.is_ascii_digit());
        (begins_with_digit && numbers.len() <= 3).then_some(Self(numbers))
    }

    /// The columns, if it says that there are this many `rows`. Either may come first.
    pub(super) fn columns_beside(&self, rows: usize) -> Option<usize> {
        let columns = match self.0[..] {
            [first, second, ..] if first == rows as u64 => second,
            [first, second, ..] if second == rows as u64 => first,
            _ => return None,
        };
        usize::try_from(columns).ok()
    }

    pub(super) fn fits(&self, grid: &Grid) -> bool {
        match self.0[..] {
            [side] => side == grid.rows() as u64 || side == grid.columns() as u64,
            _ => self.columns_beside(grid.rows()) == Some(grid.columns()),
        }
    }
}

/// The error for a size `line` that `says` other than the rows and columns of the maze or puzzle.
pub(super) fn misfit(
    line: Line,
    noun: &str,
    [rows, columns]: [usize; 2],
    says: [u64; 2],
) -> Diagnostic {
    let [one, other] = says;
    let message = format!(
        "the {noun} has {rows} rows and {columns} columns, but its size line says {one} by {other}"
    );
    Diagnostic::new(message)
        .at(line.place("the size"))
        .with_help("is a row missing?")
}
