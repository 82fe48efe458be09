//! What is built ahead of a long batch of queries, and how much of it pays.
//!
//! There are two kinds of table: the [`dead_ends`] of a corridor maze, and distances from
//! [`landmarks`]. Each is built only if it fits the memory limit together with the buffers of
//! every thread that will search with it.
//!
//! Where all queries are known beforehand, `cuts` may answer them together, without tables.

pub(super) mod cuts;
mod dead_ends;
mod guided;
mod landmarks;

use std::sync::Arc;

use super::leg::detours::Detours;
use super::leg::queue;
use crate::budget::Budget;
use crate::random::Random;
use crate::{Cell, Direction, GaveUp, Grid};
use dead_ends::{Climb, DeadEnds};
use guided::Guided;
use landmarks::Landmarks;

/// Fewer queries than this repay no tables.
const FEWEST_QUERIES: usize = 16;
/// Fewer landmarks than this guide a search too poorly to repay the guiding.
const FEWEST_LANDMARKS: usize = 3;
/// How many searches are tried, to learn what one costs.
const TRIALS: usize = 16;
/// How many cells are drawn, at most, to find the ends of those searches.
const DRAWS: usize = 100 * TRIALS;
/// A landmark's table takes in this many cells in the time that a search fills one tile.
const CELLS_A_VISIT: u64 = 2;

struct Tables {
    dead_ends: Option<DeadEnds>,
    /// The grid without its dead ends, if those were peeled.
    core: Grid,
    landmarks: Option<Landmarks>,
}

/// Tables, which clones share, and the buffers of one thread.
#[derive(Clone)]
pub(super) struct Prepared {
    tables: Arc<Tables>,
    detours: Detours,
    guided: Option<Guided>,
}

impl Prepared {
    /// The tables that `queries` repay, within `room` bytes and the time of `budget`. `None` if
    /// the batch is better off without any.
    pub(super) fn new(
        grid: &Grid,
        queries: usize,
        room: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, GaveUp> {
        if queries < FEWEST_QUERIES {
            return Ok(None);
        }
        let threads = budget.options.threads as u64;
        let has_corridors = queue::suits(grid);
        let mut needed = grid.bytes() + Detours::bytes(grid).saturating_mul(threads).min(room);
        if has_corridors {
            needed += DeadEnds::bytes(grid);
        }
        let Some(room) = room.checked_sub(needed) else {
            return Ok(None);
        };

        let (dead_ends, core) = has_corridors.then(|| DeadEnds::peel(grid)).unzip();
        let core = core.unwrap_or_else(|| grid.clone());
        let mut detours = Detours::new(&core);
        let room = room.saturating_sub(Guided::bytes(&core).saturating_mul(threads));
        let count = worthwhile_landmarks(&core, queries, &mut detours, budget)?
            .min(Landmarks::most(&core, room));
        let mut guided = (count >= FEWEST_LANDMARKS).then(|| Guided::new(&core));
        let landmarks = match &mut guided {
            Some(guided) => Some(Landmarks::new(&core, count, guided, budget)?),
            None => None,
        };
        Ok(Some(Self {
            tables: Arc::new(Tables {
                dead_ends,
                core,
                landmarks,
            }),
            detours,
            guided,
        }))
    }

    /// The bytes that a clone takes.
    pub(super) fn buffer_bytes(&self) -> u64 {
        let core = &self.tables.core;
        Detours::bytes(core) + self.guided.as_ref().map_or(0, |_| Guided::bytes(core))
    }

    /// The steps between two floor cells.
    pub(super) fn distance(&mut self, from: Cell, to: Cell) -> Option<u64> {
        let Climb { steps, ends } = self.climb(from, to);
        Some(steps + self.search_core::<false>(ends, &mut Vec::new())?)
    }

    /// Appends the moves of a shortest path between two floor cells, if there is one.
    pub(super) fn extend(
        &mut self,
        from: Cell,
        to: Cell,
        moves: &mut Vec<Direction>,
    ) -> Option<()> {
        let ends = self.climb(from, to).ends;
        let tables = Arc::clone(&self.tables);
        let way_out = |cell, end| (tables.dead_ends.iter()).flat_map(move |all| all.way(cell, end));
        moves.extend(way_out(from, ends[0]));
        self.search_core::<true>(ends, moves)?;
        let kept = moves.len();
        moves.extend(way_out(to, ends[1]).map(Direction::opposite));
        moves[kept..].reverse();
        Some(())
    }

    fn climb(&self, from: Cell, to: Cell) -> Climb {
        climb(self.tables.dead_ends.as_ref(), from, to)
    }

    /// The search runs backward, so that tracing it back gives the moves in order.
    fn search_core<const TRACE: bool>(
        &mut self,
        [from, to]: [Cell; 2],
        moves: &mut Vec<Direction>,
    ) -> Option<u64> {
        if from == to {
            return Some(0);
        }
        let core = &self.tables.core;
        if let Some(landmarks) = &self.tables.landmarks
            && let Some(guided) = &mut self.guided
            && let covered = [from, to].map(|end| landmarks.cover(core, end))
            && covered != [false, false]
        {
            if covered != [true, true] {
                return None;
            }
            let steps = landmarks.search::<TRACE>(core, guided, to, from)?;
            if TRACE {
                guided.trace(core, from, steps, moves);
            }
            return Some(steps);
        }
        let steps = self.detours.search::<TRACE>(core, &[to], from)?;
        if TRACE {
            self.detours.trace(core, from, steps, moves);
        }
        Some(steps)
    }
}

fn climb(dead_ends: Option<&DeadEnds>, from: Cell, to: Cell) -> Climb {
    match dead_ends {
        Some(dead_ends) => dead_ends.climb(from, to),
        None => Climb {
            steps: 0,
            ends: [from, to],
        },
    }
}

/// Searches shrink about in proportion to the landmarks, so the sum of building and searching is
/// least at a square root.
fn worthwhile_landmarks(
    grid: &Grid,
    queries: usize,
    detours: &mut Detours,
    budget: &Budget,
) -> Result<usize, GaveUp> {
    let random = &mut Random::new(0);
    let any_cell = || Cell::new(random.below(grid.rows()), random.below(grid.columns()));
    let mut floor = std::iter::repeat_with(any_cell)
        .take(DRAWS)
        .filter(|&cell| grid.is_floor(cell));
    let one_table = grid.floor_count() / CELLS_A_VISIT + 1;
    let mut trials = 0;
    while trials < TRIALS
        && detours.visits < one_table
        && let Some(from) = floor.next()
        && let Some(to) = floor.next()
    {
        budget.check()?;
        detours.search::<false>(grid, &[from], to);
        trials += 1;
    }
    let unaided = u128::from(detours.visits) * queries as u128 / trials.max(1) as u128;
    let count = (unaided / u128::from(one_table)).isqrt();
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}
