//! Depth-first search over the contracted graph, which lists every path in a range of lengths.
//!
//! A branch is cut when even the straightest way on would be too long, or when the vertices that
//! it can still reach, each left by its longest edge, would not be enough or miss the exit.
//! Neither cut can lose a path in the range, so the list is complete. This is the technique for
//! lengths near the shortest, where the first cut leaves little to search.

use std::ops::RangeInclusive;

use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::graph::{EdgeId, Graph, Trail, VertexId};
use crate::exact::reduce::{NONE, START};
use crate::exact::schedule::findings::{Findings, Goal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};

/// The ends differ, so no real range holds 0.
const NOT_BEGUN: RangeInclusive<u32> = 0..=0;

/// Why the search came to a halt.
enum Halt {
    Found { last: EdgeId, steps: u32 },
    Paused,
    Exhausted,
}

/// A vertex of the path so far.
struct Frame {
    vertex: VertexId,
    arrived_by: EdgeId,
    steps: u32,
    sides_tried: u8,
}

pub(crate) struct Backtrack<'a> {
    graph: &'a Graph,
    /// The lengths being listed, or [`NOT_BEGUN`].
    lengths: RangeInclusive<u32>,
    /// The paths counted so far.
    paths: u64,
    /// The fewest steps from each vertex to the exit.
    to_exit: Vec<u32>,
    stack: Vec<Frame>,
    /// During a flood, also what it has reached.
    on_path: Vec<bool>,
    flooded: Vec<VertexId>,
    _memory: Reservation,
}

impl<'a> Backtrack<'a> {
    pub(crate) fn new(graph: &'a Graph, meter: &mut Meter) -> Result<Self, GaveUp> {
        // A vertex has a frame, and at most a word in each of the other three lists.
        let vertices = graph.vertices.len();
        let bytes = bytes_of::<u32>(graph.region.len())
            + bytes_of::<Frame>(vertices)
            + 3 * bytes_of::<u32>(vertices);
        let memory = meter.budget.reserve(bytes)?;
        let by_cell = graph.region.distances_from(graph.region.exit, meter)?;
        let to_exit = graph
            .vertices
            .iter()
            .map(|vertex| by_cell[vertex.cell as usize])
            .collect();
        Ok(Self {
            graph,
            lengths: NOT_BEGUN,
            paths: 0,
            to_exit,
            stack: Vec::new(),
            on_path: vec![false; vertices],
            flooded: Vec::new(),
            _memory: memory,
        })
    }

    /// Turns the search to the lengths that are `open`.
    fn aim(&mut self, goal: Goal, open: RangeInclusive<u32>) {
        match goal {
            Goal::Longest | Goal::Count { .. } if self.lengths == NOT_BEGUN => self.restart(open),
            // These ranges only shrink, and what was cut for a wider one stays cut.
            Goal::Longest | Goal::Count { .. } => self.lengths = open,
            // One length at a time, from the shortest, is where the first cut bites hardest.
            Goal::Exactly(_) | Goal::Lengths => {
                let shortest = *open.start();
                if shortest != *self.lengths.start() {
                    self.restart(shortest..=shortest);
                }
            }
        }
    }

    fn restart(&mut self, lengths: RangeInclusive<u32>) {
        for frame in self.stack.drain(..) {
            self.on_path[frame.vertex as usize] = false;
        }
        self.stack.push(Frame {
            vertex: START,
            arrived_by: NONE,
            steps: 0,
            sides_tried: 0,
        });
        self.on_path[START as usize] = true;
        self.lengths = lengths;
    }

    /// Searches on until it finds the next path, or the meter reads `until`.
    fn next_path(&mut self, until: u64, meter: &mut Meter) -> Result<Halt, GaveUp> {
        while meter.ticks() < until {
            meter.tick(2)?;
            let Some(frame) = self.stack.last_mut() else {
                return Ok(Halt::Exhausted);
            };
            let edges = &self.graph.vertices[frame.vertex as usize].edges;
            let Some(&edge) = edges.get(usize::from(frame.sides_tried)) else {
                self.on_path[frame.vertex as usize] = false;
                self.stack.pop();
                continue;
            };
            frame.sides_tried += 1;
            if edge == NONE {
                continue;
            }
            let vertex = self.graph.edge(edge).other_end(frame.vertex);
            let steps = frame.steps + self.graph.edge(edge).steps;
            if self.on_path[vertex as usize] {
                continue;
            }
            let least_steps = steps + self.to_exit[vertex as usize];
            if least_steps > *self.lengths.end() {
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
                return Ok(Halt::Found { last: edge, steps });
            }
        }
        Ok(Halt::Paused)
    }

    /// Floods from `vertex` until it has seen the exit and room enough for the steps left.
    fn may_finish(
        &mut self,
        vertex: VertexId,
        steps: u32,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        // A path leaves each vertex at most once, and at best by its longest edge.
        let mut most = u64::from(steps);
        let mut sees_exit = false;
        let mut next = 0;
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
                if other == self.graph.exit {
                    // A path ends there, so the flood does not go through.
                    sees_exit = true;
                } else if !self.on_path[other as usize] {
                    self.on_path[other as usize] = true;
                    self.flooded.push(other);
                }
            }
            most += u64::from(longest);
            next += 1;
        }
        for &vertex in &self.flooded {
            self.on_path[vertex as usize] = false;
        }
        Ok(is_enough(most, sees_exit))
    }

    /// The path on the stack, finished by the edge `last`.
    fn trail(&self, last: EdgeId, steps: u32) -> Trail {
        let walked = self.stack[1..].iter().map(|frame| frame.arrived_by);
        Trail {
            edges: walked.chain([last]).collect(),
            steps,
        }
    }

    /// Counts one more path. The search meets each once, so none need be remembered.
    fn count_path(&mut self, at_most: Option<u64>, findings: &mut Findings) {
        self.paths += 1;
        if Some(self.paths) == at_most {
            findings.count = Some(self.paths.into());
        }
    }
}

impl Technique for Backtrack<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let goal = shared.lock().goal;
        loop {
            let Some(open) = shared.lock().open() else {
                return Ok(Turn::Retired);
            };
            self.aim(goal, open);
            let halt = self.next_path(until, meter)?;
            let mut findings = shared.lock();
            match (halt, goal) {
                (Halt::Paused, _) => return Ok(Turn::Again { share: 1 }),
                (Halt::Exhausted, Goal::Count { .. }) => findings.count = Some(self.paths.into()),
                (Halt::Exhausted, _) => findings.exhaust(self.lengths.clone()),
                (Halt::Found { .. }, Goal::Count { at_most, .. }) => {
                    self.count_path(at_most, &mut findings)
                }
                (Halt::Found { last, steps }, _) => {
                    meter.tick(self.stack.len())?;
                    findings.offer(self.trail(last, steps));
                }
            }
        }
    }
}
