//! A sheet of symbols as a letter grid or a 0/1 matrix: which of them are walls.

use super::legend::{self, is_usual_wall};
use super::sheet::Sheet;
use super::{Format, Hints, Reading};
use crate::read::Diagnostic;
use crate::read::Remedy;

/// Whether the sheet has nothing but digits and letters, and its 0 and 1 are too many to be marks.
pub(super) fn is_matrix(sheet: &Sheet) -> bool {
    let symbols = sheet.symbols();
    let repeats = |digit| sheet.find(digit).nth(1).is_some();
    let only_bits = !symbols
        .iter()
        .any(|symbol| matches!(symbol, '2'..='9' | 'X' | ' '));
    symbols
        .iter()
        .all(|&symbol| symbol.is_ascii_alphanumeric() || "@^ ".contains(symbol))
        && (repeats('0') || repeats('1') || only_bits && symbols.iter().any(char::is_ascii_digit))
}

pub(super) fn read(sheet: &Sheet, hints: &Hints) -> Result<Reading, Diagnostic> {
    let (symbols, is_matrix) = (sheet.symbols(), is_matrix(sheet));
    let walls = match &hints.wall {
        Some(walls) => walls.clone(),
        None if is_matrix => "1".into(),
        None => usual_walls(&symbols)?,
    };
    let format = if is_matrix {
        Format::Matrix
    } else {
        Format::Letters
    };
    if let Some(cell) = sheet
        .find(' ')
        .next()
        .filter(|_| is_matrix && hints.wall.is_none())
    {
        return Err(
            Diagnostic::new(format!("the matrix has an empty cell at {cell}"))
                .at(sheet.place(cell, "in this row"))
                .with_remedy(
                    "if empty cells are floor, make 1 the only wall",
                    Remedy::TheseWalls("1".into()),
                ),
        );
    }
    let mut reading = Reading::new(format, sheet.grid(|symbol| walls.contains(symbol))?);
    let (wall_symbols, others): (Vec<char>, Vec<char>) =
        symbols.iter().partition(|&&symbol| walls.contains(symbol));
    if hints.wall.is_some() && wall_symbols.is_empty() && !walls.is_empty() {
        reading.warnings.push(Diagnostic::new(
            "no character named as a wall is in the maze, so it has no walls",
        ));
    } else if let (None, [one, other, ..]) = (&hints.wall, &wall_symbols[..]) {
        let message = format!("both `{one}` and `{other}` are taken for walls");
        reading
            .warnings
            .push(Diagnostic::new(message).with_remedy("name the walls", Remedy::Walls));
    }
    wall_symbols
        .into_iter()
        .for_each(|symbol| reading.explain(symbol, "wall"));
    legend::place_marks(&mut reading, sheet, &others, hints)?;
    if !symbols.contains(&' ') && sheet.check_even(None).is_err() {
        reading.explain(' ', "floor");
    }
    Ok(reading)
}

fn usual_walls(symbols: &[char]) -> Result<String, Diagnostic> {
    let has = |symbol| symbols.contains(&symbol);
    let walls: String = symbols
        .iter()
        .filter(|&&symbol| is_usual_wall(symbol))
        .collect();
    let doubt = if has('░') && walls.chars().count() > 1 {
        "`░` could be wall or floor"
    } else if walls.is_empty() && has('@') && has('x') && has('X') {
        "`X` could be wall, or the door of key `x`"
    } else if walls.is_empty() {
        return Ok(if has('@') { "X" } else { "Xx" }.into());
    } else {
        return Ok(walls);
    };
    Err(Diagnostic::new(doubt).with_remedy("name the walls", Remedy::Walls))
}
