//! Cases that are a little less than a given one, to try in place of one that shows a bug.

use crate::judge::rounded;
use crate::read::contest::alphabet::CellKind;
use crate::read::contest::layout::StepLimit;
use crate::read::contest::parts::CaseParts;
use crate::read::contest::{Case, Statement};
use crate::{Cell, Grid, Mark, Maze, Options, route};

/// A path that ran through a deleted line is up to this much shorter without it.
const MOST_STEPS_SAVED: u64 = 4;
/// In a larger case there are too many cells to try a change of each.
const MOST_CELLS_CHANGED: usize = 144;
/// A larger limit is only halved.
const MOST_LIMITS_TRIED: u64 = 50;

/// Cases to try, the most promising first.
pub type Candidates<'a> = Box<dyn Iterator<Item = Case> + 'a>;

/// A run of rows or columns to delete.
#[derive(Clone, Copy)]
struct Swath {
    first: usize,
    count: usize,
}

impl Swath {
    const NONE: Self = Self { first: 0, count: 0 };

    /// Where the line that is now `at` stood before.
    fn source(self, at: usize) -> usize {
        if at < self.first { at } else { at + self.count }
    }

    /// Where the line `at` goes. One that is deleted moves to the edge of the cut.
    fn target(self, at: usize, lines_left: usize) -> usize {
        let moved = if at < self.first {
            at
        } else {
            at.saturating_sub(self.count).max(self.first)
        };
        moved.min(lines_left - 1)
    }
}

/// Whether a case may have fewer of `mark`. The validator knows how few.
fn is_optional(statement: &Statement, mark: Mark) -> bool {
    match mark {
        Mark::Exit => false,
        Mark::Stop | Mark::ExitKey => statement.bounds.of_mark(mark).is_some(),
        _ => true,
    }
}

fn without(
    statement: &Statement,
    case: &Case,
    [row_band, column_band]: [Swath; 2],
) -> Option<CaseParts> {
    let (old, mut parts) = (case.maze.grid(), CaseParts::of(case));
    let rows = old.rows().checked_sub(row_band.count)?;
    let columns = old.columns().checked_sub(column_band.count)?;
    let source = |cell: Cell| Cell::new(row_band.source(cell.row), column_band.source(cell.column));
    parts.grid = Grid::from_fn(rows, columns, |cell| old.is_floor(source(cell))).ok()?;
    let costs = case.maze.costs();
    parts.costs = costs.map(|costs| {
        parts
            .grid
            .cells()
            .map(|cell| costs.of(source(cell)))
            .collect()
    });

    let target = |cell: Cell| {
        Cell::new(
            row_band.target(cell.row, rows),
            column_band.target(cell.column, columns),
        )
    };
    parts
        .marks
        .retain(|&(cell, mark)| source(target(cell)) == cell || !is_optional(statement, mark));
    parts
        .marks
        .iter_mut()
        .for_each(|(cell, _)| *cell = target(*cell));
    parts.start = target(parts.start);
    let fixed = statement
        .layout
        .places
        .iter()
        .filter_map(|(_, at)| at.fixed_in(rows, columns));
    for place in parts.places().chain(fixed).collect::<Vec<_>>() {
        parts.grid.set_floor(place, true);
    }
    Some(parts)
}

/// `parts`, which were made from `case`, as a case whose deadline is as far from its best route.
fn with_the_same_slack(statement: &Statement, case: &Case, mut parts: CaseParts) -> Option<Case> {
    if let (Some((StepLimit::AtMost | StepLimit::FewerThan, _)), Some(limit)) =
        (statement.layout.limit, parts.limit)
    {
        let best = |maze: &Maze| {
            let rules = statement.question.rules;
            let path = route::shortest(maze, rules, &Options::default())
                .ok()?
                .found()?;
            Some(rounded(path.cost()) as u64)
        };
        if let Some((before, after)) =
            best(&case.maze).zip(parts.to_maze().and_then(|maze| best(&maze)))
        {
            parts.limit = Some(
                limit
                    .saturating_add(after)
                    .saturating_sub(before)
                    .min(limit)
                    .max(1),
            );
        }
    }
    parts.into_case(&statement.layout)
}

/// Runs of lines out of `lines`: half of them, then a quarter and so on, each at a few places.
fn swaths(lines: usize) -> impl Iterator<Item = Swath> + Clone {
    let counts = std::iter::successors(Some(lines / 2), |count| Some(count / 2));
    counts
        .take_while(|&count| count > 0)
        .flat_map(move |count| {
            let firsts = (0..=lines - count).step_by(count.max(lines / 8));
            firsts.map(move |first| Swath { first, count })
        })
}

/// `case` with fewer rows or columns, the largest cuts first. Not all of them keep the bounds.
pub fn smaller<'a>(statement: &'a Statement, case: &'a Case) -> Candidates<'a> {
    let grid = case.maze.grid();
    let mut cuts: Vec<[Swath; 2]> = if statement.layout.is_square() {
        let all = swaths(grid.rows());
        let pairs = all
            .clone()
            .flat_map(|rows| all.clone().map(move |columns| [rows, columns]));
        pairs
            .filter(|[rows, columns]| rows.count == columns.count)
            .collect()
    } else {
        let rows = swaths(grid.rows()).map(|rows| [rows, Swath::NONE]);
        rows.chain(swaths(grid.columns()).map(|columns| [Swath::NONE, columns]))
            .collect()
    };
    cuts.sort_by_key(|[rows, columns]| std::cmp::Reverse(rows.count + columns.count));
    let most_saved = case.question.steps().map_or(0, |_| MOST_STEPS_SAVED);
    Box::new((0..=most_saved).flat_map(move |saved| {
        cuts.clone().into_iter().filter_map(move |cut| {
            let mut parts = without(statement, case, cut)?;
            parts.limit = parts.limit.map(|limit| limit.saturating_sub(saved));
            with_the_same_slack(statement, case, parts)
        })
    }))
}

/// `case` with a smaller limit, a mark fewer, a wall fewer, or a cell that costs less.
pub fn simpler<'a>(statement: &'a Statement, case: &'a Case) -> Candidates<'a> {
    let (whole, layout) = (CaseParts::of(case), &statement.layout);
    let changed = |change: &dyn Fn(&mut CaseParts)| {
        let mut parts = whole.clone();
        change(&mut parts);
        parts
    };
    let limit = whole.limit.unwrap_or(0);
    let limits = (1..limit)
        .filter(|_| limit <= MOST_LIMITS_TRIED)
        .chain((limit > MOST_LIMITS_TRIED).then_some(limit / 2));
    let sooner =
        limits.filter_map(|limit| changed(&|parts| parts.limit = Some(limit)).into_case(layout));
    let sooner: Vec<Case> = sooner.collect();

    let mut others = Vec::new();
    for (index, &(_, mark)) in whole.marks.iter().enumerate().take(MOST_CELLS_CHANGED) {
        if is_optional(statement, mark) {
            others.push(changed(&|parts| _ = parts.marks.remove(index)));
        }
    }
    let grid = &whole.grid;
    if grid.rows() * grid.columns() <= MOST_CELLS_CHANGED {
        let costs = whole.costs.iter().flatten().zip(grid.cells());
        let plain = layout.alphabet.has(CellKind::Floor(1.0)).then_some(1.0);
        let floor = costs
            .filter(|&(_, cell)| grid.is_floor(cell))
            .map(|(&cost, _)| cost);
        let least = floor.chain(plain).fold(f64::INFINITY, f64::min);
        for (index, cell) in grid.cells().enumerate() {
            let is_dear = whole
                .costs
                .as_ref()
                .is_some_and(|costs| costs[index] > least);
            if is_dear || !grid.is_floor(cell) {
                others.push(changed(&|parts| {
                    parts.grid.set_floor(cell, true);
                    parts
                        .costs
                        .iter_mut()
                        .for_each(|costs| costs[index] = least);
                }));
            }
        }
    }
    let others = others
        .into_iter()
        .filter_map(move |parts| with_the_same_slack(statement, case, parts));
    Box::new(
        sooner
            .into_iter()
            .chain(others)
            .filter(move |other| other != case),
    )
}
