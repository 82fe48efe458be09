//! The best order in which to take keys and visit stops.
//!
//! 1. [`task`] turns the marks into places, and what must be collected into bits.
//! 2. [`network`] measures the ways between places. If they do not let the task be done,
//!    [`obstacle`] says why.
//! 3. [`search`] finds the best order of the [`moves`] from place to place, led by an [`estimate`].
//! 4. [`walk`] turns that order back into steps on the grid.

mod estimate;
mod moves;
mod network;
mod obstacle;
mod search;
mod task;

use super::router::Router;
use crate::budget::{Budget, Meter};
use crate::verify::Rules;
use crate::{Answer, Cell, GaveUp, Grid, Maze, MazeError, Options, Path, Reason};
use moves::State;
use network::Network;
use search::Search;
use task::Task;
pub(super) use task::check;

pub(super) fn best(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer, MazeError> {
    check(maze, rules)?;
    let task = Task::new(maze, rules);
    Ok(solve(&task, &Budget::new(options)).unwrap_or_else(Answer::gave_up))
}

/// Why the task cannot be done, if it cannot, where every move can be undone and keys are kept.
///
/// The moves join `nodes` nodes, of which the first are the cells in reading order. It takes time
/// in proportion to those, however many marks there are.
pub(super) fn obstacle(
    maze: &Maze,
    rules: Rules,
    nodes: usize,
    neighbours: impl Fn(usize, &mut dyn FnMut(usize)),
    reachable: impl FnOnce() -> Grid,
    meter: &mut Meter,
) -> Result<Option<Reason>, GaveUp> {
    let mut task = Task::new(maze, rules);
    let network = Network::of_regions(&mut task, nodes, neighbours, meter)?;
    if network.is_winnable(&task, 0) {
        return Ok(None);
    }
    obstacle::find(&task, &network, reachable).map(Some)
}

fn solve(task: &Task, budget: &Budget) -> Result<Answer, GaveUp> {
    let meter = &mut budget.meter();
    let network = Network::survey(task, meter)?;
    if !network.is_winnable(task, 0) {
        return Ok(Answer::Impossible(obstacle::find(task, &network, || {
            task.maze.reachable()
        })?));
    }
    let mut search = Search::new(task, &network, meter)?;
    let ending = search.run(meter);
    let Some(plan) = search.into_best() else {
        // The task can be done, so only a limit excuses a search that found nothing.
        return Err(ending.err().unwrap_or(GaveUp::Defect));
    };
    let path = walk(task, &plan.states)?;
    match ending {
        Ok(()) if path.steps() == plan.steps => Ok(Answer::Found(path)),
        // What was proved shortest is not this path.
        Ok(()) => Err(GaveUp::Defect),
        Err(cause) => Ok(Answer::Unknown {
            cause,
            best: Some(path),
        }),
    }
}

/// The route through `states`, each leg the shortest past the doors that are open by then.
fn walk(task: &Task, states: &[State]) -> Result<Path, GaveUp> {
    let start = task.maze.start();
    let cell = |state: &State| task.places[state.place()].cell;
    let mut grid = task.maze.grid().clone();
    let mut moves = Vec::new();
    for (index, state) in states.iter().enumerate() {
        let mut targets: Vec<Cell> = match states.get(index + 1) {
            Some(next) => vec![cell(next)],
            None if task.round_trip => vec![start],
            None if task.has_exit => task.maze.exits().collect(),
            None => break,
        };
        for place in &task.places {
            grid.set_floor(place.cell, place.opens_with(state.held()));
        }
        targets.retain(|&target| grid.is_floor(target));
        Router::new(&grid)
            .extend_to_nearest(cell(state), &targets, &mut moves)
            .ok_or(GaveUp::Defect)?;
    }
    Ok(Path::new(start, moves))
}
