//! What is known so far, shared by all techniques, and whether it settles the question.
//!
//! The period and the colours leave a ladder of lengths, from the shortest up. Each rung begins
//! open, and changes at most once:
//!
//! ```text
//!              ┌── a path of this length is offered or allowed ──► possible
//!   open ──────┤
//!              └── a range that holds it is exhausted ───────────► impossible
//! ```
//!
//! A technique exhausts a range only after it has told of every length that it met there, so a
//! rung that is then still open has no path. That is the only way to a NO. Should a path turn up
//! for a length that is refuted, some technique is wrong, and the run ends as a defect.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

use super::distinct::DistinctPaths;
use crate::budget::{Budget, Reservation, bytes_of};
use crate::exact::reduce::bounds;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId};
use crate::exact::reduce::period::period;
use crate::exact::reduce::trail::Trail;
use crate::{GaveUp, Progress};

/// Beyond this, counting is left to the techniques that need not remember paths.
const MOST_REMEMBERED_BYTES: u64 = 64 << 20;

/// What a run is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchGoal {
    Exactly(u32),
    Longest,
    Lengths,
    Count {
        steps: Option<u32>,
        at_most: Option<u64>,
    },
}

/// What is known about the paths of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LengthStatus {
    Open,
    Possible,
    Impossible,
}

pub(crate) struct Findings {
    pub(crate) goal: SearchGoal,
    /// No path is shorter. Only in a plain maze is one sure to be so short.
    pub(crate) first_rung: u32,
    /// Every length is the first rung plus a multiple of this.
    pub(crate) period: u32,
    /// For each such length, up to the longest that is not refuted.
    statuses: Vec<LengthStatus>,
    /// No length before the first or after the last of these places is open.
    first_open: usize,
    last_open: usize,
    /// The longest path offered, other than a witness. Until one is, it has no steps.
    pub(crate) longest: Trail,
    /// A path of the length asked for.
    pub(crate) witness: Option<Trail>,
    /// Different paths that a count with a cap has met, unless they outgrew their memory.
    distinct: Option<DistinctPaths>,
    /// The number of paths, or at least the cap.
    pub(crate) count: Option<BigUint>,
    /// A path was met whose length had been refuted.
    pub(super) is_contradicted: bool,
    memory: Reservation,
}

impl Findings {
    pub(crate) fn new(
        graph: &CorridorGraph,
        goal: SearchGoal,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let first_rung = graph.region.fewest_steps();
        let period = period(graph);
        let spare_steps = bounds::colour_ceiling(&graph.region) - first_rung;
        // A period of 0 means that all paths have one length.
        let lengths = 1 + spare_steps.checked_div(period).unwrap_or(0) as usize;
        let memory = budget.reserve(bytes_of::<LengthStatus>(lengths))?;
        let distinct = match goal {
            SearchGoal::Count {
                at_most: Some(cap), ..
            } => Some(DistinctPaths::up_to(cap)),
            _ => None,
        };
        let mut findings = Self {
            goal,
            first_rung,
            period: if period == 0 { 2 } else { period },
            statuses: vec![LengthStatus::Open; lengths],
            first_open: 0,
            last_open: lengths - 1,
            longest: Trail::default(),
            witness: None,
            distinct,
            count: None,
            is_contradicted: false,
            memory,
        };
        if graph.is_plain() {
            findings.offer(graph.shortest_trail());
        }
        Ok(findings)
    }

    /// The rung of a length, if it is on the ladder.
    fn place(&self, steps: u32) -> Option<usize> {
        let extra = steps
            .checked_sub(self.first_rung)
            .filter(|extra| extra % self.period == 0)?;
        Some((extra / self.period) as usize).filter(|&place| place < self.statuses.len())
    }

    fn length(&self, place: usize) -> u32 {
        self.first_rung + place as u32 * self.period
    }

    /// No path is longer than this.
    pub(crate) fn ceiling(&self) -> u32 {
        self.length(self.statuses.len() - 1)
    }

    /// The steps between the longest path known and the bound.
    pub(crate) fn gap(&self) -> u32 {
        self.ceiling().saturating_sub(self.longest.steps)
    }

    /// Whether there is proved to be no path at all.
    pub(crate) fn is_all_refuted(&self) -> bool {
        self.statuses == [LengthStatus::Impossible]
    }

    /// The first rung above the longest path offered.
    pub(crate) fn next_better(&self) -> u32 {
        if self.has_path() {
            self.longest.steps + self.period
        } else {
            self.first_rung
        }
    }

    /// Whether [`Self::longest`] is a path.
    pub(crate) fn has_path(&self) -> bool {
        self.longest.steps > 0
    }

    pub(crate) fn status(&self, steps: u32) -> LengthStatus {
        self.place(steps)
            .map_or(LengthStatus::Impossible, |place| self.statuses[place])
    }

    /// Each length that the period and the ceiling allow, with what is known of it.
    pub(crate) fn statuses(
        &self,
    ) -> impl DoubleEndedIterator<Item = (u32, LengthStatus)> + Clone + '_ {
        self.statuses
            .iter()
            .enumerate()
            .map(|(place, &status)| (self.length(place), status))
    }

    /// From the shortest to the longest length that still needs work. `None` once the question is
    /// settled.
    pub(crate) fn open(&self) -> Option<RangeInclusive<u32>> {
        let lengths = match self.goal {
            _ if self.is_all_refuted() => return None,
            SearchGoal::Exactly(_) if self.witness.is_some() => return None,
            SearchGoal::Count { .. } if self.count.is_some() => return None,
            // A length that is possible still needs its path, or its count.
            SearchGoal::Exactly(steps)
            | SearchGoal::Count {
                steps: Some(steps), ..
            } => {
                if self.status(steps) == LengthStatus::Impossible {
                    return None;
                }
                steps..=steps
            }
            SearchGoal::Count { steps: None, .. } => self.first_rung..=self.ceiling(),
            SearchGoal::Longest => self.next_better()..=self.ceiling(),
            SearchGoal::Lengths => self.length(self.first_open)..=self.length(self.last_open),
        };
        (!lengths.is_empty()).then_some(lengths)
    }

    /// The least length that needs work, of those above the longest path offered.
    pub(crate) fn wanted_beyond_longest(&self) -> Option<u32> {
        let open = self.open()?;
        Some(self.next_better().max(*open.start())).filter(|steps| steps <= open.end())
    }

    /// An open length near `steps`, the next one up if there is one.
    pub(crate) fn open_near(&self, steps: u32) -> u32 {
        let from = self.place(steps).unwrap_or(0).max(self.first_open);
        let above =
            (from..=self.last_open).find(|&place| self.statuses[place] == LengthStatus::Open);
        self.length(above.unwrap_or(self.last_open))
    }

    /// Whether paths of this length are being told apart and counted.
    fn is_counted(&self, length: u32) -> bool {
        let SearchGoal::Count { steps, .. } = self.goal else {
            return false;
        };
        self.distinct.is_some() && steps.is_none_or(|steps| steps == length)
    }

    /// Whether a path of this length is worth offering, where [`Self::allow`] would not do.
    pub(crate) fn has_use_for(&self, steps: u32) -> bool {
        steps > self.longest.steps
            || self.goal == SearchGoal::Exactly(steps)
            || self.is_counted(steps)
    }

    /// Takes note of a path, and keeps it if it is the witness or the longest. It must keep all
    /// the rules.
    pub(crate) fn offer(&mut self, trail: Trail) {
        for steps in trail.steps - trail.spare..=trail.steps {
            self.allow(steps);
        }
        if self.is_counted(trail.steps) {
            self.remember(trail.edges.clone());
        }
        if let SearchGoal::Exactly(steps) = self.goal
            && let Some(witness) = trail.cut_to(steps)
        {
            self.witness = Some(witness);
        } else if trail.steps > self.longest.steps {
            self.longest = trail;
        }
    }

    fn remember(&mut self, edges: Vec<EdgeId>) {
        let Some(distinct) = &mut self.distinct else {
            return;
        };
        distinct.insert(edges);
        if distinct.count() >= distinct.cap {
            self.count = Some(distinct.cap.into());
            return;
        }
        let bytes = bytes_of::<LengthStatus>(self.statuses.len()) + distinct.bytes;
        if distinct.bytes > MOST_REMEMBERED_BYTES || self.memory.resize(bytes).is_err() {
            // All must go: a list with gaps would pass for the whole in `finish_listing`.
            self.distinct = None;
        }
    }

    /// Notes that some path has this length.
    pub(crate) fn allow(&mut self, steps: u32) {
        match self.place(steps) {
            Some(place) if self.statuses[place] != LengthStatus::Impossible => {
                self.statuses[place] = LengthStatus::Possible;
                self.narrow();
            }
            _ => self.is_contradicted = true,
        }
    }

    /// Notes that every path with one of these lengths has been offered or allowed.
    pub(crate) fn exhaust(&mut self, lengths: RangeInclusive<u32>) {
        let first_place_from = |steps: u32| {
            let place = steps.saturating_sub(self.first_rung).div_ceil(self.period) as usize;
            place.min(self.statuses.len())
        };
        let first = first_place_from(*lengths.start());
        let end = first_place_from(lengths.end().saturating_add(1));
        for status in &mut self.statuses[first..end.max(first)] {
            if *status == LengthStatus::Open {
                *status = LengthStatus::Impossible;
            }
        }
        // This lowers the ceiling, though not below the first rung.
        while self.statuses.len() > 1 && self.statuses.last() == Some(&LengthStatus::Impossible) {
            self.statuses.pop();
        }
        self.narrow();
    }

    /// Notes that every path that the count is about has been offered.
    pub(crate) fn finish_listing(&mut self) {
        if self.count.is_none()
            && let Some(distinct) = &self.distinct
        {
            self.count = Some(distinct.count().into());
        }
    }

    /// Moves the two markers inward, past the lengths that are decided.
    fn narrow(&mut self) {
        self.last_open = self.last_open.min(self.statuses.len() - 1);
        while self.first_open <= self.last_open
            && self.statuses[self.first_open] != LengthStatus::Open
        {
            self.first_open += 1;
        }
        while self.first_open < self.last_open
            && self.statuses[self.last_open] != LengthStatus::Open
        {
            self.last_open -= 1;
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        let is_count = matches!(self.goal, SearchGoal::Count { .. });
        Progress {
            best: (!is_count).then_some(self.longest.steps.into()),
            bound: (!is_count).then_some(self.ceiling().into()),
        }
    }
}

/// The findings, for all threads.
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
