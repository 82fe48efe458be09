//! Chooses where to split a case. No choice made here can make an answer wrong.
//!
//! Most stray cycles can be joined to the path at no loss, and a proof rests on the few that
//! cannot. Those have few edges round them, and cases that are split on these edges fail. So each
//! edge has an *activity*, which rises when it has a part in a failure, and the cut that is chosen
//! is narrow and active. Restarts then bring such edges to the top of the search.

use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::START;
use crate::exact::reduce::graph::{EdgeId, VertexId};
use crate::exact::reduce::strays::MergedCover;
use crate::exact::techniques::matching::Matching;
use crate::random::Random;

/// How many stray cycles have their narrowest cut measured.
const STRAYS_COMPARED: usize = 8;
const TICKS_AN_ARC: usize = 2;

/// Each failure counts so much more than the one before, which makes old ones fade.
const BUMP_GROWTH: f64 = 1.05;
/// Beyond this, all activities are scaled down, long before they could overflow.
const LARGEST_BUMP: f64 = 1e50;
/// What an edge gets that is refuted without a split, in failures.
const REFUTED_WEIGHT: f64 = 0.5;
/// What every cut starts with, in failures, so that width still counts where none has failed.
const BASE_WEIGHT: f64 = 1.0 / 64.0;

/// A score is multiplied by a random number from this on, so that restarts differ.
const LEAST_JITTER: usize = 64;
const JITTER_SPREAD: usize = 16;

/// How much each edge has had to do with recent failures.
pub(super) struct Activity {
    by_edge: Vec<f64>,
    /// What a failure adds now.
    bump: f64,
}

impl Activity {
    pub(super) fn new(edges: usize) -> Self {
        Self {
            by_edge: vec![0.0; edges],
            bump: 1.0,
        }
    }

    fn of(&self, edge: EdgeId) -> f64 {
        self.by_edge[edge as usize]
    }

    /// Notes that forcing `edge` at once made the bound too low.
    pub(super) fn note_refuted(&mut self, edge: EdgeId) {
        self.by_edge[edge as usize] += REFUTED_WEIGHT * self.bump;
    }

    /// Notes that the first half of a split on `edge` is closed.
    pub(super) fn note_failure(&mut self, edge: EdgeId) {
        self.by_edge[edge as usize] += self.bump;
        self.bump *= BUMP_GROWTH;
        if self.bump > LARGEST_BUMP {
            for activity in &mut self.by_edge {
                *activity /= self.bump;
            }
            self.bump = 1.0;
        }
    }

    /// How good a cut is to split at: the more active and the narrower, the better.
    fn score(&self, cut: impl Iterator<Item = EdgeId>, random: &mut Random) -> f64 {
        let mut width = 0.0;
        let mut activity = 0.0;
        for edge in cut {
            width += 1.0;
            activity += self.of(edge);
        }
        let jitter = (LEAST_JITTER + random.below(JITTER_SPREAD)) as f64;
        (activity + BASE_WEIGHT * self.bump) / (width * width) * jitter
    }
}

struct Scored<T> {
    score: f64,
    choice: T,
}

/// Free edges that cut one stray of `parts` off from the path, the most active first.
pub(super) fn choose(
    parts: &MergedCover,
    case: &Matching,
    activity: &Activity,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Vec<EdgeId>, GaveUp> {
    let mut crossings = parts.crossings(|edge| case.width_of(edge));

    // The narrowest cut takes a flow to find, so strays are first ranked by the edges at them.
    let mut strays: Vec<Scored<VertexId>> = Vec::with_capacity(parts.strays.len());
    for &stray in &parts.strays {
        strays.push(Scored {
            score: activity.score(crossings.edges_from(stray), random),
            choice: stray,
        });
    }
    strays.sort_by(|one, other| other.score.total_cmp(&one.score));

    let cuts = strays.iter().take(STRAYS_COMPARED).map(|stray| {
        let cut = crossings.narrowest_cut([stray.choice, START], usize::MAX);
        let cut = cut.unwrap_or_default();
        Scored {
            score: activity.score(cut.iter().copied(), random),
            choice: cut,
        }
    });
    let best = cuts.max_by(|one, other| one.score.total_cmp(&other.score));
    meter.tick(TICKS_AN_ARC * crossings.work)?;

    // What the path cannot reach is banned before a case is solved, so every stray has a cut. One
    // without would be a fault of ours, and must not pass for a closed case.
    let mut cut = match best {
        Some(best) if !best.choice.is_empty() => best.choice,
        _ => return Err(GaveUp::Defect),
    };
    if cut.iter().any(|&edge| case.is_in_niche(edge)) {
        return Err(GaveUp::Defect);
    }
    // The sort is stable, so the shuffle breaks its ties.
    random.shuffle(&mut cut);
    cut.sort_by(|&one, &other| activity.of(other).total_cmp(&activity.of(one)));
    Ok(cut)
}
