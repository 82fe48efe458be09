//! Which cells an object is on. Points are counted in cells, from the top left corner of the layer.

use std::ops::Range;

use crate::Cell;

/// Each is tried against the whole outline.
const MOST_CORNERS_TRIED: usize = 64;

/// Its `x` and `y`.
pub(super) type MapPoint = [f64; 2];

pub(super) struct Footprint {
    /// Where it stands.
    pub(super) foot: MapPoint,
    /// The corners of its area. It has none if it is a point.
    pub(super) outline: Vec<MapPoint>,
}

/// The corners of the rectangle of `size` that has its top left at `corner`.
pub(super) fn rectangle([x, y]: MapPoint, [width, height]: MapPoint) -> Vec<MapPoint> {
    vec![
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
    ]
}

impl Footprint {
    /// The cell that it stands on, if the layer has that.
    pub(super) fn cell(&self, rows: usize, columns: usize) -> Option<Cell> {
        // A point that was snapped to the grid may miss it by a rounding error.
        let [x, y] = self.foot.map(|at| at + 1e-6);
        let is_inside = (0.0..columns as f64).contains(&x) && (0.0..rows as f64).contains(&y);
        is_inside.then(|| Cell::new(y as usize, x as usize))
    }

    /// The least and the greatest of its corners along `axis`.
    fn extent(&self, axis: usize) -> (f64, f64) {
        let widen = |(least, most): (f64, f64), corner: &MapPoint| {
            (least.min(corner[axis]), most.max(corner[axis]))
        };
        self.outline
            .iter()
            .fold((self.foot[axis], self.foot[axis]), widen)
    }

    /// The rows, of so many, in which it may cover cells.
    pub(super) fn rows(&self, rows: usize) -> Range<usize> {
        let (least, most) = self.extent(1);
        least as usize..(most.ceil() as usize).min(rows)
    }

    /// The cells of `row` whose middles it covers.
    pub(super) fn covered(&self, row: usize, columns: usize) -> Vec<Cell> {
        let mut crossings: Vec<f64> = self.crossings(row as f64 + 0.5).collect();
        crossings.sort_by(f64::total_cmp);
        let column = |x: f64| ((x - 0.5).ceil() as usize).min(columns);
        let spans = crossings
            .chunks_exact(2)
            .map(|span| column(span[0])..column(span[1]));
        spans
            .flatten()
            .map(|column| Cell::new(row, column))
            .collect()
    }

    /// Where its outline crosses the level `y`.
    fn crossings(&self, y: f64) -> impl Iterator<Item = f64> {
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let crossing = edges.filter(move |(one, other)| (one[1] > y) != (other[1] > y));
        crossing.map(move |(&[x1, y1], &[x2, y2])| x1 + (y - y1) / (y2 - y1) * (x2 - x1))
    }

    fn holds(&self, [x, y]: MapPoint) -> bool {
        self.crossings(y).filter(|&crossing| x < crossing).count() % 2 == 1
    }

    /// Whether it is a point, or keeps within one cell.
    pub(super) fn is_small(&self) -> bool {
        self.outline.is_empty()
            || [0, 1]
                .map(|axis| self.extent(axis))
                .iter()
                .all(|&(least, most)| most <= least.floor() + 1.0 && most > least)
    }

    /// Whether a part of it lies between the middles of cells, and so covers none though it parts them.
    pub(super) fn is_thin(&self, rows: usize, columns: usize) -> bool {
        let spans =
            [(0, columns), (1, rows)].map(|(axis, count)| (self.extent(axis), count as f64));
        let is_round_the_edge = spans
            .iter()
            .any(|&((least, most), count)| most < 0.5 || least > count - 0.5);
        let is_near_covered = |&[x, y]: &MapPoint| {
            let near = |at: f64| [-1.5, -0.5, 0.5, 1.5].map(|step| at.round() + step);
            near(x)
                .into_iter()
                .any(|x| near(y).into_iter().any(|y| self.holds([x, y])))
        };
        let mut corners = self
            .outline
            .iter()
            .step_by(self.outline.len() / MOST_CORNERS_TRIED + 1);
        !self.is_small() && !is_round_the_edge && !corners.all(is_near_covered)
    }
}
