//! Moving AI benchmark maps: `type octile`, `height H`, `width W`, `map`, then the rows.

use crate::Grid;
use crate::read::legend::{self, Conventions};
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::{Diagnostic, Format, Hints, Reading, Remedy};
use crate::words::counted;

const HEADER_LINES: usize = 20;

/// `None` if the lines are not of this format.
pub(super) fn read(lines: &[Line], hints: &Hints) -> Option<Result<Reading, Diagnostic>> {
    let field = |name: &str| {
        let is_named = |line: &Line| {
            line.words()
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case(name))
        };
        lines.iter().take(HEADER_LINES).position(is_named)
    };
    if field("version") == Some(0)
        && lines
            .iter()
            .take(HEADER_LINES)
            .any(|line| line.text.contains(".map"))
    {
        return Some(Err(Diagnostic::new(
            "this is a Moving AI scenario, not a maze",
        )
        .with_remedy("ask its queries of a map", Remedy::ReadAsQueries)));
    }
    let (height, width) = (field("height")?, field("width")?);
    let body = field("map").filter(|&map| map > height.max(width))? + 1;
    Some(read_map(
        [lines[height], lines[width]],
        &lines[body..],
        hints,
    ))
}

fn read_map(size: [Line; 2], body: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let [height, width] = size.map(|line| {
        let number = line
            .words()
            .nth(1)
            .and_then(|word| word.parse::<u64>().ok());
        number.ok_or_else(|| {
            Diagnostic::new("the map's size is not a whole number").at(line.place("here"))
        })
    });
    let (height, width) = (height?, width?);
    Grid::check_size(height, width)
        .map_err(|error| Diagnostic::new(error).at(size[0].place("the size")))?;
    let mut sheet = Sheet::with_room(body.iter().map(|line| line.text.len()).sum());
    for &line in body.iter().filter(|line| !line.is_blank()) {
        match line.text.trim_start() {
            row if row.len() as u64 == width => sheet.push_all(row),
            row => row
                .split_whitespace()
                .for_each(|cells| sheet.push_all(cells)),
        }
        sheet.end_row(line);
    }
    sheet.check_even(Some(width as usize))?;
    if sheet.height() as u64 != height {
        let message = format!(
            "the map has {}, but its header says {height}",
            counted(sheet.height() as u64, "row")
        );
        return Err(Diagnostic::new(message).at(size[0].place("the height")));
    }
    let mut reading = legend::read(&sheet, Conventions::MovingAi, hints)?;
    reading.format = Format::MovingAi;
    Ok(reading)
}
