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

use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{EdgeId, Graph, Trail};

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
    graph: &'a Graph,
    faces: &'a Faces,
    /// For each edge.
    is_used: Vec<bool>,
    /// For each vertex, how many of its edges are used.
    degrees: Vec<u8>,
    /// For each face, and one more for where there is no face, which spares toggling a test.
    contacts: Vec<Contact>,
    steps: u32,
}

impl<'a> FlipPath<'a> {
    /// It has no edges, until it is given a trail.
    pub(super) fn new(graph: &'a Graph, faces: &'a Faces) -> Self {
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
        Trail {
            edges,
            steps: self.steps,
        }
    }

    pub(super) fn replace_with(&mut self, trail: &Trail) {
        let old = self.trail();
        for &edge in old.edges.iter().chain(&trail.edges) {
            self.toggle(edge);
        }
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
