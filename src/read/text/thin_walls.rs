//! Drawings whose walls lie between the cells:
//!
//! ```text
//! +--+--+      o---o---o
//! |S    |      | S     |
//! +--+  +      o---o   o
//! ```

use std::collections::BTreeSet;

use crate::budget::bytes_of;
use crate::model::greatest_common_divisor;
use crate::read::characters::has_byte;
use crate::read::job::Job;
use crate::read::legend::{self, Conventions};
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Format, Offer, Reading, Remedy, Setting};
use crate::{Cell, Direction, Grid};

pub(super) fn is_dash(symbol: char) -> bool {
    "-─━═—–".contains(symbol)
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║')
}

pub(super) fn is_post(symbol: char) -> bool {
    "+o".contains(symbol)
        || matches!(symbol, '\u{2500}'..='\u{257f}') && !is_dash(symbol) && !is_bar(symbol)
}

/// A mark that may stand in a gap of the outer wall, for the cell inside it.
fn is_end(symbol: char) -> bool {
    "SAEGDB@^".contains(symbol)
}

pub(super) fn has_bar(text: &str) -> bool {
    match text.is_ascii() {
        true => has_byte(text.as_bytes(), |byte| is_bar(byte.into())),
        false => text.contains(is_bar),
    }
}

/// Whether the line is one of posts, with dashes or openings between them.
pub(super) fn is_fence(line: Line) -> bool {
    let text = line.text.trim_start();
    // Box-drawing characters draw a post in a straight wall as part of that wall.
    let has_level_wall =
        || text.contains(|symbol| is_dash(symbol) || symbol != 'o' && is_post(symbol));
    let belongs = |symbol| {
        is_post(symbol) || is_dash(symbol) || is_bar(symbol) || is_end(symbol) || symbol == ' '
    };
    (text.starts_with(is_post) || text.starts_with(is_bar) && has_level_wall())
        && text.chars().all(belongs)
}

/// `None` if the lines are not such a drawing.
pub(super) fn read(lines: &[Line], job: &Job) -> Option<Result<Reading, Diagnostic>> {
    let is_drawing = lines.len() > 1
        && is_fence(lines[0])
        && lines.iter().any(|line| line.text.contains(is_dash));
    is_drawing.then(|| {
        let drawing = cut(lines, job).map_err(|fault| offering_strokes(fault, lines))?;
        let mut reading = legend::interpret(&drawing.sheet, Conventions::Drawing, job)?;
        reading.format = Format::ThinWalls;
        // A wall on the outside changes nothing but the kind of grid.
        let outside = (Cell::new(0, 0), Direction::Up);
        for (cell, side) in drawing.walls.into_iter().chain([outside]) {
            reading.grid.add_thin_wall(cell, side);
        }
        reading
            .legend
            .insert(0, ("- |".into(), "walls between cells".into()));
        reading.openings = Some(drawing.openings);
        Ok(reading)
    })
}

fn cut<'a>(lines: &[Line<'a>], job: &Job) -> Result<FencedText<'a>, Diagnostic> {
    let double_spaced = lines
        .windows(2)
        .all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty())
        && lines
            .iter()
            .any(|line| !line.text.is_empty() && !is_fence(*line));
    let lines: Vec<Line> = lines
        .iter()
        .copied()
        .filter(|line| !(double_spaced && line.text.is_empty()))
        .collect();
    let mut drawing = FencedText::measure(&lines)?;
    job.charge(bytes_of::<(Cell, Direction)>(
        2 * drawing.rows * drawing.columns,
    ))?;
    for (index, &line) in lines.iter().enumerate() {
        job.work(line.text.len())?;
        drawing.take(index, line)?;
    }
    Ok(drawing)
}

fn uneven(line: Line, label: &str) -> Diagnostic {
    let help = "every post must lie below one of the first line; if each character is a cell, name the walls";
    let fault = Diagnostic::new("the thin walls do not line up").at(line.place(label));
    fault.with_remedy(help, Remedy::Walls)
}

/// Offers to take each stroke of an uneven drawing for a cell of wall. Half strokes, such as `╷`,
/// show that the passages run between the lines, where there are no cells.
fn offering_strokes(fault: Diagnostic, lines: &[Line]) -> Diagnostic {
    let is_stroke = |&symbol: &char| is_dash(symbol) || is_bar(symbol) || is_post(symbol);
    let symbols = lines.iter().flat_map(|line| line.text.chars());
    let strokes: BTreeSet<char> = symbols.filter(is_stroke).collect();
    if fault.remedy() != Some(&Remedy::Walls) || strokes.range('╴'..='╻').next().is_some() {
        return fault;
    }
    let walls = Setting::Wall(strokes.into_iter().collect());
    fault.offering([Offer::new([walls], "each character is a cell")])
}

#[derive(Default)]
struct FencedText<'a> {
    indent: usize,
    /// The characters and the lines from one post to the next.
    across: usize,
    along: usize,
    rows: usize,
    columns: usize,
    top: Vec<char>,
    bottom: Vec<char>,
    /// The mark in each cell.
    sheet: Sheet<'a>,
    /// The walls between two cells.
    walls: Vec<(Cell, Direction)>,
    /// The cells beside a gap in the outer wall.
    openings: Vec<Cell>,
}

impl<'a> FencedText<'a> {
    fn measure(lines: &[Line]) -> Result<Self, Diagnostic> {
        let indent = lines[0].indentation();
        let last = lines[lines.len() - 1];
        if !is_fence(last) {
            let message = "the drawing is cut off: it does not end in a line of posts";
            return Err(Diagnostic::new(message).at(last.place("the last line")));
        }
        let [top, mut bottom]: [Vec<char>; 2] =
            [lines[0], last].map(|line| line.text.chars().skip(indent).collect());
        // Cells look into the last line before it is checked.
        bottom.resize(top.len(), ' ');
        let fences = (0..)
            .zip(lines.iter().copied())
            .filter(|&(_, line)| is_fence(line));
        let posts = |line: Line| -> Vec<u64> {
            (0..)
                .zip(line.text.chars().skip(indent))
                .filter(|&(_, symbol)| is_post(symbol))
                .map(|(at, _)| at)
                .collect()
        };
        let across = fences
            .clone()
            .flat_map(|(_, line)| posts(line))
            .fold(top.len() as u64 - 1, greatest_common_divisor) as usize;
        let along = fences
            .clone()
            .map(|(at, _)| at)
            .fold(0, greatest_common_divisor) as usize;
        if across < 2 || along < 2 {
            let first = posts(lines[0]);
            let mut fences = fences.map(|(_, line)| line);
            return Err(uneven(
                fences.find(|&line| posts(line) != first).unwrap_or(last),
                "out of line",
            ));
        }
        let rows = (lines.len() - 1) / along;
        let columns = (top.len() - 1) / across;
        Grid::check_size(rows as u64, columns as u64)?;
        Ok(Self {
            indent,
            across,
            along,
            rows,
            columns,
            top,
            bottom,
            ..Self::default()
        })
    }

    fn take(&mut self, index: usize, line: Line<'a>) -> Result<(), Diagnostic> {
        let mut symbols: Vec<char> = line.text.chars().skip(self.indent).collect();
        let row = index / self.along;
        if symbols.len() > self.top.len()
            || line.indentation() < self.indent && !line.text.is_empty()
        {
            return Err(uneven(line, "wider than the first line"));
        }
        if index.is_multiple_of(self.along) {
            let is_whole = symbols.len() == self.top.len()
                && (is_fence(line) || symbols.first().copied().is_some_and(is_bar));
            if !is_whole || !row.is_multiple_of(self.rows) && line.text.contains(is_end) {
                return Err(uneven(line, "expected a whole line of posts"));
            }
            for (column, span) in symbols.chunks_exact(self.across).enumerate() {
                let cell = Cell::new(row.min(self.rows - 1), column);
                let is_wall = span[1..].iter().copied().any(is_dash);
                self.add_side(cell, Direction::Up, row.is_multiple_of(self.rows), is_wall);
            }
        } else if index % self.along == self.along / 2 {
            symbols.resize(self.top.len(), ' ');
            (0..=self.columns)
                .try_for_each(|column| self.take_cell(line, &symbols, Cell::new(row, column)))?;
            self.sheet.end_row(line);
        } else if !symbols
            .iter()
            .all(|&symbol| symbol == ' ' || is_bar(symbol))
        {
            let message = "a mark must be on the middle line of its cell";
            return Err(Diagnostic::new(message).at(line.place("not the middle")));
        }
        Ok(())
    }

    /// Takes the wall on the left of `at`, and its mark. One past the last cell has only that wall.
    fn take_cell(&mut self, line: Line, symbols: &[char], at: Cell) -> Result<(), Diagnostic> {
        let span = at.column * self.across..(at.column + 1) * self.across;
        let is_outer = at.column.is_multiple_of(self.columns);
        let side = symbols[span.start];
        let cell = Cell::new(at.row, at.column.min(self.columns - 1));
        let misplaced = || {
            uneven(
                line,
                &format!("at cell {cell}, a wall or a mark is out of place"),
            )
        };
        if !(is_bar(side) || side == ' ' || is_outer && is_end(side)) {
            return Err(misplaced());
        }
        self.add_side(cell, Direction::Left, is_outer, is_bar(side));
        if at.column == self.columns {
            return Ok(());
        }
        let outer_walls = [
            (at.row == 0, &self.top[span.clone()]),
            (at.row + 1 == self.rows, &self.bottom[span.clone()]),
            (at.column == 0, &symbols[..1]),
            (at.column + 1 == self.columns, &symbols[span.end..]),
        ];
        let in_gaps = outer_walls
            .into_iter()
            .filter(|&(is_beside, _)| is_beside)
            .flat_map(|(_, wall)| wall)
            .filter(|&&symbol| is_end(symbol));
        let inside: String = symbols[span.start + 1..span.end].iter().collect();
        let number = Symbol::parse(inside.trim());
        if number.as_number().is_some()
            && !inside.contains(['.', 'e', 'E'])
            && in_gaps.clone().next().is_none()
        {
            self.sheet.push(number);
            return Ok(());
        }
        // A mark may fill its cell, as `##` does.
        let mut marks = inside
            .chars()
            .filter(|&symbol| symbol != ' ')
            .chain(in_gaps.copied());
        let mark = marks.next().unwrap_or(' ');
        if is_bar(mark) || marks.any(|other| other != mark) {
            return Err(misplaced());
        }
        self.sheet.push(Symbol::Char(mark));
        Ok(())
    }

    fn add_side(&mut self, cell: Cell, side: Direction, is_outer: bool, is_wall: bool) {
        match (is_outer, is_wall) {
            (true, false) => self.openings.push(cell),
            (false, true) => self.walls.push((cell, side)),
            _ => {}
        }
    }
}
