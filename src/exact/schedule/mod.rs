//! Runs the techniques in turns until the question is settled.
//!
//! No technique wins everywhere, so each gets a share of the work, in slices that grow. Work is
//! counted in ticks, never in seconds, so one thread does the same on every run. Further threads
//! join after a moment, and each takes whichever technique is furthest behind its share.

pub(super) mod findings;
pub(super) mod technique;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use self::findings::{Findings, Goal, Shared};
use self::technique::{Technique, Turn};
use crate::GaveUp;
use crate::budget::{Budget, Meter, Reservation};
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::Graph;
use crate::exact::techniques::backtrack::Backtrack;
use crate::exact::techniques::branch::{Aim, Branch};
use crate::exact::techniques::matching::Gadgets;
use crate::exact::techniques::sweep::Sweep;
use crate::exact::techniques::walker::Walker;

const SHORTEST_SLICE: u64 = 2_000;
const LONGEST_SLICE: u64 = 4_000_000;
/// The work done before other threads are started.
const SOLO_TICKS: u64 = 300_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::exact) enum Method {
    Backtrack,
    Walker,
    Sweep,
    Branch(Aim),
}

impl Method {
    pub(in crate::exact) fn all_for(goal: Goal, threads: usize) -> Vec<Self> {
        let (highest, better) = (Self::Branch(Aim::Highest), Self::Branch(Aim::Better));
        let (mut methods, more) = match goal {
            Goal::Count { at_most: None, .. } => return vec![Self::Sweep, Self::Backtrack],
            Goal::Count { steps: None, .. } => {
                return vec![Self::Backtrack, Self::Walker, Self::Sweep];
            }
            Goal::Longest | Goal::Lengths => (
                vec![Self::Walker, Self::Backtrack, Self::Sweep, highest, better],
                better,
            ),
            _ => (
                vec![Self::Walker, Self::Backtrack, Self::Sweep, highest],
                highest,
            ),
        };
        methods.extend(
            [more, Self::Walker]
                .into_iter()
                .cycle()
                .take(threads.min(16).saturating_sub(methods.len())),
        );
        methods
    }
}

/// How a run ended.
pub(in crate::exact) struct Ending {
    pub(in crate::exact) findings: Findings,
    /// Why the question is still open, if it is.
    pub(in crate::exact) gave_up: Option<GaveUp>,
    pub(in crate::exact) ticks: u64,
}

/// What several techniques need, built by the first that does.
struct Tools<'a> {
    graph: &'a Graph,
    faces: OnceLock<Result<Faces, GaveUp>>,
    gadgets: OnceLock<Result<(Gadgets, Reservation), GaveUp>>,
}

impl Tools<'_> {
    fn build(
        &self,
        method: Method,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Box<dyn Technique + '_>, GaveUp> {
        meter.budget.check()?;
        let graph = self.graph;
        let faces = |meter: &mut Meter| {
            self.faces
                .get_or_init(|| Faces::new(graph, meter))
                .as_ref()
                .map_err(|&cause| cause)
        };
        Ok(match method {
            Method::Backtrack => Box::new(Backtrack::new(graph, meter)?),
            Method::Walker => Box::new(Walker::new(graph, faces(meter)?, seed, meter)?),
            Method::Sweep => Box::new(Sweep::new(graph, seed, meter)?),
            Method::Branch(aim) => {
                // Building the gadgets is wasted unless a matching fits beside them.
                let pairs = graph.vertices.len() + graph.edges.len();
                drop(meter.budget.reserve(Branch::bytes(2 * pairs) as u64)?);
                let gadgets = self.gadgets.get_or_init(|| {
                    meter
                        .budget
                        .reserve((40 * pairs) as u64)
                        .map(|memory| (Gadgets::new(graph), memory))
                });
                let (gadgets, _) = gadgets.as_ref().map_err(|&cause| cause)?;
                Box::new(Branch::new(
                    (graph, faces(meter)?, gadgets),
                    aim,
                    seed,
                    meter,
                )?)
            }
        })
    }
}

struct Runner<'a> {
    method: Method,
    seed: u64,
    technique: Option<Box<dyn Technique + 'a>>,
    /// Its ticks so far, each divided by its share at the time.
    clock: u64,
    share: u64,
}

/// Works on `goal` with `methods`, for at most about `most_ticks`.
pub(in crate::exact) fn run(
    graph: &Graph,
    goal: Goal,
    methods: &[Method],
    most_ticks: u64,
    budget: &Budget,
) -> Result<Ending, GaveUp> {
    let shared = Shared::new(Findings::new(graph, goal, budget)?);
    let tools = Tools {
        graph,
        faces: OnceLock::new(),
        gadgets: OnceLock::new(),
    };
    // Each begins a little later than the one before, which often spares building it.
    let runner = |(place, &method): (u64, &Method)| {
        let (seed, clock) = (
            budget.options.seed.wrapping_add(place),
            place * 8 * graph.edges.len() as u64,
        );
        Runner {
            method,
            seed,
            technique: None,
            clock,
            share: 1,
        }
    };
    let idle: Mutex<Vec<Runner>> = Mutex::new((0..).zip(methods).map(runner).collect());
    let (is_over, ticks, stopped_by) = (AtomicBool::new(false), AtomicU64::new(0), OnceLock::new());

    let take_next = || {
        let mut idle = idle.lock().unwrap_or_else(PoisonError::into_inner);
        (0..idle.len())
            .min_by_key(|&index| idle[index].clock)
            .map(|index| idle.remove(index))
    };
    let work = |until: u64| {
        let meter = &mut budget.meter().until(&is_over);
        while ticks.load(Relaxed) < until && !is_over.load(Relaxed) {
            let findings = shared.lock();
            let (is_settled, progress) = (findings.open().is_none(), findings.progress());
            drop(findings);
            if is_settled {
                return is_over.store(true, Relaxed);
            }
            budget.report(progress);
            let Some(mut runner) = take_next() else {
                return;
            };
            let (before, slice) = (
                meter.ticks(),
                (runner.clock * runner.share / 8).clamp(SHORTEST_SLICE, LONGEST_SLICE),
            );
            let built = runner
                .technique
                .take()
                .map_or_else(|| tools.build(runner.method, runner.seed, meter), Ok);
            let turn = built.and_then(|technique| {
                runner
                    .technique
                    .insert(technique)
                    .advance(&shared, meter.ticks() + slice, meter)
            });
            ticks.fetch_add(meter.ticks() - before, Relaxed);
            match turn {
                Ok(Turn::Again { share }) => {
                    (runner.share, runner.clock) =
                        (share, runner.clock + (meter.ticks() - before) / share + 1);
                    idle.lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .push(runner);
                }
                // Listing paths one by one goes on, but more time will seldom help it.
                Err(GaveUp::MemoryLimit) if matches!(goal, Goal::Count { at_most: None, .. }) => {
                    stopped_by.get_or_init(|| GaveUp::MemoryLimit);
                }
                Ok(Turn::Retired) | Err(GaveUp::MemoryLimit) => {}
                Err(cause) => {
                    stopped_by.get_or_init(|| cause);
                    is_over.store(true, Relaxed);
                }
            }
        }
    };
    work(SOLO_TICKS.min(most_ticks));
    if !is_over.load(Relaxed) {
        std::thread::scope(|scope| {
            // A thread that the system refuses only makes the work slower.
            for _ in 1..budget.options.threads.min(methods.len()) {
                drop(std::thread::Builder::new().spawn_scoped(scope, || work(most_ticks)));
            }
            work(most_ticks);
        });
    }
    let findings = shared.into_inner();
    let gave_up = findings
        .open()
        .map(|_| stopped_by.into_inner().unwrap_or(GaveUp::MemoryLimit));
    Ok(Ending {
        findings,
        gave_up,
        ticks: ticks.into_inner(),
    })
}
