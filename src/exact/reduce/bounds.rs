//! Arguments that refute a length without any search.
//!
//! - **Cells.** A path of T steps has T + 1 different cells, all within the region.
//! - **Colours.** Its cells alternate on a chessboard, beginning with the start's colour.
//! - **Period.** Call the distance from the start a cell's depth. A move from `u` to `v` has the
//!   slack `depth(u) + 1 - depth(v)`, and a path's length is the exit's depth plus its slacks. A
//!   corridor is walked whole, so its slacks add up; and no path moves into the first cell of a
//!   block from within it, or back from its last. If the slacks of all other corridors, in both
//!   directions, share a factor, then every length is the shortest plus a multiple of that factor.
//!   Parity is the case of factor 2; corridors drawn on every other row and column give 4.

use super::graph::Graph;
use super::region::{CellId, Region};
use crate::grid::greatest_common_divisor;
use crate::{Cell, Reason};

fn is_dark(cell: Cell) -> bool {
    (cell.row + cell.column).is_multiple_of(2)
}

/// The region's cells of the start's colour, and of the other.
fn colour_counts(region: &Region) -> [u64; 2] {
    let other = region.depth.iter().filter(|&&depth| depth % 2 == 1).count();
    [(region.len() - other) as u64, other as u64]
}

/// A reason why the region has too few cells for `steps`.
pub(crate) fn too_few_cells(region: &Region, steps: u64) -> Option<Reason> {
    if steps >= region.reachable as u64 {
        return Some(Reason::TooFewCells {
            steps,
            cells: region.reachable as u64,
        });
    }
    if let Some((at, bottlenecks)) = region.bottleneck.filter(|_| steps >= region.len() as u64) {
        return Some(Reason::Bottleneck {
            steps,
            cells: region.len() as u64,
            at,
            others: bottlenecks as u64 - 1,
        });
    }
    let start_is_dark = is_dark(region.cell(0 as CellId));
    let needs = [
        (start_is_dark, steps / 2 + 1),
        (!start_is_dark, steps.div_ceil(2)),
    ];
    let ((dark, needed), usable) = needs
        .into_iter()
        .zip(colour_counts(region))
        .find(|&((_, needed), usable)| needed > usable)?;
    Some(Reason::ColourCount {
        steps,
        dark,
        needed,
        usable,
    })
}

/// The most steps that the colours allow.
pub(crate) fn colour_ceiling(region: &Region) -> u32 {
    let [like_start, other] = colour_counts(region);
    (2 * (like_start - 1).min(other)).max((2 * like_start.min(other)).saturating_sub(1)) as u32
}

/// Every length is the shortest plus a multiple of this. It is 0 if there is only one length.
pub(crate) fn period(graph: &Graph) -> u32 {
    let slacks = graph.edges.iter().flat_map(|edge| {
        [[edge.ends[0], edge.ends[1]], [edge.ends[1], edge.ends[0]]]
            .into_iter()
            .filter_map(|[from, to]| {
                let (from, to) = (&graph.vertices[from as usize], &graph.vertices[to as usize]);
                let leaves_last = from.block > edge.block;
                let enters_first = to.block == edge.block && to.begins_block;
                (!leaves_last && !enters_first).then(|| from.depth + edge.steps - to.depth)
            })
    });
    slacks.map(u64::from).fold(0, greatest_common_divisor) as u32
}
