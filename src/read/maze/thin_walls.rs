//! Drawings whose walls lie between the cells:
//!
//! ```text
//! +--+--+      o---o---o
//! |S    |      | S     |
//! +--+  +      o---o   o
//! ```

use super::rows::indentation;
use super::sheet::Sheet;
use super::{Format, Hints, Reading, legend};
use crate::grid::greatest_common_divisor;
use crate::read::Diagnostic;
use crate::read::text::Line;
use crate::{Cell, Direction};

fn is_dash(symbol: char) -> bool {
    "-─━═—–".contains(symbol)
}

fn is_bar(symbol: char) -> bool {
    "|│┃║".contains(symbol)
}

fn is_post(symbol: char) -> bool {
    "+o".contains(symbol) || matches!(symbol, '\u{2500}'..='\u{257f}') && !is_dash(symbol) && !is_bar(symbol)
}

/// A mark that may stand in a gap of the outer wall, for the cell inside it.
fn is_end(symbol: char) -> bool {
    "SAEGDB@^".contains(symbol)
}

/// Whether the line is one of posts, with dashes or openings between them.
fn is_fence(line: Line) -> bool {
    let text = line.text.trim_start();
    (text.starts_with(is_post)
        || text.starts_with(is_bar) && text.contains(|symbol| is_dash(symbol) || symbol != 'o' && is_post(symbol)))
        && text
            .chars()
            .all(|symbol| is_post(symbol) || is_dash(symbol) || is_bar(symbol) || symbol == ' ' || is_end(symbol))
}

/// `None` if the lines are not such a drawing.
pub(super) fn read(lines: &[Line], hints: &Hints) -> Option<Result<Reading, Diagnostic>> {
    let is_drawing = hints.wall.is_none() && lines.len() > 1 && lines.iter().any(|line| line.text.contains(is_dash));
    match lines.iter().take(3).position(|&line| is_fence(line)).filter(|_| is_drawing)? {
        0 => Some(read_drawing(lines, hints)),
        _ => Some(Err(Diagnostic::new("this line is outside the drawing")
            .at(lines[0].place("outside"))
            .with_help("put a mark in its cell, or in the gap in the wall"))),
    }
}

fn read_drawing(lines: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty())
        && lines.iter().any(|line| !line.text.is_empty() && !is_fence(*line));
    let lines: Vec<Line> = lines.iter().copied().filter(|line| !(double_spaced && line.text.is_empty())).collect();
    let indent = indentation(lines[0]);
    let drawn = |line: &Line| line.text.chars().skip(indent).collect::<Vec<char>>();
    let top = drawn(&lines[0]);
    let posts = lines.iter().filter(|line| is_fence(**line)).flat_map(|line| {
        line.text
            .chars()
            .skip(indent)
            .enumerate()
            .filter(|&(_, symbol)| is_post(symbol))
            .map(|(column, _)| column as u64)
    });
    let across = posts.fold(top.len() as u64 - 1, greatest_common_divisor) as usize;
    let along =
        (0..).zip(&lines).filter(|(_, line)| is_fence(**line)).map(|(row, _)| row).fold(0, greatest_common_divisor)
            as usize;
    let uneven = |line: Line, label: &str| {
        Diagnostic::new("the thin walls do not line up")
            .at(line.place(label))
            .with_help("every post must lie below one of the first line")
    };
    let last = lines[lines.len() - 1];
    if !is_fence(last) {
        return Err(Diagnostic::new("the drawing is cut off: it does not end in a line of posts")
            .at(last.place("the last line")));
    }
    if across < 2 || along < 2 {
        let first_posts: Vec<bool> = top.iter().map(|&symbol| is_post(symbol)).collect();
        let is_off =
            |line: &&Line| is_fence(**line) && !drawn(line).into_iter().map(is_post).eq(first_posts.iter().copied());
        return Err(uneven(*lines.iter().find(is_off).unwrap_or(&last), "out of line"));
    }

    let bottom = drawn(&last);
    let (rows, columns) = ((lines.len() - 1) / along, (top.len() - 1) / across);
    let (mut sheet, mut walls, mut openings) = (Sheet::default(), Vec::new(), Vec::new());
    crate::Grid::check_size(rows as u64, columns as u64)?;
    for (index, &line) in lines.iter().enumerate() {
        let (symbols, row) = (drawn(&line), index / along);
        if symbols.len() > top.len() || indentation(line) < indent && !line.text.is_empty() {
            return Err(uneven(line, "wider than the first line"));
        }
        let at = |column: usize| symbols.get(column).copied().unwrap_or(' ');
        let inside = |column: usize| (column * across + 1..(column + 1) * across).map(at);
        if index % along == 0 {
            if !is_fence(line) && !line.text.trim_start().starts_with(is_bar)
                || symbols.len() < top.len()
                || row % rows != 0 && line.text.contains(is_end)
            {
                return Err(uneven(line, "expected a whole line of posts"));
            }
            for column in 0..columns {
                let (cell, is_wall) = (Cell::new(row.min(rows - 1), column), inside(column).any(is_dash));
                match row == 0 || row == rows {
                    true => openings.extend((!is_wall).then_some(cell)),
                    false => walls.extend(is_wall.then_some((cell, Direction::Up))),
                }
            }
        } else if index % along == along / 2 {
            for column in 0..=columns {
                let cell = Cell::new(row, column.min(columns - 1));
                let is_wall = is_bar(at(column * across));
                let mut marks: Vec<char> = inside(column).filter(|&symbol| symbol != ' ').collect();
                let beside = |fence: &[char]| {
                    fence.iter().skip(column * across).take(across).copied().find(|&symbol| is_end(symbol))
                };
                let outer = [
                    (row == 0).then(|| beside(&top)).flatten(),
                    (row + 1 == rows).then(|| beside(&bottom)).flatten(),
                    (column == 0).then(|| at(0)),
                    (column + 1 == columns).then(|| at(columns * across)),
                ];
                marks.extend(outer.into_iter().flatten().filter(|&symbol| is_end(symbol)));
                let is_gap = at(column * across) == ' ' || column % columns == 0 && is_end(at(column * across));
                if !is_wall && !is_gap || marks.iter().any(|&symbol| symbol != marks[0] || is_bar(symbol)) {
                    return Err(uneven(line, &format!("at cell {cell}, a wall or a mark is out of place")));
                }
                match column == 0 || column == columns {
                    true => openings.extend((!is_wall).then_some(cell)),
                    false => walls.extend(is_wall.then_some((cell, Direction::Left))),
                }
                if column < columns {
                    sheet.push(marks.first().copied().unwrap_or(' '));
                }
            }
            sheet.end_row(line);
        } else if !symbols.iter().all(|&symbol| symbol == ' ' || is_bar(symbol)) {
            return Err(
                Diagnostic::new("a mark must be on the middle line of its cell").at(line.place("not the middle"))
            );
        }
    }
    let mut reading = Reading::new(Format::ThinWalls, sheet.grid(|symbol| symbol == '#')?);
    // A wall on the outside changes nothing but the kind of grid.
    walls.push((Cell::new(0, 0), Direction::Up));
    walls.into_iter().for_each(|(cell, side)| reading.grid.add_thin_wall(cell, side));
    reading.explain("- |", "walls between cells");
    let others: Vec<char> = sheet.symbols().into_iter().filter(|&symbol| symbol != '#').collect();
    legend::place_marks(&mut reading, &sheet, &others, hints)?;
    reading.openings = Some(openings);
    Ok(reading)
}
