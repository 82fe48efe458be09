//! Whether to cut a region, or to search for each of its queries.
//!
//! Costs are predicted in visits: the time that a search takes to fill one tile.

use super::line;
use super::region::CutRegion;
use crate::Cell;
use crate::route::kernels::batch::CELLS_A_VISIT;
use crate::route::kernels::leg::detours::Detours;

/// Fewer queries than this do not repay planning.
const FEWEST_IN_A_PART: usize = 24;
/// The searches that are tried, to learn what one costs.
const TRIALS: usize = 8;
/// What a search costs before it fills a tile.
const VISITS_TO_BEGIN: u64 = 4;
/// About so many landmarks make searches about so many times as fast.
const LANDMARKS: u64 = 6;

/// How a region is dealt with.
pub(super) enum Treatment {
    /// A source visits these cells, which are then taken out.
    Cut(Vec<Cell>),
    Search,
    SearchByLandmarks,
}

pub(super) struct CutPlan {
    pub(super) method: Treatment,
    pub(super) visits: u64,
}

impl CutPlan {
    /// The method that is predicted to be the fastest.
    pub(super) fn best(region: &CutRegion) -> Self {
        let count = region.queries.len();
        if count < FEWEST_IN_A_PART {
            return Self {
                method: Treatment::Search,
                visits: 0,
            };
        }
        let one_search = trial_visits(region);
        let unaided = (one_search + VISITS_TO_BEGIN) * count as u64;
        let tables = LANDMARKS * region.grid.floor_count() / CELLS_A_VISIT;
        let guided = tables + (one_search / LANDMARKS + 8 * VISITS_TO_BEGIN) * count as u64;
        let searching = unaided.min(guided);
        if let Some(cut) = line::cheapest_cut(region, one_search)
            && (cut.visits as f64) < searching as f64 * cut.share_saved
        {
            return Self {
                method: Treatment::Cut(cut.tour),
                visits: cut.visits,
            };
        }
        Self {
            method: if guided < unaided {
                Treatment::SearchByLandmarks
            } else {
                Treatment::Search
            },
            visits: searching,
        }
    }
}

/// The visits of an average search, judged by a few from all over the list.
fn trial_visits(region: &CutRegion) -> u64 {
    let mut detours = Detours::new(&region.grid);
    let spacing = region.queries.len() / TRIALS;
    for query in region.queries.iter().step_by(spacing).take(TRIALS) {
        let [from, to] = region.cells(query);
        detours.search::<false>(&region.grid, &[from], to);
    }
    detours.visits / TRIALS as u64
}
