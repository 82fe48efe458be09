//! The connected parts of a mask, found by joining the runs of neighbouring rows.

use std::ops::Range;

use super::frame::Frame;
use super::mask::Mask;
use crate::Cell;

/// When two pixels are connected. A path cannot slip between two pixels of ink that touch at a
/// corner, so ink is connected by corners and floor by sides.
#[derive(Clone, Copy)]
pub(super) enum Touching {
    Sides = 0,
    Corners = 1,
}

#[derive(Clone)]
pub(super) struct Run {
    pub(super) row: usize,
    pub(super) columns: Range<usize>,
}

impl Run {
    pub(super) fn frame(&self) -> Frame {
        Frame {
            rows: self.row..self.row + 1,
            columns: self.columns.clone(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Part {
    /// In reading order.
    pub(super) runs: Vec<Run>,
    pub(super) frame: Frame,
    pub(super) area: usize,
}

impl Part {
    pub(super) fn pixels(&self) -> impl Iterator<Item = Cell> {
        self.runs
            .iter()
            .flat_map(|run| run.columns.clone().map(|column| Cell::new(run.row, column)))
    }

    pub(super) fn holds(&self, pixel: Cell) -> bool {
        self.runs
            .iter()
            .any(|run| run.row == pixel.row && run.columns.contains(&pixel.column))
    }

    /// Those of its pixels that are `wanted`, if any.
    pub(super) fn only(&self, wanted: impl Fn(Cell) -> bool) -> Option<Self> {
        let mut pixels = self.pixels().filter(|&pixel| wanted(pixel)).peekable();
        let mut part = Self {
            runs: Vec::new(),
            frame: (*pixels.peek()?).into(),
            area: 0,
        };
        for pixel @ Cell { row, column } in pixels {
            match part.runs.last_mut() {
                Some(run) if run.row == row && run.columns.end == column => run.columns.end += 1,
                _ => part.runs.push(Run {
                    row,
                    columns: column..column + 1,
                }),
            }
            part.frame = part.frame.joined(&pixel.into());
            part.area += 1;
        }
        Some(part)
    }

    pub(super) fn paint(&self, mask: &mut Mask, value: bool) {
        for run in &self.runs {
            mask.fill(run.row, run.columns.clone(), value);
        }
    }

    /// Its pixel that is nearest to `goal`; of several, the last.
    pub(super) fn nearest_to(&self, goal: Cell) -> Cell {
        let in_run = |run: &Run| {
            Cell::new(
                run.row,
                goal.column.clamp(run.columns.start, run.columns.end - 1),
            )
        };
        self.runs
            .iter()
            .rev()
            .map(in_run)
            .min_by_key(|pixel| pixel.manhattan(goal))
            .unwrap_or(goal)
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}

/// The parts, in the reading order of their first pixels.
pub(super) fn parts(mask: &Mask, touching: Touching) -> Vec<Part> {
    let reach = touching as usize;
    let mut runs: Vec<Run> = Vec::new();
    let mut parents = Vec::new();
    let mut above = 0..0;
    for row in 0..mask.rows() {
        let first = runs.len();
        for columns in mask.runs(row) {
            let own = runs.len();
            parents.push(own);
            while !above.is_empty() && runs[above.start].columns.end + reach <= columns.start {
                above.start += 1;
            }
            for other in above
                .clone()
                .take_while(|&other| runs[other].columns.start < columns.end + reach)
            {
                let roots = [root(&mut parents, own), root(&mut parents, other)];
                parents[roots[0].max(roots[1])] = roots[0].min(roots[1]);
            }
            runs.push(Run { row, columns });
        }
        above = first..runs.len();
    }

    // A root comes before the rest of its part, so each parent can give way to the part's number.
    let mut parts: Vec<Part> = Vec::new();
    for (index, run) in runs.into_iter().enumerate() {
        let frame = run.frame();
        if parents[index] == index {
            parents[index] = parts.len();
            parts.push(Part {
                runs: Vec::new(),
                frame: frame.clone(),
                area: 0,
            });
        } else {
            parents[index] = parents[parents[index]];
        }
        let part = &mut parts[parents[index]];
        part.frame = part.frame.joined(&frame);
        part.area += run.columns.len();
        part.runs.push(run);
    }
    parts
}
