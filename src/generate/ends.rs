//! Where a generated maze begins and ends.

use crate::random::Random;
use crate::route::{Router, Spreading};
use crate::{Cell, Grid, Options};

/// How the start and the exit are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Ends {
    /// Nearest to the top left, and to the bottom right.
    #[default]
    Corners,
    /// Any two cells.
    Random,
    /// Two cells that are the most steps apart.
    Farthest,
}

impl Ends {
    /// Two cells of `places`, which are all joined in `grid`. Random ones are at least `apart`.
    pub(super) fn among(
        self,
        places: &Grid,
        grid: &Grid,
        apart: u64,
        random: &mut Random,
    ) -> Option<[Cell; 2]> {
        let by_corner = |cell: &Cell| (cell.row + cell.column, cell.row);
        let [start, exit] = match self {
            Self::Corners => [
                places.floor_cells().min_by_key(by_corner)?,
                places.floor_cells().max_by_key(by_corner)?,
            ],
            Self::Random => {
                let mut cells: Vec<Cell> = places.floor_cells().collect();
                let start = *cells.get(random.below(cells.len()))?;
                if apart > 1 {
                    let mut steps = steps_to(&cells, &Router::new(grid), start)?.into_iter();
                    cells.retain(|_| steps.next() >= Some(apart));
                }
                cells.retain(|&cell| cell != start);
                [start, *cells.get(random.below(cells.len()))?]
            }
            Self::Farthest => farthest(places.floor_cells().collect(), &Router::new(grid))?,
        };
        (start != exit).then_some([start, exit])
    }
}

fn steps_to(cells: &[Cell], router: &Router, from: Cell) -> Option<Vec<u64>> {
    let field = router
        .field(&[from], Spreading::default(), &Options::unlimited())
        .ok()?;
    cells
        .iter()
        .map(|&cell| Some(field.cost(cell)? as u64))
        .collect()
}

/// A search from one cell bounds how far every other is from *its* farthest, by the triangle
/// inequality. Searching in turn from the most and the least promising soon rules out all the rest
/// (F. Takes and W. Kosters, 2011).
fn farthest(cells: Vec<Cell>, router: &Router) -> Option<[Cell; 2]> {
    let mut bounds = vec![(0, u64::MAX); cells.len()];
    let mut is_searched = vec![false; cells.len()];
    let mut best = (0, [*cells.first()?; 2]);
    for is_outer in [true, true, false].into_iter().cycle() {
        let unsearched = (0..cells.len()).filter(|&index| !is_searched[index]);
        let outer = unsearched.clone().max_by_key(|&index| bounds[index].1);
        let Some(outer) = outer.filter(|&index| bounds[index].1 > best.0) else {
            break;
        };
        let inner = || unsearched.min_by_key(|&index| bounds[index].0);
        let from = if is_outer { outer } else { inner()? };
        is_searched[from] = true;
        let steps = steps_to(&cells, router, cells[from])?;
        let (&most, &far) = steps.iter().zip(&cells).max()?;
        if most > best.0 {
            best = (most, [cells[from].min(far), cells[from].max(far)]);
        }
        for ((low, high), steps) in bounds.iter_mut().zip(steps) {
            *low = steps.max(most - steps).max(*low);
            *high = (most + steps).min(*high);
        }
    }
    Some(best.1)
}
