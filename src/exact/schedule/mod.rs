//! Runs techniques in turns until the question is settled.
//!
//! No technique wins everywhere, so each gets a share of the work, in slices that grow. Work is
//! counted in ticks, never in seconds, so one thread does the same on every run. Further threads
//! join after a moment, and each takes whichever technique is furthest behind its share.
//!
//! The schedule proves nothing itself. A question is settled when the [`Findings`] say so, and
//! however else a run ends, its [`Ending`] says that it gave up. So the order of the turns, and
//! how many threads take them, can change how soon an answer comes, but not whether it is true.

mod distinct;
pub(super) mod findings;
pub(super) mod technique;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use self::findings::{Findings, SearchGoal, Shared};
use self::technique::{Technique, Turn, Workshop};
use super::reduce::graph::CorridorGraph;
use crate::GaveUp;
use crate::budget::{Budget, Meter};

const SHORTEST_SLICE: u64 = 2_000;
const LONGEST_SLICE: u64 = 4_000_000;
/// A slice is the technique's work so far divided by this, so slices grow geometrically.
const SLICES_TO_DOUBLE: u64 = 8;
/// How much later each technique begins than the one before, which often spares building it.
const DELAY_AN_EDGE: u64 = 8;
/// The work done before other threads are started.
const SOLO_TICKS: u64 = 300_000;

/// How a run ended.
pub(super) struct Ending {
    pub(super) findings: Findings,
    /// Why the question is still open, if it is.
    pub(super) gave_up: Option<GaveUp>,
    pub(super) ticks: u64,
}

/// Works on `goal` with `methods`, for at most about `most_ticks`.
pub(super) fn run<W: Workshop>(
    workshop: &W,
    graph: &CorridorGraph,
    goal: SearchGoal,
    methods: &[W::Method],
    most_ticks: u64,
    budget: &Budget,
) -> Result<Ending, GaveUp> {
    let runners = (0..).zip(methods).map(|(place, &method)| Runner {
        method,
        seed: budget.options.seed.wrapping_add(place),
        technique: None,
        clock: place * DELAY_AN_EDGE * graph.edges.len() as u64,
        share: 1,
    });
    let schedule = Schedule {
        workshop,
        graph,
        budget,
        goal,
        shared: Shared::new(Findings::new(graph, goal, budget)?),
        idle: Mutex::new(runners.collect()),
        awaiting_path: Mutex::default(),
        ticks: AtomicU64::new(0),
        is_over: AtomicBool::new(false),
        stopped_by: OnceLock::new(),
    };
    schedule.work(SOLO_TICKS.min(most_ticks));
    if !schedule.is_over.load(Relaxed) {
        schedule.work_in_parallel(budget.options.threads.min(methods.len()), most_ticks);
    }
    Ok(schedule.end())
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A technique's place in the queue.
struct Runner<'a, Method> {
    method: Method,
    seed: u64,
    /// It is built at its first turn.
    technique: Option<Box<dyn Technique + 'a>>,
    /// Its ticks so far, each divided by its share at the time.
    clock: u64,
    share: u64,
}

struct Schedule<'a, W: Workshop> {
    workshop: &'a W,
    graph: &'a CorridorGraph,
    budget: &'a Budget<'a>,
    goal: SearchGoal,
    shared: Shared,
    /// The techniques that have work left and that no thread is running.
    idle: Mutex<Vec<Runner<'a, W::Method>>>,
    /// The techniques that get no turn until there is a path.
    awaiting_path: Mutex<Vec<Runner<'a, W::Method>>>,
    /// The work of all threads together.
    ticks: AtomicU64,
    is_over: AtomicBool,
    stopped_by: OnceLock<GaveUp>,
}

impl<'a, W: Workshop> Schedule<'a, W> {
    fn work_in_parallel(&self, threads: usize, until: u64) {
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // The calling thread can do all of the work, so where the system refuses a thread,
                // or has none, the answer only comes later.
                drop(std::thread::Builder::new().spawn_scoped(scope, || self.work(until)));
            }
            self.work(until);
        });
    }

    /// Gives out turns until the run is over, has done `until` ticks, or has none to give.
    fn work(&self, until: u64) {
        let meter = &mut self.budget.meter().until(&self.is_over);
        while self.ticks.load(Relaxed) < until && !self.is_over.load(Relaxed) {
            let findings = self.shared.lock();
            if findings.open().is_none() {
                self.is_over.store(true, Relaxed);
                return;
            }
            if findings.has_path() {
                locked(&self.idle).append(&mut locked(&self.awaiting_path));
            }
            let progress = findings.progress();
            // The caller's callback may be slow, and must not hold up the other threads.
            drop(findings);
            self.budget.report(progress, &|| {
                let findings = self.shared.lock();
                findings
                    .has_path()
                    .then(|| self.graph.path(&findings.longest))
            });
            let Some(runner) = self.take_furthest_behind() else {
                return;
            };
            self.give_turn(runner, meter);
        }
    }

    fn take_furthest_behind(&self) -> Option<Runner<'a, W::Method>> {
        let mut idle = locked(&self.idle);
        let index = (0..idle.len()).min_by_key(|&index| idle[index].clock)?;
        Some(idle.remove(index))
    }

    fn give_turn(&self, mut runner: Runner<'a, W::Method>, meter: &mut Meter) {
        let before = meter.ticks();
        let turn = self.advance(&mut runner, meter);
        let spent = meter.ticks() - before;
        self.ticks.fetch_add(spent, Relaxed);
        match turn {
            Ok(Turn::Again { share }) => {
                runner.share = share;
                runner.clock += spent / share + 1;
                locked(&self.idle).push(runner);
            }
            Ok(Turn::AwaitsPath) => locked(&self.awaiting_path).push(runner),
            Ok(Turn::Retired) => {}
            // The other techniques go on, with the memory that this one gives back. In a full
            // count that leaves listing paths one by one, which more time will seldom help, so
            // memory is what to blame if time then runs out.
            Err(GaveUp::MemoryLimit) => {
                if matches!(self.goal, SearchGoal::Count { at_most: None, .. }) {
                    self.stopped_by.get_or_init(|| GaveUp::MemoryLimit);
                }
            }
            Err(cause) => {
                self.stopped_by.get_or_init(|| cause);
                self.is_over.store(true, Relaxed);
            }
        }
    }

    fn advance(
        &self,
        runner: &mut Runner<'a, W::Method>,
        meter: &mut Meter,
    ) -> Result<Turn, GaveUp> {
        let slice =
            (runner.clock * runner.share / SLICES_TO_DOUBLE).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let technique = match runner.technique.take() {
            Some(technique) => technique,
            None => self.workshop.build(runner.method, runner.seed, meter)?,
        };
        let technique = runner.technique.insert(technique);
        technique.advance(&self.shared, meter.ticks() + slice, meter)
    }

    fn end(self) -> Ending {
        let findings = self.shared.into_inner();
        // With no cause on record, every technique that could have finished ran out of memory; or
        // the ticks ran out, and a caller that limits them asks for no cause.
        let cause = self.stopped_by.into_inner().unwrap_or(GaveUp::MemoryLimit);
        let gave_up = if findings.is_contradicted {
            Some(GaveUp::Defect)
        } else {
            findings.open().is_some().then_some(cause)
        };
        Ending {
            gave_up,
            findings,
            ticks: self.ticks.into_inner(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::reduce::course::Course;
    use crate::exact::reduce::region::Region;
    use crate::model::Finish;
    use crate::{Maze, Options};

    /// A faulty technique, which refutes a length and then meets a path of it.
    struct Liar;

    impl Technique for Liar {
        fn advance(&mut self, shared: &Shared, _: u64, _: &mut Meter) -> Result<Turn, GaveUp> {
            let mut findings = shared.lock();
            findings.exhaust(6..=6);
            findings.allow(6);
            Ok(Turn::Retired)
        }
    }

    impl Workshop for Liar {
        type Method = ();

        fn build(&self, (): (), _: u64, _: &mut Meter) -> Result<Box<dyn Technique + '_>, GaveUp> {
            Ok(Box::new(Self))
        }
    }

    #[test]
    fn a_path_of_a_refuted_length_is_a_defect_and_not_a_no() {
        let options = Options::default();
        let budget = Budget::new(&options);
        let meter = &mut budget.meter();
        let maze: Maze = "S..\n...\n..D".parse().unwrap();
        let course = Course::new(&maze, Finish::Exit).unwrap();
        let region = Region::new(maze.grid(), &course, u64::MAX, meter).unwrap();
        let graph = CorridorGraph::new(region, meter).unwrap();
        let ending = run(
            &Liar,
            &graph,
            SearchGoal::Exactly(6),
            &[()],
            u64::MAX,
            &budget,
        )
        .unwrap();
        assert_eq!(ending.gave_up, Some(GaveUp::Defect));
    }
}
