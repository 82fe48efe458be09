//! The ways in which walls let each cell be left, worked out 64 cells at a time.

use crate::model::tile::{self, SIDE, Tile};
use crate::model::{Corners, Rules};
use crate::{Cell, Grid};

/// A bit for each of the eight ways: the four of [`Direction::ALL`](crate::Direction::ALL), and then
/// the diagonal that lies clockwise from each.
pub(super) type Ways = u8;
pub(super) const STRAIGHT: usize = 4;
pub(super) const ALL_WAYS: usize = 8;

/// A bit for each cell, in tiles like those of the grid.
type Layer = Vec<Tile>;

pub(super) fn opposite(way: usize) -> usize {
    way ^ 2
}

/// The ways from each cell, in reading order. `clear` is the floor without the doors.
pub(super) fn of_cells(grid: &Grid, clear: &Grid, rules: Rules) -> Vec<Ways> {
    static BYTES: [[u8; SIDE]; 256] = tile::spread_rows(0, 1);
    let layers = layers(grid, clear, rules);
    let mut ways = Vec::with_capacity(grid.rows() * grid.columns() + SIDE);
    for row in 0..grid.rows() {
        let first = grid.tile_index(Cell::new(row, 0));
        let shift = row % SIDE * SIDE;
        for index in first..first + grid.columns().div_ceil(SIDE) {
            let mut eight = 0;
            for (way, layer) in layers.iter().enumerate() {
                let cells = usize::from((layer[index] >> shift) as u8);
                eight |= u64::from_le_bytes(BYTES[cells]) << way;
            }
            ways.extend(eight.to_le_bytes());
        }
        ways.truncate((row + 1) * grid.columns());
    }
    ways
}

/// For each way that `rules` have, the cells from which it is open.
fn layers(grid: &Grid, clear: &Grid, rules: Rules) -> Vec<Layer> {
    let floor = grid.tiles();
    let beside = |layer: &[Tile], way| beside(layer, grid.stride(), way);
    let unfenced: [Layer; STRAIGHT] = match grid.thin_wall_tiles() {
        None => std::array::from_fn(|_| vec![Tile::MAX; floor.len()]),
        Some([right, below]) => [&beside(below, 0), right, below, &beside(right, 3)]
            .map(|walls| walls.iter().map(|walls| !walls).collect()),
    };
    // The cells from which no thin wall is in the way to one of `layer`.
    let leading_to = |layer: &[Tile], way: usize| both(&unfenced[way], &beside(layer, way));
    let mut layers: Vec<Layer> = (0..STRAIGHT)
        .map(|way| both(floor, &leading_to(floor, way)))
        .collect();
    if !rules.diagonal {
        return layers;
    }
    for first in 0..STRAIGHT {
        let second = (first + 1) % STRAIGHT;
        let [one, other] = [[first, second], [second, first]].map(|[out, on]| {
            let sides = leading_to(floor, on);
            match rules.corners {
                Corners::Squeeze => leading_to(&sides, out),
                _ => leading_to(&both(&sides, clear.tiles()), out),
            }
        });
        let allowed = match rules.corners {
            Corners::Never => both(&one, &other),
            _ => std::iter::zip(one, other).map(|(a, b)| a | b).collect(),
        };
        layers.push(both(floor, &allowed));
    }
    layers
}

fn both(one: &[Tile], other: &[Tile]) -> Layer {
    std::iter::zip(one, other).map(|(a, b)| a & b).collect()
}

/// The cells whose neighbour in the straight `way` is in `layer`.
fn beside(layer: &[Tile], stride: usize, way: usize) -> Layer {
    let offset = [stride.wrapping_neg(), 1, stride, usize::MAX][way];
    let back = opposite(way);
    let cells = |(index, &own): (usize, &Tile)| {
        let next = layer
            .get(index.wrapping_add(offset))
            .map_or(0, |&next| next);
        tile::moved(own)[back] | tile::spilled(next)[back]
    };
    layer.iter().enumerate().map(cells).collect()
}
