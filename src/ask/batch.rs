//! Many queries between two cells of one maze.

use crate::budget::Budget;
use crate::model::{Holding, Rules};
use crate::read::Reading;
use crate::report::{Barriers, Length};
use crate::route::{DistanceField, Router, Spread, Spreading};
use crate::{Answer, Cell, GaveUp, Grid, Mark, MazeError, Options, Path};

/// How much is said of each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What it costs.
    Cost,
    /// Its steps too, which under rules take a path to count.
    Steps,
    /// The path too.
    Path,
}

/// How far it is, `None` if there is no way, or the limit that was met first.
type Measured = Result<Option<Length>, GaveUp>;

/// A maze with the rules of movement and the keys in hand, for one thread to ask.
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    reading: &'a Reading,
    router: Router,
}

impl<'a> Batch<'a> {
    /// The maze of `reading`, which needs no ends.
    ///
    /// # Errors
    ///
    /// As [`Router::with_rules`].
    pub fn new(
        reading: &'a Reading,
        rules: Rules,
        held: Option<Holding>,
    ) -> Result<Self, MazeError> {
        let (grid, costs) = (reading.grid().clone(), reading.costs().cloned());
        let router = Router::with_rules(grid, costs, reading.marks(), rules, held)?;
        Ok(Self { reading, router })
    }

    /// The floor that can be walked on.
    pub fn grid(&self) -> &Grid {
        self.router.grid()
    }

    /// What the report of a query blames, if there is no way.
    pub fn barriers(&self) -> Barriers<'_> {
        let mut marks = self.reading.marks();
        Barriers {
            floor: self.reading.grid(),
            open: self.router.grid(),
            has_shut_doors: self.reading.grid() != self.router.grid(),
            has_arrows: marks.any(|(_, mark)| matches!(mark, Mark::Arrow(_))),
        }
    }

    /// As [`Router::field`].
    ///
    /// # Errors
    ///
    /// If one of `cells` is not floor that can be walked on.
    pub fn field(
        &self,
        cells: &[Cell],
        spreading: Spreading,
        options: &Options,
    ) -> Result<Answer<DistanceField>, MazeError> {
        for &cell in cells {
            self.grid().check_floor("cell", cell)?;
        }
        let field = self.router.field(cells, spreading, options);
        Ok(field.map_or_else(Answer::gave_up, Answer::Found))
    }

    /// The length of every pair, if finding them together is faster than a [team](Self::team).
    /// `on_settled` hears how many have their answer so far.
    pub fn all_at_once(
        &self,
        pairs: &[(Cell, Cell)],
        detail: Detail,
        options: &Options,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Measured>> {
        let budget = &Budget::new(options);
        let answer = |spread: &Spread, pair, other| self.length_in(spread, pair, other, detail);
        // The rest are asked on one thread, so they must be the lesser half.
        let known = self.router.by_fields(pairs, 0.5, budget, answer);
        if !known.is_empty() {
            let alone = |&(from, to): &_| budget.check().map(|()| self.length(from, to, detail));
            let all = known.into_iter().zip(pairs);
            return Some(
                all.map(|(known, pair)| known.unwrap_or_else(|| alone(pair)))
                    .collect(),
            );
        }
        if detail == Detail::Path {
            return None;
        }
        let steps = self
            .router
            .all_at_once(pairs, options, on_settled)?
            .into_iter();
        Some(steps.map(|steps| Ok(steps?.map(Length::Steps))).collect())
    }

    /// Clones that are ready for so many `queries`: one for each thread of `options`, or as many as
    /// fit its memory limit.
    ///
    /// # Errors
    ///
    /// As [`Router::prepare_within`].
    pub fn team(&self, queries: usize, options: &Options) -> Result<Vec<Self>, GaveUp> {
        let first = self.clone();
        first.router.prepare_within(queries, options)?;
        let count = first.router.clones_within(options);
        Ok(vec![first; count])
    }

    /// How far it is, or `None` if there is no way.
    #[inline]
    pub fn length(&self, from: Cell, to: Cell, detail: Detail) -> Option<Length> {
        Some(match self.needs_path(detail) {
            true => self.of_path(self.router.path(from, to)?, detail),
            false => self.of_cost(self.router.cost(from, to)?),
        })
    }

    /// The same from the field of one end, and the `other` end.
    fn length_in(
        &self,
        spread: &Spread,
        (from, to): (Cell, Cell),
        other: Cell,
        detail: Detail,
    ) -> Option<Length> {
        if !self.needs_path(detail) {
            let cost = spread.cost(other);
            return cost.is_finite().then(|| self.of_cost(cost));
        }
        match spread.path(other)? {
            path if self.router.accepts(from, to, &path) => Some(self.of_path(path, detail)),
            _ => self.length(from, to, detail),
        }
    }

    #[inline]
    fn needs_path(&self, detail: Detail) -> bool {
        detail == Detail::Path || detail == Detail::Steps && !self.router.has_plain_steps()
    }

    #[inline]
    fn of_cost(&self, cost: f64) -> Length {
        match self.router.has_plain_steps() {
            true => Length::Steps(cost as u64),
            false => Length::Cost { cost, steps: None },
        }
    }

    fn of_path(&self, path: Path, detail: Detail) -> Length {
        match detail {
            Detail::Path => Length::Path {
                path: Box::new(path),
                is_priced: !self.router.has_plain_steps(),
            },
            _ => Length::Cost {
                cost: path.cost(),
                steps: Some(path.steps()),
            },
        }
    }
}
