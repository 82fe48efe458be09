//! Moving AI benchmark maps: `type octile`, `height H`, `width W`, `map`, then the rows.
//!
//! Water, `W`, is a terrain of its own: no move joins it to land, so its shores are thin walls.

use crate::read::job::Job;
use crate::read::legend::{self, Conventions};
use crate::read::lines::Line;
use crate::read::meaning::Meaning;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Format, Reading, Remedy};
use crate::words::counted;
use crate::{Direction, Grid};

const HEADER_LINES: usize = 20;
const WATER: Symbol = Symbol::Char('W');

/// `None` if the lines are not of this format.
pub(super) fn read(lines: &[Line], job: &Job) -> Option<Result<Reading, Diagnostic>> {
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
    let height = field("height")?;
    let width = field("width")?;
    // In JSON or code, a value follows `map`.
    let opens_body = |&map: &usize| map > height.max(width) && lines[map].words().count() == 1;
    let body = field("map").filter(opens_body)? + 1;
    Some(read_map([lines[height], lines[width]], &lines[body..], job))
}

fn read_map(size: [Line; 2], body: &[Line], job: &Job) -> Result<Reading, Diagnostic> {
    let [height, width] = size.map(|line| {
        let number = line
            .words()
            .nth(1)
            .and_then(|word| word.parse::<u64>().ok());
        number.ok_or_else(|| {
            Diagnostic::new("the map's size is not a whole number").at(line.place("here"))
        })
    });
    let height = height?;
    let width = width?;
    Grid::check_size(height, width)
        .map_err(|error| Diagnostic::new(error).at(size[0].place("the size")))?;
    let bytes = body.iter().map(|line| line.text.len()).sum();
    job.charge(bytes as u64)?;
    let mut sheet = Sheet::with_room(bytes);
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
    let mut reading = legend::interpret(&sheet, Conventions::MovingAi, job)?;
    reading.format = Format::MovingAi;
    if reading.meaning(&WATER) == Some(Meaning::Floor) && !job.hints.names(&WATER) {
        fence_shores(&mut reading.grid, &sheet);
        for (_, meaning) in reading
            .legend
            .iter_mut()
            .filter(|(symbol, _)| symbol == "W")
        {
            *meaning = "water, which no move joins to land".into();
        }
    }
    Ok(reading)
}

/// A map whose water touches no land gets no thin walls, and so keeps the faster searches.
fn fence_shores(grid: &mut Grid, sheet: &Sheet) {
    let mut water = Grid::solid(grid.rows(), grid.columns());
    sheet
        .find(&WATER)
        .for_each(|cell| water.set_floor(cell, true));
    let is_land = |grid: &Grid, cell| grid.is_floor(cell) && !water.is_floor(cell);
    for cell in water.floor_cells() {
        for side in Direction::ALL {
            let beside = cell.neighbour(side);
            if is_land(grid, beside) {
                grid.add_thin_wall(cell, side);
            }
            // A diagonal may squeeze past walls, so both ways round it are fenced too.
            let turn = Direction::ALL[(side as usize + 1) % Direction::ALL.len()];
            if is_land(grid, beside.neighbour(turn)) {
                for way in [side, turn] {
                    if !grid.is_floor(cell.neighbour(way)) {
                        grid.add_thin_wall(cell, way);
                    }
                }
            }
        }
    }
}
