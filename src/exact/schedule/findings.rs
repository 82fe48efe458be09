//! What is known so far, shared by all techniques, and whether it settles the question.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::GaveUp;
use crate::Progress;
use crate::budget::{Budget, Reservation};
use crate::exact::reduce::bounds;
use crate::exact::reduce::graph::{Graph, Trail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Exactly(u32),
    Longest,
    Lengths,
    Count {
        steps: Option<u32>,
        at_most: Option<u64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Open,
    Possible,
    Impossible,
}

pub(crate) struct Findings {
    pub(crate) goal: Goal,
    pub(crate) shortest: u32,
    /// Every length is the shortest plus a multiple of this.
    pub(crate) period: u32,
    /// For each such length, up to the longest that is not refuted.
    verdicts: Vec<Verdict>,
    /// No length before the first or after the last of these places is open.
    first_open: usize,
    last_open: usize,
    pub(crate) longest: Trail,
    /// A path of the length asked for.
    pub(crate) witness: Option<Trail>,
    /// Different paths that a count with a cap has met, unless they outgrew their memory.
    distinct: Option<(FxHashSet<Vec<u32>>, usize)>,
    /// The number of paths, or at least the cap.
    pub(crate) count: Option<BigUint>,
    memory: Reservation,
}

impl Findings {
    pub(crate) fn new(graph: &Graph, goal: Goal, budget: &Budget) -> Result<Self, GaveUp> {
        let (shortest, period) = (graph.region.shortest(), bounds::period(graph));
        let lengths = 1
            + (bounds::colour_ceiling(&graph.region) - shortest)
                .checked_div(period)
                .unwrap_or(0) as usize;
        let memory = budget.reserve(lengths as u64)?;
        let mut findings = Self {
            goal,
            shortest,
            period: period.max(2),
            verdicts: vec![Verdict::Open; lengths],
            first_open: 0,
            last_open: lengths - 1,
            longest: Trail {
                edges: Vec::new(),
                steps: 0,
            },
            witness: None,
            distinct: matches!(
                goal,
                Goal::Count {
                    at_most: Some(_),
                    ..
                }
            )
            .then(Default::default),
            count: None,
            memory,
        };
        findings.offer(graph.shortest_trail());
        Ok(findings)
    }

    fn place(&self, steps: u32) -> Option<usize> {
        let extra = steps
            .checked_sub(self.shortest)
            .filter(|extra| extra % self.period == 0)?;
        Some((extra / self.period) as usize).filter(|&place| place < self.verdicts.len())
    }

    fn length(&self, place: usize) -> u32 {
        self.shortest + place as u32 * self.period
    }

    /// No path is longer than this.
    pub(crate) fn ceiling(&self) -> u32 {
        self.length(self.verdicts.len() - 1)
    }

    pub(crate) fn verdict(&self, steps: u32) -> Verdict {
        self.place(steps)
            .map_or(Verdict::Impossible, |place| self.verdicts[place])
    }

    /// Each length that the period and the ceiling allow, with what is known of it.
    pub(crate) fn verdicts(&self) -> impl DoubleEndedIterator<Item = (u32, Verdict)> + Clone + '_ {
        self.verdicts
            .iter()
            .enumerate()
            .map(|(place, &verdict)| (self.length(place), verdict))
    }

    /// From the shortest to the longest length that still needs work. `None` once the question is settled.
    pub(crate) fn open(&self) -> Option<RangeInclusive<u32>> {
        let unrefuted =
            |steps| (self.verdict(steps) != Verdict::Impossible).then_some(steps..=steps);
        match self.goal {
            Goal::Exactly(steps) => unrefuted(steps).filter(|_| self.witness.is_none()),
            Goal::Longest => Some(self.longest.steps + self.period..=self.ceiling()),
            Goal::Lengths => Some(self.length(self.first_open)..=self.length(self.last_open)),
            Goal::Count { .. } if self.count.is_some() => None,
            Goal::Count { steps, .. } => {
                steps.map_or(Some(self.shortest..=self.ceiling()), unrefuted)
            }
        }
        .filter(|lengths| !lengths.is_empty())
    }

    /// An open length near `steps`, the next one up if there is one.
    pub(crate) fn open_near(&self, steps: u32) -> u32 {
        let from = self.place(steps).unwrap_or(0).max(self.first_open);
        self.length(
            (from..=self.last_open)
                .find(|&place| self.verdicts[place] == Verdict::Open)
                .unwrap_or(self.last_open),
        )
    }

    fn is_counted(&self, length: u32) -> bool {
        self.distinct.is_some()
            && matches!(self.goal, Goal::Count { steps, .. } if steps.is_none_or(|steps| steps == length))
    }

    pub(crate) fn has_use_for(&self, steps: u32) -> bool {
        steps > self.longest.steps || self.goal == Goal::Exactly(steps) || self.is_counted(steps)
    }

    pub(crate) fn offer(&mut self, mut trail: Trail) {
        self.allow(trail.steps);
        if self.is_counted(trail.steps) {
            trail.edges.sort_unstable();
            self.remember(&trail.edges);
        }
        if self.goal == Goal::Exactly(trail.steps) {
            self.witness = Some(trail);
        } else if trail.steps > self.longest.steps {
            self.longest = trail;
        }
    }

    fn remember(&mut self, edges: &[u32]) {
        const MOST_BYTES: usize = 64 << 20;
        let (
            Some((paths, bytes)),
            Goal::Count {
                at_most: Some(cap), ..
            },
        ) = (&mut self.distinct, self.goal)
        else {
            return;
        };
        *bytes += usize::from(paths.insert(edges.to_vec())) * (size_of_val(edges) + 80);
        if paths.len() as u64 >= cap {
            self.count = Some(cap.into());
        } else if *bytes > MOST_BYTES
            || self
                .memory
                .resize((self.verdicts.len() + *bytes) as u64)
                .is_err()
        {
            self.distinct = None;
        }
    }

    /// Notes that some path has this length.
    pub(crate) fn allow(&mut self, steps: u32) {
        debug_assert_ne!(self.verdict(steps), Verdict::Impossible);
        if let Some(place) = self.place(steps) {
            self.verdicts[place] = Verdict::Possible;
            self.narrow();
        }
    }

    /// Notes that every path with one of these lengths has been offered or allowed.
    pub(crate) fn exhaust(&mut self, lengths: RangeInclusive<u32>) {
        let place = |steps: u32| {
            (steps.saturating_sub(self.shortest).div_ceil(self.period) as usize)
                .min(self.verdicts.len())
        };
        let places = place(*lengths.start())..place(lengths.end().saturating_add(1));
        self.verdicts
            .get_mut(places)
            .into_iter()
            .flatten()
            .filter(|verdict| **verdict == Verdict::Open)
            .for_each(|verdict| *verdict = Verdict::Impossible);
        while self
            .verdicts
            .pop_if(|verdict| *verdict == Verdict::Impossible)
            .is_some()
        {}
        self.narrow();
    }

    /// Notes that every path that the count is about has been offered.
    pub(crate) fn finish_listing(&mut self) {
        self.count = self
            .count
            .take()
            .or(self.distinct.as_ref().map(|(paths, _)| paths.len().into()));
    }

    fn narrow(&mut self) {
        self.last_open = self.last_open.min(self.verdicts.len() - 1);
        while self.first_open <= self.last_open && self.verdicts[self.first_open] != Verdict::Open {
            self.first_open += 1;
        }
        while self.first_open < self.last_open && self.verdicts[self.last_open] != Verdict::Open {
            self.last_open -= 1;
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        let is_count = matches!(self.goal, Goal::Count { .. });
        Progress {
            best: (!is_count).then_some(self.longest.steps.into()),
            bound: (!is_count).then_some(self.ceiling().into()),
        }
    }
}

pub(crate) struct Shared(Mutex<Findings>);

impl Shared {
    pub(crate) fn new(findings: Findings) -> Self {
        Self(Mutex::new(findings))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Findings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn into_inner(self) -> Findings {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
