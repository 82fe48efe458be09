//! The distance from every corner to a few landmarks, for a bound that knows about walls.

use super::metric::{FineLength, Metric, ShortCell};
use super::rough::{RoughLength, RoughScale};
use super::sight::{Fan, Sight, SightTarget};
use crate::budget::{Meter, bytes_of};
use crate::cpu::{prefetch, with_widest_vectors};
use crate::graph::{Graph, Node, Prices, least_costs, tiles};
use crate::{Cell, GaveUp, Grid};

/// Landmarks are compared so many at a time, so their number is a multiple of it.
pub(super) const LANES: usize = 4;
/// Few lines are shorter.
const SHORT_LINE: FineLength = 2;

/// For each corner, the corners from which it is seen. One more node stands for a landmark.
struct LinesBack {
    /// Where each node's list begins, and where the last ends.
    starts: Vec<usize>,
    lines: Vec<(Node, f64)>,
    prices: Prices,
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
        let mut found: Vec<[Node; 2]> = Vec::new();
        for (from, &spot) in (0..).zip(&sight.spots) {
            let room = found.capacity();
            let scans = with_widest_vectors(
                #[inline(always)]
                || sight.look(spot, Fan::ALL, |seen| found.push([from, seen.corner])),
            );
            meter.tick(scans * super::TICKS_A_SCAN)?;
            if found.capacity() > room {
                memory.resize(bytes_of::<([Node; 2], Node, f64)>(found.capacity()))?;
            }
        }
        for &[_, to] in &found {
            starts[to as usize] += 1;
        }
        for corner in 1..starts.len() {
            starts[corner] += starts[corner - 1];
        }
        let mut lines = vec![(0, 0.0); found.len()];
        let mut longest = SHORT_LINE * metric.straight;
        for [from, to] in found {
            let length = metric.between(sight.spots[from as usize], sight.spots[to as usize]);
            longest = longest.max(length);
            starts[to as usize] -= 1;
            lines[starts[to as usize]] = (from, length as f64);
        }
        let prices = Prices {
            cheapest: (SHORT_LINE * metric.straight) as f64,
            dearest: longest as f64,
        };
        Ok(Self {
            starts,
            lines,
            prices,
        })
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
        let mut prices = self.prices;
        for (corner, &from) in in_sight {
            let length = metric.between(from, target.spot) as f64;
            prices.dearest = prices.dearest.max(length);
            self.lines.push((corner, length));
        }
        self.starts[landmark + 1] = self.lines.len();
        let mut distances = least_costs(self, prices, &[landmark as Node], f64::INFINITY, meter)?;
        distances.pop();
        Ok(distances)
    }
}

#[derive(Default)]
pub(super) struct CornerLandmarks {
    targets: Vec<SightTarget>,
    /// For each corner, its distance from each landmark.
    distances: Vec<RoughLength>,
    scale: RoughScale,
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
            .reserve(bytes_of::<RoughLength>(corners) * count as u64)
            .is_err()
        {
            count -= LANES;
        }
        let mut landmarks = Self {
            targets: Vec::new(),
            distances: vec![0; corners * count],
            scale: RoughScale::default(),
        };
        let mut nearest = vec![f64::INFINITY; corners];
        for number in 0..count {
            let target = sight.target(spot);
            landmarks.targets.push(target);
            let distances = lines.distances_to(&target, sight, metric, meter)?;
            if number == 0 {
                // Any two cells of the part are joined through this landmark, and a corner that each sees.
                let reached = distances.iter().filter(|distance| distance.is_finite());
                let radius = reached.fold(0.0, |most, distance| distance.max(most)) as FineLength;
                let across = ShortCell::of(Cell::new(grid.rows() - 1, grid.columns() - 1));
                let line = metric.between(ShortCell::of(Cell::new(0, 0)), across);
                landmarks.scale = RoughScale::new(metric, (radius + line).saturating_mul(2));
            }
            let mut farthest = 0.0;
            for (corner, &distance) in distances.iter().enumerate() {
                landmarks.distances[corner * count + number] =
                    landmarks.scale.rough(distance as FineLength);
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
    fn of(&self, corner: Node) -> &[RoughLength] {
        &self.distances[corner as usize * self.targets.len()..][..self.targets.len()]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, corner: Node) {
        if let Some(first) = self.distances.get(corner as usize * self.targets.len()) {
            prefetch(first);
        }
    }

    /// Puts into `distances` those of any floor `cell`.
    #[inline(always)]
    pub(super) fn measure(
        &self,
        cell: ShortCell,
        sight: &Sight,
        metric: Metric,
        distances: &mut Vec<RoughLength>,
    ) {
        distances.clear();
        if self.targets.is_empty() {
            return;
        }
        distances.extend(
            self.targets
                .iter()
                .map(|target| match sight.is_free(cell, target) {
                    true => self.scale.rough(metric.between(cell, target.spot)),
                    false => RoughLength::MAX,
                }),
        );
        sight.look(
            cell,
            Fan::ALL,
            #[inline(always)]
            |seen| {
                let length = self.scale.rough(metric.between(cell, seen.spot));
                let onward = self.of(seen.corner).as_chunks::<LANES>().0;
                for (least, onward) in distances.as_chunks_mut::<LANES>().0.iter_mut().zip(onward) {
                    // Unsigned, the sum has room.
                    let sum = |lane: usize| length as u32 + onward[lane] as u32;
                    *least = std::array::from_fn(|lane| {
                        sum(lane).min(least[lane] as u32) as RoughLength
                    });
                }
            },
        );
    }

    /// A [bound](RoughScale::bound) on the way from `corner` to the cell with these `distances`.
    #[inline(always)]
    pub(super) fn bound(&self, corner: Node, distances: &[RoughLength]) -> FineLength {
        if distances.is_empty() {
            return 0;
        }
        let mut most = [0; LANES];
        let here = self.of(corner).as_chunks::<LANES>().0;
        for (here, there) in here.iter().zip(distances.as_chunks::<LANES>().0) {
            most = std::array::from_fn(|lane| most[lane].max((here[lane] - there[lane]).abs()));
        }
        self.scale.bound(most.into_iter().fold(0, RoughLength::max))
    }
}
