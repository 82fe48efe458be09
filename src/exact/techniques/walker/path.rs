//! A path that knows at a glance which faces it can be flipped round.
//!
//! A flip toggles every edge of a face. That gives a path again if the path meets the face in one
//! piece that has an edge. With a second piece, or a lone vertex, it would cross itself or split:
//!
//! ```text
//!    ━━━━━━━        ━━━━━━━        ━━━━━━━
//!     │   │          │   │          │   │          ━━━  the path
//!     └───┘         ━━━━━━━         └───┏━━
//!     flips        two pieces     a piece and a lone vertex
//! ```
//!
//! Each piece has one vertex more than it has edges. So the pieces are counted without being
//! traced, as the path's vertices on the face less its edges there.
//!
//! A flip leaves the rest of the path as it was, in the same direction. So it keeps the other rules
//! if it drops no vertex that must be passed, and the new way round goes against no arrow.

use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::trail::Trail;
use crate::exact::reduce::{NONE, START};

/// How the path meets one face.
#[derive(Clone, Copy, Default)]
struct Contact {
    pieces: i32,
    /// The path's steps along the face.
    steps: i32,
    /// The steps all the way round.
    perimeter: i32,
}

pub(super) struct FlipPath<'a> {
    graph: &'a CorridorGraph,
    faces: &'a Faces,
    /// For each edge.
    is_used: Vec<bool>,
    /// For each vertex, how many of its edges are used.
    degrees: Vec<u8>,
    /// For each face, and one more for where there is no face, which spares toggling a test.
    contacts: Vec<Contact>,
    steps: u32,
    /// Where there are arrows, the vertex from which each edge that is used is walked.
    walked_from: Vec<VertexId>,
    /// Where the path ends, unless the maze is plain.
    end: VertexId,
}

impl<'a> FlipPath<'a> {
    /// It has no edges, until it is given a trail.
    pub(super) fn new(graph: &'a CorridorGraph, faces: &'a Faces) -> Self {
        let mut contacts = vec![Contact::default(); faces.len() + 1];
        for (face, contact) in contacts[..faces.len()].iter_mut().enumerate() {
            for &(_, edge) in faces.boundary(face) {
                contact.perimeter += graph.edge(edge).steps as i32;
            }
        }
        Self {
            graph,
            faces,
            is_used: vec![false; graph.edges.len()],
            degrees: vec![0; graph.vertices.len()],
            contacts,
            steps: 0,
            walked_from: vec![
                NONE;
                if graph.has_arrows {
                    graph.edges.len()
                } else {
                    0
                }
            ],
            end: START,
        }
    }

    pub(super) fn steps(&self) -> u32 {
        self.steps
    }

    /// The steps round each face.
    pub(super) fn perimeters(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        let contacts = &self.contacts[..self.faces.len()];
        contacts.iter().map(|contact| contact.perimeter as u32)
    }

    pub(super) fn trail(&self) -> Trail {
        let mut edges = Vec::new();
        for (edge, &is_used) in (0..).zip(&self.is_used) {
            if is_used {
                edges.push(edge);
            }
        }
        self.graph.trail(edges)
    }

    pub(super) fn replace_with(&mut self, trail: &Trail) {
        let old = self.trail();
        for &edge in old.edges.iter().chain(&trail.edges) {
            self.toggle(edge);
        }
        if !self.graph.is_plain() {
            for hop in self.graph.follow(&trail.edges).hops {
                self.note_direction(hop.edge, hop.from);
                self.end = self.graph.edge(hop.edge).other_end(hop.from);
            }
        }
    }

    fn note_direction(&mut self, edge: EdgeId, from: VertexId) {
        if let Some(walked_from) = self.walked_from.get_mut(edge as usize) {
            *walked_from = from;
        }
    }

    /// Each edge that a flip round `face` would add, with the vertex from which it would be walked.
    fn new_way_round(&self, face: usize) -> impl Iterator<Item = (VertexId, EdgeId)> + Clone {
        let boundary = self.faces.boundary(face).iter();
        let is_used = |edge: EdgeId| self.is_used[edge as usize];
        // The new way goes round the face in the other sense than the old.
        let old_follows_boundary = boundary
            .clone()
            .any(|&(vertex, edge)| is_used(edge) && self.walked_from[edge as usize] == vertex);
        boundary
            .filter(move |&&(_, edge)| !is_used(edge))
            .map(move |&(vertex, edge)| match old_follows_boundary {
                true => (self.graph.edge(edge).other_end(vertex), edge),
                false => (vertex, edge),
            })
    }

    /// Whether a flip round `face`, which gives a path, also keeps the other rules.
    pub(super) fn flip_keeps_the_rules(&self, face: usize) -> bool {
        let graph = self.graph;
        let boundary = self.faces.boundary(face);
        let is_used = |&(_, edge): &(VertexId, EdgeId)| self.is_used[edge as usize];
        let befores = boundary.iter().cycle().skip(boundary.len() - 1);
        let drops_a_must = befores
            .zip(boundary)
            .any(|(before, here)| is_used(before) && is_used(here) && graph.must_pass(here.0));
        let obeys_arrows = || {
            self.new_way_round(face)
                .all(|(from, edge)| graph.may_leave(from, edge))
        };
        !drops_a_must && (!graph.has_arrows || obeys_arrows())
    }

    /// The length that moving a free end toward `side` would give, back along the path or onward.
    /// `None` if that would not give a path.
    pub(super) fn steps_after_moving_end(&self, side: usize) -> Option<u32> {
        let graph = self.graph;
        let edge = graph.vertices[self.end as usize].edges[side];
        if *self.is_used.get(edge as usize)? {
            return (self.steps > 1 && !graph.must_pass(self.end)).then(|| self.steps - 1);
        }
        let is_new = self.degrees[graph.edge(edge).other_end(self.end) as usize] == 0;
        (is_new && graph.may_leave(self.end, edge)).then(|| self.steps + 1)
    }

    pub(super) fn move_end(&mut self, side: usize) {
        let edge = self.graph.vertices[self.end as usize].edges[side];
        self.toggle(edge);
        self.note_direction(edge, self.end);
        self.end = self.graph.edge(edge).other_end(self.end);
    }

    /// The length that a flip round `face` would give. `None` if it would not give a path.
    #[inline]
    pub(super) fn steps_after_flip(&self, face: usize) -> Option<u32> {
        let contact = self.contacts[face];
        if contact.pieces != 1 || contact.steps == 0 {
            return None;
        }
        let other_way_round = contact.perimeter - contact.steps;
        let gain = other_way_round - contact.steps;
        Some(self.steps.wrapping_add_signed(gain))
    }

    /// Goes round the other side of `face`, and returns how many edges that has.
    #[inline]
    pub(super) fn flip(&mut self, face: usize) -> usize {
        if self.graph.has_arrows {
            for (from, edge) in self.new_way_round(face).collect::<Vec<_>>() {
                self.note_direction(edge, from);
            }
        }
        let boundary = self.faces.boundary(face);
        for &(_, edge) in boundary {
            self.toggle(edge);
        }
        boundary.len()
    }

    /// Adds the edge if it is unused, and otherwise removes it.
    #[inline]
    fn toggle(&mut self, id: EdgeId) {
        let edge = self.graph.edge(id);
        let is_used = &mut self.is_used[id as usize];
        *is_used = !*is_used;
        let edges_gained = if *is_used { 1 } else { -1 };
        let steps_gained = edges_gained * edge.steps as i32;
        self.steps = self.steps.wrapping_add_signed(steps_gained);
        for face in self.faces.at_edge[id as usize] {
            let contact = &mut self.contacts[face as usize];
            contact.pieces -= edges_gained;
            contact.steps += steps_gained;
        }
        for end in edge.ends {
            let degree = &mut self.degrees[end as usize];
            let was_on_path = *degree > 0;
            *degree = degree.wrapping_add_signed(edges_gained as i8);
            let is_on_path = *degree > 0;
            let vertices_gained = i32::from(is_on_path) - i32::from(was_on_path);
            for face in self.faces.at_vertex[end as usize] {
                self.contacts[face as usize].pieces += vertices_gained;
            }
        }
    }
}
