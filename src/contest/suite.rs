//! Test files within a problem's bounds, from tiny to the largest.

use std::ops::RangeInclusive;

use super::validate::breaches;
use crate::model::Sought;
use crate::random::Random;
use crate::read::contest::layout::{Framing, Role, StepLimit};
use crate::read::contest::parts::CaseParts;
use crate::read::contest::{Case, Statement};
use crate::{Cell, Grid, Mark, MazeError, generate};

/// The files that it takes to go from the smallest cases to the largest.
pub const FILES_A_ROUND: usize = 24;
/// What is made where the problem sets no bound. No file has more cases, unless it must.
const USUAL_CASES: usize = 10;
const USUAL_SIDES_OF_ROUTES: RangeInclusive<usize> = 2..=30;
const USUAL_SIDES_OF_PATHS: RangeInclusive<usize> = 2..=5;
/// A file has fewer cases if they could have more cells than this.
const MOST_CELLS_A_FILE: usize = 4 << 20;

/// An endless, seeded supply of cases of one problem.
#[derive(Clone, Debug)]
pub struct Suite<'a> {
    statement: &'a Statement,
    random: Random,
}

impl<'a> Suite<'a> {
    /// The same seed gives the same cases.
    pub fn new(statement: &'a Statement, seed: u64) -> Self {
        Self {
            statement,
            random: Random::new(seed),
        }
    }

    /// The problem of its cases.
    pub fn statement(&self) -> &'a Statement {
        self.statement
    }

    /// The rows and the columns that its cases can have.
    fn sides(&self) -> [RangeInclusive<usize>; 2] {
        let Statement { layout, bounds, .. } = self.statement;
        let usual = match self.statement.question.kind {
            Sought::Route => USUAL_SIDES_OF_ROUTES,
            _ => USUAL_SIDES_OF_PATHS,
        };
        let side = |bound: u64| bound.clamp(1, u32::MAX.into()) as usize;
        layout.size_at.map(|at| match bounds.of(layout.header[at]) {
            Some(span) => side(*span.start())..=side(*span.end()),
            None => usual.clone(),
        })
    }

    fn largest_side(&self) -> usize {
        let [rows, columns] = self.sides();
        *rows.end().max(columns.end())
    }

    /// `wanted`, or the nearest number of cases that a file may have.
    pub fn cases_a_file(&self, wanted: usize) -> usize {
        let allowed = self.statement.bounds.cases.as_ref();
        let allowed = allowed.map_or(wanted as u64, |span| {
            (wanted as u64).clamp(*span.start(), *span.end())
        });
        allowed.clamp(1, u32::MAX.into()) as usize
    }

    /// How many cases a file has if nobody says.
    pub fn usual_cases(&self) -> usize {
        self.cases_a_file(USUAL_CASES)
    }

    /// Whether a file can be written of this many `cases` at all.
    pub fn can_frame(&self, cases: u64) -> bool {
        cases == 1 || self.statement.layout.framing != Framing::One
    }

    /// Whether the problem allows a file of this many `cases`, of these rows and columns if given.
    pub fn keeps_bounds(&self, cases: u64, size: Option<(usize, usize)>) -> bool {
        let Statement { layout, bounds, .. } = self.statement;
        let fits = |(at, side): (usize, usize)| {
            bounds
                .of(layout.header[at])
                .is_none_or(|span| span.contains(&(side as u64)))
        };
        let size_fits = size.is_none_or(|size| {
            layout
                .size_at
                .into_iter()
                .zip(<[_; 2]>::from(size))
                .all(fits)
        });
        size_fits
            && bounds
                .cases
                .as_ref()
                .is_none_or(|span| span.contains(&cases))
    }

    /// A case of these rows and columns, or of any size within the bounds.
    pub fn case(&mut self, size: Option<(usize, usize)>) -> Result<Case, MazeError> {
        match size {
            Some((rows, columns)) => {
                generate::case_of(self.statement, rows, columns, self.random.word())
            }
            None => self.case_up_to(self.largest_side()),
        }
    }

    /// A case with sides up to `most`, and often of just that. It is larger if the bounds or its marks
    /// need that.
    pub fn case_up_to(&mut self, most: usize) -> Result<Case, MazeError> {
        let sides = self.sides();
        let [mut rows, mut columns] = sides.clone().map(|sides| {
            let most = most.clamp(*sides.start(), *sides.end());
            self.random
                .between(*sides.start(), most + most / 2)
                .min(most)
        });
        loop {
            if self.statement.layout.is_square() {
                columns = rows;
            }
            let grown = [(rows, &sides[0]), (columns, &sides[1])];
            let grown = grown.map(|(side, sides)| (side + 1 + side / 4).min(*sides.end()));
            match self.case(Some((rows, columns))) {
                Err(MazeError::NoCase { .. }) if grown != [rows, columns] => {
                    [rows, columns] = grown
                }
                made => return made,
            }
        }
    }

    /// About so many `cases`, as one file may have them, with sides up to `most`.
    pub fn batch(&mut self, cases: usize, most: usize) -> Result<Vec<Case>, MazeError> {
        let cases = self.cases_a_file(cases.min(MOST_CELLS_A_FILE / most.saturating_mul(most)));
        (0..cases).map(|_| self.case_up_to(most)).collect()
    }

    /// File number `index` of an endless run of rounds. Every other file has one case, and the next
    /// round has them the other way about.
    pub fn file(&mut self, index: usize) -> Result<Vec<Case>, MazeError> {
        let is_single = (index + index / FILES_A_ROUND).is_multiple_of(2);
        // Drawing past the most makes a full file common.
        let cases = if is_single {
            1
        } else {
            self.random.between(2, 14).min(USUAL_CASES)
        };
        // The sides grow slowly at first, and by half for each of the last files.
        let (index, largest) = (index % FILES_A_ROUND, self.largest_side());
        let steep = (index + 2..FILES_A_ROUND).fold(largest, |side, _| side / 3 * 2 + side % 3 / 2);
        self.batch(cases, steep.max(2 + index / 4).min(largest))
    }

    /// About so many `cases` of the largest size. Where the problem allows it, they are ones that a
    /// search without the usual cuts cannot finish, and one with them can.
    pub fn slow_without_cuts(&mut self, cases: usize) -> Result<Vec<Case>, MazeError> {
        let [rows, columns] = self.sides().map(|sides| *sides.end());
        Grid::check_size(rows as u64, columns as u64)?;
        let count = self.cases_a_file(cases.min(MOST_CELLS_A_FILE / (rows * columns)));
        let open: Option<Vec<Case>> = (0..count).map(|_| self.open_case(rows, columns)).collect();
        let is_valid = |cases: &Vec<Case>| {
            breaches(self.statement.file(cases).as_bytes(), self.statement).is_empty()
        };
        match open.filter(is_valid) {
            Some(cases) => Ok(cases),
            None => (0..count)
                .map(|_| self.case(Some((rows, columns))))
                .collect(),
        }
    }

    /// A case with no wall, whose places are far apart. `None` if its problem has more to it than that.
    fn open_case(&mut self, rows: usize, columns: usize) -> Option<Case> {
        let Statement {
            layout, question, ..
        } = self.statement;
        let is_simple = match layout.limit {
            Some((kind, _)) => kind == StepLimit::Exactly && question.kind == Sought::Exact,
            None => question.kind == Sought::Route,
        };
        let has_only_ends = layout.alphabet.marks().all(|mark| mark == Mark::Exit);
        (is_simple && has_only_ends && !layout.alphabet.has_costs && layout.has(Role::Exit))
            .then_some(())?;
        let start = Cell::new(self.random.below(2.min(rows)), 0);
        let far = Cell::new(rows - 1, columns - 1 - self.random.below(2.min(columns)));
        let stop = layout
            .mark_of(Role::Stop)
            .filter(|_| layout.has(Role::Stop));
        let parts = CaseParts {
            grid: Grid::from_fn(rows, columns, |_| true).ok()?,
            start,
            marks: match stop {
                Some(stop) => vec![(far, stop), (Cell::new(0, columns - 1), Mark::Exit)],
                None => vec![(far, Mark::Exit)],
            },
            costs: None,
            // Most of the grid, at the wrong parity, which only a search of every path finds out otherwise.
            limit: layout
                .limit
                .map(|_| (rows * columns * 4 / 9 * 2) as u64 + (start.manhattan(far) + 1) % 2),
        };
        parts.into_case(layout)
    }
}
