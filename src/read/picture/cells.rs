//! Rows and columns of about equal cells: the boxes of a ruling, or squares that were rescaled.

use std::ops::Range;

use super::frame::Frame;
use super::gauge::{Gauge, scattered};
use super::mask::Mask;
use super::parts::Part;
use super::spacing::Spacing;
use crate::{Cell, Direction, Grid};

/// Smaller boxes are the cells of a maze that has a pixel or two for each.
pub(super) const LEAST_SIDE: usize = 6;
const LEAST_BOXES: usize = 8;
/// A line is at most this part of a box wide, and boxes differ by no more.
const LINE_SHARE: usize = 4;

/// The pixels at which the rows and the columns begin, and at which the last of each ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tiling {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Tiling {
    /// The cells, if most `parts` are equal boxes with only a line between them. They cover the boxes,
    /// and whatever fits into `ruled`.
    pub(super) fn of(parts: &[Part], ruled: &Frame) -> Option<Self> {
        let parts = parts.iter().filter(|part| part.area >= LEAST_SIDE.pow(2));
        let height = median(parts.clone().map(|part| part.frame.rows.len()))?;
        let width = median(parts.clone().map(|part| part.frame.columns.len()))?;
        let is_like = |span: &Range<usize>, usual: usize| {
            usual >= LEAST_SIDE && LINE_SHARE * span.len().abs_diff(usual) < usual
        };
        let is_box = |part: &&Part| {
            is_like(&part.frame.rows, height)
                && is_like(&part.frame.columns, width)
                && LINE_SHARE * (part.frame.area() - part.area) < part.frame.area()
        };
        let boxes: Vec<&Frame> = parts
            .clone()
            .filter(is_box)
            .map(|part| &part.frame)
            .collect();
        // Closed rooms in a maze are boxes too, but most of its floor is not.
        let is_margin = |part: &Part| {
            !ruled.holds(&part.frame) && boxes.iter().all(|one| part.frame.holds(one))
        };
        let inner = parts.filter(|part| !is_margin(part));
        let inner_area: usize = inner.map(|part| part.area).sum();
        // Lone pillars are boxes as well, but no two of them lie side by side.
        let lie_side_by_side = |pair: &[&Frame]| {
            let both = pair[0].joined(pair[1]);
            is_like(&both.rows, height) && both.columns.len() <= 2 * width + width / 2
        };
        if boxes.len() < LEAST_BOXES
            || 2 * boxes.len() * height * width < inner_area
            || !boxes.windows(2).any(lie_side_by_side)
        {
            return None;
        }
        let rows = boxes.iter().map(|frame| &frame.rows);
        let columns = boxes.iter().map(|frame| &frame.columns);
        Some(Self {
            rows: borders(rows, height, &ruled.rows)?,
            columns: borders(columns, width, &ruled.columns)?,
        })
    }

    pub(super) fn between(rows: Vec<usize>, columns: Vec<usize>) -> Self {
        Self { rows, columns }
    }

    /// The squares of about `side` pixels that tile `frame`, if nearly each is all ink or all clear.
    pub(super) fn fitted(ink: &Mask, frame: &Frame, side: f64) -> Option<Self> {
        let cropped = ink.cropped(frame);
        let borders = |mask: &Mask, span: &Range<usize>| {
            let count = count_of_squares(mask, side)?;
            Some(
                (0..=count)
                    .map(|at| span.start + (2 * at * span.len() + count) / (2 * count))
                    .collect(),
            )
        };
        let cells = Self {
            columns: borders(&cropped, &frame.columns)?,
            rows: borders(&cropped.transposed(), &frame.rows)?,
        };
        let is_mixed = |cell: &Frame| {
            let quarters =
                |span: &Range<usize>| [span.start + span.len() / 3, span.end - 1 - span.len() / 3];
            let mut samples = quarters(&cell.rows)
                .into_iter()
                .flat_map(|row| quarters(&cell.columns).map(|column| Cell::new(row, column)));
            samples.any(|pixel| ink.get(pixel) != ink.get(cell.centre()))
        };
        (50 * cells.all().filter(is_mixed).count() <= cells.places().area()).then_some(cells)
    }

    /// The rows and the columns.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.rows.len() - 1, self.columns.len() - 1]
    }

    pub(super) fn pitch(&self) -> f64 {
        self.frame().columns.len() as f64 / self.size()[1] as f64
    }

    /// With so many more cells above, below, to the left and to the right.
    pub(super) fn grown(&self, [above, below, left, right]: [usize; 4], picture: &Frame) -> Self {
        let grow = |borders: &[usize], before: usize, after: usize| {
            let pixels = |cells: usize| (cells as f64 * self.pitch()).round() as usize;
            let before = (1..=before)
                .rev()
                .map(|cells| borders[0].saturating_sub(pixels(cells)));
            let after = (1..=after).map(|cells| borders[borders.len() - 1] + pixels(cells));
            before.chain(borders.iter().copied()).chain(after).collect()
        };
        Self {
            rows: grow(&self.rows, above, below),
            columns: grow(&self.columns, left, right),
        }
        .within(picture)
    }

    /// Whether some passage between its walls is only a cell or two wide.
    pub(super) fn has_narrow_passages(&self, ink: &Mask) -> bool {
        Gauge::of(ink).is_none_or(|gauge| {
            gauge.passage as f64 <= 4.0 * self.pitch() || gauge.wall as f64 >= 8.0
        })
    }

    pub(super) fn frame(&self) -> Frame {
        let span = |borders: &[usize]| borders[0]..borders[borders.len() - 1];
        Frame {
            rows: span(&self.rows),
            columns: span(&self.columns),
        }
    }

    /// With the last row and column cut off at the edge of the `picture`.
    pub(super) fn within(mut self, picture: &Frame) -> Self {
        for (borders, span) in [
            (&mut self.rows, &picture.rows),
            (&mut self.columns, &picture.columns),
        ] {
            for border in borders {
                *border = span.end.min(*border);
            }
        }
        self
    }

    /// The cell that `pixel` lies in, or else the nearest.
    pub(super) fn cell_at(&self, pixel: Cell) -> Cell {
        let place = |borders: &[usize], at: usize| {
            borders[1..borders.len() - 1].partition_point(|&border| border <= at)
        };
        Cell::new(
            place(&self.rows, pixel.row),
            place(&self.columns, pixel.column),
        )
    }

    /// `cell` must be one of them.
    pub(super) fn pixels_of(&self, Cell { row, column }: Cell) -> Frame {
        Frame {
            rows: self.rows[row]..self.rows[row + 1],
            columns: self.columns[column]..self.columns[column + 1],
        }
    }

    /// The grid that has a wall for each cell whose middle is in `walls`.
    pub(super) fn grid(&self, walls: &Mask) -> Grid {
        let mut middles = Mask::new(self.rows.len() - 1, self.columns.len() - 1);
        for cell in self.places().pixels() {
            middles.set(cell, walls.get(self.pixels_of(cell).centre()));
        }
        middles.walls_of(&self.places())
    }

    fn places(&self) -> Frame {
        Frame {
            rows: 0..self.rows.len() - 1,
            columns: 0..self.columns.len() - 1,
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Frame> {
        self.places().pixels().map(|cell| self.pixels_of(cell))
    }

    /// Each cell with the one below it, and with the one to its right.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [Frame; 2]> {
        let exists =
            |cell: &Cell| cell.row + 1 < self.rows.len() && cell.column + 1 < self.columns.len();
        self.places().pixels().flat_map(move |cell| {
            let onward = [Direction::Down, Direction::Right].map(|way| cell.neighbour(way));
            let onward = onward.into_iter().filter(exists);
            onward.map(move |next| [self.pixels_of(cell), self.pixels_of(next)])
        })
    }

    /// The most by which a line on the edge of the cells lies outside them.
    pub(super) fn half_line(&self) -> usize {
        (self.rows[1] - self.rows[0]).div_ceil(2 * LINE_SHARE)
    }
}

/// How many squares of about `side` pixels make up the width of `mask`, so that its edges fall on
/// their borders.
fn count_of_squares(mask: &Mask, side: f64) -> Option<usize> {
    const AGREEMENT: f64 = 0.55;
    let width = mask.columns();
    if side < 1.5 {
        return Some(width);
    }
    let mut edges = vec![0_u32; width + 1];
    for run in scattered(mask.rows(), 200).flat_map(|row| mask.runs(row)) {
        edges[run.start] += 1;
        edges[run.end] += 1;
    }
    let edges: Vec<(f64, f64)> = (0..)
        .zip(edges)
        .filter(|&(_, count)| count > 0)
        .map(|(at, count)| (f64::from(at), f64::from(count)))
        .collect();
    let sides = (side * 0.9 - 0.75).max(2.0)..=side * 1.1 + 0.75;
    let squares = Spacing::fitted(&edges, 0.0..=width as f64, sides)?;
    (squares.agreement >= AGREEMENT).then_some(squares.steps)
}

fn median(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

/// The evenly spaced borders between the `spans` of boxes of about `side` pixels, if there are such.
fn borders<'a>(
    spans: impl Iterator<Item = &'a Range<usize>>,
    side: usize,
    ruled: &Range<usize>,
) -> Option<Vec<usize>> {
    let side = side as f64;
    let slack = side / LINE_SHARE as f64;
    let mut middles: Vec<f64> = spans
        .map(|span| (span.start + span.end) as f64 / 2.0)
        .collect();
    middles.sort_by(f64::total_cmp);
    middles.dedup_by(|next, kept| *next - *kept < slack);
    let spacing = Spacing::through(&middles, side..=side + slack + 1.0)?;
    let is_in_step =
        |&middle: &f64| (middle - spacing.at(spacing.steps_to(middle).round())).abs() <= slack;
    // Boxes have a line between them, and some of them lie side by side.
    let is_next = |pair: &[f64]| pair[1] - pair[0] <= side + slack + 1.0;
    let has_lines = spacing.pitch >= side + 0.25 && middles.windows(2).any(is_next);
    if !has_lines || !middles.iter().all(is_in_step) {
        return None;
    }
    let before = (-spacing.steps_to(ruled.start as f64)).floor().max(0.0) as i64;
    let after = (spacing.steps_to(ruled.end as f64).floor() as i64).max(spacing.steps as i64);
    let border = |index: i64| spacing.at(index as f64 - 0.5).floor() as usize;
    Some((-before..=after + 1).map(border).collect())
}
