//! A solution in characters. A line is drawn tight where it can be, and spread out where numbers or
//! thin walls need the room:
//!
//! ```text
//! S ┌─┐      1   ┌───2
//! └─┘ ●      │   │ ║ │
//!            └───┘   3
//! ```

use rustc_hash::FxHashMap;

use super::{Links, PuzzlePicture, numbering};
use crate::puzzle::Kind;
use crate::{Cell, Direction, Grid, Path};

/// By the arms that meet in a cell: up, right, down and left are bits 0 to 3.
const LIGHT: [char; 16] = bends(['│', '─', '└', '┌', '┐', '┘']);
const HEAVY: [char; 16] = bends(['┃', '━', '┗', '┏', '┓', '┛']);
const UPRIGHT: usize = 0b0101;
const LEVEL: usize = 0b1010;
const FREE_END: char = '●';

const fn bends(
    [upright, level, up_right, down_right, down_left, up_left]: [char; 6],
) -> [char; 16] {
    let mut glyphs = [FREE_END; 16];
    glyphs[UPRIGHT] = upright;
    glyphs[LEVEL] = level;
    glyphs[0b0011] = up_right;
    glyphs[0b0110] = down_right;
    glyphs[0b1100] = down_left;
    glyphs[0b1001] = up_left;
    glyphs
}

pub(super) fn draw(picture: &PuzzlePicture) -> String {
    match picture.solution {
        None => picture.puzzle.to_string(),
        Some(path) if picture.puzzle.kind() == Kind::Numbrix => numbers(picture, path),
        Some(path) => Line::new(picture, path).draw(),
    }
}

fn numbers(picture: &PuzzlePicture, path: &Path) -> String {
    let mut labels = numbering(path);
    for cell in picture.differences() {
        labels.entry(cell).or_default().insert(0, '*');
    }
    let mut text = String::new();
    let written = picture.puzzle.write_labelled(&mut text, &labels);
    written.expect("a string takes any text");
    text
}

struct Line<'a> {
    grid: &'a Grid,
    clues: FxHashMap<Cell, String>,
    links: Links,
    /// Those of the solution that this one is set against.
    other_links: Option<Links>,
    /// From one cell to the next.
    characters: usize,
    is_spread: bool,
}

impl<'a> Line<'a> {
    fn new(picture: &PuzzlePicture<'a>, path: &Path) -> Self {
        let grid = picture.puzzle.grid();
        let clues = picture.puzzle.clues();
        let widest = clues.values().map(String::len).max().unwrap_or(1);
        let is_spread = grid.has_thin_walls() || picture.puzzle.kind() == Kind::Zip;
        Self {
            grid,
            clues,
            links: Links::of(path),
            other_links: picture.other.map(Links::of),
            characters: if is_spread { widest.max(2) + 2 } else { 2 },
            is_spread,
        }
    }

    fn draw(&self) -> String {
        let mut text = String::new();
        for row in 0..self.grid.rows() {
            let cells = (0..self.grid.columns()).map(|column| Cell::new(row, column));
            let mut push_line = |part: fn(&Self, Cell) -> String| {
                let line: String = cells.clone().map(|cell| part(self, cell)).collect();
                text += line.trim_end();
                text.push('\n');
            };
            push_line(Self::cell_and_right);
            if self.is_spread && row + 1 < self.grid.rows() {
                push_line(Self::below);
            }
        }
        text
    }

    fn cell_and_right(&self, cell: Cell) -> String {
        let mut part: Vec<char> = match self.clues.get(&cell) {
            Some(clue) => clue.chars().collect(),
            None if self.grid.is_floor(cell) => vec![self.bend(cell)],
            None => vec!['#'],
        };
        let link = self.glyphs(cell, Direction::Right);
        part.resize(self.characters, link.map_or(' ', |glyphs| glyphs[LEVEL]));
        if self.grid.has_thin_wall(cell, Direction::Right) {
            part[self.characters - 2] = '║';
        }
        part.into_iter().collect()
    }

    fn below(&self, cell: Cell) -> String {
        let gap = match self.glyphs(cell, Direction::Down) {
            Some(glyphs) => glyphs[UPRIGHT].to_string(),
            None if self.grid.has_thin_wall(cell, Direction::Down) => "══".into(),
            None => String::new(),
        };
        format!("{gap:0$}", self.characters)
    }

    fn bend(&self, cell: Cell) -> char {
        let arms = Direction::ALL.map(|way| self.glyphs(cell, way));
        let bits = arms
            .iter()
            .rfold(0, |bits, arm| 2 * bits + usize::from(arm.is_some()));
        let is_new = arms.contains(&Some(&HEAVY));
        if is_new { HEAVY[bits] } else { LIGHT[bits] }
    }

    /// The characters for the link that leaves `cell` this way, if there is one.
    fn glyphs(&self, cell: Cell, way: Direction) -> Option<&'static [char; 16]> {
        let ends = [cell, cell.neighbour(way)];
        let is_new = self
            .other_links
            .as_ref()
            .is_some_and(|other| !other.has(ends));
        self.links
            .has(ends)
            .then_some(if is_new { &HEAVY } else { &LIGHT })
    }
}
