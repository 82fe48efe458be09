//! Stretches and shrinks one path until it has the length wanted.
//!
//! Where the path runs along a face in one piece and touches it nowhere else, it can go round the
//! other side instead. On a 2x2 square such a *flip* adds two steps, removes two, or turns a corner
//! over:
//!
//! ```text
//!   . .     ┌─┐        ┌─      . │
//!   ───  ↔  ┘ └        │ .  ↔  ──┘
//! ```
//!
//! A *pass* tries each face once. Flips that bring the length nearer are taken, and the others now
//! and then, as the [`annealing`] allows. The state is the [`path`], the lengths that it has had,
//! and, when every length is asked for, the [`steering`] from one to the next. A free end
//! also steps back and forth, by the same choice.
//!
//! A flip turns a path into a path, so every length that the walker reports is real. Not every
//! path can be reached by flips, so it proves nothing by failing, and never says no.

mod annealing;
mod path;
mod steering;

use std::ops::RangeInclusive;

use self::annealing::{Annealing, Heat, Luck};
use self::path::FlipPath;
use self::steering::Steering;
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::CorridorGraph;
use crate::exact::reduce::trail::Trail;
use crate::exact::schedule::findings::{Findings, SearchGoal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::model::Finish;
use crate::random::Random;

/// The share of the work that it asks for, and its share while it keeps meeting new lengths.
const SHARE: u64 = 2;
const FRUITFUL_SHARE: u64 = 24;

/// About what it takes: the path and its faces go by the edges, and the lengths by the cells.
const BYTES_AN_EDGE: usize = 16;
const BYTES_A_CELL: usize = 3;

const TICKS_TO_WEIGH_A_FLIP: usize = 3;
const TICKS_TO_TOGGLE_AN_EDGE: usize = 4;
/// What a pass costs besides a tick for each face.
const TICKS_A_PASS: usize = 8;

/// A pass tries to move a free end once for so many faces.
const FACES_TO_A_MOVE: usize = 2;
const SIDES: usize = 4;

/// What a pass heads for.
#[derive(Clone, Copy)]
struct Target {
    steps: u32,
    /// The lengths to go on to, if every length is asked for.
    series: Option<Series>,
}

/// Lengths that lie `stride` apart, up to `last`.
#[derive(Clone, Copy)]
struct Series {
    stride: u32,
    last: u32,
}

pub(in crate::exact) struct Walker<'a> {
    graph: &'a CorridorGraph,
    faces: &'a Faces,
    path: FlipPath<'a>,
    /// For each length, whether a flip has ever led to it.
    has_met: Vec<bool>,
    /// The lengths first met since the last report.
    unreported: Vec<u32>,
    /// The length of the best path that it has taken from the findings, or given to them.
    exchanged: u32,
    steering: Steering,
    annealing: Annealing,
    random: Random,
    _memory: Reservation,
}

impl<'a> Walker<'a> {
    pub(in crate::exact) fn new(
        graph: &'a CorridorGraph,
        faces: &'a Faces,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let bytes = bytes_of::<[u8; BYTES_AN_EDGE]>(graph.edges.len())
            + bytes_of::<[u8; BYTES_A_CELL]>(graph.region.len());
        let memory = meter.budget.reserve(bytes)?;
        meter.tick(graph.edges.len())?;
        let path = FlipPath::new(graph, faces);
        let annealing = Annealing::new(path.perimeters());
        Ok(Self {
            graph,
            faces,
            path,
            has_met: vec![false; graph.region.len() + 1],
            unreported: Vec::new(),
            exchanged: 0,
            steering: Steering::new(),
            annealing,
            random: Random::new(seed),
            _memory: memory,
        })
    }

    fn choose_target(&mut self, findings: &Findings, open: RangeInclusive<u32>) -> Target {
        let last = *open.end();
        if findings.goal != SearchGoal::Lengths {
            return Target {
                steps: last,
                series: None,
            };
        }
        let round = self.annealing.passes_a_round();
        let stride = findings.period;
        Target {
            steps: self
                .steering
                .steer(self.path.steps(), findings, open, round),
            series: Some(Series { stride, last }),
        }
    }

    /// Sets out from a path that is known, if it has none yet, or that is nearer to `wanted`.
    fn adopt_if_better(
        &mut self,
        findings: &Findings,
        wanted: u32,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let distance = self.path.steps().abs_diff(wanted);
        let is_nearer = |steps: u32| steps.abs_diff(wanted) < distance;
        let longest = &findings.longest;
        let is_new = longest.steps > self.exchanged;
        if self.path.steps() == 0 || (is_new && is_nearer(longest.steps)) {
            self.exchanged = longest.steps;
            // A good path from elsewhere is not to be melted.
            self.annealing.cool_down();
            return self.adopt(longest, meter);
        }
        // Near either extreme, a path that has gone past its length seldom finds back. So each of
        // a round's last passes is a fresh try from that extreme.
        if !self.annealing.is_cool() {
            Ok(())
        } else if longest.steps > wanted && is_nearer(longest.steps) {
            self.adopt(longest, meter)
        } else if self.graph.is_plain()
            && self.path.steps() > wanted
            && is_nearer(findings.first_rung)
        {
            self.adopt(&self.graph.shortest_trail(), meter)
        } else {
            Ok(())
        }
    }

    fn adopt(&mut self, trail: &Trail, meter: &mut Meter) -> Result<(), GaveUp> {
        self.path.replace_with(trail);
        meter.tick(TICKS_TO_TOGGLE_AN_EDGE * self.graph.edges.len())
    }

    /// Tries each face once, and stops early when it has arrived and has nowhere to go on to.
    fn pass(&mut self, mut target: Target, meter: &mut Meter) -> Result<(), GaveUp> {
        let pass = self.annealing.next_pass();
        let count = self.faces.len();
        let is_plain = self.graph.is_plain();
        for index in 0..count {
            let face = if pass.is_backward {
                count - 1 - index
            } else {
                index
            };
            let Some(after) = self.path.steps_after_flip(face) else {
                continue;
            };
            meter.tick(TICKS_TO_WEIGH_A_FLIP)?;
            if !self.takes_flip(after, target, pass.heat) {
                continue;
            }
            if !is_plain && !self.flip_keeps_the_rules(face, meter)? {
                continue;
            }
            let edges_toggled = self.path.flip(face);
            self.note_length(edges_toggled, meter)?;
            if after == target.steps {
                let Some(next) = self.next_in_series(target) else {
                    break;
                };
                target.steps = next;
            }
        }
        if self.graph.finish() == Finish::Anywhere {
            self.move_end(target, pass.heat, meter)?;
        }
        meter.tick(count + TICKS_A_PASS)
    }

    fn flip_keeps_the_rules(&self, face: usize, meter: &mut Meter) -> Result<bool, GaveUp> {
        meter.tick(self.faces.boundary(face).len())?;
        Ok(self.path.flip_keeps_the_rules(face))
    }

    /// Lets the free end wander, unless the path has arrived.
    fn move_end(&mut self, target: Target, heat: Heat, meter: &mut Meter) -> Result<(), GaveUp> {
        for _ in 0..SIDES + self.faces.len() / FACES_TO_A_MOVE {
            if self.path.steps() == target.steps {
                break;
            }
            meter.tick(TICKS_TO_WEIGH_A_FLIP)?;
            let side = self.random.below(SIDES);
            if let Some(after) = self.path.steps_after_moving_end(side)
                && self.takes_flip(after, target, heat)
            {
                self.path.move_end(side);
                self.note_length(1, meter)?;
            }
        }
        Ok(())
    }

    /// Decides, partly by chance, on a flip that would give the path `after` steps.
    fn takes_flip(&mut self, after: u32, target: Target, heat: Heat) -> bool {
        let luck = Luck::draw(&mut self.random);
        let distance = self.path.steps().abs_diff(target.steps);
        let loss = after.abs_diff(target.steps).saturating_sub(distance);
        let leap_refused = self.leaps_over_new_length(after, target) && !luck.allows_leap();
        let too_costly = !luck.bears(loss, heat);
        !(luck.sits_out() || leap_refused || too_costly)
    }

    /// Whether going to `after` steps would skip the series' next length, before that is met.
    fn leaps_over_new_length(&self, after: u32, target: Target) -> bool {
        let Some(Series { stride, .. }) = target.series else {
            return false;
        };
        let now = self.path.steps();
        if after.abs_diff(now) <= stride {
            return false;
        }
        let skipped = if after > now {
            now + stride
        } else {
            now - stride
        };
        !self.has_met[skipped as usize]
    }

    fn note_length(&mut self, edges_toggled: usize, meter: &mut Meter) -> Result<(), GaveUp> {
        meter.tick(TICKS_TO_TOGGLE_AN_EDGE * edges_toggled)?;
        let steps = self.path.steps();
        if !self.has_met[steps as usize] {
            self.has_met[steps as usize] = true;
            self.unreported.push(steps);
            self.steering.note_new_length();
        }
        Ok(())
    }

    /// The length after the target's, if there is one and it has not been met.
    fn next_in_series(&self, target: Target) -> Option<u32> {
        let series = target.series?;
        let next = target.steps + series.stride;
        (next <= series.last && !self.has_met[next as usize]).then_some(next)
    }

    /// Tells `findings` the new lengths, and the path itself if that is of use.
    fn report(&mut self, findings: &mut Findings, meter: &mut Meter) -> Result<(), GaveUp> {
        for steps in self.unreported.drain(..) {
            findings.allow(steps);
        }
        if findings.has_use_for(self.path.steps()) {
            self.exchanged = self.exchanged.max(self.path.steps());
            meter.tick(self.graph.edges.len())?;
            findings.offer(self.path.trail());
        }
        Ok(())
    }
}

impl Technique for Walker<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let mut share = SHARE;
        while meter.ticks() < until {
            let findings = shared.lock();
            // The very longest is out of its reach, however well it gets on.
            let can_settle = findings.goal != SearchGoal::Longest;
            let Some(open) = findings.open() else { break };
            if !findings.has_path() {
                return Ok(Turn::AwaitsPath);
            }
            let target = self.choose_target(&findings, open);
            self.adopt_if_better(&findings, target.steps, meter)?;
            // A pass is long, and other threads must not wait for it.
            drop(findings);
            self.pass(target, meter)?;
            if can_settle && !self.unreported.is_empty() {
                share = FRUITFUL_SHARE;
            }
            self.report(&mut shared.lock(), meter)?;
        }
        if self.faces.len() == 0 {
            return Ok(Turn::Retired);
        }
        Ok(Turn::Again { share })
    }
}
