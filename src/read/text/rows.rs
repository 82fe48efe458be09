//! Cuts the rows of a grid into symbols, whichever way they are set apart.

use super::blanks::{Blanks, padded};
use super::labels::{self, Source};
use super::outline;
use super::size_line::Size;
use super::spacing::{Evidence, Spacing};
use super::{fields, numbering, thin_walls};
use crate::read::legend::{self, Conventions};
use crate::read::lines::{Line, filled};
use crate::read::sheet::Sheet;
use crate::read::{Diagnostic, Hints, Reading, Remedy};

/// What is known about some rows from outside them.
#[derive(Default)]
pub(super) struct Known {
    /// They stood in quotation marks, so every blank in them is meant.
    pub(super) is_quoted: bool,
    /// What the line above them says, if it is numbers.
    pub(super) size: Option<Size>,
    /// The characters, or in a table the cells, that the caller says to pass over in each row.
    pub(super) first_column: Option<usize>,
}

/// The guesses and warnings that are made before there is a reading to hold them.
#[derive(Default)]
pub(in crate::read) struct Notes {
    guesses: Vec<(&'static str, String)>,
    pub(in crate::read) warnings: Vec<Diagnostic>,
}

impl Notes {
    pub(super) fn guess(&mut self, rule: &'static str, evidence: impl Into<String>) {
        self.guesses.push((rule, evidence.into()));
    }

    pub(super) fn warn_of_row(&mut self, line: Option<Line>, message: &str) {
        let warning = Diagnostic::new(message);
        self.warnings.push(match line {
            Some(line) => warning.at(line.place("the first row")),
            None => warning,
        });
    }

    pub(super) fn add_to(self, mut reading: Reading) -> Reading {
        reading.guesses.splice(..0, self.guesses);
        reading.warnings.extend(self.warnings);
        reading
    }
}

/// Rows from a list of strings.
pub(in crate::read) fn read_strings(
    strings: &[Line],
    hints: &Hints,
) -> Result<Reading, Diagnostic> {
    let known = Known {
        is_quoted: true,
        ..Known::default()
    };
    thin_walls::read(strings, hints).unwrap_or_else(|| read(strings, &known, hints))
}

/// Which blank lines are rows of floor.
enum FloorRow {
    None,
    /// `,,,` where an empty field is floor.
    EmptyFields(u8),
    /// As many spaces as a row has characters.
    Spaces {
        trimmed: usize,
        padded: usize,
    },
}

impl FloorRow {
    fn of(evidence: &Evidence, spacing: Spacing) -> Self {
        let widest =
            |measure: fn(&Line) -> usize| evidence.lines.iter().map(measure).max().unwrap_or(0);
        match spacing {
            Spacing::Fields { separator } if !evidence.has_other_floor() => {
                Self::EmptyFields(separator)
            }
            Spacing::BlankFloor => Self::Spaces {
                trimmed: widest(|line| line.text.chars().count()),
                padded: widest(padded),
            },
            _ => Self::None,
        }
    }

    fn is(&self, line: &Line) -> bool {
        match *self {
            _ if !line.is_blank() => false,
            Self::None => false,
            Self::EmptyFields(separator) => line.untrimmed.as_bytes().contains(&separator),
            Self::Spaces { trimmed, padded } => {
                line.text.is_empty() && [trimmed, padded].contains(&line.untrimmed.len())
            }
        }
    }
}

/// How many of the lines `beside` some `rows` are blank, and yet spell out a whole row of floor.
pub(super) fn floor_rows<'a, 'b: 'a>(
    rows: &[Line],
    beside: impl Iterator<Item = &'a Line<'b>>,
    hints: &Hints,
) -> usize {
    let mut candidates = beside
        .take_while(|line| line.is_blank() && !line.untrimmed.is_empty())
        .peekable();
    if candidates.peek().is_none() {
        return 0;
    }
    let evidence = Evidence {
        lines: &filled(rows),
        hints,
    };
    let floor_row = FloorRow::of(&evidence, evidence.spacing());
    candidates.take_while(|line| floor_row.is(line)).count()
}

pub(super) fn read(lines: &[Line], known: &Known, hints: &Hints) -> Result<Reading, Diagnostic> {
    if let Some(strings) = lines
        .iter()
        .filter(|line| !line.is_blank())
        .map(|line| line.unquoted())
        .collect::<Option<Vec<Line>>>()
        && !known.is_quoted
        && !strings.is_empty()
    {
        return read_strings(&strings, hints);
    }
    let mut notes = Notes::default();
    let mut lines: Vec<Line> = lines
        .iter()
        .map(|line| line.unquoted().unwrap_or(*line))
        .collect();
    let is_table = matches!(
        Evidence {
            lines: &filled(&lines),
            hints
        }
        .spacing(),
        Spacing::Fields { .. }
    );
    match known.first_column {
        Some(column) if !is_table => lines.iter_mut().for_each(|line| *line = line.after(column)),
        None if !is_table => skip_row_numbers(&mut lines, hints, &mut notes)?,
        _ => {}
    }

    let filled = filled(&lines);
    if filled.is_empty() {
        return Err(Diagnostic::new("the maze has nothing but blanks"));
    }
    let evidence = Evidence {
        lines: &filled,
        hints,
    };
    let spacing = evidence.spacing();
    let rows = without_gaps(&lines, &evidence, spacing, known, &mut notes);
    let mut sheet = match spacing {
        Spacing::Fields { separator } => {
            notes.guess(
                "fields",
                format!(
                    "most lines have `{}` between their cells",
                    char::from(separator).escape_default()
                ),
            );
            fields::cut(&rows, separator)?
        }
        Spacing::Words => {
            notes.guess(
                "spaced-cells",
                "blanks set the cells apart, and something else is floor",
            );
            cut_words(&rows, Sheet::push_word)
        }
        Spacing::Characters => cut_words(&rows, Sheet::push_all),
        Spacing::BlankFloor => {
            let has_other_floor = evidence.has_other_floor();
            Blanks {
                rows: &rows,
                filled: &filled,
                known,
                hints,
                has_other_floor,
            }
            .cut(&mut notes)?
        }
    };

    match (spacing, known.first_column) {
        (Spacing::Fields { .. }, Some(column)) => sheet.crop(column..usize::MAX),
        (Spacing::Fields { .. }, None) => {
            if evidence.has_other_floor() && fields::drop_empty_margins(&mut sheet) {
                notes.guess(
                    "empty-margin",
                    "a column at the side is empty, and something else is floor",
                );
            }
            labels::skip(&mut sheet, Source::Spreadsheet, hints, &mut notes)?;
        }
        (Spacing::Words, None) => labels::skip(&mut sheet, Source::Program, hints, &mut notes)?,
        _ => {}
    }
    // Only where blanks are the floor may a row end early.
    if spacing != Spacing::BlankFloor && (!is_table || evidence.has_other_floor()) {
        sheet.check_even(None)?;
    }
    Ok(notes.add_to(legend::read(&sheet, Conventions::Usual, hints)?))
}

pub(super) fn cut_words<'a>(rows: &[Line<'a>], push: fn(&mut Sheet<'a>, &str)) -> Sheet<'a> {
    let mut sheet = Sheet::with_room(rows.iter().map(|line| line.text.len()).sum());
    for &line in rows {
        for word in line.text.split_ascii_whitespace() {
            push(&mut sheet, word);
        }
        sheet.end_row(line);
    }
    sheet
}

/// Spaced cells are left alone here: their numbers are a column, which [`labels`] deals with.
fn skip_row_numbers(
    lines: &mut Vec<Line>,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let Some(rest) = numbering::without_row_numbers(lines) else {
        return Ok(());
    };
    if (Evidence { lines, hints }).spacing() == Spacing::Words
        && rest.iter().any(|line| line.text.trim_start().contains(' '))
    {
        return Ok(());
    }
    let first = lines[0];
    let has_other_floor = Evidence {
        lines: &rest,
        hints,
    }
    .has_other_floor();
    if !has_other_floor && !outline::are_lines_walled(&rest, hints) {
        let column = (padded(&first) - padded(&rest[0]) + 1) as u64;
        return Err(Diagnostic::new(
            "the numbers that begin the rows could be stops, or count the rows",
        )
        .at(first.place("they count up from here"))
        .with_remedy(
            "the maze may begin in column 1 or after them; if after, say so",
            Remedy::Origin {
                line: first.number,
                column,
            },
        ));
    }
    notes.guess("index", "each row begins with its number");
    notes.warn_of_row(
        Some(first),
        "the first column is taken for the numbers of the rows",
    );
    *lines = rest;
    Ok(())
}

/// `lines` without the blank ones that are no rows.
fn without_gaps<'a>(
    lines: &[Line<'a>],
    evidence: &Evidence,
    spacing: Spacing,
    known: &Known,
    notes: &mut Notes,
) -> Vec<Line<'a>> {
    let floor_row = FloorRow::of(evidence, spacing);
    let is_gap = |line: &Line| line.is_blank() && !floor_row.is(line);
    let Some(gap) = lines.iter().find(|line| is_gap(line)) else {
        return lines.to_vec();
    };
    let is_double_spaced = lines.len() > 3 && lines.windows(2).all(|pair| pair.iter().any(is_gap));
    // A row of spaces that an editor trimmed is possible only where no wall closes the rows.
    let may_be_floor = spacing == Spacing::BlankFloor
        && !outline::are_lines_walled(evidence.lines, evidence.hints);
    let counts = |rows| {
        known
            .size
            .as_ref()
            .is_some_and(|size| size.columns_beside(rows).is_some())
    };
    let is_counted =
        counts(lines.len()) && !counts(lines.iter().filter(|line| !is_gap(line)).count());
    let has_blank_floor =
        evidence.lines.iter().any(|line| line.text.contains(' ')) && !evidence.has_other_floor();
    if may_be_floor && (is_counted || known.is_quoted || !is_double_spaced && has_blank_floor) {
        notes.guess(
            "trimmed-row",
            format!(
                "line {} is empty, and no wall runs round the maze",
                gap.number
            ),
        );
        if !is_counted && !known.is_quoted {
            notes.warnings.push(
                Diagnostic::new("a blank line inside the maze is taken for a row of floor")
                    .at(gap.place("blank")),
            );
        }
        return lines.to_vec();
    }
    if is_double_spaced {
        notes.guess("double-spaced", "every other line is blank");
    } else {
        notes.warnings.push(
            Diagnostic::new("a blank line inside the maze is skipped").at(gap.place("blank")),
        );
    }
    lines.iter().copied().filter(|line| !is_gap(line)).collect()
}
