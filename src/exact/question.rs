//! What every question about self-avoiding paths begins with: a plain maze that has a way out.
//!
//! A shortest path never enters a cell twice. So if there is any way to the exit there is a
//! self-avoiding one, and if the router finds none, every question has the same NO.

use super::reduce::graph::Graph;
use super::reduce::region::Region;
use super::schedule::Ending;
use super::schedule::findings::Goal;
use super::techniques::roster::{self, Method};
use crate::budget::Budget;
use crate::route::Router;
use crate::{Answer, Cell, GaveUp, Mark, Maze, MazeError, Options, Path, Reason};

/// A maze with one exit that can be reached, and the budget for one question about it.
pub(super) struct Question<'a> {
    pub(super) maze: &'a Maze,
    pub(super) exit: Cell,
    pub(super) shortest: Path,
    pub(super) budget: Budget<'a>,
}

/// The exit of a maze that has one, and no other mark.
pub(super) fn only_exit(maze: &Maze) -> Result<Cell, MazeError> {
    crate::route::refuse_other_rules(maze, Default::default())?;
    if let Some((cell, mark)) = maze.marks().find(|&(_, mark)| mark != Mark::Exit) {
        return Err(MazeError::NotPlain {
            what: mark.noun(),
            cell,
        });
    }
    let mut exits = maze.exits();
    match (exits.next(), exits.next()) {
        (Some(exit), None) => Ok(exit),
        _ => Err(MazeError::NotOneExit {
            exits: maze.exits().count(),
        }),
    }
}

/// Calls `answer` unless walls cut the exit off.
pub(super) fn ask<T>(
    maze: &Maze,
    options: &Options,
    answer: impl FnOnce(&Question) -> Result<Answer<T>, GaveUp>,
) -> Result<Answer<T>, MazeError> {
    let exit = only_exit(maze)?;
    let budget = Budget::new(options);
    let shortest = match Router::new(maze.grid()).checked_path(maze.start(), exit) {
        Ok(Some(shortest)) => shortest,
        // A path that the verifier rejects says nothing about the maze.
        Err(cause) => return Ok(Answer::gave_up(cause)),
        Ok(None) => {
            let reason = Reason::unreachable(maze.grid(), maze.start(), exit, Mark::Exit);
            return Ok(Answer::Impossible(reason));
        }
    };
    let question = Question {
        maze,
        exit,
        shortest,
        budget,
    };
    Ok(answer(&question).unwrap_or_else(Answer::gave_up))
}

impl Question<'_> {
    /// The cells for paths of at most `most_steps`. The start and the exit must differ.
    pub(super) fn region(&self, most_steps: u64) -> Result<Region, GaveUp> {
        Region::new(
            self.maze.grid(),
            self.maze.start(),
            self.exit,
            most_steps,
            &mut self.budget.meter(),
        )
    }

    pub(super) fn graph(&self, region: Region) -> Result<Graph, GaveUp> {
        Graph::new(region, &mut self.budget.meter())
    }

    /// Runs all the techniques that suit `goal`.
    pub(super) fn run(&self, graph: &Graph, goal: Goal, most_ticks: u64) -> Result<Ending, GaveUp> {
        let methods = Method::all_for(goal, self.budget.options.threads);
        roster::run(graph, goal, &methods, most_ticks, &self.budget)
    }
}
