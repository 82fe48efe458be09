//! Wrong solutions to the key maze.

use crate::contest::judge::Judgement;
use crate::contest::parts::Parts;
use crate::route::Router;
use crate::{Cell, Grid};

pub(super) fn through(grid: &Grid, places: &[Cell]) -> Option<Judgement> {
    let router = Router::new(grid);
    let legs = places.windows(2).map(|leg| router.distance(leg[0], leg[1]));
    legs.sum::<Option<u64>>().map(Judgement::Steps)
}

pub(super) fn with_exit_as_wall(mut case: Parts) -> Option<Judgement> {
    let from_key = Router::new(&case.grid).distance(case.key, case.exit)?;
    case.grid.set_floor(case.exit, false);
    let to_key = Router::new(&case.grid).distance(case.start, case.key)?;
    Some(Judgement::Steps(to_key + from_key))
}

pub(super) fn with_places_transposed(case: Parts) -> Option<Judgement> {
    let case = case.with_places_moved(|cell| Cell::new(cell.column, cell.row));
    through(&case.grid, &case.places())
}

pub(super) fn without_walls(case: &Parts) -> Option<Judgement> {
    Some(Judgement::Steps(
        case.start.manhattan(case.key) + case.key.manhattan(case.exit),
    ))
}
