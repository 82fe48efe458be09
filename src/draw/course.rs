//! The cells that a line passes, at a byte a move.

use crate::{Cell, Direction};

/// A move to one of the eight cells around. The first four are in the order of [`Direction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Up,
    Right,
    Down,
    Left,
    UpRight,
    DownRight,
    DownLeft,
    UpLeft,
}

impl Heading {
    /// `None` unless the two cells touch.
    pub(super) fn between(from: Cell, to: Cell) -> Option<Self> {
        let across = to.column.wrapping_sub(from.column) as isize;
        let down = to.row.wrapping_sub(from.row) as isize;
        Some(match [across, down] {
            [0, -1] => Self::Up,
            [1, 0] => Self::Right,
            [0, 1] => Self::Down,
            [-1, 0] => Self::Left,
            [1, -1] => Self::UpRight,
            [1, 1] => Self::DownRight,
            [-1, 1] => Self::DownLeft,
            [-1, -1] => Self::UpLeft,
            _ => return None,
        })
    }

    /// The cells across and down.
    pub(super) fn offset(self) -> [isize; 2] {
        match self {
            Self::Up => [0, -1],
            Self::Right => [1, 0],
            Self::Down => [0, 1],
            Self::Left => [-1, 0],
            Self::UpRight => [1, -1],
            Self::DownRight => [1, 1],
            Self::DownLeft => [-1, 1],
            Self::UpLeft => [-1, -1],
        }
    }

    pub(super) fn is_diagonal(self) -> bool {
        !self.offset().contains(&0)
    }

    fn leads_from(self, cell: Cell) -> Cell {
        let [across, down] = self.offset();
        Cell::new(
            cell.row.wrapping_add_signed(down),
            cell.column.wrapping_add_signed(across),
        )
    }
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Right => Self::Right,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) from: Cell,
    pub(super) to: Cell,
    /// `None` for a jump.
    pub(super) heading: Option<Heading>,
}

/// Moves with no jump among them. There may be none, as between two jumps.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub(super) start: Cell,
    pub(super) end: Cell,
    pub(super) headings: Vec<Heading>,
}

impl Stretch {
    fn at(cell: Cell) -> Self {
        Self {
            start: cell,
            end: cell,
            headings: Vec::new(),
        }
    }

    /// Both ends included.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let later = self.headings.iter().scan(self.start, |cell, heading| {
            *cell = heading.leads_from(*cell);
            Some(*cell)
        });
        std::iter::once(self.start).chain(later)
    }

    /// Both ends, and each cell between them where it turns.
    pub(super) fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        let inner = self.cells().skip(1).zip(self.headings.windows(2));
        let turns = inner.filter_map(|(cell, pair)| (pair[0] != pair[1]).then_some(cell));
        std::iter::once(self.start).chain(turns).chain([self.end])
    }
}

/// Stretches, with a jump from each to the next.
#[derive(Clone, Debug)]
pub(super) struct Course {
    /// Never empty.
    stretches: Vec<Stretch>,
}

impl Course {
    pub(super) fn new(start: Cell, moves: impl Iterator<Item = Move>) -> Self {
        let mut stretches = Vec::new();
        let mut stretch = Stretch::at(start);
        for next in moves {
            match next.heading {
                Some(heading) => {
                    stretch.headings.push(heading);
                    stretch.end = next.to;
                }
                None => stretches.push(std::mem::replace(&mut stretch, Stretch::at(next.to))),
            }
        }
        stretches.push(stretch);
        Self { stretches }
    }

    pub(super) fn start(&self) -> Cell {
        self.stretches[0].start
    }

    pub(super) fn end(&self) -> Cell {
        self.stretches[self.stretches.len() - 1].end
    }

    /// The stretches that have a move.
    pub(super) fn stretches(&self) -> impl Iterator<Item = &Stretch> {
        let stretches = self.stretches.iter();
        stretches.filter(|stretch| !stretch.headings.is_empty())
    }

    /// Both ends included.
    #[cfg(feature = "png")]
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.stretches.iter().flat_map(Stretch::cells)
    }

    /// Each cell that is left by a step, with that step.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Cell, Heading)> + '_ {
        self.stretches()
            .flat_map(|stretch| stretch.cells().zip(stretch.headings.iter().copied()))
    }

    pub(super) fn jumps(&self) -> impl Iterator<Item = Move> + '_ {
        self.stretches.windows(2).map(|pair| Move {
            from: pair[0].end,
            to: pair[1].start,
            heading: None,
        })
    }
}
