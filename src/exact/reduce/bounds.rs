//! Arguments that refute a length without any search.
//!
//! - **Cells.** A path of T steps has T + 1 different cells, all within the region.
//! - **Colours.** Its cells alternate on a chessboard, beginning with the start's colour.
//!
//! A loop has T cells, half of each colour. Stops, keys and arrows only take paths away, so each
//! argument holds with them. The [`period`](super::period) is one more.

use super::START;
use super::region::Region;
use crate::Reason;
use crate::model::Finish;

/// Numbers of cells by their colour on a chessboard.
struct Colours {
    like_start: u64,
    other: u64,
}

impl Colours {
    fn in_region(region: &Region) -> Self {
        let other = region.depth.iter().filter(|&&depth| depth % 2 == 1).count();
        Self {
            like_start: (region.len() - other) as u64,
            other: other as u64,
        }
    }

    fn on_path(cells: u64) -> Self {
        Self {
            like_start: cells.div_ceil(2),
            other: cells / 2,
        }
    }
}

/// A reason why the region has too few cells for `steps`.
pub(crate) fn too_few_cells(region: &Region, steps: u64) -> Option<Reason> {
    if region.finish != Finish::Start && steps >= region.reachable as u64 {
        return Some(Reason::TooFewCells {
            steps,
            cells: region.reachable as u64,
        });
    }
    if steps >= region.len() as u64
        && let Some(bottlenecks) = region.bottlenecks
    {
        return Some(Reason::Bottleneck {
            steps,
            cells: region.len() as u64,
            at: bottlenecks.worst,
            others: bottlenecks.count as u64 - 1,
        });
    }
    let needed = Colours::on_path(steps + u64::from(region.cells_over_steps()));
    let usable = Colours::in_region(region);
    let start_is_dark = region.cell(START).is_dark();
    let shortage = |dark, needed, usable| {
        (needed > usable).then_some(Reason::ColourCount {
            steps,
            dark,
            needed,
            usable,
        })
    };
    shortage(start_is_dark, needed.like_start, usable.like_start)
        .or_else(|| shortage(!start_is_dark, needed.other, usable.other))
}

/// The most steps that the colours allow.
pub(crate) fn colour_ceiling(region: &Region) -> u32 {
    let Colours { like_start, other } = Colours::in_region(region);
    if region.finish == Finish::Start {
        return 2 * like_start.min(other) as u32;
    }
    // After the start, an even path takes the colours in pairs; an odd one does from the start on.
    let most_even = 2 * (like_start - 1).min(other);
    let most_odd = (2 * like_start.min(other)).saturating_sub(1);
    most_even.max(most_odd) as u32
}
