//! A large batch of queries, answered all at once by cutting the map in two, again and again.
//!
//! A shortest way either touches the cut, or stays in one of the parts that the cut leaves. So the
//! distances from each cell of the cut settle every query whose ends it separates, and give the
//! others a length to beat. Those go on in their own part, which is smaller:
//!
//! ```text
//!   a . . | . c .     a to b: the least sum of the steps from a cell of | to a and to b
//!   . # . | . # .     c to d: that, or the way within the right part, whichever is shorter
//!   . . . | b . d
//! ```
//!
//! [`line`](mod@line) chooses the cut, [`field`] keeps the distances from a source that walks along it, and
//! [`tally`] applies them to the queries. Where [`plan`] predicts that a cut would not pay, a part
//! searches for each of its queries.

mod field;
mod line;
mod plan;
mod region;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, OnceLock};

use self::plan::{CutPlan, Treatment};
use self::region::{BitPlace, CutRegion, FloorPart, Query};
use self::tally::Scratch;
use super::Prepared;
use super::dead_ends::DeadEnds;
use crate::budget::{Budget, bytes_of};
use crate::route::kernels::leg::detours::Detours;
use crate::route::kernels::leg::queue;
use crate::{Cell, GaveUp, Grid};

/// The steps that a query takes, `None` if there is no way, or the limit that was met first.
pub(crate) type Steps = Result<Option<u64>, GaveUp>;

/// Fewer queries than this seldom repay even finding out whether a cut would pay.
const FEWEST_QUERIES: usize = 1000;
const MOST_BYTES: u64 = 512 << 20;
/// Less work than this does not repay starting a thread.
const VISITS_A_THREAD: u64 = 10_000;

/// The steps for each pair of floor cells of `grid`, where a missing pair has no way. `None` if
/// searching for each is predicted to be faster, or this would take more than `room` bytes.
///
/// `on_settled` hears how many queries have their answer so far.
pub(crate) fn distances(
    grid: &Grid,
    pairs: impl ExactSizeIterator<Item = Option<[Cell; 2]>>,
    room: u64,
    budget: &Budget,
    on_settled: impl FnMut(usize),
) -> Option<Vec<Steps>> {
    if pairs.len() < FEWEST_QUERIES || u32::try_from(pairs.len()).is_err() {
        return None;
    }
    let has_corridors = queue::suits(grid);
    let mut shared = FloorPart::bytes(grid, pairs.len()) + bytes_of::<Steps>(pairs.len());
    if has_corridors {
        shared += DeadEnds::bytes(grid);
    }
    // The limit also keeps a spot, and the sum of two distances, within 32 bits.
    let room = room.min(MOST_BYTES + bytes_of::<[Query; 6]>(pairs.len()));
    let room = room.checked_sub(shared)?;
    let each = Scratch::bytes(grid, pairs.len());
    let threads = (room / each).min(budget.options.threads as u64);
    if threads == 0 || Scratch::bytes(grid, 0) > MOST_BYTES {
        return None;
    }

    let (dead_ends, core) = has_corridors.then(|| DeadEnds::peel(grid)).unzip();
    let mut batch = OpenQueries {
        answers: Vec::with_capacity(pairs.len()),
        parts: Vec::new(),
        scratch: (0..threads).map(|_| Scratch::default()).collect(),
        room: room - threads * each,
        budget,
    };
    let region = batch.pose(core.unwrap_or_else(|| grid.clone()), dead_ends, pairs);
    batch.split(region);
    // Peeling is too much work to do twice, so a batch in corridors is never handed back.
    batch.answer_all(!has_corridors, on_settled)
}

struct OpenQueries<'a> {
    /// Until a query is settled, the steps that it takes in dead ends.
    answers: Vec<Steps>,
    /// Those that still have queries.
    parts: Vec<FloorPart>,
    /// One for each thread.
    scratch: Vec<Scratch>,
    /// The bytes left for landmarks.
    room: u64,
    budget: &'a Budget<'a>,
}

impl OpenQueries<'_> {
    /// Answers the pairs that need no search, and returns the others with their map.
    fn pose(
        &mut self,
        core: Grid,
        dead_ends: Option<DeadEnds>,
        pairs: impl ExactSizeIterator<Item = Option<[Cell; 2]>>,
    ) -> CutRegion {
        let mut queries = Vec::with_capacity(pairs.len());
        for (number, pair) in (0..).zip(pairs) {
            let climb = pair.map(|[from, to]| super::climb(dead_ends.as_ref(), from, to));
            self.answers
                .push(Ok(climb.as_ref().map(|climb| climb.steps)));
            if let Some(climb) = climb.filter(|climb| climb.ends[0] != climb.ends[1]) {
                queries.push(Query {
                    ends: climb.ends.map(|end| BitPlace::of(&core, end)),
                    best: Query::NO_WAY,
                    number,
                });
            }
        }
        CutRegion {
            grid: core,
            queries,
        }
    }

    fn answer_all(
        mut self,
        mut may_hand_back: bool,
        mut on_settled: impl FnMut(usize),
    ) -> Option<Vec<Steps>> {
        // The busiest part comes first, and decides whether to go on.
        self.parts.sort_by_key(|part| part.queries.len());
        while let Some(part) = self.parts.pop() {
            let region = part.into_region();
            let plan = CutPlan::best(&region);
            if std::mem::take(&mut may_hand_back) && !matches!(plan.method, Treatment::Cut(_)) {
                return None;
            }
            if let Err(cause) = self.carry_out(&plan, region) {
                for query in self.parts.iter().flat_map(|part| &part.queries) {
                    self.answers[query.number as usize] = Err(cause);
                }
                break;
            }
            let open: usize = self.parts.iter().map(|part| part.queries.len()).sum();
            on_settled(self.answers.len() - open);
        }
        Some(self.answers)
    }

    /// Settles each query of `region`, or leaves it to a smaller part, or marks it as given up.
    fn carry_out(&mut self, plan: &CutPlan, mut region: CutRegion) -> Result<(), GaveUp> {
        let threads = (plan.visits / VISITS_A_THREAD).clamp(1, self.scratch.len() as u64) as usize;
        let Treatment::Cut(tour) = &plan.method else {
            return self.search_each(&region, &plan.method, threads);
        };
        if let Err(cause) = self.walk(tour, &mut region, threads) {
            for query in &region.queries {
                self.answers[query.number as usize] = Err(cause);
            }
            return Err(cause);
        }
        for &cell in tour {
            region.grid.set_floor(cell, false);
        }
        self.split(region);
        Ok(())
    }

    /// Offers each query its shortest way through a cell of `tour`.
    fn walk(
        &mut self,
        tour: &[Cell],
        region: &mut CutRegion,
        threads: usize,
    ) -> Result<(), GaveUp> {
        let ends = region.ends();
        let stretches = tour.chunks(tour.len().div_ceil(threads));
        let threads = stretches.len();
        let budget = self.budget;
        in_parallel(stretches.zip(&mut self.scratch), |(stretch, scratch)| {
            scratch.walk(region, &ends, stretch, budget)
        })?;
        for scratch in &self.scratch[..threads] {
            for (query, best) in region.queries.iter_mut().zip(scratch.shortest()) {
                query.best = query.best.min(best);
            }
        }
        Ok(())
    }

    fn split(&mut self, region: CutRegion) {
        let answers = &mut self.answers;
        let labels = self.scratch[0].for_each_spot(&region.grid);
        let parts = region.split(labels, |query| settle(answers, query));
        self.parts.extend(parts);
    }

    fn search_each(
        &mut self,
        region: &CutRegion,
        method: &Treatment,
        threads: usize,
    ) -> Result<(), GaveUp> {
        /// Searches between two looks at the clock.
        const AT_A_TIME: usize = 8;
        let CutRegion { grid, queries } = region;
        let budget = self.budget;
        let prepared = match method {
            // A limit that this meets is met again below.
            Treatment::SearchByLandmarks => Prepared::new(grid, queries.len(), self.room, budget),
            _ => Ok(None),
        };
        let prepared = prepared.ok().flatten();
        let mut found = vec![None; queries.len()];
        let share = queries.len().div_ceil(threads);
        let shares = queries.chunks(share).zip(found.chunks_mut(share));
        let outcome = in_parallel(shares, |(queries, found)| {
            let mut prepared = prepared.clone();
            let mut detours = Detours::new(grid);
            for (turn, (query, found)) in queries.iter().zip(found).enumerate() {
                if turn % AT_A_TIME == 0 {
                    budget.check()?;
                }
                let [from, to] = region.cells(query);
                let steps = match &mut prepared {
                    Some(prepared) => prepared.distance(from, to),
                    None => detours.search::<false>(grid, &[from], to),
                };
                *found = Some(steps.map_or(Query::NO_WAY, |steps| steps as u32));
            }
            Ok(())
        });
        for (&query, found) in queries.iter().zip(found) {
            if let Some(steps) = found {
                let best = query.best.min(steps);
                settle(&mut self.answers, Query { best, ..query });
            } else if let Err(cause) = outcome {
                self.answers[query.number as usize] = Err(cause);
            }
        }
        outcome
    }
}

/// Takes the best length of `query` for the answer.
fn settle(answers: &mut [Steps], query: Query) {
    if let Ok(steps) = &mut answers[query.number as usize] {
        *steps = steps
            .filter(|_| query.best != Query::NO_WAY)
            .map(|in_dead_ends| in_dead_ends + u64::from(query.best));
    }
}

/// Does each task on a thread of its own, as far as the system grants threads.
fn in_parallel<T>(
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), GaveUp> + Sync,
) -> Result<(), GaveUp> {
    let count = tasks.len();
    let tasks = Mutex::new(tasks);
    let failure = OnceLock::new();
    let next = || tasks.lock().ok()?.next();
    let serve = || {
        while let Some(task) = next() {
            if let Err(cause) = work(task) {
                failure.get_or_init(|| cause);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..count {
            drop(std::thread::Builder::new().spawn_scoped(scope, serve));
        }
        serve();
    });
    failure.into_inner().map_or(Ok(()), Err)
}
