//! The order in which the frontier passes the vertices.
//!
//! Block by block, a front moves in some direction or spreads from some vertex; but a vertex that
//! does not widen the frontier is always taken at once. Several such orders are tried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::state::{Opening, SLOTS, Step};
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::graph::{Graph, VertexId};
use crate::random::Random;

pub(super) const TICKS_A_VERTEX: usize = 30;
/// The tries that go straight or by depth. Those after them are random.
pub(super) const FIXED_TRIES: usize = 12;
pub(super) const MOST_TRIES: usize = 2000;
/// About how many times more states each further edge on the frontier makes.
const GROWTH: f64 = 2.3;

pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) cells: u32,
    /// A guess at the ticks that it takes.
    pub(super) cost: f64,
}

impl Plan {
    /// Room for the best plan, another, and the making of it.
    pub(super) fn bytes(graph: &Graph) -> usize {
        graph.vertices.len() * (2 * size_of::<Step>() + 48)
    }

    /// Plan number `attempt`, unless its frontier is too wide.
    pub(super) fn new(
        graph: &Graph,
        attempt: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Self>, GaveUp> {
        const DIRECTIONS: [[i64; 2]; 8] = [
            [1, 0],
            [0, 1],
            [1, 1],
            [1, -1],
            [-1, 0],
            [0, -1],
            [-1, -1],
            [-1, 1],
        ];
        let count = graph.vertices.len();
        meter.tick(2 * count)?;
        let [down, across] = DIRECTIONS
            .get(attempt / 2 + attempt % 2 * 4)
            .filter(|_| attempt < 8)
            .copied()
            .unwrap_or_else(|| [(); 2].map(|()| random.below(33) as i64 - 16));
        // A greedy front takes the vertex that widens it least, and among those goes by direction.
        let (by_depth, is_greedy) = (attempt == 8, attempt > 8 && !attempt.is_multiple_of(3));
        let noise = if attempt < FIXED_TRIES {
            1
        } else {
            1 << random.below(8)
        };
        let key = |vertex: VertexId| {
            let cell = graph.region.cell(graph.vertices[vertex as usize].cell);
            let (row, column) = (cell.row as i64, cell.column as i64);
            let ahead = if by_depth {
                graph.vertices[vertex as usize].depth.into()
            } else {
                row * down + column * across
            };
            ((ahead + random.below(noise) as i64) << 31) + column * down.signum()
                - row * across.signum()
        };
        let keys: Vec<i64> = (0..count as VertexId).map(key).collect();
        let mut widening: Vec<i8> = (0..count as VertexId)
            .map(|vertex| graph.around(vertex).count() as i8)
            .collect();
        let rank = |vertex: VertexId, widening: i8| {
            let urgency = if is_greedy {
                widening.max(0)
            } else {
                widening.clamp(0, 1)
            };
            Reverse((
                graph.vertices[vertex as usize].block,
                urgency,
                keys[vertex as usize],
                vertex,
            ))
        };
        let mut waiting: BinaryHeap<_> = (0..count as VertexId)
            .map(|vertex| rank(vertex, 4))
            .collect();

        let (mut is_passed, mut slot_of) = (vec![false; count], vec![0; graph.edges.len()]);
        let (mut plan, mut taken_slots, mut ends) = (
            Self {
                steps: Vec::new(),
                cells: 0,
                cost: 0.0,
            },
            0_u32,
            0,
        );
        while let Some(Reverse((.., vertex))) = waiting.pop() {
            if std::mem::replace(&mut is_passed[vertex as usize], true) {
                continue;
            }
            meter.tick(TICKS_A_VERTEX)?;
            let mut step = Step {
                is_end: graph.is_terminal(vertex),
                follows_both_ends: ends == 2,
                ..Step::default()
            };
            for (edge, _) in graph
                .around(vertex)
                .filter(|&(_, other)| is_passed[other as usize])
            {
                step.closing.0[step.closing.1] = slot_of[edge as usize];
                step.closing.1 += 1;
                taken_slots &= !(1 << slot_of[edge as usize]);
            }
            for (edge, other) in graph
                .around(vertex)
                .filter(|&(_, other)| !is_passed[other as usize])
            {
                let opening = Opening {
                    slot: taken_slots.trailing_ones() as u8,
                    edge,
                    cells: graph.edge(edge).steps - 1,
                };
                if usize::from(opening.slot) == SLOTS {
                    return Ok(None);
                }
                (slot_of[edge as usize], taken_slots) =
                    (opening.slot, taken_slots | 1 << opening.slot);
                step.opening.0[step.opening.1] = opening;
                step.opening.1 += 1;
                plan.cells += opening.cells;
                widening[other as usize] -= 2;
                waiting.push(rank(other, widening[other as usize]));
            }
            ends += u32::from(step.is_end);
            plan.cells += 1;
            plan.cost += (0..taken_slots.count_ones())
                .fold(f64::from(2 + 2 * ends), |states, _| states * GROWTH);
            plan.steps.push(Step {
                cells_so_far: plan.cells,
                ..step
            });
        }
        Ok(Some(plan))
    }
}
