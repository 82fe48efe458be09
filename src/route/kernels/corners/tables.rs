//! What a batch repays: the lines of sight between corners, the connected parts, and landmarks.

use super::Metric;
use super::sight::Sight;
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::{Along, Dijkstra, Flow, Graph, Node, components};

const MOST_LANDMARKS: usize = 24;
/// A search without landmarks takes about this part of the time of one landmark's table. Searches
/// shrink in proportion to the landmarks, so the sum of both is least at a square root.
const SEARCHES_A_TABLE: usize = 6;

/// For each corner, the corners that it sees.
pub(super) struct Lines {
    /// Where each corner's list begins in `seen`, and where the last ends.
    starts: Vec<usize>,
    seen: Vec<Node>,
    lengths: Vec<f64>,
}

impl Graph for Lines {
    fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let list = self.starts[node as usize]..self.starts[node as usize + 1];
        for (&next, &length) in self.seen[list.clone()].iter().zip(&self.lengths[list]) {
            visit(next, length);
        }
    }
}

pub(super) struct CornerTables {
    pub(super) lines: Lines,
    /// For each corner, the first corner of its connected part.
    pub(super) parts: Vec<Node>,
    /// The first corner of the largest part, where the landmarks lie.
    largest: Option<Node>,
    pub(super) landmark_count: usize,
    /// For each corner, its distance from each landmark.
    distances: Vec<f64>,
}

impl CornerTables {
    pub(super) fn new(
        sight: &Sight,
        metric: Metric,
        queries: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let corners = sight.spots.len();
        let mut memory = meter.budget.reserve(0)?;
        let lines = lines(sight, metric, &mut memory, meter)?;
        let _search = meter
            .budget
            .reserve(Dijkstra::bytes(&lines) + bytes_of::<(f64, Node)>(corners))?;
        let (parts, sizes) = components::connected(corners, &Along(&lines));
        let largest_part = (0..sizes.len()).rev().max_by_key(|&part| sizes[part]);
        let largest = (0..corners as Node)
            .find(|&corner| Some(parts[corner as usize] as usize) == largest_part);
        let mut landmark_count = (queries / SEARCHES_A_TABLE).isqrt().min(MOST_LANDMARKS);
        while (meter.budget)
            .reserve(bytes_of::<f64>(corners) * landmark_count as u64)
            .is_err()
        {
            landmark_count -= 1;
        }
        let mut tables = Self {
            lines,
            parts,
            largest,
            landmark_count,
            distances: vec![0.0; corners * landmark_count],
        };
        if let Some(first) = largest {
            tables.place_landmarks(first, meter)?;
        }
        Ok(tables)
    }

    /// Each is as far as can be from those before it. The first corner of a part lies on its rim.
    fn place_landmarks(&mut self, mut landmark: Node, meter: &mut Meter) -> Result<(), GaveUp> {
        let mut dijkstra = Dijkstra::new(self.lines.node_count());
        let mut nearest = vec![f64::INFINITY; self.parts.len()];
        for number in 0..self.landmark_count {
            dijkstra.run(&self.lines, [(landmark, 0.0)], meter, |_, _| Flow::GoesOn)?;
            let mut farthest = 0.0;
            for (corner, &distance) in dijkstra.costs().iter().enumerate() {
                if distance.is_infinite() {
                    continue;
                }
                self.distances[corner * self.landmark_count + number] = distance;
                nearest[corner] = nearest[corner].min(distance);
                if nearest[corner] > farthest {
                    farthest = nearest[corner];
                    landmark = corner as Node;
                }
            }
        }
        Ok(())
    }

    pub(super) fn has_landmarks_for(&self, corner: Node) -> bool {
        Some(self.parts[corner as usize]) == self.largest
    }

    #[inline]
    pub(super) fn distances_of(&self, corner: Node) -> &[f64] {
        &self.distances[corner as usize * self.landmark_count..][..self.landmark_count]
    }
}

fn lines(
    sight: &Sight,
    metric: Metric,
    memory: &mut Reservation,
    meter: &mut Meter,
) -> Result<Lines, GaveUp> {
    let mut lines = Lines {
        starts: vec![0],
        seen: Vec::new(),
        lengths: Vec::new(),
    };
    let mut reserved = 0;
    for &spot in &sight.spots {
        let scans = sight.look(spot, |corner| {
            lines.seen.push(corner);
            let length = metric.between(spot, sight.spots[corner as usize]);
            lines.lengths.push(length);
        });
        lines.starts.push(lines.seen.len());
        meter.tick(scans * super::TICKS_A_SCAN)?;
        let bytes = bytes_of::<usize>(lines.starts.capacity())
            + bytes_of::<[Node; 3]>(lines.seen.capacity());
        if bytes > reserved {
            memory.resize(bytes)?;
            reserved = bytes;
        }
    }
    Ok(lines)
}
