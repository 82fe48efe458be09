//! The distance from every corner to a few landmarks, for a bound that knows about walls.

use super::Metric;
use super::sight::{Fan, ShortCell, Sight, SightTarget};
use crate::budget::{Meter, bytes_of};
use crate::graph::{Graph, Node, Prices, least_costs, tiles};
use crate::{GaveUp, Grid};

/// Landmarks are compared so many at a time, so their number is a multiple of it.
pub(super) const LANES: usize = 4;
/// Few lines are shorter.
const SHORT_LINE: f64 = 2.0;

/// For each corner, the corners from which it is seen. One more node stands for a landmark.
struct LinesBack {
    /// Where each node's list begins, and where the last ends.
    starts: Vec<usize>,
    lines: Vec<(Node, f64)>,
}

impl Graph for LinesBack {
    fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn most_moves_from(&self, node: Node) -> usize {
        self.starts[node as usize + 1] - self.starts[node as usize]
    }

    #[inline(always)]
    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        for &(next, length) in
            &self.lines[self.starts[node as usize]..self.starts[node as usize + 1]]
        {
            visit(next, length);
        }
    }
}

impl LinesBack {
    fn new(sight: &Sight, metric: Metric, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut memory = meter.budget.reserve(0)?;
        let mut starts = vec![0; sight.spots.len() + 2];
        let mut found: Vec<(Node, Node, f64)> = Vec::new();
        for (from, &spot) in (0..).zip(&sight.spots) {
            let room = found.capacity();
            let scans = sight.look(spot, Fan::ALL, |seen| {
                found.push((seen.corner, from, metric.of(seen)));
                starts[seen.corner as usize] += 1;
            });
            meter.tick(scans * super::TICKS_A_SCAN)?;
            if found.capacity() > room {
                memory.resize(2 * bytes_of::<(Node, Node, f64)>(found.capacity()))?;
            }
        }
        for corner in 1..starts.len() {
            starts[corner] += starts[corner - 1];
        }
        let mut lines = vec![(0, 0.0); found.len()];
        for (to, from, length) in found {
            starts[to as usize] -= 1;
            lines[starts[to as usize]] = (from, length);
        }
        Ok(Self { starts, lines })
    }

    /// The distance from each corner to `target`.
    fn distances_to(
        &mut self,
        target: &SightTarget,
        sight: &Sight,
        metric: Metric,
        meter: &mut Meter,
    ) -> Result<Vec<f64>, GaveUp> {
        let landmark = sight.spots.len();
        let in_sight = (0..)
            .zip(&sight.spots)
            .filter(|&(_, &from)| sight.is_free(from, target));
        self.lines.truncate(self.starts[landmark]);
        self.lines
            .extend(in_sight.map(|(corner, &from)| (corner, metric.between(from, target.spot))));
        self.starts[landmark + 1] = self.lines.len();
        let lengths = self.lines.iter().map(|&(_, length)| length);
        let prices = Prices {
            cheapest: SHORT_LINE,
            dearest: lengths.fold(
                SHORT_LINE,
                |most, length| if length > most { length } else { most },
            ),
        };
        let mut distances = least_costs(self, prices, &[landmark as Node], f64::INFINITY, meter)?;
        distances.pop();
        Ok(distances)
    }
}

#[derive(Default)]
pub(super) struct CornerLandmarks {
    targets: Vec<SightTarget>,
    /// For each corner, its distance from each landmark, which is infinite in another part.
    distances: Vec<f64>,
}

impl CornerLandmarks {
    /// Up to `count` of them, as fit the memory. They lie in the largest part, each as far as can be
    /// from those before it.
    pub(super) fn new(
        grid: &Grid,
        sight: &Sight,
        metric: Metric,
        mut count: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mainland = tiles::largest_part(grid);
        // The first corner of a part lies on its rim.
        let Some(&(mut spot)) = sight
            .spots
            .iter()
            .find(|spot| mainland.is_floor(spot.cell()))
        else {
            return Ok(Self::default());
        };
        let corners = sight.spots.len();
        let mut lines = LinesBack::new(sight, metric, meter)?;
        let _search = meter
            .budget
            .reserve(bytes_of::<(f64, Node)>(3 * corners + lines.lines.len()))?;
        while meter
            .budget
            .reserve(bytes_of::<f64>(corners) * count as u64)
            .is_err()
        {
            count -= LANES;
        }
        let mut landmarks = Self {
            targets: Vec::new(),
            distances: vec![0.0; corners * count],
        };
        let mut nearest = vec![f64::INFINITY; corners];
        for number in 0..count {
            let target = sight.target(spot);
            landmarks.targets.push(target);
            let distances = lines.distances_to(&target, sight, metric, meter)?;
            let mut farthest = 0.0;
            for (corner, &distance) in distances.iter().enumerate() {
                landmarks.distances[corner * count + number] = distance;
                nearest[corner] = nearest[corner].min(distance);
                if nearest[corner] > farthest && distance.is_finite() {
                    farthest = nearest[corner];
                    spot = sight.spots[corner];
                }
            }
        }
        Ok(landmarks)
    }

    #[inline(always)]
    fn of(&self, corner: Node) -> &[f64] {
        &self.distances[corner as usize * self.targets.len()..][..self.targets.len()]
    }

    /// Puts into `distances` those of any floor `cell`.
    #[inline(always)]
    pub(super) fn measure(
        &self,
        cell: ShortCell,
        sight: &Sight,
        metric: Metric,
        distances: &mut Vec<f64>,
    ) {
        distances.clear();
        if self.targets.is_empty() {
            return;
        }
        distances.extend(
            self.targets
                .iter()
                .map(|target| match sight.is_free(cell, target) {
                    true => metric.between(cell, target.spot),
                    false => f64::INFINITY,
                }),
        );
        sight.look(cell, Fan::ALL, |seen| {
            let length = metric.of(seen);
            for (least, &onward) in distances.iter_mut().zip(self.of(seen.corner)) {
                *least = if length + onward < *least {
                    length + onward
                } else {
                    *least
                };
            }
        });
    }

    /// No way from `corner` to the cell with these `distances` is shorter. It is at least `known`.
    #[inline(always)]
    pub(super) fn bound(&self, corner: Node, distances: &[f64], known: f64) -> f64 {
        // Two that are infinite give NaN, which this passes over.
        let larger = |most: f64, bound: f64| if bound > most { bound } else { most };
        let mut most = [known; LANES];
        for (here, there) in self
            .of(corner)
            .chunks_exact(LANES)
            .zip(distances.chunks_exact(LANES))
        {
            most = std::array::from_fn(|lane| larger(most[lane], (here[lane] - there[lane]).abs()));
        }
        larger(larger(most[0], most[1]), larger(most[2], most[3]))
    }
}
