//! An order of the vertices, worked out into steps, with a guess at what they will cost.
//!
//! An edge is on the frontier from when its first end is passed until its second is, and holds one
//! slot for just that long. So no two edges share a slot, and after the last step all are free.

use super::order::Order;
use super::state::{Link, Opening, SLOTS, Signpost, Slot, Step};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::exact::reduce::START;
use crate::exact::reduce::graph::{Graph, VertexId};
use crate::random::Random;
use crate::verify::Finish;

pub(super) const TICKS_A_VERTEX: usize = 30;
/// What a vertex takes while an order is worked out.
const ORDER_BYTES: u64 = 48;
/// About how many times more states each further edge on the frontier makes.
const GROWTH: f64 = 2.3;

pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// The cells of all vertices and edges.
    pub(super) cells: u32,
    /// How many more cells a path has than steps.
    pub(super) cells_over_steps: u32,
    /// A guess at the ticks that it takes.
    pub(super) cost: f64,
}

impl Plan {
    /// Room for the best plan, another, and the making of it.
    pub(super) fn bytes(graph: &Graph) -> u64 {
        let vertices = graph.vertices.len();
        2 * bytes_of::<Step>(vertices) + ORDER_BYTES * vertices as u64
    }

    /// Plan number `attempt`, unless its frontier is too wide.
    pub(super) fn new(
        graph: &Graph,
        attempt: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Self>, GaveUp> {
        meter.tick(2 * graph.vertices.len())?;
        let mut order = Order::new(graph, attempt, random);
        let mut plan = Self {
            steps: Vec::new(),
            cells: 0,
            cells_over_steps: graph.region.cells_over_steps(),
            cost: 0.0,
        };
        let mut slot_of: Vec<Slot> = vec![0; graph.edges.len()];
        // One bit for each slot.
        let mut taken = 0_u32;
        let finish = graph.finish();
        let mut ends_left = if finish == Finish::Exit { 2 } else { 1 };
        let mut terminals_passed = 0;
        while let Some(vertex) = order.pass_next() {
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
                if order.is_passed(other) {
                    let slot = slot_of[edge as usize];
                    step.closing.push(slot);
                    taken &= !(1 << slot);
                }
            }
            for (edge, other) in graph.around(vertex) {
                if order.is_passed(other) {
                    continue;
                }
                let slot = taken.trailing_ones() as Slot;
                if slot == SLOTS {
                    return Ok(None);
                }
                slot_of[edge as usize] = slot;
                taken |= 1 << slot;
                let cells = graph.edge(edge).steps - 1;
                step.opening.push(Opening { slot, edge, cells });
                plan.cells += cells;
            }
            step.signpost = signpost(graph, vertex, &order, &slot_of);
            terminals_passed += u32::from(step.is_terminal);
            plan.cells += 1;
            plan.cost += step_cost(taken.count_ones(), terminals_passed);
            step.cells_so_far = plan.cells;
            plan.steps.push(step);
        }
        Ok(Some(plan))
    }
}

fn signpost(graph: &Graph, vertex: VertexId, order: &Order, slot_of: &[Slot]) -> Signpost {
    let role = graph.role(vertex);
    let all_stops = graph.stops.len() as u8;
    let pointed_along = || {
        let mut edges = graph.around(vertex);
        match edges.find(|&(edge, _)| graph.may_leave(vertex, edge)) {
            Some((edge, other)) if order.is_passed(other) => Link::Closing(slot_of[edge as usize]),
            Some((edge, _)) => Link::Opening(slot_of[edge as usize]),
            None => Link::Absent,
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

/// A guess at the ticks for a frontier of `width` edges. Each loose end makes for more states.
fn step_cost(width: u32, terminals_passed: u32) -> f64 {
    let mut cost = f64::from(2 + 2 * terminals_passed);
    // `powi` may round differently from one platform to the next, and so choose another plan.
    for _ in 0..width {
        cost *= GROWTH;
    }
    cost
}
