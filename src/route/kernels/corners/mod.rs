//! Diagonals that cut no corner, on cells that all cost the same.
//!
//! Some shortest way makes its diagonal moves as early as it can. It then goes from straight to any other
//! heading only at a *corner*, a cell diagonally off the tip of a wall, and only round that tip:
//!
//! ```text
//!   . . . . . .        arriving at c from the left, it goes on
//!   → → → c → →        to the right, downward, or between the two
//!   # # # ↓ ↘ .
//! ```
//!
//! So A\* goes from corner to corner along lines of [`sight`]. This is jump point search, with the points
//! on diagonals left out (Harabor and Grastien, 2011 and 2014). It departs from those in three ways. A
//! corner goes on for every heading in which it is reached most cheaply, so no tie can lose a way. What a
//! scan has found is kept for later queries. And a batch that repays them gets [`landmarks`].

mod front;
mod landmarks;
mod lines;
mod metric;
mod queue;
mod rough;
mod sight;
mod survey;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::front::{Bearing, CornerFront, Footing};
use self::landmarks::{CornerLandmarks, LANES};
use self::lines::{CornerApproach, KeptLines};
use self::metric::{ENDLESS, Metric, ShortCell};
use self::rough::RoughLength;
use self::sight::{Fan, Sight};
use crate::budget::Meter;
use crate::cpu::with_widest_vectors;
use crate::graph::{TICKS_A_NODE, tiles};
use crate::random::Random;
use crate::{Cell, GaveUp, Grid};

/// Outside this range, a zigzag beats a straight line, or two straight moves beat a diagonal.
pub(super) const DIAGONAL_LENGTHS: RangeInclusive<f64> = 1.0..=2.0;
const TICKS_A_SCAN: usize = 1;
/// Fewer queries than this repay neither landmarks nor a trial.
const FEWEST_QUERIES: usize = 32;
/// The searches between corners that show how much work a query is.
const MOST_TRIALS: usize = 12;
const QUERIES_A_TRIAL: usize = 16;
/// Work grows steeply with distance, so each trial stands for so many pairs that are about as far apart.
const PAIRS_A_TRIAL: usize = 8;
/// Finding the goal's distances from the landmarks takes as long as going on from so many corners.
const EXPANSIONS_NOT_SPARED: f64 = 30.0;
/// Each landmark adds as much to a query as so many corners do.
const EXPANSIONS_A_LANDMARK: f64 = 4.0;
/// Landmarks pay once the queries would go on from each corner so many times.
const LEAST_TABLES_OF_WORK: f64 = 30.0;
const MOST_LANDMARKS: usize = 24;
/// The parts of the floor that are remembered, for having been searched in vain.
const MOST_PARTS: usize = 4;

#[derive(Clone)]
pub(crate) struct CornerSearch {
    sight: Arc<Sight>,
    landmarks: Arc<CornerLandmarks>,
    diagonal: f64,
    metric: Metric,
    lines: KeptLines,
    front: CornerFront,
    /// The goal's distance from each landmark.
    goal_distances: Vec<RoughLength>,
    /// The turns that the start sees.
    seen: Vec<CornerApproach>,
    parts: Vec<Arc<Grid>>,
    /// The last way found, from its end back to its start.
    bends: Vec<ShortCell>,
}

impl CornerSearch {
    pub(super) fn new(grid: &Grid, diagonal: f64) -> Self {
        let (sight, metric) = (Sight::new(grid), Metric::new(grid, diagonal));
        Self {
            front: CornerFront::new(&sight.spots, metric),
            lines: KeptLines::new(sight.spots.len(), grid.rows() * grid.columns()),
            sight: Arc::new(sight),
            landmarks: Arc::default(),
            diagonal,
            metric,
            goal_distances: Vec::new(),
            seen: Vec::new(),
            parts: Vec::new(),
            bends: Vec::new(),
        }
    }

    /// Places the landmarks that `queries` repay, unless they do not fit beside each thread's buffers.
    pub(super) fn prepare(
        &mut self,
        grid: &Grid,
        queries: usize,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        self.landmarks = Arc::default();
        let corners = self.sight.spots.len();
        if queries < FEWEST_QUERIES || corners == 0 {
            return Ok(());
        }
        let trials = MOST_TRIALS.min(queries / QUERIES_A_TRIAL);
        let spared = self.expansions_a_search(grid, trials, meter)? - EXPANSIONS_NOT_SPARED;
        let tables = spared * queries as f64 / corners as f64;
        if tables < LEAST_TABLES_OF_WORK {
            return Ok(());
        }
        // Searches shrink in proportion to the landmarks, so the sum of both is least at a square root.
        let count = (tables.min(spared / EXPANSIONS_A_LANDMARK).sqrt() as usize)
            .next_multiple_of(LANES)
            .clamp(LANES, MOST_LANDMARKS);
        let threads = meter.budget.options.threads as u64;
        let buffers =
            (CornerFront::bytes(corners) + self.lines.most_bytes()).saturating_mul(threads);
        let _held = meter
            .budget
            .reserve(buffers.saturating_add(self.sight.bytes()))?;
        self.landmarks = CornerLandmarks::new(grid, &self.sight, self.metric, count, meter)?.into();
        Ok(())
    }

    /// The mean over some `trials` between corners that are joined.
    fn expansions_a_search(
        &mut self,
        grid: &Grid,
        trials: usize,
        meter: &mut Meter,
    ) -> Result<f64, GaveUp> {
        let random = &mut Random::new(0);
        let (mut expansions, mut searches) = (0, 0);
        let pair = |_| [(); 2].map(|()| random.pick(&self.sight.spots));
        let mut pairs: Vec<_> = (0..trials * PAIRS_A_TRIAL).map(pair).collect();
        pairs.sort_unstable_by_key(|&[from, to]| self.metric.between(from, to));
        for alike in pairs.chunks(PAIRS_A_TRIAL) {
            let [from, to] = alike[PAIRS_A_TRIAL / 2].map(ShortCell::cell);
            if self.search(grid, from, to, meter)?.is_some() {
                expansions += self.front.expansions;
                searches += 1;
            }
        }
        Ok(expansions as f64 / f64::from(searches.max(1)))
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        if self
            .parts
            .iter()
            .any(|part| part.is_floor(from) != part.is_floor(to))
        {
            return Ok(None);
        }
        let [start, goal] = [from, to].map(ShortCell::of);
        let Some(last) = with_widest_vectors(
            #[inline(always)]
            || self.last_bend(start, goal, meter),
        )?
        else {
            self.remember_part(grid, from);
            return Ok(None);
        };
        self.bends.clear();
        self.bends.push(goal);
        self.bends.extend(self.front.way_back(last));
        self.bends.push(start);
        let (mut straights, mut diagonals) = (0, 0);
        for line in self.bends.windows(2) {
            let moves = line[0].moves_to(line[1]);
            straights += moves[0];
            diagonals += moves[1];
        }
        Ok(Some(straights as f64 + diagonals as f64 * self.diagonal))
    }

    /// Floods the part that was just searched in vain, if that takes less time than the search did.
    fn remember_part(&mut self, grid: &Grid, from: Cell) {
        if 16 * self.front.expansions >= grid.tiles().len() {
            self.parts.truncate(MOST_PARTS - 1);
            self.parts.push(tiles::reachable_from(grid, from).into());
        }
    }

    /// The cells after the start on the way last found.
    pub(super) fn way(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for line in self.bends.windows(2).rev() {
            let mut at = line[1];
            while at != line[0] {
                at = at.toward(line[0]);
                cells.push(at.cell());
            }
        }
        cells
    }

    /// The last corner on a shortest way, or else its start.
    #[inline(always)]
    fn last_bend(
        &mut self,
        start: ShortCell,
        goal: ShortCell,
        meter: &mut Meter,
    ) -> Result<Option<Footing>, GaveUp> {
        let (sight, metric, front) = (&*self.sight, self.metric, &mut self.front);
        let goal = &sight.target(goal);
        let first = front.begin(start, metric.between(start, goal.spot));
        if sight.is_free(start, goal) {
            return Ok(Some(first));
        }
        self.landmarks
            .measure(goal.spot, sight, metric, &mut self.goal_distances);
        let aim = Bearing {
            landmarks: &self.landmarks,
            goal_distances: &self.goal_distances,
            metric,
            goal: goal.spot,
        };
        self.seen.clear();
        sight.look(start, Fan::ALL, |seen| {
            self.seen.push(CornerApproach::of(seen))
        });
        for &next in &self.seen {
            front.offer(&aim, first, next);
        }
        let (mut best, mut last) = (ENDLESS, None);
        while let Some((here, approach)) = front.pop(best) {
            if sight.is_free(here.spot, goal) {
                // That is no more than its estimate, which is under the best.
                best = here.cost + metric.between(here.spot, goal.spot);
                last = Some(here);
                continue;
            }
            self.lines.ensure(approach, sight, meter)?;
            // On a large map the wait for memory is most of the time, so all that follows is sent for at once.
            for next in self.lines.from(approach) {
                front.prefetch(next.corner());
                self.landmarks.prefetch(next.corner());
                self.lines.prefetch_start(next);
            }
            for next in self.lines.from(approach) {
                if front.offer(&aim, here, next) {
                    self.lines.prefetch_list(next);
                }
            }
            meter.tick(TICKS_A_NODE)?;
        }
        Ok(last)
    }
}
