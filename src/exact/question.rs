//! What every question about self-avoiding paths begins with: a maze that has a way out.
//!
//! A shortest path never enters a cell twice. So in a plain maze, if there is any way to the exit
//! there is a self-avoiding one, and if the router finds none, every question has the same NO.
//!
//! With stops, a loop or a free end, a route that may cross itself is only a bound. If there is
//! none, that is still a NO, and no path is shorter than it is.

use rustc_hash::FxHashSet;

use super::reduce::bounds;
use super::reduce::course::Course;
use super::reduce::graph::CorridorGraph;
use super::reduce::region::Region;
use super::schedule::Ending;
use super::schedule::findings::SearchGoal;
use super::techniques::roster::{self, Method};
use crate::budget::Budget;
use crate::graph::tiles;
use crate::model::Finish;
use crate::route::{self, Router, Rules};
use crate::verify;
use crate::{Answer, Cell, GaveUp, Mark, Maze, MazeError, Options, Path, Reason};

/// A maze in which all that a path must pass can be reached, and the budget for one question.
pub(super) struct Posed<'a> {
    pub(super) maze: &'a Maze,
    pub(super) course: Course,
    /// No path has fewer steps. It is 0 only where the start is the exit, and nothing is required.
    pub(super) least_steps: u64,
    /// A path of those steps, if one is known. In a plain maze it always is.
    pub(super) shortest: Option<Path>,
    pub(super) budget: Budget<'a>,
}

/// Calls `answer`, unless it is plain at once that there is no path.
pub(super) fn ask<T>(
    maze: &Maze,
    finish: Finish,
    options: &Options,
    answer: impl FnOnce(&Posed) -> Result<Answer<T>, GaveUp>,
) -> Result<Answer<T>, MazeError> {
    let course = Course::new(maze, finish)?;
    let budget = Budget::new(options);
    let route = match shortest_route(maze, &course, options)? {
        Answer::Found(route) => route,
        Answer::Impossible(reason) => return Ok(Answer::Impossible(reason)),
        // A path that the verifier rejects says nothing about the maze.
        Answer::Unknown { cause, .. } => return Ok(Answer::gave_up(cause)),
    };
    let least_steps = match finish {
        Finish::Exit => route.steps(),
        Finish::Anywhere => route.steps().max(1),
        Finish::Start => route.steps().max(4),
    };
    let is_path = course.is_plain() || verify::self_avoiding_to(maze, finish, &route).is_ok();
    let question = Posed {
        maze,
        course,
        least_steps,
        shortest: is_path.then_some(route),
        budget,
    };
    Ok(answer(&question).unwrap_or_else(Answer::gave_up))
}

/// The shortest way through the stops to the end. It may cross itself, and passes the keys by.
fn shortest_route(maze: &Maze, course: &Course, options: &Options) -> Result<Answer, MazeError> {
    let grid = maze.grid();
    let start = course.start;
    let walled_off = |cell, mark| {
        let reason = route::walled_off(start, &tiles::reachable_from(grid, start), &[cell], mark);
        reason.map_or_else(Answer::gave_up, Answer::Impossible)
    };
    if let Some(exit) = course.end.filter(|_| course.is_plain()) {
        let shortest = Router::new(grid).path(start, exit);
        return Ok(shortest.map_or_else(|| walled_off(exit, Mark::Exit), Answer::Found));
    }
    if let Some(cell) = course.needed_twice {
        return Ok(Answer::Impossible(Reason::NeededTwice { cell }));
    }
    let reached = tiles::reachable_from(grid, start);
    let mut required = course.required.iter();
    if let Some(&(cell, mark)) = required.find(|&&(cell, _)| !reached.is_floor(cell)) {
        return Ok(walled_off(cell, mark));
    }
    let mut relaxed = maze.with_only(|&(_, mark)| matches!(mark, Mark::Stop | Mark::Arrow(_)));
    if let Some(end) = course.end {
        relaxed = relaxed.with(end, Mark::Exit)?;
    }
    if !relaxed.marks().any(|(_, mark)| mark.is_goal()) {
        return Ok(Answer::Found(Path::new(start, Vec::new())));
    }
    route::shortest(&relaxed, Rules::default(), options)
}

impl Posed<'_> {
    /// The exit, if any path from the start to it will do.
    pub(super) fn plain_exit(&self) -> Option<Cell> {
        self.course.end.filter(|_| self.course.is_plain())
    }

    /// The cells for paths of at most `most_steps`, which is no less than `least_steps`. That must
    /// not be 0.
    pub(super) fn region(&self, most_steps: u64) -> Result<Region, GaveUp> {
        let meter = &mut self.budget.meter();
        Region::new(self.maze.grid(), &self.course, most_steps, meter)
    }

    /// Why `region` holds no path of any length, if it lacks a cell that a path needs. A graph is
    /// made only of a region that lacks none.
    pub(super) fn missing_from(&self, region: &Region) -> Option<Reason> {
        let start = self.course.start;
        if region.len() == 1 {
            return Some(match self.course.finish {
                Finish::Start => Reason::NoLoop { start },
                _ => Reason::WalledIn { start },
            });
        }
        if self.course.required.is_empty() {
            return None;
        }
        let kept = region.ids().filter(|&id| region.role(id).is_required);
        let kept: FxHashSet<Cell> = kept.map(|id| region.cell(id)).collect();
        let mut required = self.course.required.iter();
        let &(cell, mark) = required.find(|(cell, _)| !kept.contains(cell))?;
        Some(Reason::Stranded { mark, cell })
    }

    /// Why `region` holds no path of `steps` steps, if its cells alone show that.
    pub(super) fn too_small(&self, region: &Region, steps: u64) -> Option<Reason> {
        self.missing_from(region)
            .or_else(|| bounds::too_few_cells(region, steps))
    }

    pub(super) fn graph(&self, region: Region) -> Result<CorridorGraph, GaveUp> {
        CorridorGraph::new(region, &mut self.budget.meter())
    }

    /// Runs all the techniques that suit `goal`.
    pub(super) fn run(
        &self,
        graph: &CorridorGraph,
        goal: SearchGoal,
        most_ticks: u64,
    ) -> Result<Ending, GaveUp> {
        let methods = Method::all_for(graph, goal, self.budget.options.threads);
        roster::run(graph, goal, &methods, most_ticks, &self.budget)
    }
}
