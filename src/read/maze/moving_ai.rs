//! Moving AI benchmark maps: `type octile`, `height H`, `width W`, `map`, then the rows.

use super::sheet::Sheet;
use super::{Format, Hints, Reading};
use crate::Grid;
use crate::read::Diagnostic;
use crate::read::Remedy;
use crate::read::diagnostic::clipped;
use crate::read::text::Line;
use crate::words::counted;

const WALLS: &str = "@OTW";
const FLOOR: &str = ".GS";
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
    let (symbols, walls) = (sheet.symbols(), hints.wall.as_deref().unwrap_or(WALLS));
    let is_unknown = |symbol: &&char| {
        hints.wall.is_none() && !WALLS.contains(**symbol) && !FLOOR.contains(**symbol)
    };
    if let Some((symbol, cell)) = symbols
        .iter()
        .find(is_unknown)
        .and_then(|&odd| Some((odd, sheet.find(odd).next()?)))
    {
        return Err(Diagnostic::new(format!(
            "the map has the unknown character `{}`",
            clipped(&symbol.to_string())
        ))
        .at(sheet.place(cell, "not a cell"))
        .with_remedy(
            "`.GS` are floor and `@OTW` are walls; name other walls",
            Remedy::Walls,
        ));
    }
    let mut reading = Reading::new(
        Format::MovingAi,
        sheet.grid(|symbol| walls.contains(symbol))?,
    );
    symbols.into_iter().for_each(|symbol| {
        reading.explain(
            symbol,
            if walls.contains(symbol) {
                "wall"
            } else {
                "floor"
            },
        )
    });
    Ok(reading)
}
