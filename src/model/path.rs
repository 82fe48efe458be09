//! A way through a maze, at a byte a move.

use std::fmt;

use super::{Cell, Direction};

/// One move of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Move {
    Up,
    Right,
    Down,
    Left,
    UpRight,
    DownRight,
    DownLeft,
    UpLeft,
    /// To a cell that does not touch the last, as through a portal.
    Jump,
}

impl Move {
    const STEPS: [Self; 8] = [
        Self::Up,
        Self::Right,
        Self::Down,
        Self::Left,
        Self::UpRight,
        Self::DownRight,
        Self::DownLeft,
        Self::UpLeft,
    ];

    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        let mut steps = Self::STEPS.into_iter();
        steps
            .find(|step| step.leads_from(from) == to)
            .unwrap_or(Self::Jump)
    }

    /// Its direction, unless it is a diagonal or a jump.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Up => Some(Direction::Up),
            Self::Right => Some(Direction::Right),
            Self::Down => Some(Direction::Down),
            Self::Left => Some(Direction::Left),
            _ => None,
        }
    }

    /// The cells across and down. A jump has none.
    #[inline]
    pub(crate) fn offset(self) -> [isize; 2] {
        const ACROSS: [isize; 9] = [0, 1, 0, -1, 1, 1, -1, -1, 0];
        const DOWN: [isize; 9] = [-1, 0, 1, 0, -1, 1, 1, -1, 0];
        [ACROSS[self as usize], DOWN[self as usize]]
    }

    pub(crate) fn is_diagonal(self) -> bool {
        !self.offset().contains(&0)
    }

    #[inline]
    pub(crate) fn leads_from(self, cell: Cell) -> Cell {
        let [across, down] = self.offset();
        Cell::new(
            cell.row.wrapping_add_signed(down),
            cell.column.wrapping_add_signed(across),
        )
    }
}

impl From<Direction> for Move {
    #[inline]
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Right => Self::Right,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
        }
    }
}

/// A first cell, the moves made from it, and what they cost. Nothing is checked when one is made:
/// see [`verify`](crate::verify).
///
/// It is displayed as its moves, such as `DDRRU`; or as its cells, if it has a diagonal or a jump.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    start: Cell,
    moves: Vec<Move>,
    /// Where each jump ends.
    landings: Vec<Cell>,
    /// Its bits, which can be compared and hashed.
    cost: u64,
}

impl Path {
    /// The path that makes `moves` from `start`, at a cost of 1 each.
    #[inline]
    pub fn new(start: Cell, moves: Vec<Direction>) -> Self {
        Self {
            start,
            cost: (moves.len() as f64).to_bits(),
            moves: moves.into_iter().map(Move::from).collect(),
            landings: Vec::new(),
        }
    }

    /// The path from `start` through the `later` cells, at a cost of 1 a move.
    pub fn through(start: Cell, later: impl IntoIterator<Item = Cell>) -> Self {
        let mut at = start;
        let moves = later
            .into_iter()
            .map(|to| (Move::between(std::mem::replace(&mut at, to), to), to));
        Self::of_moves(start, moves)
    }

    /// Each move comes with the cell that it leads to.
    pub(crate) fn of_moves(start: Cell, moves: impl Iterator<Item = (Move, Cell)>) -> Self {
        let mut path = Self::new(start, Vec::new());
        for (next, to) in moves {
            path.moves.push(next);
            if next == Move::Jump {
                path.landings.push(to);
            }
        }
        let steps = path.steps();
        path.costing(steps as f64)
    }

    /// The same moves, said to cost this much in all.
    #[must_use]
    pub fn costing(self, cost: f64) -> Self {
        Self {
            cost: cost.to_bits(),
            ..self
        }
    }

    /// Goes on by `leg`, which begins where this ends.
    pub(crate) fn append(&mut self, mut leg: Self) {
        self.cost = (self.cost() + leg.cost()).to_bits();
        self.moves.append(&mut leg.moves);
        self.landings.append(&mut leg.landings);
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.cells().last().unwrap_or(self.start)
    }

    /// The number of moves, whatever they cost: one fewer than the cells.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// What all its moves cost.
    pub fn cost(&self) -> f64 {
        f64::from_bits(self.cost)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The cell at which each jump ends.
    pub(crate) fn landings(&self) -> &[Cell] {
        &self.landings
    }

    /// Whether every move is up, down, left or right.
    pub(crate) fn is_straight(&self) -> bool {
        self.moves.iter().all(|next| next.direction().is_some())
    }

    /// The moves of a path that [is straight](Self::is_straight).
    pub(crate) fn directions(&self) -> impl DoubleEndedIterator<Item = Direction> + '_ {
        self.moves.iter().filter_map(|next| next.direction())
    }

    /// The cells in the order visited, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut landings = self.landings.iter();
        let later = self.moves.iter().scan(self.start, move |cell, &next| {
            *cell = match next {
                Move::Jump => *landings.next()?,
                step => step.leads_from(*cell),
            };
            Some(*cell)
        });
        std::iter::once(self.start).chain(later)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_straight() {
            write!(f, "{}", self.start)?;
            return self.cells().skip(1).try_for_each(|to| write!(f, " {to}"));
        }
        let letter = |next: &Move| next.direction().map(Direction::letter);
        self.moves
            .chunks(4096)
            .try_for_each(|moves| f.write_str(&moves.iter().filter_map(letter).collect::<String>()))
    }
}
