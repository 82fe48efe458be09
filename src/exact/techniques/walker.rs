//! Stretches and shrinks one path until it has the length wanted. It never says no.
//!
//! Where the path runs along a face in one piece and touches it nowhere else, it can go round the
//! other side instead. On a 2x2 square that adds two steps, removes two, or turns a corner over:
//!
//! ```text
//!   . .     ┌─┐        ┌─      . │
//!   ───  ↔  ┘ └        │ .  ↔  ──┘
//! ```
//!
//! Flips are annealed on the distance from the length wanted, in ever longer rounds.

use std::ops::RangeInclusive;

use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{EdgeId, Graph, Trail};
use crate::exact::schedule::findings::{Findings, Goal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

/// How the path meets one face.
#[derive(Clone, Copy, Default)]
struct Contact {
    /// Its vertices on the face, less its edges: the number of separate pieces.
    pieces: i32,
    steps: i32,
    perimeter: i32,
}

/// Where the walker heads while it looks for every length.
#[derive(Clone, Copy)]
enum Heading {
    Longest,
    Shortest,
    Nearest,
}

/// Passes that bring nothing before the heading changes.
const IDLE_PASSES: u32 = 8;

pub(in crate::exact) struct Walker<'a> {
    graph: &'a Graph,
    faces: &'a Faces,
    is_used: Vec<bool>,
    degrees: Vec<u8>,
    contacts: Vec<Contact>,
    steps: u32,
    /// The lengths passed through and not yet reported, and whether each ever was.
    passed: Vec<u32>,
    has_passed: Vec<bool>,
    /// The length of the last path taken over from another technique.
    adopted: u32,
    heading: Heading,
    /// How near this heading has come to its length, and the passes since it came nearer.
    approach: (u32, u32),
    random: Random,
    /// Passes over the faces: done in this round, and in all of it.
    round: (u32, u32),
    typical_perimeter: u32,
    _memory: Reservation,
}

impl<'a> Walker<'a> {
    pub(in crate::exact) fn new(
        graph: &'a Graph,
        faces: &'a Faces,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let memory = meter
            .budget
            .reserve((graph.edges.len() * 16 + graph.region.len() * 3) as u64)?;
        meter.tick(graph.edges.len())?;
        let perimeter = |face| {
            faces
                .boundary(face)
                .iter()
                .map(|&(_, edge)| graph.edge(edge).steps as i32)
                .sum()
        };
        let perimeters: Vec<i32> = (0..faces.len()).map(perimeter).collect();
        let root_sum: u64 = perimeters
            .iter()
            .map(|&steps| (256 * steps as u64).isqrt())
            .sum();
        Ok(Self {
            graph,
            faces,
            is_used: vec![false; graph.edges.len()],
            degrees: vec![0; graph.vertices.len()],
            contacts: perimeters
                .into_iter()
                .chain([0])
                .map(|perimeter| Contact {
                    perimeter,
                    ..Contact::default()
                })
                .collect(),
            steps: 0,
            passed: Vec::new(),
            has_passed: vec![false; graph.region.len()],
            adopted: 0,
            heading: Heading::Longest,
            approach: (u32::MAX, 0),
            random: Random::new(seed),
            round: (0, 16),
            typical_perimeter: ((root_sum / faces.len().max(1) as u64).pow(2) / 256) as u32,
            _memory: memory,
        })
    }

    #[inline]
    fn toggle(&mut self, id: EdgeId) {
        let edge = self.graph.edge(id);
        let is_used = &mut self.is_used[id as usize];
        *is_used = !*is_used;
        let sign = if *is_used { 1 } else { -1 };
        self.steps = self.steps.wrapping_add_signed(sign * edge.steps as i32);
        for face in self.faces.at_edge[id as usize] {
            let contact = &mut self.contacts[face as usize];
            (contact.pieces, contact.steps) = (
                contact.pieces - sign,
                contact.steps + sign * edge.steps as i32,
            );
        }
        for end in edge.ends.map(|end| end as usize) {
            let before = self.degrees[end];
            self.degrees[end] = before.wrapping_add_signed(sign as i8);
            let change = i32::from(self.degrees[end] > 0) - i32::from(before > 0);
            self.faces.at_vertex[end]
                .into_iter()
                .for_each(|face| self.contacts[face as usize].pieces += change);
        }
    }

    fn trail(&self) -> Trail {
        Trail {
            edges: (0..)
                .zip(&self.is_used)
                .filter(|&(_, &is_used)| is_used)
                .map(|(edge, _)| edge)
                .collect(),
            steps: self.steps,
        }
    }

    fn adopt(&mut self, trail: &Trail) {
        self.trail()
            .edges
            .iter()
            .chain(&trail.edges)
            .for_each(|&edge| self.toggle(edge));
        self.adopted = trail.steps;
    }

    /// The length to head for next. Going to the ends passes through most; the rest are sought singly.
    fn steer(&mut self, findings: &Findings, open: RangeInclusive<u32>) -> u32 {
        let (wanted, next) = match self.heading {
            Heading::Longest => (*open.end(), Heading::Shortest),
            Heading::Shortest => (*open.start(), Heading::Nearest),
            Heading::Nearest => (findings.open_near(self.steps), Heading::Longest),
        };
        let (nearest, idle) = self.approach;
        let distance = self.steps.abs_diff(wanted);
        self.approach = if distance < nearest || distance == 0 {
            (distance, 0)
        } else {
            (nearest, idle + 1)
        };
        if idle > IDLE_PASSES + self.round.1 / 4 {
            (self.heading, self.approach) = (next, (u32::MAX, 0));
        }
        wanted
    }

    /// Tries each face once, and stops early on arriving at `wanted`. With a `stride`, it goes on
    /// to each new length up to `last`, and seldom leaps over one.
    fn pass(
        &mut self,
        mut wanted: u32,
        (stride, last): (u32, u32),
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let (done, all) = self.round;
        self.round = if done < all {
            (done + 1, all)
        } else {
            (0, all.saturating_add(all / 2))
        };
        // In 256ths of a step. It falls through each round, from a third of a typical perimeter.
        let heat =
            u64::from(self.typical_perimeter) * (12 + 44 * u64::from(all - done) / u64::from(all));
        let count = self.faces.len();
        for face in (0..count).map(|index| {
            if done % 2 == 0 {
                index
            } else {
                count - 1 - index
            }
        }) {
            let contact = self.contacts[face];
            if contact.pieces != 1 || contact.steps == 0 {
                continue;
            }
            let after = self
                .steps
                .wrapping_add_signed(contact.perimeter - 2 * contact.steps);
            let (loss, luck) = (
                after
                    .abs_diff(wanted)
                    .saturating_sub(self.steps.abs_diff(wanted)),
                self.random.word(),
            );
            // Leading zeros are geometric, which stands in for the exponential of annealing.
            let allowed = heat * (2 * u64::from(luck.leading_zeros()) + (luck >> 2 & 1)) / 2;
            meter.tick(3)?;
            let skipped = if after > self.steps {
                self.steps + stride
            } else {
                self.steps.saturating_sub(stride)
            };
            let leaps = stride > 0
                && after.abs_diff(self.steps) > stride
                && !self.has_passed[skipped as usize];
            if luck & 3 == 0 || leaps && luck & 0xf0 != 0 || u64::from(loss) * 256 > allowed {
                continue;
            }
            let boundary = self.faces.boundary(face);
            boundary.iter().for_each(|&(_, edge)| self.toggle(edge));
            meter.tick(4 * boundary.len())?;
            if !std::mem::replace(&mut self.has_passed[self.steps as usize], true) {
                self.passed.push(self.steps);
                self.approach = (u32::MAX, 0);
            }
            if self.steps == wanted {
                if stride == 0
                    || wanted + stride > last
                    || self.has_passed[(wanted + stride) as usize]
                {
                    break;
                }
                wanted += stride;
            }
        }
        meter.tick(count + 8)
    }
}

impl Technique for Walker<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        while meter.ticks() < until {
            let mut findings = shared.lock();
            let Some(open) = findings.open() else { break };
            let last = *open.end();
            let wanted = match findings.goal {
                Goal::Lengths => self.steer(&findings, open),
                _ => *open.end(),
            };
            let next_length = if findings.goal == Goal::Lengths {
                findings.period
            } else {
                0
            };
            let longest = &findings.longest;
            if self.steps == 0
                || longest.steps > self.adopted
                    && longest.steps.abs_diff(wanted) < self.steps.abs_diff(wanted)
            {
                meter.tick(4 * self.is_used.len())?;
                self.adopt(longest);
                // A good path from elsewhere is not to be melted.
                self.round.0 = self.round.1 * 3 / 4;
            }
            drop(findings);
            self.pass(wanted, (next_length, last), meter)?;
            findings = shared.lock();
            self.passed
                .drain(..)
                .for_each(|steps| findings.allow(steps));
            if findings.has_use_for(self.steps) {
                self.adopted = self.adopted.max(self.steps);
                meter.tick(self.is_used.len())?;
                findings.offer(self.trail());
            }
        }
        Ok(if self.faces.len() == 0 {
            Turn::Retired
        } else {
            Turn::Again { share: 2 }
        })
    }
}
