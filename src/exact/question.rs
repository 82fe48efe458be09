//! What every question about self-avoiding paths begins with: a plain maze that has a way out.

use super::reduce::graph::Graph;
use super::reduce::region::Region;
use super::schedule::Ending;
use super::schedule::findings::Goal;
use super::techniques::roster::{self, Method};
use crate::budget::Budget;
use crate::route::Router;
use crate::{Answer, Cell, GaveUp, Mark, Maze, MazeError, Options, Path, Reason};

pub(super) struct Question<'a> {
    pub(super) maze: &'a Maze,
    pub(super) exit: Cell,
    pub(super) shortest: Path,
    pub(super) budget: Budget<'a>,
}

pub(super) fn only_exit(maze: &Maze) -> Result<Cell, MazeError> {
    if let Some((cell, mark)) = maze.marks().find(|&(_, mark)| mark != Mark::Exit) {
        return Err(MazeError::NotPlain {
            what: mark.noun(),
            cell,
        });
    }
    let mut exits = maze.exits();
    exits
        .next()
        .filter(|_| exits.next().is_none())
        .ok_or_else(|| MazeError::NotOneExit {
            exits: maze.exits().count(),
        })
}

/// Calls `answer` unless walls cut the exit off.
pub(super) fn ask<T>(
    maze: &Maze,
    options: &Options,
    answer: impl FnOnce(&Question) -> Result<Answer<T>, GaveUp>,
) -> Result<Answer<T>, MazeError> {
    let (exit, budget) = (only_exit(maze)?, Budget::new(options));
    Ok(match Router::new(maze.grid()).path(maze.start(), exit) {
        Some(shortest) => answer(&Question {
            maze,
            exit,
            shortest,
            budget,
        })
        .unwrap_or_else(Answer::gave_up),
        None => Answer::Impossible(Reason::unreachable(
            maze.grid(),
            maze.start(),
            exit,
            Mark::Exit,
        )),
    })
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

    pub(super) fn run(&self, graph: &Graph, goal: Goal, most_ticks: u64) -> Result<Ending, GaveUp> {
        roster::run(
            graph,
            goal,
            &Method::all_for(goal, self.budget.options.threads),
            most_ticks,
            &self.budget,
        )
    }

    /// The most steps that the floor and the parity allow, for when nothing better is known.
    pub(super) fn rough_ceiling(&self) -> u64 {
        let shortest = self.shortest.steps();
        if shortest == 0 {
            0
        } else {
            shortest + (self.maze.grid().floor_count() - 1 - shortest) / 2 * 2
        }
    }

    /// Works on `goal` over the whole maze, unless the start is the exit.
    pub(super) fn survey(&self, goal: Goal) -> Result<Option<(Graph, Ending)>, GaveUp> {
        if self.shortest.steps() == 0 {
            return Ok(None);
        }
        let graph = self.graph(self.region(u64::MAX)?)?;
        let ending = self.run(&graph, goal, u64::MAX)?;
        Ok(Some((graph, ending)))
    }
}
