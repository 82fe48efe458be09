//! A puzzle as a page to print, and its solution as a player would enter it.

mod page;
mod text;

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use self::page::PuzzlePage;
#[cfg(feature = "png")]
use super::raster;
use super::svg;
use crate::puzzle::{Kind, Puzzle};
use crate::{Cell, Path, Reason};

/// A puzzle in black on white under its rule, with or without a solution.
///
/// ```
/// use mazewise::draw::PuzzlePicture;
/// use mazewise::puzzle::{self, Kind, Puzzle};
///
/// let puzzle = Puzzle::read(Kind::Loop, "...\n.#.\n...".as_bytes(), &Default::default())?.puzzle;
/// let solution = puzzle::solve(&puzzle, &Default::default()).found().unwrap();
/// let picture = PuzzlePicture::new(&puzzle).solution(&solution.path);
/// assert_eq!(picture.text(), "┌───┐\n│ # │\n└───┘\n");
/// picture.write_svg(Vec::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzlePicture<'a> {
    puzzle: &'a Puzzle,
    title: String,
    caption: String,
    solution: Option<&'a Path>,
    other: Option<&'a Path>,
    at_fault: Vec<Cell>,
}

impl<'a> PuzzlePicture<'a> {
    /// The puzzle alone, headed by the name of its kind.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let title = match puzzle.kind() {
            Kind::Fill => "Fill",
            Kind::Loop => "Loop",
            Kind::Zip => "Zip",
            Kind::Numbrix => "Numbrix",
        };
        Self {
            puzzle,
            title: title.into(),
            caption: String::new(),
            solution: None,
            other: None,
            at_fault: Vec::new(),
        }
    }

    /// The heading of an SVG or PNG picture. It stays text, whatever it holds.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.title = title.into();
        self
    }

    /// The words under the grid of an SVG or PNG picture.
    #[must_use]
    pub fn caption(mut self, caption: &str) -> Self {
        self.caption = caption.into();
        self
    }

    /// Fills in the numbers of a Numbrix, or draws the line of any other kind. A path that does not
    /// solve the puzzle is not drawn.
    #[must_use]
    pub fn solution(mut self, path: &'a Path) -> Self {
        self.solution = self.puzzle.check(path).is_ok().then_some(path);
        self
    }

    /// Marks where the [`solution`](Self::solution) differs from `other`. Text has heavy lines or
    /// stars there, and a picture has the links of `other` as dashes.
    #[must_use]
    pub fn against(mut self, other: &'a Path) -> Self {
        self.other = self.puzzle.check(other).is_ok().then_some(other);
        self
    }

    /// In an SVG or PNG picture, frames the cells that `reason` names and writes it under the grid.
    #[must_use]
    pub fn reason(mut self, reason: &Reason) -> Self {
        self.at_fault = reason.puzzle_cells();
        self.at_fault
            .retain(|&cell| self.puzzle.grid().contains(cell));
        self.caption(&format!("no solution: {reason}"))
    }

    /// The grid for a terminal. Without a solution, it is the puzzle as it is displayed.
    pub fn text(&self) -> String {
        text::draw(self)
    }

    /// Writes the picture as SVG.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let page = PuzzlePage::new(self);
        svg::write_page(page.size, &page.shapes, out, |_| Ok(()))
    }

    /// Writes the picture as PNG. It needs the feature `png`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let page = PuzzlePage::new(self);
        raster::write_page(page.size, &page.shapes, out, |_, _| ())
    }

    /// Writes the picture as JPEG. It needs the feature `images`.
    ///
    /// # Errors
    ///
    /// If writing fails, or a side has more than 65,535 pixels.
    #[cfg(feature = "images")]
    pub fn write_jpeg(&self, out: impl Write) -> io::Result<()> {
        let mut png = Vec::new();
        self.write_png(&mut png)?;
        raster::write_as_jpeg(&png, out)
    }

    /// The cells in which the solution differs from the other, in reading order: by their number
    /// in a Numbrix, and else by the links that meet there.
    pub(crate) fn differences(&self) -> Vec<Cell> {
        let Some((solution, other)) = self.solution.zip(self.other) else {
            return Vec::new();
        };
        let mut cells: Vec<Cell> = if self.puzzle.kind() == Kind::Numbrix {
            let pairs = solution.cells().zip(other.cells());
            pairs
                .filter(|(one, other)| one != other)
                .map(|(cell, _)| cell)
                .collect()
        } else {
            let own = JoinedPairs::of(solution);
            let others = JoinedPairs::of(other);
            own.0
                .symmetric_difference(&others.0)
                .flatten()
                .copied()
                .collect()
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// The pairs of cells that a path joins, whichever way it goes.
struct JoinedPairs(FxHashSet<[Cell; 2]>);

impl JoinedPairs {
    fn of(path: &Path) -> Self {
        Self(steps(path).map(in_order).collect())
    }

    fn has(&self, ends: [Cell; 2]) -> bool {
        self.0.contains(&in_order(ends))
    }
}

fn in_order([one, other]: [Cell; 2]) -> [Cell; 2] {
    [one.min(other), one.max(other)]
}

fn steps(path: &Path) -> impl Iterator<Item = [Cell; 2]> {
    path.cells().zip(path.cells().skip(1)).map(Into::into)
}

/// Each cell's place on `path`, from 1.
fn numbering(path: &Path) -> FxHashMap<Cell, String> {
    path.cells()
        .zip(1_u64..)
        .map(|(cell, number)| (cell, number.to_string()))
        .collect()
}
