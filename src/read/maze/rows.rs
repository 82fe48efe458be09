//! From lines to rows of cells: indentation, separators and blank lines.

use super::sheet::Sheet;
use super::{Hints, Reading, lettered};
use crate::read::Diagnostic;
use crate::read::diagnostic::clipped;
use crate::read::text::Line;

/// How the cells of a line are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// Fields of a CSV file, of which an empty one is floor.
    Fields(char),
    /// Blanks mean nothing, since something else is floor.
    Loose,
    /// A space is floor, and every `pitch`th character is a cell.
    Fixed { indent: usize, pitch: usize },
}

pub(super) fn read(lines: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let lines: Vec<Line> = lines.iter().map(|&line| unquoted(line)).collect();
    let filled = lines.iter().copied().filter(|line| !line.text.trim_start().is_empty());
    let spacing = spacing(filled.clone(), hints.wall.as_deref().unwrap_or(""));
    let double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty());
    // A row of spaces that an editor trimmed is possible only where no border closes the rows.
    let blank_is_floor = matches!(spacing, Spacing::Fixed { indent, .. }
        if !double_spaced && filled.clone().filter(|line| indentation(*line) > indent).count() > 2);

    let (mut sheet, mut gap) = (Sheet::with_room(lines.iter().map(|line| line.text.len()).sum()), None);
    for line in lines.iter().copied() {
        if line.text.trim_start().is_empty() && !blank_is_floor {
            gap = gap.or(Some(line).filter(|_| !double_spaced));
            continue;
        }
        match spacing {
            Spacing::Fields(separator) => push_fields(&mut sheet, line, separator)?,
            Spacing::Loose => push_words(&mut sheet, line),
            Spacing::Fixed { indent, pitch: 1 } => sheet.push_all(line.text.get(indent..).unwrap_or("")),
            Spacing::Fixed { indent, pitch } => {
                line.text.chars().skip(indent).step_by(pitch).for_each(|symbol| sheet.push(symbol))
            }
        }
        sheet.end_row(line);
    }
    if spacing == Spacing::Loose || matches!(spacing, Spacing::Fields(_)) && lettered::is_matrix(&sheet) {
        sheet.check_even(None)?;
    }
    let mut reading = lettered::read(&sheet, hints)?;
    reading
        .warnings
        .extend(gap.map(|line| Diagnostic::new("a blank line inside the maze is skipped").at(line.place("blank"))));
    Ok(reading)
}

/// A row pasted from a list of strings, `"#..#",`, without its quotation marks.
fn unquoted(line: Line) -> Line {
    let inside = line.text.trim_start().trim_end_matches(',').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Line { text: inside.filter(|text| !text.contains('"')).unwrap_or(line.text).trim_end(), ..line }
}

pub(super) fn indentation(line: Line) -> usize {
    line.text.len() - line.text.trim_start_matches([' ', '\t']).len()
}

fn spacing<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, walls: &str) -> Spacing {
    let count = |holds: &dyn Fn(&str) -> bool| lines.clone().filter(|line| holds(line.text.trim_start())).count();
    let all = lines.clone().count();
    let separates = |&separator: &char| !walls.contains(separator) && 2 * count(&|text| text.contains(separator)) > all;
    if let Some(separator) = [';', ',', '\t'].into_iter().find(separates) {
        return Spacing::Fields(separator);
    }
    let indent = lines.clone().map(indentation).min().unwrap_or(0);
    let has_spaces = count(&|text| text.contains(' ')) > 0;
    let only_digits =
        count(&|text| text.contains(['#', '*', 'X'])) == 0 && count(&|text| text.contains(['0', '1'])) == all;
    let has_other_floor = count(&|text| text.contains(['.', '…'])) > 0 || only_digits;
    let is_single = |word: &str| word.chars().count() == 1 || only_digits;
    if has_other_floor
        && (!has_spaces || count(&|text| text.split_whitespace().all(is_single)) == all)
        && !walls.contains(' ')
    {
        return Spacing::Loose;
    }
    let has_odd_cell = |line: Line| line.text.chars().skip(indent + 1).step_by(2).any(|symbol| symbol != ' ');
    Spacing::Fixed { indent, pitch: if all > 1 && !lines.clone().any(has_odd_cell) { 2 } else { 1 } }
}

fn push_words(sheet: &mut Sheet, line: Line) {
    for word in line.text.split_ascii_whitespace() {
        let is_decimal = line.text.len() > word.len() + indentation(line) && word.len() > 1 && word.contains('.');
        match cell(word).filter(|_| is_decimal) {
            Some(symbol) => sheet.push(symbol),
            None => sheet.push_all(word),
        }
    }
}

fn push_fields<'a>(sheet: &mut Sheet<'a>, line: Line<'a>, separator: char) -> Result<(), Diagnostic> {
    for field in line.text.trim_end_matches([separator, ' ']).split(separator) {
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
        (Some('0' | '1'), Some('.' | ',' | 'e' | 'E')) => match field.replace(',', ".").parse::<f64>().ok()? {
            0.0 => Some('0'),
            1.0 => Some('1'),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn not_a_cell(line: Line, field: &str) -> Diagnostic {
    Diagnostic::new(format!("`{}` is not a cell", clipped(field)))
        .at(line.place_of(field, "more than one character"))
        .with_help("a cell is one character, such as 0 for floor or 1 for wall")
}
