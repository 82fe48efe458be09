//! The edges between the parts of a cover, and the fewest of them that cut a stray off.
//!
//! A path that visits a stray's cells must get there from the start, so it uses an edge of every
//! cut between the two, and the narrowest cut leaves the fewest cases to try. By Menger's theorem
//! it has as many edges as there are ways between them that share none. Ways are added one at a
//! time, each free to undo part of an earlier one; when no more can be, the edges that leave what
//! the stray still reaches are that cut.

use super::NONE;
use super::graph::{EdgeId, VertexId};

/// One direction of an edge.
struct Arc {
    edge: EdgeId,
    to: VertexId,
    /// The next arc from the same part, or [`NONE`].
    next: u32,
    /// 1 if a way runs along it, and -1 if one runs against it.
    flow: i8,
}

/// The two arcs of an edge are added together, so their numbers differ in the lowest bit only.
fn reverse(arc: usize) -> usize {
    arc ^ 1
}

/// The graph of the parts, each named by its least vertex. The path is the part [`START`].
pub(crate) struct Crossings {
    /// The first arc from each part, or [`NONE`].
    first: Vec<u32>,
    arcs: Vec<Arc>,
    /// The arc by which the current flood came to each part, or [`NONE`].
    reached_by: Vec<u32>,
    /// The parts that the current flood came to.
    reached: Vec<VertexId>,
    /// The arcs looked at so far.
    pub(crate) work: usize,
}

impl Crossings {
    pub(super) fn new(vertices: usize) -> Self {
        Self {
            first: vec![NONE; vertices],
            arcs: Vec::new(),
            reached_by: vec![NONE; vertices],
            reached: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn add(&mut self, edge: EdgeId, one: VertexId, other: VertexId) {
        for [from, to] in [[one, other], [other, one]] {
            let next = std::mem::replace(&mut self.first[from as usize], self.arcs.len() as u32);
            self.arcs.push(Arc {
                edge,
                to,
                next,
                flow: 0,
            });
        }
    }

    fn arcs_from(&self, part: VertexId) -> impl Iterator<Item = &Arc> {
        let arc = |number: u32| self.arcs.get(number as usize);
        std::iter::successors(arc(self.first[part as usize]), move |last| arc(last.next))
    }

    pub(crate) fn edges_from(&self, part: VertexId) -> impl Iterator<Item = EdgeId> + '_ {
        self.arcs_from(part).map(|arc| arc.edge)
    }

    /// The fewest edges that cut `stray` off from `goal`, unless they are more than `most`.
    pub(crate) fn narrowest_cut(
        &mut self,
        [stray, goal]: [VertexId; 2],
        most: usize,
    ) -> Option<Vec<EdgeId>> {
        let mut flowing = Vec::new();
        let mut ways = 0;
        while ways <= most && self.flood(stray, goal) {
            ways += 1;
            let mut part = goal;
            while part != stray {
                let arc = self.reached_by[part as usize] as usize;
                self.arcs[arc].flow += 1;
                self.arcs[reverse(arc)].flow -= 1;
                flowing.push(arc);
                part = self.arcs[reverse(arc)].to;
            }
        }
        // The next stray begins with no ways.
        for arc in flowing {
            self.arcs[arc].flow = 0;
            self.arcs[reverse(arc)].flow = 0;
        }
        let arcs = self.reached.iter().flat_map(|&part| self.arcs_from(part));
        let leaving = arcs.filter(|arc| !self.is_on_near_side(arc.to));
        (ways <= most).then(|| leaving.map(|arc| arc.edge).collect())
    }

    /// Whether the latest cut leaves `part` with the stray.
    pub(crate) fn is_on_near_side(&self, part: VertexId) -> bool {
        self.reached_by[part as usize] != NONE
    }

    /// Floods from `stray` along the arcs that have room, and says whether it came to `goal`.
    fn flood(&mut self, stray: VertexId, goal: VertexId) -> bool {
        for part in self.reached.drain(..) {
            self.reached_by[part as usize] = NONE;
        }
        self.reached.push(stray);
        // Any arc marks the stray as reached: no way is followed back beyond it.
        self.reached_by[stray as usize] = 0;
        let mut done = 0;
        while done < self.reached.len() && !self.is_on_near_side(goal) {
            let mut arc = self.first[self.reached[done] as usize];
            while arc != NONE {
                let Arc { to, next, flow, .. } = self.arcs[arc as usize];
                if flow < 1 && !self.is_on_near_side(to) {
                    self.reached_by[to as usize] = arc;
                    self.reached.push(to);
                }
                self.work += 1;
                arc = next;
            }
            done += 1;
        }
        self.is_on_near_side(goal)
    }
}
