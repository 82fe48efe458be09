//! What is built ahead of a long batch of queries, and how much of it pays.

use std::sync::Arc;

use super::dead_ends::DeadEnds;
use super::detours::Detours;
use super::guided::Guided;
use super::landmarks::Landmarks;
use super::queue;
use crate::random::Random;
use crate::{Cell, Grid};

/// How many searches are tried, to learn what one costs.
const TRIALS: usize = 16;
/// A landmark's table takes in this many cells in the time that a search fills one tile.
const CELLS_A_VISIT: u64 = 2;

struct Tables {
    dead_ends: Option<DeadEnds>,
    /// The grid without its dead ends, if those were peeled.
    core: Grid,
    landmarks: Option<Landmarks>,
}

#[derive(Clone)]
pub(super) struct Prepared {
    tables: Arc<Tables>,
    detours: Detours,
    guided: Option<Guided>,
}

impl Prepared {
    pub(super) fn new(grid: &Grid, queries: usize) -> Self {
        let (dead_ends, core) = queue::suits(grid).then(|| DeadEnds::peel(grid)).unzip();
        let core = core.unwrap_or_else(|| grid.clone());
        let mut detours = Detours::new(&core);
        let count = worthwhile_landmarks(&core, queries, &mut detours);
        let mut guided = (count > 2).then(|| Guided::new(&core));
        let landmarks = guided
            .as_mut()
            .map(|guided| Landmarks::new(&core, count, guided));
        Self {
            tables: Arc::new(Tables {
                dead_ends,
                core,
                landmarks,
            }),
            detours,
            guided,
        }
    }

    /// The steps between two floor cells.
    pub(super) fn distance(&mut self, from: Cell, to: Cell) -> Option<u64> {
        let Tables {
            dead_ends,
            core,
            landmarks,
        } = &*self.tables;
        let (climbed, [from, to]) = dead_ends
            .as_ref()
            .map_or((0, [from, to]), |dead_ends| dead_ends.climb(from, to));
        if from == to {
            return Some(climbed);
        }
        let steps = match landmarks.as_ref().zip(self.guided.as_mut()) {
            Some((landmarks, _)) if landmarks.cover(core, from) != landmarks.cover(core, to) => {
                None
            }
            Some((landmarks, guided)) if landmarks.cover(core, from) => {
                landmarks.distance(core, guided, from, to)
            }
            _ => self.detours.search::<false>(core, &[from], to),
        };
        Some(climbed + steps?)
    }
}

/// Searches shrink about in proportion to the landmarks, so the sum of building and searching is
/// least at a square root.
fn worthwhile_landmarks(grid: &Grid, queries: usize, detours: &mut Detours) -> usize {
    let random = &mut Random::new(0);
    let any_cell = || Cell::new(random.below(grid.rows()), random.below(grid.columns()));
    let mut floor = std::iter::repeat_with(any_cell)
        .take(100 * TRIALS)
        .filter(|&cell| grid.is_floor(cell));
    let (one_table, mut trials) = (grid.floor_count() / CELLS_A_VISIT + 1, 0);
    while let Some((from, to)) = floor
        .next()
        .zip(floor.next())
        .filter(|_| trials < TRIALS && detours.visits < one_table)
    {
        detours.search::<false>(grid, &[from], to);
        trials += 1;
    }
    let unaided = u128::from(detours.visits) * queries as u128 / trials.max(1) as u128;
    ((unaided / u128::from(one_table)).isqrt() as usize).min(Landmarks::most(grid))
}
