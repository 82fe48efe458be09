//! Rows whose floor is spaces. Which of the spaces are cells?
//!
//! Those at the left may be indentation, those at the right stray, and every other one may only
//! set the cells apart:
//!
//! ```text
//!   S #        three columns, or two?
//!     E
//! ```
//!
//! Quotation marks, a size line or a wall round the maze settle that. Without them, a doubt that
//! could change the shortest way is refused, and any other gets a warning.

use super::outline;
use super::rows::{Known, Notes};
use crate::grid::greatest_common_divisor;
use crate::read::legend::Meaning;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Remedy};

/// That this many symbols all keep a blank between them is no chance.
const SYMBOLS_BEYOND_CHANCE: usize = 16;

pub(super) struct Blanks<'a, 'b> {
    /// The rows, with those that are all floor.
    pub(super) rows: &'b [Line<'a>],
    /// The rows that are not blank.
    pub(super) filled: &'b [Line<'a>],
    pub(super) known: &'b Known,
    pub(super) hints: &'b Hints,
    /// Another symbol is floor too, so blanks at the edges are only layout.
    pub(super) has_other_floor: bool,
}

/// The characters of a line, without and with its trailing blanks.
fn trimmed(line: &Line) -> usize {
    line.text.chars().count()
}

pub(super) fn padded(line: &Line) -> usize {
    line.untrimmed.chars().count()
}

/// A word of a line, and the column of its first character.
struct Word<'a> {
    column: usize,
    text: &'a str,
}

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = Word<'a>> + use<'a> {
    let mut next_column = 0;
    let pieces = line.text.split([' ', '\t']).map(move |text| {
        let column = next_column;
        next_column += text.chars().count() + 1;
        Word { column, text }
    });
    pieces.filter(|word| !word.text.is_empty())
}

/// How spaced cells are laid out.
#[derive(Clone, Copy)]
enum Lattice {
    /// One blank follows each cell, so a long number pushes the rest of its line along.
    Joined,
    /// Each cell ends in one of a row of columns this far apart.
    RightAligned(usize),
    LeftAligned(usize),
}

impl Lattice {
    /// Each word of `line` with the column by which it is aligned, as if all were one character.
    fn anchors<'a>(self, line: &Line<'a>) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let mut pushed = 0;
        words(line).map(move |Word { column, text }| {
            let extra = text.chars().count() - 1;
            let anchor = match self {
                Self::Joined => column - pushed,
                Self::RightAligned(_) => column + extra,
                Self::LeftAligned(_) => column,
            };
            pushed += extra;
            (anchor, text)
        })
    }

    fn pitch(self) -> usize {
        match self {
            Self::Joined => 2,
            Self::RightAligned(pitch) | Self::LeftAligned(pitch) => pitch,
        }
    }
}

impl<'a> Blanks<'a, '_> {
    pub(super) fn cut(&self, notes: &mut Notes) -> Result<Sheet<'a>, Diagnostic> {
        let stated = self
            .known
            .size
            .as_ref()
            .and_then(|size| size.columns_beside(self.rows.len()));
        let is_walled = outline::are_lines_walled(self.filled, self.hints);
        let widest = self.filled.iter().map(trimmed).max().unwrap_or(0);
        // A size far beyond the rows is a wrong one, and no reason to make room.
        if let Some(columns) = stated.filter(|&columns| {
            !is_walled && !self.has_other_floor && (widest..=2 * widest + 64).contains(&columns)
        }) {
            notes.guess(
                "blanks-by-size",
                format!("the size line says {columns} columns, so every blank is a cell"),
            );
            return Ok(self.characters(0, columns));
        }
        if let Some(sheet) = self.spaced(stated, notes)? {
            return Ok(sheet);
        }

        let indent = self
            .filled
            .iter()
            .map(|line| line.indentation())
            .min()
            .unwrap_or(0);
        let full_width = self.filled.iter().map(padded).max().unwrap_or(0);
        let is_rectangle = self.filled.iter().all(|line| padded(line) == full_width);
        let is_bare = !is_walled && !self.has_other_floor && stated.is_none();
        let blanks_are_meant =
            self.known.is_quoted && (is_rectangle || is_bare) || self.is_space_named() && is_bare;

        let reaching = self
            .filled
            .iter()
            .filter(|line| trimmed(line) == widest)
            .count();
        let is_padded = is_rectangle
            && (2 * reaching < self.filled.len() || is_bare && reaching < self.filled.len());
        let keeps_right = blanks_are_meant && is_rectangle || is_padded;
        let width = if keeps_right { full_width } else { widest };
        if keeps_right && full_width > widest {
            notes.guess(
                "padded-rows",
                "blanks make all lines equally long, so they are cells",
            );
        } else if is_rectangle && is_bare && full_width > widest {
            self.settle_edge(widest - 1, "ends", notes)?;
        }

        let keeps_left = blanks_are_meant || self.known.first_column.is_some();
        if indent > 0 && !keeps_left {
            if is_bare {
                self.settle_edge(indent, "begins", notes)?;
            }
            notes.guess(
                "indentation",
                format!("every row begins with {indent} or more blanks"),
            );
        }
        Ok(self.characters(if keeps_left { 0 } else { indent }, width))
    }

    fn is_space_named(&self) -> bool {
        matches!(
            self.hints.legend.named(&Symbol::SPACE),
            Some(Meaning::Floor | Meaning::Wall)
        )
    }

    fn characters(&self, first: usize, end: usize) -> Sheet<'a> {
        let mut sheet = Sheet::with_room(self.rows.iter().map(|line| line.untrimmed.len()).sum());
        for (index, &line) in self.rows.iter().enumerate() {
            let cells = line.after(first).untrimmed;
            let cut = cells
                .char_indices()
                .nth(end - first)
                .filter(|_| cells.len() > end - first);
            let cells = cut.map_or(cells, |(at, _)| &cells[..at]);
            sheet.push_all(cells);
            // One full row gives the sheet its width.
            if index == 0 && self.rows.iter().all(|line| padded(line) < end) {
                sheet.push_all(&" ".repeat(end - first - cells.chars().count()));
            }
            sheet.end_row(line);
        }
        sheet
    }

    /// Every row `begins` or `ends` with a blank, beside `column`. As floor, those blanks would be
    /// a way round any wall in that column.
    fn settle_edge(&self, column: usize, edge: &str, notes: &mut Notes) -> Result<(), Diagnostic> {
        let is_wall = |line: &Line| {
            line.text
                .chars()
                .nth(column)
                .is_some_and(|symbol| self.hints.may_be_wall(&Symbol::Char(symbol)))
        };
        let walls: Vec<bool> = self.rows.iter().map(is_wall).collect();
        let open_runs = walls
            .chunk_by(|one, next| one == next)
            .filter(|run| !run[0])
            .count();
        let every_blank = Remedy::Legend("space=floor".into());
        let place = self.filled[0].place("no wall round the maze");
        if open_runs > 1 {
            let message =
                format!("every row {edge} with a blank, which could be floor or only layout");
            let help = "if it is layout, remove it or put the maze's size above it; \
                        if it is floor, say so";
            return Err(Diagnostic::new(message)
                .at(place)
                .with_remedy(help, every_blank));
        }
        let warning = Diagnostic::new(format!(
            "every row {edge} with a blank, which is taken for layout and not for floor"
        ));
        notes.warnings.push(
            warning
                .at(place)
                .with_remedy("if it is floor, say so", every_blank),
        );
        Ok(())
    }

    /// The first lattice that every word lies on, with the column of its first cell.
    fn lattice(&self) -> Option<(Lattice, usize)> {
        let is_cell = |word: Word| {
            word.text.chars().nth(1).is_none()
                || word.text.bytes().all(|byte| byte.is_ascii_digit())
                    && !word.text.starts_with("11")
        };
        if self.filled.len() < 2 || !self.filled.iter().flat_map(words).all(is_cell) {
            return None;
        }
        let longest = self
            .filled
            .iter()
            .flat_map(words)
            .map(|word| word.text.chars().count())
            .max()?;
        let fit = |lattice: Lattice| {
            let anchors = || {
                self.filled
                    .iter()
                    .flat_map(move |line| lattice.anchors(line))
                    .map(|(anchor, _)| anchor)
            };
            let first = anchors().min()?;
            let pitch = anchors().fold(0, |pitch, anchor| {
                greatest_common_divisor(pitch, (anchor - first) as u64)
            }) as usize;
            let lattice = match lattice {
                Lattice::Joined => pitch.is_multiple_of(2).then_some(lattice),
                Lattice::RightAligned(_) => {
                    (pitch > longest).then_some(Lattice::RightAligned(pitch))
                }
                Lattice::LeftAligned(_) => (pitch > longest).then_some(Lattice::LeftAligned(pitch)),
            };
            lattice
                .filter(|_| pitch > 0)
                .map(|lattice| (lattice, first))
        };
        [
            Lattice::RightAligned(0),
            Lattice::LeftAligned(0),
            Lattice::Joined,
        ]
        .into_iter()
        .find_map(fit)
    }

    /// The cells, if blanks set them apart as well as being the floor.
    fn spaced(
        &self,
        stated_columns: Option<usize>,
        notes: &mut Notes,
    ) -> Result<Option<Sheet<'a>>, Diagnostic> {
        let is_wall = |symbol: &Symbol| self.hints.may_be_wall(symbol);
        let symbols = || {
            self.filled
                .iter()
                .flat_map(words)
                .map(|word| Symbol::parse(word.text))
        };
        let Some((lattice, first)) = self
            .lattice()
            .filter(|_| symbols().any(|symbol| is_wall(&symbol)))
        else {
            return Ok(None);
        };
        let cells = |line: Line<'a>| {
            let mut cells = Vec::new();
            for (anchor, word) in lattice.anchors(&line) {
                cells.resize((anchor - first) / lattice.pitch(), Symbol::SPACE);
                cells.push(Symbol::parse(word));
            }
            cells
        };
        let mut sheet = Sheet::default();
        for &line in self.rows {
            cells(line)
                .into_iter()
                .for_each(|symbol| sheet.push(symbol));
            sheet.end_row(line);
        }
        let is_walled = outline::is_walled(
            self.filled.iter().map(|&line| cells(line).into_iter()),
            self.hints,
        );
        // With no wall round them, blanks at the sides may be whole columns of floor.
        let spare_left = first / lattice.pitch();
        let has_spare_right = self
            .filled
            .iter()
            .all(|line| padded(line) > first + sheet.width() * lattice.pitch());
        let has_spare_blanks = !is_walled && (spare_left > 0 || has_spare_right);
        let is_told = self.known.is_quoted || self.is_space_named();
        let evidence = if is_walled && (!is_told || symbols().count() >= SYMBOLS_BEYOND_CHANCE) {
            "only then does a wall run round the maze"
        } else if stated_columns == Some(sheet.width()) {
            "the size line agrees"
        } else if is_told {
            return Ok(None);
        } else if symbols().count() >= SYMBOLS_BEYOND_CHANCE && !has_spare_blanks {
            "no two symbols touch"
        } else {
            return Err(Diagnostic::new("the blanks between these symbols could be floor, or only set the cells apart")
                .at(self.filled[0].place("no two symbols touch"))
                .with_remedy(
                    "if they set the cells apart, put the maze's size above it; if every one is floor, say so",
                    Remedy::Legend("space=floor".into()),
                ));
        };
        notes.guess(
            "spaced-cells",
            format!("a cell takes {} columns: {evidence}", lattice.pitch()),
        );
        Ok(Some(sheet))
    }
}
