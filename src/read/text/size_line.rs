//! The line above a grid that gives its size.

use crate::read::lines::Line;

/// The numbers of a line such as `11 17`, `11x17`, `(11, 17)` or `11`. A third may follow, such as a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SizeLine(pub(super) Vec<usize>);

impl SizeLine {
    pub(super) fn of(line: Line) -> Option<Self> {
        let text = line.text.trim_start();
        let inside = text
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        // `(3)` only numbers a maze.
        let line = line.part(inside.filter(|inside| inside.contains(',')).unwrap_or(text));
        if !line.text.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let words = line
            .words()
            .flat_map(|word| word.split(['x', 'X']))
            .filter(|word| !word.is_empty());
        // `0011` is a row of bits.
        let number = |word: &str| {
            word.parse()
                .ok()
                .filter(|_| word.len() < 3 || !word.starts_with('0'))
        };
        let numbers: Vec<usize> = words.take(4).map(number).collect::<Option<_>>()?;
        (numbers.len() <= 3).then_some(Self(numbers))
    }

    /// Whether it is the zeros that end a file of cases.
    pub(super) fn is_end(&self) -> bool {
        self.0.iter().all(|&number| number == 0)
    }

    /// The columns, if it says that there are this many `rows`. Either may come first.
    pub(super) fn columns_beside(&self, rows: usize) -> Option<usize> {
        match self.0[..] {
            [first, second, ..] if first == rows => Some(second),
            [first, second, ..] if second == rows => Some(first),
            _ => None,
        }
    }

    pub(super) fn fits(&self, [rows, columns]: [usize; 2]) -> bool {
        match self.0[..] {
            [side] => side > 1 && (side == rows || side == columns),
            _ => self.columns_beside(rows) == Some(columns),
        }
    }
}
