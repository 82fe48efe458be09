//! Routes whose order is fixed and that no door can bar: one shortest leg after another.

use super::leg::wave;
use super::router::Router;
use super::walled_off::walled_off;
use crate::verify::Rules;
use crate::{Answer, Cell, Mark, Maze, Path};

pub(super) struct Legs<'a> {
    maze: &'a Maze,
    stops: Vec<(Cell, Mark)>,
    round_trip: bool,
}

impl<'a> Legs<'a> {
    /// The legs of the route, unless there is an order to choose or nowhere to go.
    pub(super) fn of(maze: &'a Maze, rules: Rules) -> Option<Self> {
        let stops: Vec<_> = maze
            .marks()
            .filter(|(_, mark)| matches!(mark, Mark::Stop | Mark::ExitKey))
            .collect();
        let exits = maze.exits().count();
        let is_fixed = stops.len() < 2
            || !rules.any_order && stops.iter().all(|&(_, mark)| mark == Mark::Stop);
        let keys_matter = maze.marks().any(|(_, mark)| match mark {
            Mark::Key(_) => rules.all_keys || exits == 0,
            other => matches!(other, Mark::Door(_)),
        });
        // On a round trip the nearest exit need not be the best.
        let exit_is_plain = exits < 2 || !rules.round_trip;
        (is_fixed && !keys_matter && exit_is_plain && stops.len() + exits > 0).then_some(Self {
            maze,
            stops,
            round_trip: rules.round_trip,
        })
    }

    /// The contest's question, answered without tracing: both legs are measured from the stop.
    pub(super) fn steps_through_one_stop(&self) -> Option<u64> {
        let mut exits = self.maze.exits();
        let exit = exits.next()?;
        let [(stop, _)] = self.stops[..] else {
            return None;
        };
        if exits.next().is_some() || self.round_trip {
            return None;
        }
        let grid = self.maze.grid();
        let ends = [self.maze.start(), exit];
        wave::distances(grid, stop, ends)
            .unwrap_or_else(|| Router::new(grid).distances(stop, ends))
            .into_iter()
            .sum()
    }

    /// Where each leg ends, unless there are several exits to choose from.
    pub(super) fn targets(&self) -> Option<Vec<Cell>> {
        let stops = self.stops.iter().map(|&(stop, _)| stop);
        let home = self.round_trip.then_some(self.maze.start());
        (self.maze.exits().count() < 2)
            .then(|| stops.chain(self.maze.exits()).chain(home).collect())
    }

    pub(super) fn path(&self) -> Answer<Path> {
        let start = self.maze.start();
        let exits: Vec<Cell> = self.maze.exits().collect();
        let mut legs: Vec<(&[Cell], Mark)> = Vec::new();
        for (stop, mark) in &self.stops {
            legs.push((std::slice::from_ref(stop), *mark));
        }
        if !exits.is_empty() {
            legs.push((&exits, Mark::Exit));
        }
        if self.round_trip {
            legs.push((std::slice::from_ref(&start), Mark::Stop));
        }

        let mut router = Router::new(self.maze.grid());
        let mut moves = Vec::new();
        let mut at = start;
        for (targets, mark) in legs {
            if router.extend_to_nearest(at, targets, &mut moves).is_none() {
                return walled_off(self.maze, &self.maze.reachable(), targets, mark)
                    .map_or_else(Answer::gave_up, Answer::Impossible);
            }
            // Only the last leg can have several targets.
            at = targets[0];
        }
        Answer::Found(Path::new(start, moves))
    }
}
