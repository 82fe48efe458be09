//! A path as a set of the graph's edges, and what comes of following those from the start.

use super::course::Errands;
use super::graph::{CorridorGraph, EdgeId, VertexId, corridor};
use super::{NONE, START};
use crate::model::Finish;
use crate::{Direction, Path};

/// A path, as the edges that it uses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    /// In any order, unless some are spare.
    pub(crate) edges: Vec<EdgeId>,
    pub(crate) steps: u32,
    /// With a free end, up to so many of the last edges can be left off. Each is one step.
    pub(crate) spare: u32,
}

impl Trail {
    /// Its first `steps` steps, if they are a path too.
    pub(crate) fn cut_to(&self, steps: u32) -> Option<Self> {
        let left_off = self.steps.checked_sub(steps)?;
        Some(Self {
            spare: self.spare.checked_sub(left_off)?,
            edges: self.edges[..self.edges.len() - left_off as usize].to_vec(),
            steps,
        })
    }
}

/// One edge of a path, and the way in which it is walked.
#[derive(Clone, Copy)]
pub(crate) struct Traversal {
    pub(crate) from: VertexId,
    side: usize,
    pub(crate) edge: EdgeId,
}

/// Some edges, followed from the start.
pub(crate) struct Followed {
    /// They stop at the first that breaks a rule. For a loop that does, both ways round are here.
    pub(crate) hops: Vec<Traversal>,
    /// After how many hops all errands are done. `None` if they never are, or a rule is broken.
    done_after: Option<usize>,
}

impl Followed {
    pub(crate) fn keeps_the_rules(&self) -> bool {
        self.done_after.is_some()
    }
}

impl CorridorGraph {
    pub(crate) fn trail(&self, mut edges: Vec<EdgeId>) -> Trail {
        let mut spare = 0;
        if self.finish() == Finish::Anywhere
            && let Followed {
                hops,
                done_after: Some(needed),
            } = self.follow(&edges)
        {
            // The path of no steps does not count.
            spare = hops.len().saturating_sub(needed.max(1)) as u32;
            edges = hops.iter().map(|hop| hop.edge).collect();
        }
        Trail {
            steps: edges.iter().map(|&edge| self.edge(edge).steps).sum(),
            edges,
            spare,
        }
    }

    /// Walks back from the exit, always to a vertex that is shallower by the whole edge.
    pub(crate) fn shortest_trail(&self) -> Trail {
        let depth = |vertex: VertexId| self.vertices[vertex as usize].depth;
        let back = |vertex| {
            self.around(vertex)
                .find(|&(edge, other)| depth(other) + self.edge(edge).steps == depth(vertex))
        };
        let walk = std::iter::successors(back(self.exit), |&(_, vertex)| back(vertex));
        self.trail(walk.map(|(edge, _)| edge).collect())
    }

    /// Follows `edges`, which are a path but for its errands and the arrows. A loop is followed the
    /// way round that keeps the rules, if one does.
    pub(crate) fn follow(&self, edges: &[EdgeId]) -> Followed {
        let one_way = self.follow_avoiding(edges, NONE);
        match one_way.hops.first() {
            Some(first) if self.finish() == Finish::Start && !one_way.keeps_the_rules() => {
                let mut other_way = self.follow_avoiding(edges, first.edge);
                if !other_way.keeps_the_rules() {
                    other_way.hops.extend(one_way.hops);
                }
                other_way
            }
            _ => one_way,
        }
    }

    /// Follows `edges`, and does not begin with `not_first`.
    fn follow_avoiding(&self, edges: &[EdgeId], mut not_first: EdgeId) -> Followed {
        let mut is_ahead = vec![false; self.edges.len()];
        for &edge in edges {
            is_ahead[edge as usize] = true;
        }
        let mut hops = Vec::with_capacity(edges.len());
        let mut errands: Errands = self.errands();
        let mut done_after = errands.are_done().then_some(0);
        let mut from = START;
        loop {
            let vertex = &self.vertices[from as usize];
            let is_next =
                |&edge: &EdgeId| edge != NONE && edge != not_first && is_ahead[edge as usize];
            let Some(side) = vertex.edges.iter().position(is_next) else {
                return Followed { hops, done_after };
            };
            let edge = vertex.edges[side];
            is_ahead[edge as usize] = false;
            not_first = NONE;
            hops.push(Traversal { from, side, edge });
            from = self.edge(edge).other_end(from);
            match errands.after(self.role(from)) {
                Some(after) if vertex.role.allows_leaving(side) => errands = after,
                _ => {
                    let done_after = None;
                    return Followed { hops, done_after };
                }
            }
            done_after = done_after.or(errands.are_done().then_some(hops.len()));
        }
    }

    /// The moves of `trail`. Edges that are no path give moves that the verifier rejects.
    pub(crate) fn path(&self, trail: &Trail) -> Path {
        let mut moves = Vec::with_capacity(trail.steps as usize);
        for Traversal { from, side, .. } in self.follow(&trail.edges).hops {
            let cell = self.vertices[from as usize].cell;
            let walk = corridor(&self.region, cell, Direction::ALL[side]);
            moves.extend(walk.map(|step| step.direction));
        }
        Path::new(self.region.cell(START), moves)
    }
}
