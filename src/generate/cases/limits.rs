//! The number in a case's header, chosen so that it decides the answer.

use std::time::Duration;

use super::CaseSketch;
use crate::judge::{PosedCase, rounded};
use crate::model::Sought;
use crate::random::Random;
use crate::read::contest::Statement;
use crate::read::contest::layout::{HeaderName, StepLimit};
use crate::read::contest::statement::Span;
use crate::{Maze, Options, route};

/// Up to this many cells, T is chosen from the lengths that the maze really has.
const MOST_CELLS_SURVEYED: usize = 64;

/// Whether to aim at a case that has a way, before any limit.
pub(super) fn wants_way(statement: &Statement, random: &mut Random) -> bool {
    match statement.question.kind {
        Sought::Exact => random.one_in(2),
        _ => !random.one_in(6),
    }
}

impl CaseSketch<'_> {
    pub(super) fn add_limit(&mut self) -> Option<()> {
        let layout = &self.statement.layout;
        if layout.limit.is_none() && !self.statement.question.cover {
            return Some(());
        }
        let maze = self.parts.clone().into_case(layout)?.maze;
        let Some((kind, _)) = layout.limit else {
            return self.trim_to_a_path(&maze);
        };
        let span = self.span_of_limit(kind);
        let limit = match kind {
            StepLimit::Exactly => self.exact_steps(&maze, &span)?,
            _ => self.deadline(&maze, kind, &span)?,
        };
        self.parts.limit = Some(limit.clamp(*span.start(), *span.end()));
        Some(())
    }

    /// A grid that is larger than the bounds allow is not held to their limit either.
    fn span_of_limit(&self, kind: StepLimit) -> Span {
        let Statement { layout, bounds, .. } = self.statement;
        let grid = &self.parts.grid;
        let fits = |(at, side): (usize, usize)| {
            bounds
                .of(layout.header[at])
                .is_none_or(|span| side as u64 <= *span.end())
        };
        let mut sides = layout
            .size_at
            .into_iter()
            .zip([grid.rows(), grid.columns()]);
        let span = bounds
            .of(HeaderName::Limit(kind))
            .filter(|_| sides.all(fits));
        span.cloned().unwrap_or(1..=u64::MAX)
    }

    /// Mostly the last limit that fails, or the first that holds.
    fn deadline(&mut self, maze: &Maze, kind: StepLimit, span: &Span) -> Option<u64> {
        let best = route::shortest(maze, self.statement.question.rules, &Options::default());
        let cells = maze.grid().floor_count();
        let Some(best) = best.ok()?.found().map(|path| rounded(path.cost())) else {
            return Some(cells);
        };
        let enough = match kind {
            StepLimit::AtMost => best.ceil() as u64,
            _ => (best.floor() as u64).saturating_add(1),
        };
        Some(match self.random.below(8) {
            0 | 1 => enough.saturating_sub(1),
            2..=4 => enough,
            5 => enough / 2,
            6 => enough.saturating_add(self.random.below(cells as usize) as u64),
            _ => (*span.end()).min(enough.saturating_mul(100)),
        })
    }

    fn exact_steps(&mut self, maze: &Maze, span: &Span) -> Option<u64> {
        let grid = maze.grid();
        let cells = grid.floor_count();
        let exit = self.parts.exit().unwrap_or(maze.start());
        let lengths: Vec<u64> = if grid.rows() * grid.columns() <= MOST_CELLS_SURVEYED {
            let paths = PosedCase::with_limit(self.statement, maze, None).paths();
            let lengths = paths
                .lengths(&Options::default().time_limit(Duration::MAX))
                .ok()?;
            lengths
                .best()
                .iter()
                .flat_map(|all| all.possible())
                .collect()
        } else {
            let shortest = route::Router::new(grid).distance(maze.start(), exit);
            let some = |least: u64| {
                [
                    least,
                    least + 2 * self.random.below((cells - least) as usize / 3) as u64,
                ]
            };
            shortest.map(some).into_iter().flatten().collect()
        };
        let allowed: Vec<u64> = lengths
            .iter()
            .copied()
            .filter(|steps| span.contains(steps))
            .collect();
        Some(match (&lengths[..], self.wants_way) {
            (_, true) if !allowed.is_empty() => length_that_exists(&allowed, self.random),
            // The parity is right, so only the walls say no.
            ([], _) => {
                maze.start().manhattan(exit) + 2 * self.random.below(cells as usize / 2) as u64
            }
            _ => {
                let most = if *span.end() == u64::MAX {
                    2 * cells
                } else {
                    *span.end()
                };
                near_miss(
                    &lengths,
                    cells.min(most)..=most.min(u32::MAX.into()),
                    self.random,
                )
            }
        })
    }

    /// Few mazes have a path through all their floor, so one that is to have one keeps only its longest.
    fn trim_to_a_path(&mut self, maze: &Maze) -> Option<()> {
        let grid = maze.grid();
        if self.wants_way && grid.rows() * grid.columns() <= MOST_CELLS_SURVEYED {
            let paths = PosedCase::with_limit(self.statement, maze, None).paths();
            let longest = paths
                .longest(&Options::default().time_limit(Duration::MAX))
                .ok()?
                .found()?;
            let cells: Vec<_> = longest.path.cells().collect();
            for cell in grid.floor_cells().filter(|cell| !cells.contains(cell)) {
                self.wall_up(cell);
            }
        }
        Some(())
    }
}

fn length_that_exists(lengths: &[u64], random: &mut Random) -> u64 {
    match random.below(6) {
        0 => lengths[0],
        1 | 2 => lengths[lengths.len() - 1],
        3 => lengths[1.min(lengths.len() - 1)],
        _ => random.pick(lengths),
    }
}

/// A length that is not among `lengths`, and seldom one that parity or the size would refute.
fn near_miss(lengths: &[u64], beyond: std::ops::RangeInclusive<u64>, random: &mut Random) -> u64 {
    let shortest = lengths[0];
    let longest = lengths[lengths.len() - 1];
    let gaps: Vec<u64> = (shortest..longest)
        .step_by(2)
        .filter(|steps| lengths.binary_search(steps).is_err())
        .collect();
    match random.below(16) {
        0 | 1 => random.pick(lengths) + 1,
        2 => *beyond.end(),
        3 => random.between(*beyond.start() as usize, *beyond.end() as usize) as u64,
        4 if shortest > 2 => shortest - 2,
        5.. if !gaps.is_empty() && !random.one_in(4) => random.pick(&gaps),
        _ => longest + 2,
    }
}
