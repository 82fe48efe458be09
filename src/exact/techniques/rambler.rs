//! Begins the walker afresh, again and again, from a path that is woven through the arrows.
//!
//! A path that fills most of the floor can no longer turn round where it passes an arrow the wrong way,
//! and so must leave that cell out. How it winds among the arrows is settled while it is short. So each
//! attempt draws an order for them, and grows a path of its own from there. It never says no.

use super::walker::Walker;
use super::weaver::Weaver;
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::CorridorGraph;
use crate::exact::schedule::findings::{Findings, SearchGoal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

const SHARE: u64 = 8;
const TICKS_A_VERTEX: u64 = 3000;
/// Among more, hardly any order lets a path through them all.
const MOST_ARROWS: usize = 12;

/// One attempt, with findings of its own.
struct Ramble<'a> {
    findings: Shared,
    technique: Box<dyn Technique + 'a>,
    is_walking: bool,
    ticks_left: u64,
}

pub(super) struct Rambler<'a> {
    graph: &'a CorridorGraph,
    faces: &'a Faces,
    ramble: Option<Ramble<'a>>,
    random: Random,
}

impl<'a> Rambler<'a> {
    pub(super) fn suits(graph: &CorridorGraph) -> bool {
        (1..=MOST_ARROWS).contains(&graph.arrows().count())
    }

    pub(super) fn new(graph: &'a CorridorGraph, faces: &'a Faces, seed: u64) -> Self {
        Self {
            graph,
            faces,
            ramble: None,
            random: Random::new(seed),
        }
    }

    fn begin(&mut self, wanted: u32, meter: &mut Meter) -> Result<Ramble<'a>, GaveUp> {
        Ok(Ramble {
            findings: Shared::new(Findings::new(
                self.graph,
                SearchGoal::Exactly(wanted),
                meter.budget,
            )?),
            technique: Box::new(
                Weaver::new(self.graph, self.random.word(), meter)?.through_arrows(),
            ),
            is_walking: false,
            // Some need longer than others.
            ticks_left: TICKS_A_VERTEX
                * self.graph.vertices.len() as u64
                * self.random.pick(&[1, 1, 2, 4]),
        })
    }
}

impl Technique for Rambler<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let Some(wanted) = shared.lock().wanted_beyond_longest() else {
            return Ok(Turn::Retired);
        };
        let mut ramble = match self.ramble.take() {
            Some(ramble) => ramble,
            None => self.begin(wanted, meter)?,
        };
        let before = meter.ticks();
        let turn = ramble.technique.advance(
            &ramble.findings,
            until.min(before + ramble.ticks_left),
            meter,
        )?;
        meter.tick(self.graph.vertices.len())?;
        ramble.ticks_left = ramble.ticks_left.saturating_sub(meter.ticks() - before);
        let own = ramble.findings.lock();
        let (has_path, is_over) = (
            own.has_path(),
            own.open().is_none() || ramble.ticks_left == 0,
        );
        let best = own.witness.as_ref().unwrap_or(&own.longest);
        let mut findings = shared.lock();
        if best.steps > findings.longest.steps {
            findings.offer(best.clone());
        }
        drop((own, findings));
        if has_path && !std::mem::replace(&mut ramble.is_walking, true) {
            ramble.technique = Box::new(Walker::new(
                self.graph,
                self.faces,
                self.random.word(),
                meter,
            )?);
        } else if !matches!(turn, Turn::Again { .. }) {
            return Ok(Turn::Again { share: SHARE });
        }
        self.ramble = Some(ramble).filter(|_| !is_over);
        Ok(Turn::Again { share: SHARE })
    }
}
