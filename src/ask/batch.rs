//! Many queries between two cells of one maze.

use crate::model::{Holding, Rules};
use crate::read::Reading;
use crate::report::{Barriers, Length};
use crate::route::Router;
use crate::{Cell, GaveUp, Grid, Mark, MazeError, Options};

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

    /// The steps of every pair, or the limit that was met first, if finding them together is faster
    /// than a [team](Self::team). `on_settled` hears how many have their answer so far.
    pub fn all_at_once(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Options,
        on_settled: impl FnMut(usize),
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        self.router.all_at_once(pairs, options, on_settled)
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

    /// How far it is, or `None` if there is no way. Under rules the steps take a path to count, so
    /// they are given only `with_steps`.
    #[inline]
    pub fn length(&self, from: Cell, to: Cell, with_steps: bool) -> Option<Length> {
        let router = &self.router;
        Some(if router.has_plain_steps() {
            Length::Steps(router.distance(from, to)?)
        } else if with_steps {
            let path = router.path(from, to)?;
            let (cost, steps) = (path.cost(), Some(path.steps()));
            Length::Cost { cost, steps }
        } else {
            let cost = router.cost(from, to)?;
            Length::Cost { cost, steps: None }
        })
    }
}
