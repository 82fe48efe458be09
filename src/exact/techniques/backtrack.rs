//! Depth-first search over the contracted graph, which lists every path in a range of lengths.
//!
//! A branch is cut when even the straightest way on would be too long, or when the vertices that
//! it can still reach, each left by its longest edge, would not be enough or miss the exit.
//! Neither cut can lose a path in the range, so the list is complete. This is the technique for
//! lengths near the shortest, where the first cut leaves little to search.

use std::ops::RangeInclusive;

use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::graph::{EdgeId, Graph, Trail, VertexId};
use crate::exact::reduce::region::{NONE, START};
use crate::exact::schedule::findings::{Goal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};

enum Step {
    Found { last: EdgeId, steps: u32 },
    Paused,
    Exhausted,
}

struct Frame {
    vertex: VertexId,
    arrived_by: EdgeId,
    steps: u32,
    sides_tried: u8,
}

pub(crate) struct Backtrack<'a> {
    graph: &'a Graph,
    lengths: RangeInclusive<u32>,
    paths: u64,
    to_exit: Vec<u32>,
    stack: Vec<Frame>,
    on_path: Vec<bool>,
    flooded: Vec<VertexId>,
    _memory: Reservation,
}

impl<'a> Backtrack<'a> {
    pub(crate) fn new(graph: &'a Graph, meter: &mut Meter) -> Result<Self, GaveUp> {
        let memory = meter.budget.reserve(
            (graph.region.len() * 4 + graph.vertices.len() * (size_of::<Frame>() + 12)) as u64,
        )?;
        let by_cell = graph.region.distances_from(graph.region.exit, meter)?;
        let to_exit = graph
            .vertices
            .iter()
            .map(|vertex| by_cell[vertex.cell as usize])
            .collect();
        let (on_path, stack, flooded) = (vec![false; graph.vertices.len()], Vec::new(), Vec::new());
        Ok(Self {
            graph,
            lengths: 0..=0,
            paths: 0,
            to_exit,
            stack,
            on_path,
            flooded,
            _memory: memory,
        })
    }

    fn restart(&mut self, lengths: RangeInclusive<u32>) {
        self.stack
            .drain(..)
            .for_each(|frame| self.on_path[frame.vertex as usize] = false);
        self.stack.push(Frame {
            vertex: START,
            arrived_by: NONE,
            steps: 0,
            sides_tried: 0,
        });
        (self.on_path[START as usize], self.lengths) = (true, lengths);
    }

    /// Searches on until it finds the next path, or the meter reads `until`.
    fn next_path(&mut self, until: u64, meter: &mut Meter) -> Result<Step, GaveUp> {
        while meter.ticks() < until {
            meter.tick(2)?;
            let Some(frame) = self.stack.last_mut() else {
                return Ok(Step::Exhausted);
            };
            let Some(&edge) = self.graph.vertices[frame.vertex as usize]
                .edges
                .get(usize::from(frame.sides_tried))
            else {
                self.on_path[frame.vertex as usize] = false;
                self.stack.pop();
                continue;
            };
            frame.sides_tried += 1;
            if edge == NONE {
                continue;
            }
            let (vertex, steps) = (
                self.graph.edge(edge).other_end(frame.vertex),
                frame.steps + self.graph.edge(edge).steps,
            );
            if self.on_path[vertex as usize]
                || steps + self.to_exit[vertex as usize] > *self.lengths.end()
            {
                continue;
            }
            if vertex != self.graph.exit {
                if self.may_finish(vertex, steps, meter)? {
                    self.on_path[vertex as usize] = true;
                    self.stack.push(Frame {
                        vertex,
                        arrived_by: edge,
                        steps,
                        sides_tried: 0,
                    });
                }
            } else if self.lengths.contains(&steps) {
                return Ok(Step::Found { last: edge, steps });
            }
        }
        Ok(Step::Paused)
    }

    /// Floods from `vertex` until it has seen the exit and room enough for the steps left.
    fn may_finish(
        &mut self,
        vertex: VertexId,
        steps: u32,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let (mut most, mut sees_exit, mut next) = (u64::from(steps), false, 0);
        let is_enough =
            |most: u64, sees_exit: bool| sees_exit && most >= u64::from(*self.lengths.start());
        self.flooded.clear();
        self.flooded.push(vertex);
        self.on_path[vertex as usize] = true;
        while next < self.flooded.len() && !is_enough(most, sees_exit) {
            meter.tick(5)?;
            let mut longest = 0;
            for (edge, other) in self.graph.around(self.flooded[next]) {
                longest = longest.max(self.graph.edge(edge).steps);
                sees_exit |= other == self.graph.exit;
                if other != self.graph.exit
                    && !std::mem::replace(&mut self.on_path[other as usize], true)
                {
                    self.flooded.push(other);
                }
            }
            (most, next) = (most + u64::from(longest), next + 1);
        }
        self.flooded
            .iter()
            .for_each(|&vertex| self.on_path[vertex as usize] = false);
        Ok(is_enough(most, sees_exit))
    }
}

impl Technique for Backtrack<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        loop {
            let findings = shared.lock();
            let (Some(open), goal) = (findings.open(), findings.goal) else {
                return Ok(Turn::Retired);
            };
            drop(findings);
            match goal {
                // These ranges only shrink, and what was cut for a wider one stays cut.
                Goal::Longest | Goal::Count { .. } if *self.lengths.end() > 0 => {
                    self.lengths = open
                }
                Goal::Longest | Goal::Count { .. } => self.restart(open),
                _ if open.start() != self.lengths.start() => {
                    self.restart(*open.start()..=*open.start())
                }
                _ => {}
            }
            let step = self.next_path(until, meter)?;
            let mut findings = shared.lock();
            match (step, goal) {
                (Step::Paused, _) => return Ok(Turn::Again { share: 1 }),
                (Step::Exhausted, Goal::Count { .. }) => findings.count = Some(self.paths.into()),
                (Step::Exhausted, _) => findings.exhaust(self.lengths.clone()),
                (Step::Found { .. }, Goal::Count { at_most, .. }) => {
                    self.paths += 1;
                    if Some(self.paths) == at_most {
                        findings.count = Some(self.paths.into());
                    }
                }
                (Step::Found { last, steps }, _) => {
                    meter.tick(self.stack.len())?;
                    let edges = self.stack[1..]
                        .iter()
                        .map(|frame| frame.arrived_by)
                        .chain([last])
                        .collect();
                    findings.offer(Trail { edges, steps });
                }
            }
        }
    }
}
