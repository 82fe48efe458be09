//! Numbers round a letter grid: a heading such as `#1`, a ruler, or a number before each row.
//!
//! Digits are also stops, so only a wall between them and the maze shows that they are none.

use std::ops::Range;

use super::outline;
use crate::read::lines::Line;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Remedy};

/// Two lines of a ruler, and a heading.
const MOST_NUMBERED_LINES: usize = 3;
/// Fewer numbers than this count up by chance too often.
pub(super) const SHORTEST_COUNT: usize = 3;

/// The refusal of a first line that may be a row, or else `other`.
pub(super) fn row_or_not(line: Line, other: &str) -> Diagnostic {
    let next = Remedy::Origin {
        line: line.number + 1,
        column: 1,
    };
    let help = format!(
        "the maze may begin on line {} or after it; if after, say so",
        line.number
    );
    Diagnostic::new(format!("this line could be a row, or {other}"))
        .at(line.place("a row?"))
        .with_remedy(help, next)
}

/// Whether `numbers` are 0, 1, 2, ... or 1, 2, 3, ..., perhaps only by their last digit.
pub(super) fn counts_up(numbers: impl Iterator<Item = Option<u64>>) -> bool {
    let mut numbers = numbers.peekable();
    let Some(&Some(first @ (0 | 1))) = numbers.peek() else {
        return false;
    };
    (first..)
        .zip(numbers)
        .all(|(expected, number)| number == Some(expected) || number == Some(expected % 10))
}

/// `12345` or `0 1 2 3`.
fn is_ruler(line: Line) -> bool {
    let digits = || line.text.chars().filter(|symbol| !symbol.is_whitespace());
    digits().count() >= SHORTEST_COUNT
        && counts_up(digits().map(|digit| digit.to_digit(10).map(u64::from)))
}

/// `#1`, `## 12`, `3.`, `(4)`, `-- 5 --`.
fn is_heading(line: Line) -> bool {
    let number = line
        .text
        .trim_matches(|symbol| " #*.:()[]=-".contains(symbol));
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_digits(line: Line) -> bool {
    line.text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b' ')
}

/// `rows` without the rulers and numbered headings above and below them.
pub(super) fn without_numbered_lines(
    lines: &[Line],
    rows: Range<usize>,
    hints: &Hints,
) -> Result<Range<usize>, Diagnostic> {
    let body = &lines[rows.clone()];
    let is_cell_digit = |digit: char| hints.names(&Symbol::Char(digit));
    let is_numbered = |line: &&Line| {
        let is_made_of_cells = line.text.contains(is_cell_digit) && !is_ruler(**line);
        let is_labelled_row = line.text.ends_with("##")
            && line
                .text
                .trim_start()
                .starts_with(|first: char| first.is_ascii_digit());
        (is_digits(**line) || is_heading(**line) && !is_labelled_row) && !is_made_of_cells
    };
    let above = body
        .iter()
        .take(MOST_NUMBERED_LINES + 1)
        .take_while(is_numbered)
        .count();
    let below = body
        .iter()
        .rev()
        .take(MOST_NUMBERED_LINES + 1)
        .take_while(is_numbered)
        .count();
    let Some(inner) = body
        .get(above..body.len().saturating_sub(below))
        .filter(|inner| !inner.is_empty())
    else {
        return Ok(rows);
    };
    let has_letter_cells = inner
        .iter()
        .any(|line| line.text.contains(['#', '*', 'X', '█']) || line.text.contains(".."));
    let is_table = inner
        .iter()
        .all(|line| line.text.contains([',', ';', '\t']));
    if above + below == 0 || is_table {
        return Ok(rows);
    }

    let is_walled = |lines: &[Line]| {
        let lines = without_row_numbers(lines).unwrap_or_else(|| lines.to_vec());
        let spaced = lines.iter().map(|line| line.words().map(Symbol::parse));
        outline::are_lines_walled(&lines, hints) || outline::is_walled(spaced, hints)
    };
    // In a matrix every line is digits, and in a wall a stop looks like a heading: `###1###`.
    if has_letter_cells && !is_walled(body) {
        for (skip_above, skip_below) in [(above, 0), (0, below), (above, below)] {
            if is_walled(&body[skip_above..body.len() - skip_below]) {
                return Ok(rows.start + skip_above..rows.end - skip_below);
            }
        }
    } else if has_letter_cells {
        return Ok(rows);
    }

    let width = inner
        .iter()
        .map(|line| line.text.chars().count())
        .max()
        .unwrap_or(0);
    let symbols = || {
        body[above..]
            .iter()
            .flat_map(|line| line.text.bytes())
            .filter(|&byte| byte != b' ')
    };
    let is_matrix = 2 * symbols().filter(u8::is_ascii_digit).count() > symbols().count();
    let is_doubtful = |line: &&Line| {
        !is_matrix
            && (is_ruler(**line)
                || is_heading(**line)
                    && line.untrimmed.chars().count() < width
                    && !line.text.starts_with([' ', '.']))
    };
    if let Some(&line) = body[..above].iter().rfind(is_doubtful) {
        return Err(row_or_not(line, "a ruler or a heading"));
    }
    match body[body.len() - below..]
        .iter()
        .find(|line| !is_matrix && is_ruler(**line))
    {
        Some(line) => Err(Diagnostic::new("this line could be a row, or a ruler")
            .at(line.place("a row?"))
            .with_remedy(
                "remove a ruler; to keep a row, say where the maze begins",
                Remedy::Origin {
                    line: body[0].number,
                    column: 1,
                },
            )),
        None => Ok(rows),
    }
}

/// The rows without the number before each, as in ` 9 #..#` and `10 #..#`, if they have such.
pub(super) fn without_row_numbers<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let label = |line: &Line<'a>| line.text.split_whitespace().next().unwrap_or_default();
    let numbers = lines
        .iter()
        .map(|line| label(line).trim_end_matches([':', '|']).parse().ok());
    if lines.len() < SHORTEST_COUNT || !counts_up(numbers) {
        return None;
    }
    let label_end = |line: &Line<'a>| line.indentation() + label(line).len();
    let first_cell = |line: &Line<'a>| label_end(line) + line.after(label_end(line)).indentation();
    // Numbers are padded to one width, or else each is followed by one blank.
    let margin = lines.iter().map(first_cell).min()?;
    let is_padded = lines.iter().all(|line| label_end(line) < margin);
    Some(
        lines
            .iter()
            .map(|line| {
                line.after(if is_padded {
                    margin
                } else {
                    label_end(line) + 1
                })
            })
            .collect(),
    )
}
