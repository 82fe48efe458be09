//! An order of the vertices, worked out into steps, with a guess at what they will cost.
//!
//! An edge is on the frontier from when its first end is passed until its second is, and holds a
//! slot for just that long. So only edges that lead to one vertex can share a slot, and after the
//! last step all are free.

use super::state::SLOTS;
use super::step::Slot;
use super::step::{NewEdge, Signpost, Step, VertexEdge};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::exact::reduce::START;
use crate::exact::reduce::graph::{CorridorGraph, VertexId};
use crate::model::Finish;

const TICKS_A_VERTEX: usize = 30;
/// What a vertex takes while an order is worked out.
const ORDER_BYTES: u64 = 48;
/// About how many times more states a further slot makes, and one that edges share. They are
/// multiplied out, as `powi` may round differently on another platform, and so choose another plan.
pub(super) const GROWTH: f64 = 2.3;
pub(super) const SHARED_GROWTH: f64 = 3.2;

/// A guess at the ticks for a step with no slot taken. Each loose end makes for more states.
pub(super) fn least_cost(terminals_passed: u32) -> f64 {
    f64::from(6 + 6 * terminals_passed)
}

/// Who holds which slot.
struct Slots {
    of_edge: Vec<Slot>,
    /// For each vertex, the slot that further edges to it may share.
    before_vertex: Vec<Option<Slot>>,
    /// One bit for each slot.
    taken: u32,
    shared: u32,
}

impl Slots {
    /// The slot for an edge that `step` opens toward `vertex`, if there is one left.
    fn open(&mut self, vertex: VertexId, step: &Step) -> Option<Slot> {
        // A piece that begins needs two slots, even if both of its edges lead to one vertex.
        let is_new = |&slot: &Slot| step.opening.as_slice().iter().all(|it| it.slot != slot);
        if let Some(slot) = self.before_vertex[vertex as usize].filter(is_new) {
            self.shared |= 1 << slot;
            return Some(slot);
        }
        let slot = self.taken.trailing_ones() as Slot;
        self.taken |= 1 << slot;
        (slot < SLOTS).then_some(slot)
    }

    /// A guess at how many states they make.
    fn states(&self) -> f64 {
        let alone = (0..(self.taken & !self.shared).count_ones()).map(|_| GROWTH);
        let shared = (0..self.shared.count_ones()).map(|_| SHARED_GROWTH);
        alone.chain(shared).product()
    }
}

pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// The cells of all vertices and edges.
    pub(super) cells: u32,
    /// How many more cells a path has than steps.
    pub(super) cells_over_steps: u32,
}

impl Plan {
    /// Room for the best plan, another, and the making of it.
    pub(super) fn bytes(graph: &CorridorGraph) -> u64 {
        let vertices = graph.vertices.len();
        2 * bytes_of::<Step>(vertices) + ORDER_BYTES * vertices as u64
    }

    pub(super) fn has_free_end(&self) -> bool {
        self.steps.iter().any(|step| step.may_end)
    }

    /// A guess at the ticks that it takes.
    pub(super) fn cost(&self) -> f64 {
        self.cost_after(0)
    }

    /// A guess at the ticks that are left once some steps are done.
    pub(super) fn cost_after(&self, steps_done: usize) -> f64 {
        self.steps[steps_done..].iter().map(|step| step.cost).sum()
    }

    /// The plan for all vertices in `order`, unless its frontier is too wide.
    pub(super) fn new(
        graph: &CorridorGraph,
        order: impl IntoIterator<Item = VertexId>,
        shares_slots: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>, GaveUp> {
        meter.tick(2 * graph.vertices.len())?;
        let mut plan = Self {
            steps: Vec::new(),
            cells: 0,
            cells_over_steps: graph.region.cells_over_steps(),
        };
        let mut slots = Slots {
            of_edge: vec![0; graph.edges.len()],
            before_vertex: vec![None; graph.vertices.len()],
            taken: 0,
            shared: 0,
        };
        let mut is_passed = vec![false; graph.vertices.len()];
        let finish = graph.finish();
        let mut ends_left = if finish == Finish::Exit { 2 } else { 1 };
        let mut terminals_passed = 0;
        for vertex in order {
            is_passed[vertex as usize] = true;
            meter.tick(TICKS_A_VERTEX)?;
            let follows_the_ends = ends_left == 0;
            ends_left -= u32::from(vertex == START || vertex == graph.exit);
            let mut step = Step {
                is_terminal: graph.is_terminal(vertex),
                is_required: graph.must_pass(vertex),
                may_end: finish == Finish::Anywhere && vertex != START,
                may_close: finish == Finish::Start && ends_left == 0,
                follows_the_ends,
                ..Step::default()
            };
            // Edges close first, so that those which open can have their slots.
            for (edge, other) in graph.around(vertex) {
                let slot = slots.of_edge[edge as usize];
                if is_passed[other as usize] && slots.taken & 1 << slot != 0 {
                    step.closing.push(slot);
                    slots.taken &= !(1 << slot);
                    slots.shared &= !(1 << slot);
                }
            }
            for (edge, other) in graph.around(vertex) {
                if is_passed[other as usize] {
                    continue;
                }
                let Some(slot) = slots.open(other, &step) else {
                    return Ok(None);
                };
                slots.of_edge[edge as usize] = slot;
                if shares_slots && may_join_early(graph, other) {
                    slots.before_vertex[other as usize] = Some(slot);
                }
                let cells = graph.edge(edge).steps - 1;
                step.opening.push(NewEdge { slot, edge, cells });
                plan.cells += cells;
            }
            step.signpost = signpost(graph, vertex, &is_passed, &slots.of_edge);
            terminals_passed += u32::from(step.is_terminal);
            plan.cells += 1;
            step.cost = least_cost(terminals_passed) * slots.states();
            step.cells_so_far = plan.cells;
            plan.steps.push(step);
        }
        if plan.steps.len() != graph.vertices.len() {
            return Err(GaveUp::Defect);
        }
        Ok(Some(plan))
    }
}

/// The start and the exit have rules of their own for the pieces that meet there.
fn may_join_early(graph: &CorridorGraph, vertex: VertexId) -> bool {
    vertex != START && vertex != graph.exit
}

fn signpost(
    graph: &CorridorGraph,
    vertex: VertexId,
    is_passed: &[bool],
    slot_of: &[Slot],
) -> Signpost {
    let role = graph.role(vertex);
    let all_stops = graph.stops.len() as u8;
    let pointed_along = || {
        let mut edges = graph.around(vertex);
        match edges.find(|&(edge, _)| graph.may_leave(vertex, edge)) {
            Some((edge, other)) if is_passed[other as usize] => {
                VertexEdge::Closing(slot_of[edge as usize])
            }
            Some((edge, _)) => VertexEdge::Opening(slot_of[edge as usize]),
            None => VertexEdge::Absent,
        }
    };
    let begins_a_round = vertex == START && graph.finish() == Finish::Start && all_stops > 0;
    Signpost {
        is_start: vertex == START,
        arrow: role.arrow.map(|_| pointed_along()),
        stops_passed: match role.stop {
            Some(before) => Some([before as u8, before as u8 + 1]),
            None => begins_a_round.then_some([all_stops, 0]),
        },
        all_stops,
    }
}
