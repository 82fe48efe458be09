//! One navigator for any number of threads, which prepares by itself.
//!
//! Nobody says how many queries will come. So whenever their number has grown many times over, the
//! tables are built afresh for several times as many. All earlier tables together then cost less
//! than the latest, and a navigator that is seldom asked builds none.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Board, Kernel, MOST_TABLE_BYTES, Navigator};
use crate::budget::Budget;
use crate::{Cell, GaveUp, Grid, Options};

/// The queries after which the first tables are built.
const FIRST_THRESHOLD: usize = 8;
/// Tables are built for so many times the queries so far, and kept for twice as many.
const FORESIGHT: usize = 8;
/// More queries than this repay no larger tables.
const LAST_THRESHOLD: usize = 1 << 16;
/// A batch with a query for so many floor cells repays going over the whole grid.
const FLOOR_A_QUERY: u64 = 16;

/// Lends a [`Navigator`] to each thread that asks. It is
/// [only for the fronts](crate#the-feature-fronts).
pub struct SharedNavigator {
    board: Arc<Board<'static>>,
    floor_count: u64,
    pool: Mutex<Pool>,
}

struct Pool {
    /// It has the latest tables, and is cloned when none is idle.
    model: Navigator,
    /// How often the model has been replaced.
    edition: u64,
    idle: Vec<Navigator>,
    asked: usize,
    /// The queries at which to prepare next.
    threshold: Option<usize>,
}

impl SharedNavigator {
    /// Shares `navigator`.
    pub fn new(navigator: Navigator) -> Self {
        Self {
            board: navigator.board.clone(),
            floor_count: navigator.grid().floor_count(),
            pool: Mutex::new(Pool {
                model: navigator,
                edition: 0,
                idle: Vec::new(),
                asked: 0,
                threshold: Some(FIRST_THRESHOLD),
            }),
        }
    }

    /// The grid that it was made for.
    pub fn grid(&self) -> &Grid {
        self.board.grid()
    }

    /// Lends a navigator to `work`, which is about to ask so many `queries`. If tables are due,
    /// they are built first, within `options`; should that be cut short, the older ones serve.
    pub fn lend<T>(
        &self,
        queries: usize,
        options: &Options,
        work: impl FnOnce(&mut Navigator) -> T,
    ) -> T {
        self.announce(queries, options);
        let mut pool = self.pool();
        let edition = pool.edition;
        let mut navigator = pool.idle.pop().unwrap_or_else(|| pool.model.clone());
        drop(pool);
        let result = work(&mut navigator);
        let mut pool = self.pool();
        if pool.edition == edition {
            pool.idle.push(navigator);
        }
        result
    }

    /// The [cost](Navigator::cost) of every pair, and infinity where there is no way.
    ///
    /// # Errors
    ///
    /// If the time limit passed, or the work was cancelled.
    pub fn costs(&self, pairs: &[(Cell, Cell)], options: &Options) -> Result<Vec<f64>, GaveUp> {
        if let Some(all) = self.all_at_once(pairs, options) {
            let cost = |steps: Option<u64>| steps.map_or(f64::INFINITY, |steps| steps as f64);
            return all.into_iter().map(|steps| steps.map(cost)).collect();
        }
        let budget = Budget::new(options);
        self.lend(pairs.len(), options, |navigator| {
            let cost = |&(from, to): &(Cell, Cell)| {
                budget.check()?;
                Ok(navigator.cost(from, to).unwrap_or(f64::INFINITY))
            };
            pairs.iter().map(cost).collect()
        })
    }

    /// Answering a batch at once leaves no tables, so a run of small batches is better off without.
    fn all_at_once(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Options,
    ) -> Option<Vec<Result<Option<u64>, GaveUp>>> {
        let is_first = self.pool().asked < pairs.len();
        if !is_first && pairs.len() as u64 * FLOOR_A_QUERY < self.floor_count {
            return None;
        }
        let all = self.lend(0, options, |navigator| match &navigator.kernel {
            Kernel::Steps(router) => router.all_at_once(pairs, options, |_| {}),
            _ => None,
        })?;
        let mut pool = self.pool();
        pool.asked = pool.asked.saturating_add(pairs.len());
        Some(all)
    }

    fn announce(&self, queries: usize, options: &Options) {
        let mut pool = self.pool();
        let before = pool.asked;
        pool.asked = before.saturating_add(queries);
        let Some(threshold) = pool
            .threshold
            .filter(|&threshold| queries > 0 && pool.asked >= threshold)
        else {
            return;
        };
        // A large batch says little about what follows it.
        let expected = before.saturating_mul(FORESIGHT).saturating_add(queries);
        let expected = expected.max(threshold);
        // Other threads go on with the tables that there are.
        pool.threshold = None;
        let mut navigator = pool.model.clone();
        drop(pool);

        let room = options.memory_limit.min(MOST_TABLE_BYTES);
        let prepared = navigator.prepare_within(expected, &options.clone().memory_limit(room));
        let mut pool = self.pool();
        if prepared.is_err() {
            pool.threshold = Some(threshold);
            return;
        }
        pool.threshold = (expected < LAST_THRESHOLD).then(|| 2 * expected);
        pool.model = navigator;
        pool.edition += 1;
        pool.idle.clear();
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for SharedNavigator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SharedNavigator")
            .field("grid", self.grid())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Kind, walls::lay_out};
    use crate::random::Random;
    use crate::route::Rules;
    use crate::testing::{any_cell, distances};

    fn shared(kind: Kind) -> SharedNavigator {
        let grid = lay_out(kind, 61, 61, &mut Random::new(1));
        SharedNavigator::new(Navigator::new(grid, None, [], Rules::default()).unwrap())
    }

    #[test]
    fn threads_get_right_answers_while_it_prepares() {
        for kind in [Kind::Loops, Kind::RandomWalls(30)] {
            let shared = &shared(kind);
            let ask = move |seed| {
                let random = &mut Random::new(seed);
                let from = shared
                    .grid()
                    .floor_nearest_to(any_cell(random, shared.grid()));
                let expected = distances(shared.grid(), from.unwrap());
                for _ in 0..200 {
                    let to = any_cell(random, shared.grid());
                    let walk = shared.lend(1, &Options::default(), |navigator| {
                        navigator.walk(from.unwrap(), to).unwrap()
                    });
                    assert_eq!(walk.map(|walk| walk.steps()), expected.get(&to).copied());
                }
            };
            std::thread::scope(|scope| {
                for seed in 0..3 {
                    scope.spawn(move || ask(seed));
                }
            });
            assert!((1..=3).contains(&shared.pool().edition));
        }
    }

    #[test]
    fn batches_of_any_size_get_the_costs_of_single_queries() {
        let random = &mut Random::new(1);
        for kind in [Kind::Loops, Kind::RandomWalls(30)] {
            let shared = shared(kind);
            let grid = shared.grid();
            let mut alone = shared.pool().model.clone();
            for count in [3000, 0, 50, 1500] {
                let pairs: Vec<_> = (0..count)
                    .map(|_| (any_cell(random, grid), any_cell(random, grid)))
                    .collect();
                let cost = |&(from, to): &_| alone.cost(from, to).unwrap_or(f64::INFINITY);
                let expected = pairs.iter().map(cost).collect();
                assert_eq!(shared.costs(&pairs, &Options::default()), Ok(expected));
            }
            let cancelled = Options::default().cancel_on(Arc::new(true.into()));
            let pairs = [(Cell::new(1, 1), Cell::new(9, 9)); 2000];
            assert_eq!(shared.costs(&pairs, &cancelled), Err(GaveUp::Cancelled));
        }
    }

    #[test]
    fn preparing_that_was_cancelled_is_tried_again() {
        let shared = shared(Kind::Rooms);
        let cancelled = Options::default().cancel_on(Arc::new(true.into()));
        shared.lend(1000, &cancelled, |_| ());
        assert_eq!(shared.pool().edition, 0);
        shared.lend(1, &Options::default(), |_| ());
        assert_eq!(shared.pool().edition, 1);
    }
}
