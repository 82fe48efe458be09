//! Any maze as text that is read back as the same maze.
//!
//! The reader guesses, so no rule says which text it takes as meant. Spellings are tried from the
//! plainest to the most explicit, and the first that does read back is given.
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod spelling;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use self::spelling::Style;
use crate::read::{self, Diagnostic, Draft, Hints};
use crate::{Cell, Mark, MazeError};

/// A maze as text.
#[derive(Clone, Debug)]
pub struct MazeText {
    /// Rows of cells, or a drawing with thin walls.
    pub text: String,
    /// What the reader must be told.
    pub hints: TextHints,
}

/// What a text does not say itself. Each is the [`Hints`] method of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextHints {
    /// Empty if every symbol has its usual meaning.
    pub legend: String,
    /// Whether numbers are costs.
    pub costs: bool,
    /// Whether the reader must be told that the first cell is at line 1, column 1.
    pub origin: bool,
    /// The start, if its cell holds something else.
    pub from: Option<Cell>,
    /// Likewise the exits.
    pub to: Vec<Cell>,
    /// Likewise the stops.
    pub via: Vec<Cell>,
}

/// Why no text holds a maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    /// A symbol has one meaning.
    #[error(
        "text has one symbol for a cell, but the {mark} at {cell} shares its cell with {other}"
    )]
    SharedCell {
        /// What is there.
        mark: &'static str,
        /// Where.
        cell: Cell,
        /// "a cost" or "another mark".
        other: &'static str,
    },
    /// The maze is faulty.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// Every spelling is read as something else.
    #[error("this maze would not be read back from text as it is; it may lack a start or an exit")]
    Misread,
}

impl MazeText {
    /// The plainest text for `draft`.
    ///
    /// # Errors
    ///
    /// If a key, a door, an arrow or a portal shares its cell with a cost or with another of them,
    /// or if the maze is faulty.
    pub fn new(draft: &Draft) -> Result<Self, Unwritable> {
        check(draft)?;
        for style in Style::PLAINEST_FIRST {
            let written = spelling::write(draft, style)?;
            if written.reads_back_as(draft).unwrap_or(false) {
                return Ok(written);
            }
        }
        Err(Unwritable::Misread)
    }

    /// The text of a maze that needs no hints, as a generated one does. It is not read back, which
    /// for a huge maze takes longer than making it.
    ///
    /// # Errors
    ///
    /// If it does need hints, or as [`Self::new`].
    pub fn in_usual_letters(draft: &Draft) -> Result<String, Unwritable> {
        let Self { text, hints } = spelling::write(draft, Style::Usual)?;
        let needs_no_hints = hints == TextHints::default();
        needs_no_hints.then_some(text).ok_or(Unwritable::Misread)
    }

    /// An end that `draft` lacks may be guessed, as it would be in any file.
    fn reads_back_as(&self, draft: &Draft) -> Result<bool, Diagnostic> {
        let mut hints = self.hints.for_reader()?;
        if !draft.marks.iter().any(|(_, mark)| mark.is_goal()) {
            hints = hints.without_exit();
        }
        let reading = read::maze(self.text.as_bytes(), &hints)?;
        let read = Draft::from(&reading);
        Ok(reading.warnings().is_empty()
            && read.grid == draft.grid
            && read.costs == draft.costs
            && (draft.start.is_none() || read.start == draft.start)
            && comparable_marks(&read) == comparable_marks(draft))
    }
}

impl TextHints {
    /// The same, as the reader takes them.
    fn for_reader(&self) -> Result<Hints, Diagnostic> {
        let mut hints = Hints::default().legend(self.legend.parse()?);
        if self.costs {
            hints = hints.costs();
        }
        if self.origin {
            hints = hints.origin(1, 1);
        }
        if let Some(start) = self.from {
            hints = hints.from(start);
        }
        for &exit in &self.to {
            hints = hints.to(exit);
        }
        for &stop in &self.via {
            hints = hints.via(stop);
        }
        Ok(hints)
    }
}

fn check(draft: &Draft) -> Result<(), MazeError> {
    if let Some(start) = draft.start {
        draft.grid.check_floor("start", start)?;
    }
    let mut portals: FxHashMap<u32, Vec<Cell>> = FxHashMap::default();
    for &(cell, mark) in &draft.marks {
        draft.grid.check_floor(mark.noun(), cell)?;
        if let Mark::Portal(number) = mark {
            portals.entry(number).or_default().push(cell);
        }
    }
    let lone = portals.values().filter(|cells| cells.len() == 1).flatten();
    lone.min()
        .map_or(Ok(()), |&cell| Err(MazeError::LonePortal { cell }))
}

/// The stops in their order; and the other marks sorted, with portals numbered as they come.
fn comparable_marks(draft: &Draft) -> [Vec<(Cell, Mark)>; 2] {
    let marks = draft.marks.iter().copied();
    let (stops, mut others): (Vec<_>, Vec<_>) = marks.partition(|&(_, mark)| mark == Mark::Stop);
    others.sort_unstable();
    others.dedup();
    let mut numbers = FxHashMap::default();
    for (_, mark) in &mut others {
        if let Mark::Portal(number) = mark {
            let next = numbers.len() as u32;
            *number = *numbers.entry(*number).or_insert(next);
        }
    }
    [stops, others]
}
