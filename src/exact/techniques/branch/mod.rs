//! Branch and bound on the matching: the technique for lengths near the longest.
//!
//! A *case* is the graph with some edges forced and some banned. Its best cover, which is a path
//! and stray cycles, bounds all its paths. If the bound is below the length wanted, the case is
//! closed. If the strays all merge into the path, that is a long path. If one does not, a path
//! either crosses the narrowest cut round it or does without it, so the case is split on an edge
//! of that cut:
//!
//! ```text
//!                       S──────┐ e ┌───┐
//!                       D──────┘···└───┘        a cover with a stray
//!                          ╱          ╲
//!                  e is forced      e is banned
//!                  (tried now)      (pending)
//! ```
//!
//! The state is the [`cases`] that are still open, and a record of the edges at which cases have
//! failed, by which the [`cuts`] are chosen.
//!
//! # Why a NO is a proof
//!
//! Every path of the length wanted, or longer, has been offered or lies in an open case. That
//! holds at first, when the one case has no decisions, and each step keeps it:
//!
//! - A split puts each path in one of its two halves, whichever edge is chosen.
//! - An edge is banned without a split only if no path can use it ([`deduce`]), or if the bound
//!   with that edge forced is too low.
//! - A case is closed only if its bound is too low, its decisions contradict each other, or they
//!   leave just the cover that was looked at.
//! - A restart goes back to a case that holds all the open ones.
//!
//! So when no case is left, all such paths have been met. Scores and chance decide only how soon.
//!
//! Where only longer paths are sought, the matching has [niches](super::matching::Niche). Then the
//! claim is only that some path as long as the longest lies in an open case, if that is long enough.
//! So no case is closed for having been looked at, and when none is left, no path is that long.
//!
//! The matching sees which cells must be passed, but not the order of the stops, nor which way an
//! arrow's edge is walked. That leaves it a bound. A path that breaks such a rule is not offered,
//! and its case is split on an edge near the fault. Once those are all forced, it is closed. (A
//! cover without strays passes every cell that is required, so it has no other kind of fault.)

mod cases;
mod cuts;
mod deduce;

use self::cases::CaseStack;
use self::cuts::Activity;
use self::deduce::{Deduced, deduce};
use super::matching::{Matching, Root, Solving, Tree, Use};
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::NONE;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId};
use crate::exact::reduce::strays::MergedCover;
use crate::exact::reduce::trail::Trail;
use crate::exact::reduce::ways::OpenWays;
use crate::exact::schedule::findings::{Findings, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

/// The share of the work that it asks for.
const USUAL_SHARE: u64 = 6;
/// Below the longest path known, the bound cuts little, and listing is slow. Above it, the aim with
/// niches cuts more. So listing gets little, until the length asked for is the longest known.
const LISTING_SHARE: u64 = 1;
const SHARE_AT_THE_LONGEST: u64 = 2 * USUAL_SHARE;

const COVER_TICKS_AN_EDGE: usize = 8;

/// Which of the open lengths to work on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::exact) enum Pursuit {
    /// The longest, so as to lower the bound.
    Highest,
    /// The next above the best path.
    Better,
    /// The one that is asked for, of which every path is to be met. Its root has no niches.
    Listing,
}

impl Pursuit {
    pub(in crate::exact) fn share(self) -> u64 {
        match self {
            Self::Highest | Self::Better => USUAL_SHARE,
            Self::Listing => LISTING_SHARE,
        }
    }
}

/// What came of working on the current case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Yield {
    /// There is more to do in the case that is current now.
    Open,
    /// It holds no path that is long enough and has not been offered.
    Closed,
}

/// The current case with one more edge forced, and solved.
struct Probe {
    case: Matching,
    forced: EdgeId,
}

pub(in crate::exact) struct Branch<'a> {
    graph: &'a CorridorGraph,
    faces: &'a Faces,
    ways: Option<OpenWays>,
    aim: Pursuit,
    /// Paths with fewer steps are of no interest.
    wanted: u32,
    cases: CaseStack,
    tree: Tree,
    activity: Activity,
    random: Random,
}

impl<'a> Branch<'a> {
    /// `root` must be solved.
    pub(in crate::exact) fn new(
        graph: &'a CorridorGraph,
        faces: &'a Faces,
        root: &Root,
        aim: Pursuit,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        Ok(Self {
            graph,
            faces,
            ways: OpenWays::new(graph, faces),
            aim,
            wanted: 0,
            cases: CaseStack::new(root, meter.budget)?,
            tree: Tree::new(root.nodes()),
            activity: Activity::new(graph.edges.len()),
            random: Random::new(seed),
        })
    }

    /// The length to work on. `None` if it can help with none of those that are open.
    fn choose_length(&self, findings: &Findings) -> Option<u32> {
        let open = findings.open()?;
        match self.aim {
            Pursuit::Highest => findings.wanted_beyond_longest().map(|_| *open.end()),
            Pursuit::Better => findings.wanted_beyond_longest(),
            Pursuit::Listing => Some(*open.start()),
        }
    }

    fn aim_at(&mut self, wanted: u32) {
        // What was ruled out for a longer length does not hold for a shorter.
        if wanted < self.wanted {
            self.cases.start_over();
        }
        self.wanted = wanted;
    }

    /// Solves the current case, offers its path, and splits it if it may hold more.
    fn visit(&mut self, shared: &Shared, meter: &mut Meter) -> Result<Yield, GaveUp> {
        if self.solve_current(meter)? == Solving::TooShort {
            return Ok(Yield::Closed);
        }
        meter.tick(COVER_TICKS_AN_EDGE * self.graph.edges.len())?;
        let cover = self.cases.current.cover();
        let parts = MergedCover::merge(self.graph, self.faces, cover.clone());
        let path = parts.path();
        let up_to_fault = self.edges_up_to_fault(&path);
        if up_to_fault.is_none() {
            shared.lock().offer(path);
        }
        if let Some(edge) = self.undecided_arrow(&cover) {
            let mut with = self.cases.copy_of_current(meter)?;
            with.decide(edge, Use::Forced);
            self.cases.descend(with, edge, Use::Banned);
            return Ok(Yield::Open);
        }
        if parts.strays.is_empty() {
            return self.look_past(&cover, up_to_fault, meter);
        }
        let case = &self.cases.current;
        let cut = cuts::choose(&parts, case, &self.activity, &mut self.random, meter)?;
        self.split_at(&cut, meter)?;
        Ok(Yield::Open)
    }

    /// Mends the matching after the latest decisions, which is quick enough not to pause.
    fn solve_current(&mut self, meter: &mut Meter) -> Result<Solving, GaveUp> {
        let case = &mut self.cases.current;
        if case.falls_short_of(self.wanted)
            || deduce(self.graph, self.ways.as_ref(), case, meter)? == Deduced::Contradiction
        {
            return Ok(Solving::TooShort);
        }
        case.solve(self.wanted, &mut self.tree, meter)
    }

    /// The edge of an arrow that `cover` passes without it.
    fn undecided_arrow(&self, cover: &[bool]) -> Option<EdgeId> {
        self.ways.as_ref()?;
        self.graph.vertices.iter().find_map(|vertex| {
            let is_used = |&edge: &EdgeId| cover.get(edge as usize) == Some(&true);
            let own = vertex.edges[vertex.role.arrow? as usize];
            let is_free = own != NONE && self.cases.current.use_of(own) == Use::Free;
            (is_free && !is_used(&own) && vertex.edges.iter().any(is_used)).then_some(own)
        })
    }

    /// If `path` breaks a rule, its edges from the start up to where it does.
    fn edges_up_to_fault(&self, path: &Trail) -> Option<Vec<EdgeId>> {
        if !self.graph.region.has_roles() {
            return None;
        }
        let followed = self.graph.follow(&path.edges);
        (!followed.keeps_the_rules()).then(|| followed.hops.iter().map(|hop| hop.edge).collect())
    }

    /// Goes on from a cover that gave a path. Any other path here lacks one of its edges.
    fn look_past(
        &mut self,
        cover: &[bool],
        up_to_fault: Option<Vec<EdgeId>>,
        meter: &mut Meter,
    ) -> Result<Yield, GaveUp> {
        // Where only longer paths matter, this one raises the length wanted above the bound.
        if up_to_fault.is_none() && self.aim != Pursuit::Listing {
            return Ok(Yield::Open);
        }
        let use_of = |edge: EdgeId| self.cases.current.use_of(edge);
        let is_free = |&edge: &EdgeId| cover[edge as usize] && use_of(edge) == Use::Free;
        let free_edges: Vec<EdgeId> = (0..cover.len() as EdgeId).filter(is_free).collect();
        if free_edges.is_empty() {
            return Ok(Yield::Closed);
        }
        let edge = match up_to_fault {
            // Every path of the case begins so, and breaks the rule too.
            Some(edges) if edges.iter().all(|&edge| use_of(edge) == Use::Forced) => {
                return Ok(Yield::Closed);
            }
            // Forced edges then grow back from the arrow, and carry its direction with them.
            Some(edges) if self.ways.is_some() && self.graph.stops.is_empty() => {
                // But an arrow elsewhere on a rim may be the cause, which no change here would mend.
                let on_rims = self.ways.iter().flat_map(OpenWays::edges_on_rims);
                let arrows = on_rims.filter(|&edge| self.graph.has_arrow_along(edge));
                arrows
                    .chain(edges.into_iter().rev())
                    .find(is_free)
                    .unwrap_or(free_edges[0])
            }
            // To change the path after its fault would not mend it.
            Some(edges) => edges.into_iter().find(is_free).unwrap_or(free_edges[0]),
            None => self.random.pick(&free_edges),
        };
        let mut without = self.cases.copy_of_current(meter)?;
        without.decide(edge, Use::Banned);
        self.cases.descend(without, edge, Use::Forced);
        Ok(Yield::Open)
    }

    /// Forces the edge of `cut` that loses least. The edges that lose too much are banned.
    fn split_at(&mut self, cut: &[EdgeId], meter: &mut Meter) -> Result<(), GaveUp> {
        let mut refuted = Vec::new();
        let mut best = self.try_edges(cut, &mut refuted, meter)?;
        for edge in refuted {
            self.activity.note_refuted(edge);
            self.cases.current.decide(edge, Use::Banned);
            if let Some(best) = &mut best {
                best.case.decide(edge, Use::Banned);
            }
        }
        if let Some(Probe { case, forced }) = best {
            self.cases.descend(case, forced, Use::Banned);
        }
        Ok(())
    }

    /// Forces each edge of `cut` in a copy of the current case, and returns the best that is long
    /// enough. Edges that no path of the length wanted can use are added to `refuted`.
    fn try_edges(
        &mut self,
        cut: &[EdgeId],
        refuted: &mut Vec<EdgeId>,
        meter: &mut Meter,
    ) -> Result<Option<Probe>, GaveUp> {
        let bound = self.cases.current.most_steps();
        let mut best: Option<Probe> = None;
        for &forced in cut {
            let mut case = self.cases.copy_of_current(meter)?;
            case.decide(forced, Use::Forced);
            let needed = match &best {
                Some(best) => best.case.most_steps() as u32 + 1,
                None => self.wanted,
            };
            if case.solve(needed, &mut self.tree, meter)? != Solving::Optimal {
                // Merely failing to beat another edge proves nothing about the length wanted.
                if needed == self.wanted || case.falls_short_of(self.wanted) {
                    refuted.push(forced);
                }
                self.cases.recycle(case);
                continue;
            }
            let is_lossless = case.most_steps() == bound;
            if let Some(worse) = best.replace(Probe { case, forced }) {
                self.cases.recycle(worse.case);
            }
            if is_lossless {
                break;
            }
        }
        Ok(best)
    }
}

impl Technique for Branch<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let mut share = self.aim.share();
        while meter.ticks() < until {
            let findings = shared.lock();
            let Some(wanted) = self.choose_length(&findings) else {
                return Ok(Turn::Retired);
            };
            if self.aim == Pursuit::Listing && findings.longest.steps == wanted {
                share = SHARE_AT_THE_LONGEST;
            }
            drop(findings);

            self.aim_at(wanted);
            if self.visit(shared, meter)? != Yield::Closed {
                continue;
            }
            if let Some(edge) = self.cases.backtrack() {
                self.activity.note_failure(edge);
                continue;
            }

            // No case is left, which is the proof.
            let mut findings = shared.lock();
            findings.exhaust(wanted..=u32::MAX);
            if self.aim == Pursuit::Listing {
                findings.finish_listing();
            }
            if self.aim != Pursuit::Highest {
                return Ok(Turn::Retired);
            }
        }
        Ok(Turn::Again { share })
    }
}
