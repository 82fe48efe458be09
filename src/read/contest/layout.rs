//! Where the numbers and the cells of a problem's input stand.

use std::fmt::Write;

use super::alphabet::{Alphabet, CellKind, FREE};
use super::{Case, Problem, Question};
use crate::{Cell, Mark};

/// How a file shows where its cases end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    One,
    Counted,
    UntilEnd,
    /// By this line, with one space between its words.
    EndedBy(String),
}

impl Framing {
    /// What stands before and after `count` cases.
    pub(super) fn lines(&self, count: u64) -> [String; 2] {
        match self {
            Self::Counted => [format!("{count}\n"), String::new()],
            Self::EndedBy(line) => [String::new(), format!("{line}\n")],
            Self::One | Self::UntilEnd => Default::default(),
        }
    }
}

/// What a position is that of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Stop,
    Exit,
}

impl Role {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Stop => "stop",
            Self::Exit => "exit",
        }
    }
}

/// How a number in the header holds the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepLimit {
    Exactly,
    AtMost,
    FewerThan,
}

/// What one number of a header is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeaderName {
    Rows,
    Columns,
    Size,
    Row(Role),
    Column(Role),
    Limit(StepLimit),
    Skipped,
}

impl HeaderName {
    pub(super) const ALL: [Self; 13] = [
        Self::Rows,
        Self::Columns,
        Self::Size,
        Self::Row(Role::Start),
        Self::Column(Role::Start),
        Self::Row(Role::Stop),
        Self::Column(Role::Stop),
        Self::Row(Role::Exit),
        Self::Column(Role::Exit),
        Self::Limit(StepLimit::Exactly),
        Self::Limit(StepLimit::AtMost),
        Self::Limit(StepLimit::FewerThan),
        Self::Skipped,
    ];

    pub(super) fn parse(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|name| name.written() == word)
    }

    /// As a problem file has it.
    pub(crate) fn written(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Size => "size",
            Self::Row(Role::Start) => "start-row",
            Self::Column(Role::Start) => "start-column",
            Self::Row(Role::Stop) => "stop-row",
            Self::Column(Role::Stop) => "stop-column",
            Self::Row(Role::Exit) => "exit-row",
            Self::Column(Role::Exit) => "exit-column",
            Self::Limit(StepLimit::Exactly) => "steps",
            Self::Limit(StepLimit::AtMost) => "at-most",
            Self::Limit(StepLimit::FewerThan) => "fewer-than",
            Self::Skipped => "_",
        }
    }

    pub(super) fn as_limit(self) -> Option<StepLimit> {
        match self {
            Self::Limit(limit) => Some(limit),
            _ => None,
        }
    }

    /// Whether one header cannot have both.
    pub(super) fn excludes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Skipped | Self::Row(Role::Stop) | Self::Column(Role::Stop), _) => false,
            (Self::Size, Self::Rows | Self::Columns)
            | (Self::Rows | Self::Columns, Self::Size)
            | (Self::Limit(_), Self::Limit(_)) => true,
            _ => self == other,
        }
    }
}

/// Where a place comes from that no symbol marks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Position {
    /// Which numbers of the header are its row and its column.
    InHeader([usize; 2]),
    /// Counted from 1, or below 0 from the far side.
    Fixed([i64; 2]),
}

impl Position {
    /// The cell, if it is fixed. In a grid that is too small, it lies outside.
    pub(crate) fn fixed_in(self, rows: usize, columns: usize) -> Option<Cell> {
        let Self::Fixed([row, column]) = self else {
            return None;
        };
        let along = |at: i64, length: usize| {
            let distance = usize::try_from(at.unsigned_abs()).unwrap_or(usize::MAX);
            match at > 0 {
                true => distance - 1,
                false => length.checked_sub(distance).unwrap_or(usize::MAX),
            }
        };
        Some(Cell::new(along(row, rows), along(column, columns)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct InputLayout {
    pub(crate) framing: Framing,
    /// The names of all its lines, and how many each line has.
    pub(crate) header: Vec<HeaderName>,
    pub(crate) line_lengths: Vec<usize>,
    /// Which numbers of the header are the rows and the columns.
    pub(crate) size_at: [usize; 2],
    pub(crate) limit: Option<(StepLimit, usize)>,
    /// The start, the stops in order, and the exit, as far as no symbol marks them.
    pub(crate) places: Vec<(Role, Position)>,
    /// What the header's positions count from.
    pub(crate) first: u64,
    pub(crate) alphabet: Alphabet,
    pub(crate) built_in: Option<Problem>,
}

impl InputLayout {
    pub(crate) fn is_square(&self) -> bool {
        self.size_at[0] == self.size_at[1]
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        let is_drawn = match role {
            Role::Start => self.alphabet.has(CellKind::Start),
            Role::Stop => self.alphabet.has_mark(Mark::Stop),
            Role::Exit => self.alphabet.has_mark(Mark::Exit),
        };
        is_drawn || self.is_placed(role)
    }

    /// Whether `role` is among the [places](Self::places).
    pub(crate) fn is_placed(&self, role: Role) -> bool {
        self.places.iter().any(|(own, _)| *own == role)
    }

    /// `None` for the start.
    #[inline]
    pub(crate) fn mark_of(&self, role: Role) -> Option<Mark> {
        match (role, self.built_in) {
            (Role::Start, _) => None,
            (Role::Stop, Some(Problem::Key)) => Some(Mark::ExitKey),
            (Role::Stop, _) => Some(Mark::Stop),
            (Role::Exit, _) => Some(Mark::Exit),
        }
    }

    /// What the problem calls it.
    pub(crate) fn noun(&self, role: Role) -> &'static str {
        match (role, self.built_in) {
            (Role::Stop, Some(Problem::Key)) => "key",
            (Role::Exit, Some(Problem::Exact)) => "door",
            _ => role.noun(),
        }
    }

    /// What a message calls a number of the header.
    pub(crate) fn describe(&self, name: HeaderName) -> String {
        match name {
            HeaderName::Size => "size".into(),
            HeaderName::Row(role) => format!("{}'s row", self.noun(role)),
            HeaderName::Column(role) => format!("{}'s column", self.noun(role)),
            HeaderName::Limit(StepLimit::AtMost | StepLimit::FewerThan) => "limit".into(),
            HeaderName::Skipped => "unused number".into(),
            _ => format!("number of {}", name.written()),
        }
    }

    pub(super) fn header_help(&self) -> String {
        let names = self
            .header
            .iter()
            .map(|&name| self.describe(name).replace("number of ", ""));
        let is_position = |name: &HeaderName| matches!(name, HeaderName::Row(_));
        let counting = match self.header.iter().any(is_position) {
            true => format!("; positions count from {}", self.first),
            false => String::new(),
        };
        format!(
            "the header is {}{counting}",
            names.collect::<Vec<_>>().join(", ")
        )
    }

    /// What a cell may be, for a message.
    pub(crate) fn cells_in_words(&self) -> String {
        self.alphabet.in_words(self.noun(Role::Exit))
    }

    /// What a case asks whose header has `limit`.
    #[inline]
    pub(super) fn question(&self, limit: Option<u64>) -> Question {
        match (self.built_in, self.limit, limit) {
            (Some(Problem::Key), ..) => Question::Key,
            (_, Some((StepLimit::Exactly, _)), Some(steps)) => Question::Exact { steps },
            _ => Question::Stated { limit },
        }
    }

    /// Adds `case` to `text` as a judge writes it, with `skipped` for a number that means nothing.
    pub(super) fn write(&self, case: &Case, skipped: u64, text: &mut String) {
        let maze = &case.maze;
        let grid = maze.grid();
        let mut numbers = vec![skipped; self.header.len()];
        numbers[self.size_at[1]] = grid.columns() as u64;
        numbers[self.size_at[0]] = grid.rows() as u64;
        if let Some(((_, at), limit)) = self.limit.zip(case.question.limit()) {
            numbers[at] = limit;
        }

        let mut marks: Vec<(Cell, Mark)> = maze.marks().collect();
        for &(role, position) in &self.places {
            let own = marks
                .iter()
                .position(|&(_, mark)| Some(mark) == self.mark_of(role));
            let cell = own.map_or(maze.start(), |index| marks.remove(index).0);
            if let Position::InHeader([row, column]) = position {
                numbers[row] = cell.row as u64 + self.first;
                numbers[column] = cell.column as u64 + self.first;
            }
        }
        let mut numbers = numbers.iter().map(u64::to_string);
        for &length in &self.line_lengths {
            *text += &numbers.by_ref().take(length).collect::<Vec<_>>().join(" ");
            text.push('\n');
        }

        let mut drawn = self.kinds_of(marks);
        drawn.extend((!self.is_placed(Role::Start)).then_some((maze.start(), CellKind::Start)));
        drawn.sort_by_key(|&(cell, _)| cell);
        drawn.dedup_by_key(|&mut (cell, _)| cell);
        let mut drawn = drawn.into_iter().peekable();
        for cell in grid.cells() {
            let kind = match drawn.next_if(|&(marked, _)| marked == cell) {
                Some((_, kind)) => kind,
                None if !grid.is_floor(cell) => CellKind::Wall,
                None => CellKind::Floor(maze.costs().map_or(1.0, |costs| costs.of(cell))),
            };
            self.write_cell(cell, kind, text);
            match cell.column + 1 == grid.columns() {
                true => text.push('\n'),
                false => text.extend(self.alphabet.is_spaced.then_some(' ')),
            }
        }
    }

    /// Each stop takes the next symbol, and the last is repeated.
    fn kinds_of(&self, marks: Vec<(Cell, Mark)>) -> Vec<(Cell, CellKind)> {
        let ranks = self.alphabet.stops();
        let mut stops = ranks.iter().chain(ranks.last().into_iter().cycle());
        let kind = |(cell, mark)| match mark {
            Mark::Stop => Some((cell, *stops.next()?)),
            _ => Some((cell, CellKind::Mark(mark))),
        };
        marks.into_iter().filter_map(kind).collect()
    }

    /// Symbols that mean the same take turns, so that a solution meets them all.
    fn write_cell(&self, cell: Cell, kind: CellKind, text: &mut String) {
        let mut symbols = self.alphabet.symbols_of(kind);
        let turn = match symbols.clone().count() {
            count @ 2.. => (cell.row + cell.column) % count,
            _ => 0,
        };
        match symbols.nth(turn) {
            Some(symbol) => *text += symbol,
            None if kind.cost() == FREE => text.push('0'),
            None => write!(text, "{}", kind.cost()).expect("a string takes any text"),
        }
    }
}
