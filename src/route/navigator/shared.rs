//! One navigator for any number of threads, which prepares by itself.
//!
//! Nobody says how many queries will come. So whenever their number has grown many times over, the
//! tables are built afresh for several times as many. All earlier tables together then cost less
//! than the latest, and a navigator that is seldom asked builds none.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Board, MOST_TABLE_BYTES, Navigator};
use crate::{Grid, Options};

/// The queries after which the first tables are built.
const FIRST_THRESHOLD: usize = 8;
/// Tables are built for so many times the queries so far, and kept for twice as many.
const FORESIGHT: usize = 8;
/// More queries than this repay no larger tables.
const LAST_THRESHOLD: usize = 1 << 16;

/// Lends a [`Navigator`] to each thread that asks. It is
/// [only for the fronts](crate#the-feature-fronts).
pub struct SharedNavigator {
    board: Arc<Board<'static>>,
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

    fn announce(&self, queries: usize, options: &Options) {
        let mut pool = self.pool();
        let before = pool.asked;
        pool.asked = before.saturating_add(queries);
        let Some(threshold) = pool.threshold.filter(|&threshold| pool.asked >= threshold) else {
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
    fn preparing_that_was_cancelled_is_tried_again() {
        let shared = shared(Kind::Rooms);
        let cancelled = Options::default().cancel_on(Arc::new(true.into()));
        shared.lend(1000, &cancelled, |_| ());
        assert_eq!(shared.pool().edition, 0);
        shared.lend(1, &Options::default(), |_| ());
        assert_eq!(shared.pool().edition, 1);
    }
}
