//! What the frontier needs to know of a vertex to pass it, and what a move takes of it.

use crate::exact::reduce::graph::EdgeId;

/// What a move adds to the path: a bit for each of a step's openings, and one for its vertex.
#[derive(Clone, Copy)]
pub(super) struct EdgeChoice(u8);

impl EdgeChoice {
    pub(super) const NOTHING: Self = Self(0);
    pub(super) const VERTEX: Self = Self(1 << SIDES);

    #[inline(always)]
    pub(super) fn and_opening(self, index: usize) -> Self {
        Self(self.0 | 1 << index)
    }

    #[inline(always)]
    pub(super) fn has_opening(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    #[inline(always)]
    pub(super) fn has_vertex(self) -> bool {
        self.0 & Self::VERTEX.0 != 0
    }
}

pub(super) const SIDES: usize = 4;

/// Something for each of a vertex's edges, kept inline.
#[derive(Clone, Default)]
pub(super) struct UpToFour<T> {
    items: [T; SIDES],
    len: usize,
}

impl<T> UpToFour<T> {
    pub(super) fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }
}

/// An edge that comes onto the frontier.
#[derive(Clone, Copy, Default)]
pub(super) struct NewEdge {
    pub(super) slot: Slot,
    pub(super) edge: EdgeId,
    /// The cells between its ends.
    pub(super) cells: u32,
}

/// An edge of the vertex that is being passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VertexEdge {
    Closing(Slot),
    Opening(Slot),
    /// No edge: the path begins or ends here.
    Absent,
}

/// What a vertex says about the direction of a path through it.
#[derive(Clone, Copy, Default)]
pub(super) struct Signpost {
    pub(super) is_start: bool,
    /// Where its arrow points.
    pub(super) arrow: Option<VertexEdge>,
    /// The stops that a path has passed when it arrives, and when it leaves, if the vertex tells.
    pub(super) stops_passed: Option<[u8; 2]>,
    pub(super) all_stops: u8,
}

/// The frontier passing one vertex.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub(super) closing: UpToFour<Slot>,
    pub(super) opening: UpToFour<NewEdge>,
    /// Every path has one edge at the vertex.
    pub(super) is_terminal: bool,
    /// Every path has an edge at the vertex.
    pub(super) is_required: bool,
    /// The vertex may be the free end.
    pub(super) may_end: bool,
    /// A loop may close here, as the start is this vertex or lies behind.
    pub(super) may_close: bool,
    /// The start and any exit are behind, so an empty frontier means a finished path.
    pub(super) follows_the_ends: bool,
    pub(super) signpost: Signpost,
    /// The cells of all vertices and edges up to and with this step.
    pub(super) cells_so_far: u32,
    /// A guess at the ticks that the states after it take.
    pub(super) cost: f64,
}

impl Step {
    /// The cells that `choice` adds to the path.
    #[inline(always)]
    pub(super) fn cells_taken(&self, choice: EdgeChoice) -> u32 {
        let mut cells = u32::from(choice.has_vertex());
        // Going through all four, filled or not, needs no branch.
        for (index, opening) in self.opening.items.iter().enumerate() {
            cells += u32::from(choice.has_opening(index)) * opening.cells;
        }
        cells
    }

    pub(super) fn edges_opened(&self, choice: EdgeChoice) -> impl Iterator<Item = EdgeId> + '_ {
        let openings = self.opening.as_slice().iter().enumerate();
        openings
            .filter(move |&(index, _)| choice.has_opening(index))
            .map(|(_, opening)| opening.edge)
    }
}

/// The place on the frontier of an edge, or of several that lead to one vertex.
pub(super) type Slot = u8;
