//! Lines through every cell and some stops in order, found by local search. It proves nothing by failing.

use super::reduce::course::{Course, steps_to_cover};
use super::reduce::graph::CorridorGraph;
use super::reduce::region::Region;
use super::schedule::findings::SearchGoal;
use super::techniques::roster::{self, Method};
use crate::budget::Budget;
use crate::model::Finish;
use crate::{GaveUp, Maze, Path};

/// One from the start of `maze` to its exit, not yet verified, if it turns up in about `most_ticks`.
/// Every seed of the `budget` draws other lots.
pub(crate) fn some_cover(
    maze: &Maze,
    most_ticks: u64,
    budget: &Budget,
) -> Result<Option<Path>, GaveUp> {
    let course = Course::new(maze, Finish::Exit).map_err(|_| GaveUp::Defect)?;
    let meter = &mut budget.meter();
    let region = Region::new(maze.grid(), &course, u64::MAX, meter)?;
    if region.len() as u64 != maze.grid().floor_count() {
        return Ok(None);
    }
    let graph = CorridorGraph::new(region, meter)?;
    let goal = SearchGoal::Exactly(steps_to_cover(maze, Finish::Exit) as u32);
    let ending = roster::run(
        &graph,
        goal,
        &[Method::Weaver, Method::Walker],
        most_ticks,
        budget,
    )?;
    Ok(ending.findings.witness.map(|trail| graph.path(&trail)))
}
