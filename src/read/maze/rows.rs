//! From lines to rows of cells: indentation, separators and blank lines.
//!
//! Blanks mean nothing in a file that has another symbol for floor. In one that has none they are
//! the floor, and then an empty field, a trailing space or a line of spaces can be part of the maze.

use super::legend::is_usual_wall;
use super::sheet::Sheet;
use super::{Hints, Reading, lettered};
use crate::read::Diagnostic;
use crate::read::diagnostic::clipped;
use crate::read::text::Line;

/// How the cells of a line are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Fields of a CSV file, of which an empty one is floor.
    Fields {
        separator: char,
        blank_is_floor: bool,
    },
    /// Blanks mean nothing.
    Loose,
    /// A space is floor, and every `pitch`th character from `indent` to `width` is a cell.
    Fixed {
        indent: usize,
        pitch: usize,
        width: usize,
    },
}

impl Spacing {
    pub(super) fn of(lines: &[Line], hints: &Hints) -> Self {
        let (walls, lines) = (
            hints.wall.as_deref().unwrap_or(""),
            lines
                .iter()
                .map(|&line| unquoted(line))
                .filter(|line| !line.is_blank()),
        );
        let count = |holds: &dyn Fn(&str) -> bool| {
            lines
                .clone()
                .filter(|line| holds(line.text.trim_start_matches(' ')))
                .count()
        };
        let (all, has_dots) = (
            lines.clone().count(),
            count(&|text| text.contains(['.', '…'])) > 0,
        );
        let separates = |&separator: &char| {
            let is_inside = count(&|text| text.trim_start().contains(separator)) > 0;
            is_inside
                && !walls.contains(separator)
                && 2 * lines
                    .clone()
                    .filter(|line| line.untrimmed.contains(separator))
                    .count()
                    > all
        };
        if let Some(separator) = [';', ',', '\t'].into_iter().find(separates) {
            return Self::Fields {
                separator,
                blank_is_floor: !has_dots
                    && lines
                        .flat_map(|line| line.text.matches('0'))
                        .nth(1)
                        .is_none(),
            };
        }
        let is_wall =
            |symbol: char| is_usual_wall(symbol) || symbol == 'X' || walls.contains(symbol);
        let only_digits = count(&|text| text.contains(['#', '*', 'X'])) == 0
            && count(&|text| text.contains(['0', '1'])) == all;
        let is_single = |word: &str| word.chars().count() == 1 || only_digits;
        let is_spaced = count(&|text| text.contains(' ')) == 0
            || count(&|text| text.split_whitespace().all(is_single)) == all;
        // An outline that is no rectangle has spaces outside it, whatever its floor is.
        let is_outline = count(&|text| text.starts_with(is_wall) && text.ends_with(is_wall)) == all
            && lines.clone().skip(1).map(indentation).min()
                != lines.clone().skip(1).map(indentation).max()
            && lines.clone().map(|line| line.text.trim_start().len()).min()
                != lines.clone().map(|line| line.text.trim_start().len()).max();
        if (has_dots || only_digits) && is_spaced && !is_outline && !walls.contains(' ') {
            return Self::Loose;
        }
        let indent = lines.clone().map(indentation).min().unwrap_or(0);
        let has_odd_cell = |line: Line| {
            line.text
                .chars()
                .skip(indent + 1)
                .step_by(2)
                .any(|symbol| symbol != ' ')
        };
        let is_doubled = all > 1
            && count(&|text| text.contains(is_wall)) > 0
            && !lines.clone().any(has_odd_cell);
        // Trailing spaces count if they are what makes a rectangle of lines that are otherwise ragged.
        let [trimmed, padded] = [
            |line: Line| line.text.chars().count(),
            |line: Line| line.untrimmed.chars().count(),
        ];
        let [width, full_width] =
            [trimmed, padded].map(|length| lines.clone().map(length).max().unwrap_or(0));
        let is_padded = lines.clone().all(|line| padded(line) == full_width)
            && 2 * lines.clone().filter(|&line| trimmed(line) == width).count() < all;
        Self::Fixed {
            indent,
            pitch: 1 + usize::from(is_doubled),
            width: if is_padded { full_width } else { width },
        }
    }

    /// Whether `line`, which is blank, spells out a whole row of floor.
    pub(super) fn is_floor_row(self, line: Line) -> bool {
        match self {
            Self::Fields {
                separator,
                blank_is_floor,
            } => blank_is_floor && line.untrimmed.contains(separator),
            Self::Fixed { width, .. } => line.text.is_empty() && line.untrimmed.len() == width,
            Self::Loose => false,
        }
    }
}

/// Rows from a list of strings, in which every space is meant.
pub(super) fn read_strings(strings: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let is_exact = strings
        .iter()
        .all(|row| row.untrimmed.chars().count() == strings[0].untrimmed.chars().count());
    let spacing = match Spacing::of(strings, hints) {
        Spacing::Fixed { pitch: 1, .. } if is_exact => Spacing::Fixed {
            indent: 0,
            pitch: 1,
            width: strings[0].untrimmed.chars().count(),
        },
        other => other,
    };
    read(strings, spacing, hints)
}

pub(super) fn read(lines: &[Line], spacing: Spacing, hints: &Hints) -> Result<Reading, Diagnostic> {
    let lines: Vec<Line> = lines.iter().map(|&line| unquoted(line)).collect();
    let is_gap = |line: &Line| line.is_blank() && !spacing.is_floor_row(*line);
    let double_spaced = lines.len() > 3 && lines.windows(2).all(|pair| pair.iter().any(is_gap));
    // A row of spaces that an editor trimmed is possible only where no border closes the rows.
    let gap_is_floor = matches!(spacing, Spacing::Fixed { indent, .. }
        if !double_spaced && lines.iter().filter(|line| !line.is_blank() && indentation(**line) > indent).count() > 2);

    let (mut sheet, mut gap) = (
        Sheet::with_room(lines.iter().map(|line| line.text.len()).sum()),
        None,
    );
    for line in lines.iter().copied() {
        if is_gap(&line) && !gap_is_floor {
            gap = gap.or(Some(line).filter(|_| !double_spaced));
            continue;
        }
        match spacing {
            Spacing::Fields {
                separator,
                blank_is_floor,
            } => push_fields(&mut sheet, line, separator, blank_is_floor)?,
            Spacing::Loose => push_words(&mut sheet, line),
            Spacing::Fixed {
                indent,
                pitch: 1,
                width,
            } if line.untrimmed.is_ascii() => {
                sheet.push_all(
                    line.untrimmed
                        .get(indent..width.min(line.untrimmed.len()))
                        .unwrap_or(""),
                );
            }
            Spacing::Fixed {
                indent,
                pitch,
                width,
            } => {
                line.untrimmed
                    .chars()
                    .take(width)
                    .skip(indent)
                    .step_by(pitch)
                    .for_each(|symbol| sheet.push_all(symbol.encode_utf8(&mut [0; 4])));
            }
        }
        sheet.end_row(line);
    }
    if matches!(
        spacing,
        Spacing::Loose
            | Spacing::Fields {
                blank_is_floor: false,
                ..
            }
    ) {
        sheet.check_even(None)?;
    }
    let mut reading = lettered::read(&sheet, hints)?;
    reading.warnings.extend(gap.map(|line| {
        Diagnostic::new("a blank line inside the maze is skipped").at(line.place("blank"))
    }));
    Ok(reading)
}

/// A row pasted from a list of strings, `"#..#",`, without its quotation marks.
fn unquoted(line: Line) -> Line {
    let inside = line
        .text
        .trim_start()
        .trim_end_matches(',')
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|text| !text.contains('"'))
        .map_or(line, |text| Line::new(line.number, text))
}

pub(super) fn indentation(line: Line) -> usize {
    line.text.len() - line.text.trim_start_matches([' ', '\t']).len()
}

fn push_words(sheet: &mut Sheet, line: Line) {
    for word in line.text.split_ascii_whitespace() {
        let is_decimal = line.text.len() > word.len() + indentation(line)
            && word.len() > 1
            && word.contains('.');
        match cell(word).filter(|_| is_decimal) {
            Some(symbol) => sheet.push(symbol),
            None => sheet.push_all(word),
        }
    }
}

fn push_fields<'a>(
    sheet: &mut Sheet<'a>,
    line: Line<'a>,
    separator: char,
    blank_is_floor: bool,
) -> Result<(), Diagnostic> {
    let text = if blank_is_floor {
        line.untrimmed
    } else {
        line.text.trim_end_matches([separator, ' '])
    };
    for field in text.split(separator) {
        let field = field.trim().trim_matches(['"', '\'']);
        sheet.push(cell(field).ok_or_else(|| not_a_cell(line, field))?);
    }
    Ok(())
}

/// The symbol that a field or a list item stands for.
pub(super) fn cell(field: &str) -> Option<char> {
    let mut symbols = field.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(' '),
        (Some(symbol), None) => Some(symbol),
        (Some('0' | '1'), Some('.' | ',' | 'e' | 'E')) => {
            match field.replace(',', ".").parse::<f64>().ok()? {
                0.0 => Some('0'),
                1.0 => Some('1'),
                _ => None,
            }
        }
        _ => None,
    }
}

pub(super) fn not_a_cell(line: Line, field: &str) -> Diagnostic {
    Diagnostic::new(format!("`{}` is not a cell", clipped(field)))
        .at(line.place_of(field, "more than one character"))
        .with_help("a cell is one character, such as 0 for floor or 1 for wall")
}
