//! Turns the best cover into a long path, by solving small windows of it exactly.
//!
//! The matching has settled all that is far-reaching, such as which cells the colours leave out.
//! What is wrong with its cover is local: the strays. So the work has up to three stages.
//!
//! 1. **Merging.** A window is solved beside each stray, with a price on every cycle. The price is
//!    at first less than a cell, and rises from round to round. So each stray joins its neighbours,
//!    or gives way to them, about where that loses least.
//! 2. **Straightening.** The path may go against arrows, or take its stops out of turn. Windows are
//!    solved again round those *faults*, each time to some other way that is as long. Which way a path
//!    can pass a place also depends on how it winds far from there. So a few windows lie anywhere, and
//!    now and then one may add a fault.
//! 3. **Polishing.** With one path left, windows are solved again: first at the *scars*, where
//!    merging lost cells, and then all over the maze. They grow whenever a round gains little.
//!
//! Only a real path is offered. No window sees the whole, so the mender never says no.

mod cover;

use self::cover::{CELL_COST, Cover, MOST_WINDOW, Mended};
use super::assembly::{Cycles, LinkCost};
use super::matching::Root;
use super::shares::{is_small, share_beside_branching};
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::START;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::strays::MergedCover;
use crate::exact::reduce::trail::Trail;
use crate::exact::schedule::findings::{Findings, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

const BYTES_AN_EDGE: usize = 48;
const TICKS_AN_EDGE: usize = 8;

/// The rounds in which a merge may lose nothing, and the rounds at each later price.
const LOSSLESS_ROUNDS: u32 = 3;
const ROUNDS_A_PRICE: u32 = 2;
/// A round of merging has about so many windows, but from one to a few for each stray.
const WINDOWS_A_ROUND: usize = 100;
const MOST_WINDOWS_A_STRAY: usize = 4;

/// The pairs of entries that a window should take at first, and at most.
const FIRST_PAIRS: f64 = 1e4;
const MOST_PAIRS: f64 = 1e7;
const MOST_PAIRS_AT_SCARS: f64 = 4e6;
/// A window that would take so many times as many is made smaller.
const MOST_OVERRUN: f64 = 4.0;
/// The vertices of the smallest window, and of the first.
const LEAST_WINDOW: usize = 8;
const FIRST_WINDOW: usize = 32;
/// After each window, the size changes by this part.
const RESIZING: usize = 32;
/// This part of a window, round its centre, counts as polished.
const CORE: usize = 3;
/// Windows grow when so many rounds like the last would not close the gap to the bound.
const PATIENCE: u32 = 30;

/// More faults are never all gone at once.
const MOST_FAULTS: usize = 12;
/// The windows of a round of straightening that lie anywhere.
const WINDOWS_ANYWHERE: usize = 3;
const WINDOWS_TO_A_NEW_FAULT: usize = 8;
/// Some faults are there to stay. In a large graph, polishing is then the better use of time.
const MOST_STRAIGHTENING_ROUNDS: u32 = 400;
const STRAIGHTENING_SHARE: u64 = 12;

/// It does most for a path that is far from the bound.
const SHARE: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MendingStage {
    Merging,
    Straightening,
    Polishing,
}

pub(in crate::exact) struct Mender<'a> {
    graph: &'a CorridorGraph,
    faces: &'a Faces,
    cover: Cover<'a>,
    stage: MendingStage,
    merging_rounds: u32,
    straightening_rounds: u32,
    /// Where this round has yet to put a window.
    centres: Vec<VertexId>,
    /// For each vertex, whether it was near the middle of a window in this round.
    is_polished: Vec<bool>,
    /// Empty once polishing has moved on to the whole maze.
    scars: Vec<VertexId>,
    steps_before_round: u32,
    /// The vertices of a window. It follows the pairs of entries that one should take.
    window: usize,
    pairs: f64,
    random: Random,
    _memory: Reservation,
}

impl<'a> Mender<'a> {
    /// `root` must be solved.
    pub(in crate::exact) fn new(
        graph: &'a CorridorGraph,
        faces: &'a Faces,
        root: &Root,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let bytes = bytes_of::<[u8; BYTES_AN_EDGE]>(graph.edges.len());
        Ok(Self {
            _memory: meter.budget.reserve(bytes)?,
            graph,
            faces,
            cover: Cover::new(graph, &root.cover()),
            stage: MendingStage::Merging,
            merging_rounds: 0,
            straightening_rounds: 0,
            centres: Vec::new(),
            is_polished: vec![false; graph.vertices.len()],
            scars: Vec::new(),
            steps_before_round: 0,
            window: FIRST_WINDOW,
            pairs: FIRST_PAIRS,
            random: Random::new(seed),
        })
    }

    /// Offers the cover's path, unless it has a fault, or leaves a required cell to a stray.
    fn offer(&self, path: Trail, shared: &Shared) {
        if !self.graph.region.has_roles() || self.graph.follow(&path.edges).keeps_the_rules() {
            shared.lock().offer(path);
        }
    }

    /// The cells that this round may lose to be rid of a stray: 0, 2, 4, 8, 14 and so on.
    fn price(&self) -> LinkCost {
        let rises = self
            .merging_rounds
            .saturating_sub(LOSSLESS_ROUNDS)
            .div_ceil(ROUNDS_A_PRICE);
        (0..rises).fold(0, |price, _| price + 2 + price / 4 * 2)
    }

    /// Says whether there is a cover to work on.
    fn begin_round(&mut self, shared: &Shared, meter: &mut Meter) -> Result<bool, GaveUp> {
        meter.tick(TICKS_AN_EDGE * self.graph.edges.len())?;
        let parts = MergedCover::merge(self.graph, self.faces, self.cover.edges().to_vec());
        self.offer(parts.path(), shared);
        if !parts.strays.is_empty() && self.price() < self.graph.region.len() as LinkCost {
            self.begin_merging(&parts);
        } else if !self.begin_straightening(&parts, shared, meter)? {
            let findings = shared.lock();
            if !findings.has_path() {
                return Ok(false);
            }
            self.begin_polishing(&findings);
        }
        self.is_polished.fill(false);
        self.random.shuffle(&mut self.centres);
        Ok(true)
    }

    fn begin_merging(&mut self, parts: &MergedCover) {
        self.merging_rounds += 1;
        self.cover = Cover::new(self.graph, parts.edges());
        let crossings = parts.crossings(|_| 1);
        let windows = (WINDOWS_A_ROUND / parts.strays.len()).clamp(1, MOST_WINDOWS_A_STRAY);
        // The path may be the smallest part, and the hardest to merge.
        for &part in parts.strays.iter().chain([&START]) {
            let mut edges: Vec<EdgeId> = crossings.edges_from(part).collect();
            self.random.shuffle(&mut edges);
            for &edge in edges.iter().take(windows) {
                self.centres.push(self.graph.edge(edge).ends[0]);
            }
        }
        if self.price() > 0 {
            self.scars.extend(&self.centres);
        }
    }

    /// Says whether that is worth a round. In a small graph it is even with no fault, since a longer
    /// path may lie beyond one.
    fn begin_straightening(
        &mut self,
        parts: &MergedCover,
        shared: &Shared,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let is_small = is_small(self.graph);
        let findings = shared.lock();
        let is_of_use = (findings.longest.steps..=findings.ceiling()).contains(&self.cover.steps);
        drop(findings);
        let has_rounds_left = is_small || self.straightening_rounds < MOST_STRAIGHTENING_ROUNDS;
        if self.graph.has_no_direction()
            || !parts.strays.is_empty()
            || !is_of_use
            || !has_rounds_left
        {
            return Ok(false);
        }
        self.cover = Cover::new(self.graph, parts.edges());
        let faults = self.cover.faults(meter)?;
        if faults.len() > MOST_FAULTS || faults.is_empty() && !is_small {
            return Ok(false);
        }
        self.stage = MendingStage::Straightening;
        self.straightening_rounds += 1;
        for fault in faults {
            let near = self.cover.place_window(fault, self.window / 2);
            self.centres.push(self.random.pick(near));
        }
        for _ in 0..WINDOWS_ANYWHERE {
            self.centres
                .push(self.random.below(self.graph.vertices.len()) as VertexId);
        }
        Ok(true)
    }

    /// Goes on from the longest path known, whoever found it.
    fn begin_polishing(&mut self, findings: &Findings) {
        let was_polishing = self.stage == MendingStage::Polishing;
        let gain = self.cover.steps.saturating_sub(self.steps_before_round);
        if was_polishing && gain.saturating_mul(PATIENCE) < findings.gap() {
            self.pairs = MOST_PAIRS.min(2.0 * self.pairs);
        }
        if !was_polishing || findings.longest.steps > self.cover.steps {
            let mut is_used = vec![false; self.graph.edges.len()];
            for &edge in &findings.longest.edges {
                is_used[edge as usize] = true;
            }
            self.cover = Cover::new(self.graph, &is_used);
        }
        self.stage = MendingStage::Polishing;
        self.steps_before_round = self.cover.steps;
        if self.pairs > MOST_PAIRS_AT_SCARS && !self.scars.is_empty() {
            self.scars.clear();
            self.pairs = FIRST_PAIRS;
        }
        if self.scars.is_empty() {
            self.centres
                .extend(0..self.graph.vertices.len() as VertexId);
        }
        self.centres.extend(&self.scars);
    }

    fn mend_at(&mut self, centre: VertexId, meter: &mut Meter) -> Result<(), GaveUp> {
        let cycles = match self.stage {
            MendingStage::Merging => Cycles::EachCosting(self.price() * CELL_COST + CELL_COST / 2),
            _ => Cycles::One,
        };
        let may_err =
            self.stage == MendingStage::Straightening && self.random.one_in(WINDOWS_TO_A_NEW_FAULT);
        let most_pairs = MOST_OVERRUN * self.pairs;
        let mut size = self.window;
        let was_cheap = loop {
            let window = self.cover.place_window(centre, size);
            for &vertex in &window[..window.len() / CORE] {
                self.is_polished[vertex as usize] = true;
            }
            match self
                .cover
                .mend(cycles, may_err.into(), most_pairs, &mut self.random, meter)?
            {
                Mended::Done { pairs } => break pairs < self.pairs && size == self.window,
                Mended::TooWide if size <= LEAST_WINDOW => break false,
                Mended::TooWide => size -= size / 4,
            }
        };
        let change = self.window / RESIZING + 1;
        let window = match was_cheap {
            true => self.window + change,
            false => self.window - change,
        };
        self.window = window.clamp(LEAST_WINDOW, MOST_WINDOW);
        Ok(())
    }

    fn share(&self, findings: &Findings) -> u64 {
        match self.stage {
            MendingStage::Merging => share_beside_branching(SHARE, self.graph, u32::MAX),
            MendingStage::Straightening => STRAIGHTENING_SHARE,
            MendingStage::Polishing => share_beside_branching(SHARE, self.graph, findings.gap()),
        }
    }
}

impl Technique for Mender<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        if shared.lock().wanted_beyond_longest().is_none() {
            return Ok(Turn::Retired);
        }
        while meter.ticks() < until {
            match self.centres.pop() {
                Some(centre) if self.is_polished[centre as usize] => meter.tick(1)?,
                Some(centre) => self.mend_at(centre, meter)?,
                None if self.begin_round(shared, meter)? => {}
                None => return Ok(Turn::AwaitsPath),
            }
        }
        let longest = shared.lock().longest.steps;
        if self.stage != MendingStage::Merging && self.cover.steps > longest {
            meter.tick(self.graph.edges.len())?;
            let edges = (0..)
                .zip(self.cover.edges())
                .filter(|(_, is_used)| **is_used);
            self.offer(
                self.graph.trail(edges.map(|(edge, _)| edge).collect()),
                shared,
            );
        }
        let share = self.share(&shared.lock());
        Ok(Turn::Again { share })
    }
}
