//! Depth-first search over the contracted graph, which lists every path in a range of lengths.
//!
//! A branch is cut when even the straightest way on, by the [`guide`], would be too long; or when
//! the vertices that it can still reach, each left by its longest edge, would not be enough, or
//! miss the exit or a cell that is required. Neither cut can lose a path in the range, so the list
//! is complete. This is the technique for lengths near the shortest, where the first cut leaves
//! little to search.
//!
//! It walks each path from the start, so it simply makes no move against an arrow or into a stop
//! out of its turn. It meets a loop once for each way round that the rules allow.

mod guide;

use std::ops::{ControlFlow, RangeInclusive};

use self::guide::Signposts;
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::course::Errands;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::trail::Trail;
use crate::exact::reduce::{NONE, START};
use crate::exact::schedule::findings::{Findings, SearchGoal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};

/// Every path here has a step, so no real range holds 0.
const NOT_BEGUN: RangeInclusive<u32> = 0..=0;

/// Why the search came to a halt.
enum Stoppage {
    /// The path on the stack is one, with the edge `last` to the exit unless its end is free.
    Found {
        last: Option<EdgeId>,
    },
    Paused,
    Exhausted,
}

/// A vertex of the path so far.
struct Foothold {
    vertex: VertexId,
    arrived_by: EdgeId,
    steps: u32,
    errands: Errands,
    sides_tried: u8,
}

pub(crate) struct Backtrack<'a> {
    graph: &'a CorridorGraph,
    /// The lengths being listed, or [`NOT_BEGUN`].
    lengths: RangeInclusive<u32>,
    /// The paths counted so far.
    paths: u64,
    guide: Signposts,
    stack: Vec<Foothold>,
    /// During a flood, also what it has reached.
    on_path: Vec<bool>,
    flooded: Vec<VertexId>,
    _memory: Reservation,
}

impl<'a> Backtrack<'a> {
    pub(crate) fn new(graph: &'a CorridorGraph, meter: &mut Meter) -> Result<Self, GaveUp> {
        // A vertex has a frame, and at most a word in each of the other two lists.
        let vertices = graph.vertices.len();
        let bytes = bytes_of::<Foothold>(vertices) + 2 * bytes_of::<u32>(vertices);
        let memory = meter.budget.reserve(bytes)?;
        Ok(Self {
            graph,
            lengths: NOT_BEGUN,
            paths: 0,
            guide: Signposts::new(graph, meter)?,
            stack: Vec::new(),
            on_path: vec![false; vertices],
            flooded: Vec::new(),
            _memory: memory,
        })
    }

    /// Turns the search to the lengths that are `open`.
    fn aim(&mut self, goal: SearchGoal, open: RangeInclusive<u32>) {
        match goal {
            SearchGoal::Longest | SearchGoal::Count { .. } if self.lengths == NOT_BEGUN => {
                self.restart(open)
            }
            // These ranges only shrink, and what was cut for a wider one stays cut.
            SearchGoal::Longest | SearchGoal::Count { .. } => self.lengths = open,
            // One length at a time, from the shortest, is where the first cut bites hardest.
            SearchGoal::Exactly(_) | SearchGoal::Lengths => {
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
        self.stack.push(Foothold {
            vertex: START,
            arrived_by: NONE,
            steps: 0,
            errands: self.graph.errands(),
            sides_tried: 0,
        });
        // A loop enters the start again, as its exit.
        self.on_path[START as usize] = self.graph.exit != START;
        self.lengths = lengths;
    }

    /// Searches on until it finds the next path, or the meter reads `until`.
    fn next_path(&mut self, until: u64, meter: &mut Meter) -> Result<Stoppage, GaveUp> {
        while meter.ticks() < until {
            meter.tick(2)?;
            let Some(frame) = self.stack.last_mut() else {
                return Ok(Stoppage::Exhausted);
            };
            let from = &self.graph.vertices[frame.vertex as usize];
            let side = usize::from(frame.sides_tried);
            let Some(&edge) = from.edges.get(side) else {
                self.on_path[frame.vertex as usize] = false;
                self.stack.pop();
                continue;
            };
            frame.sides_tried += 1;
            if edge == NONE || !from.role.allows_leaving(side) {
                continue;
            }
            let vertex = self.graph.edge(edge).other_end(frame.vertex);
            let steps = frame.steps + self.graph.edge(edge).steps;
            if self.on_path[vertex as usize] {
                continue;
            }
            let Some(errands) = frame.errands.after(self.graph.role(vertex)) else {
                continue;
            };
            let steps_left = self.guide.steps_left(vertex, errands, &self.on_path);
            if steps.saturating_add(steps_left) > *self.lengths.end() {
                continue;
            }
            let could_end = errands.are_done() && self.lengths.contains(&steps);
            if vertex == self.graph.exit {
                if could_end {
                    return Ok(Stoppage::Found { last: Some(edge) });
                }
                continue;
            }
            let frame = Foothold {
                vertex,
                arrived_by: edge,
                steps,
                errands,
                sides_tried: 0,
            };
            if self.may_finish(&frame, meter)? {
                self.on_path[vertex as usize] = true;
                self.stack.push(frame);
                if could_end && self.graph.exit == NONE {
                    return Ok(Stoppage::Found { last: None });
                }
            }
        }
        Ok(Stoppage::Paused)
    }

    /// Floods from `frame` until it has seen all that a path must, and room for the steps left.
    fn may_finish(&mut self, frame: &Foothold, meter: &mut Meter) -> Result<bool, GaveUp> {
        let graph = self.graph;
        // A path leaves each vertex at most once, and at best by its longest edge.
        let mut steps_lacking = self.lengths.start().saturating_sub(frame.steps);
        let mut required_unseen = frame.errands.required_left;
        let mut sees_end = graph.exit == NONE;
        let mut next = 0;
        self.flooded.clear();
        self.flooded.push(frame.vertex);
        self.on_path[frame.vertex as usize] = true;
        let may_finish = loop {
            if sees_end && steps_lacking == 0 && required_unseen == 0 {
                break true;
            }
            let Some(&vertex) = self.flooded.get(next) else {
                break false;
            };
            meter.tick(5)?;
            let mut longest = 0;
            for (edge, other) in graph.around(vertex) {
                if graph.has_arrows && !graph.may_leave(vertex, edge) {
                    continue;
                }
                longest = longest.max(graph.edge(edge).steps);
                if other == graph.exit {
                    // A path ends there, so the flood does not go through.
                    sees_end = true;
                } else if !self.on_path[other as usize] {
                    self.on_path[other as usize] = true;
                    self.flooded.push(other);
                    if required_unseen > 0 {
                        required_unseen -= u32::from(graph.role(other).is_required);
                    }
                }
            }
            steps_lacking = steps_lacking.saturating_sub(longest);
            next += 1;
        };
        for &vertex in &self.flooded {
            self.on_path[vertex as usize] = false;
        }
        Ok(may_finish)
    }

    /// The path on the stack, finished by the edge `last`.
    fn trail(&self, last: Option<EdgeId>) -> Trail {
        let walked = self.stack[1..].iter().map(|frame| frame.arrived_by);
        self.graph.trail(walked.chain(last).collect())
    }

    /// Whether the path just found is a loop that is counted when it is met the other way round.
    fn is_second_way_round(&self, last: Option<EdgeId>) -> bool {
        let graph = self.graph;
        let has_arrow = |frame: &Foothold| graph.role(frame.vertex).arrow.is_some();
        graph.exit == START
            && last < Some(self.stack[1].arrived_by)
            && graph.stops.is_empty()
            && !(graph.has_arrows && self.stack.iter().any(has_arrow))
    }

    /// Visits each path with one of these `lengths` once, until told to stop.
    pub(crate) fn list(
        &mut self,
        lengths: RangeInclusive<u32>,
        meter: &mut Meter,
        mut visit: impl FnMut(Trail) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        self.restart(lengths);
        while let Stoppage::Found { last } = self.next_path(u64::MAX, meter)? {
            meter.tick(self.stack.len())?;
            if !self.is_second_way_round(last) && visit(self.trail(last)).is_break() {
                break;
            }
        }
        Ok(())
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
                (Stoppage::Paused, _) => return Ok(Turn::Again { share: 1 }),
                (Stoppage::Exhausted, SearchGoal::Count { .. }) => {
                    findings.count = Some(self.paths.into())
                }
                (Stoppage::Exhausted, _) => findings.exhaust(self.lengths.clone()),
                (Stoppage::Found { last }, SearchGoal::Count { at_most, .. }) => {
                    if !self.is_second_way_round(last) {
                        self.count_path(at_most, &mut findings);
                    }
                }
                (Stoppage::Found { last }, _) => {
                    meter.tick(self.stack.len())?;
                    findings.offer(self.trail(last));
                }
            }
        }
    }
}
