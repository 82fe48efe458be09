//! The fewest steps that a path still needs, from a vertex to its end.
//!
//! It must go to the next stop, from each stop to the one after, and then to the end. It must also
//! go by way of each key that it lacks, and take a step into each cell that is still required. Each
//! of these is a bound, since the distances allow ways that cross.

use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::NONE;
use crate::exact::reduce::course::Errands;
use crate::exact::reduce::graph::{CorridorGraph, VertexId};

/// Each key that gives a bound costs a table, and a look into it at every move.
const MOST_KEYS: usize = 16;

/// For each vertex, a number of steps. It is [`NONE`] where arrows leave no way.
type StepTable = Vec<u32>;

pub(super) struct Signposts {
    /// To the end by way of the stops that are left, for each number of stops passed.
    by_stops: Vec<StepTable>,
    /// To the end by way of one key.
    by_key: Vec<(VertexId, StepTable)>,
    _memory: Reservation,
}

impl Signposts {
    pub(super) fn new(graph: &CorridorGraph, meter: &mut Meter) -> Result<Self, GaveUp> {
        let required = graph.required.iter().copied();
        let keys = required.filter(|&vertex| graph.role(vertex).stop.is_none());
        let stride = (graph.required.len() - graph.stops.len()) / (MOST_KEYS + 1) + 1;
        let keys: Vec<VertexId> = keys.step_by(stride).collect();
        let tables = (1 + graph.stops.len() + keys.len()) as u64;
        let bytes = bytes_of::<u32>(graph.vertices.len()).saturating_mul(tables);
        let memory = meter
            .budget
            .reserve(bytes.saturating_add(bytes_of::<u32>(graph.region.len())))?;

        let mut by_way_of = |goal: VertexId, onward: u32| -> Result<StepTable, GaveUp> {
            let cell = graph.vertices[goal as usize].cell;
            let by_cell = graph.region.distances_to(cell, meter)?;
            let steps = graph
                .vertices
                .iter()
                .map(|from| by_cell[from.cell as usize]);
            Ok(steps.map(|steps| steps.saturating_add(onward)).collect())
        };
        let to_end = match graph.exit {
            NONE => vec![0; graph.vertices.len()],
            exit => by_way_of(exit, 0)?,
        };
        let mut by_key = Vec::new();
        for key in keys {
            by_key.push((key, by_way_of(key, to_end[key as usize])?));
        }
        let mut by_stops = vec![to_end];
        for (later, &stop) in graph.stops.iter().rev().enumerate() {
            by_stops.push(by_way_of(stop, by_stops[later][stop as usize])?);
        }
        by_stops.reverse();
        Ok(Self {
            by_stops,
            by_key,
            _memory: memory,
        })
    }

    #[inline]
    pub(super) fn steps_left(&self, vertex: VertexId, errands: Errands, on_path: &[bool]) -> u32 {
        let by_stops = self.by_stops[errands.stops_passed as usize][vertex as usize];
        let mut steps = by_stops.max(errands.required_left);
        for (key, table) in &self.by_key {
            if !on_path[*key as usize] {
                steps = steps.max(table[vertex as usize]);
            }
        }
        steps
    }
}
