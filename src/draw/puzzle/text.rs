//! A solution in characters. A line is drawn tight where it can be, and spread out where numbers or
//! thin walls need the room:
//!
//! ```text
//! S ┌─┐      1   ┌───2
//! └─┘ ●      │   │ ║ │
//!            └───┘   3
//! ```

use rustc_hash::FxHashMap;

use super::{JoinedPairs, PuzzlePicture, numbering};
use crate::puzzle::Kind;
use crate::{Cell, Direction, Grid, Path};

const FREE_END: char = '●';

/// A link is heavy where the other solution lacks it.
#[derive(Clone, Copy)]
enum Weight {
    Light,
    Heavy,
}

pub(super) fn draw(picture: &PuzzlePicture) -> String {
    match picture.solution {
        None => picture.puzzle.to_string(),
        Some(path) if picture.puzzle.kind() == Kind::Numbrix => numbers(picture, path),
        Some(path) => DrawnLine::new(picture, path).draw(),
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

struct DrawnLine<'a> {
    grid: &'a Grid,
    clues: FxHashMap<Cell, String>,
    links: JoinedPairs,
    /// Those of the solution that this one is set against.
    other_links: Option<JoinedPairs>,
    /// From one cell to the next.
    characters: usize,
    is_spread: bool,
}

impl<'a> DrawnLine<'a> {
    fn new(picture: &PuzzlePicture<'a>, path: &Path) -> Self {
        let grid = picture.puzzle.grid();
        let clues = picture.puzzle.clues();
        let widest = clues.values().map(String::len).max().unwrap_or(1);
        let is_spread = grid.has_thin_walls() || picture.puzzle.kind() == Kind::Zip;
        Self {
            grid,
            clues,
            links: JoinedPairs::of(path),
            other_links: picture.other.map(JoinedPairs::of),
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
        let link = self.link(cell, Direction::Right);
        part.resize(
            self.characters,
            link.map_or(' ', |weight| ['─', '━'][weight as usize]),
        );
        if self.grid.has_thin_wall(cell, Direction::Right) {
            part[self.characters - 2] = '║';
        }
        part.into_iter().collect()
    }

    fn below(&self, cell: Cell) -> String {
        let gap = match self.link(cell, Direction::Down) {
            Some(Weight::Light) => "│",
            Some(Weight::Heavy) => "┃",
            None if self.grid.has_thin_wall(cell, Direction::Down) => "══",
            None => "",
        };
        format!("{gap:0$}", self.characters)
    }

    fn bend(&self, cell: Cell) -> char {
        // Each list has neither arm heavy, the second, the first, and both.
        let (glyphs, first, second) = match Direction::ALL.map(|way| self.link(cell, way)) {
            [Some(up), Some(right), ..] => (['└', '┕', '┖', '┗'], up, right),
            [Some(up), _, Some(down), _] => (['│', '╽', '╿', '┃'], up, down),
            [Some(up), .., Some(left)] => (['┘', '┙', '┚', '┛'], up, left),
            [_, Some(right), Some(down), _] => (['┌', '┎', '┍', '┏'], right, down),
            [_, Some(right), _, Some(left)] => (['─', '╾', '╼', '━'], right, left),
            [.., Some(down), Some(left)] => (['┐', '┑', '┒', '┓'], down, left),
            _ => return FREE_END,
        };
        glyphs[2 * first as usize + second as usize]
    }

    /// The link that leaves `cell` this way, if there is one.
    fn link(&self, cell: Cell, way: Direction) -> Option<Weight> {
        let ends = [cell, cell.neighbour(way)];
        match &self.other_links {
            _ if !self.links.has(ends) => None,
            Some(other) if !other.has(ends) => Some(Weight::Heavy),
            _ => Some(Weight::Light),
        }
    }
}
