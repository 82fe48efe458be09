//! Routes whose order is fixed and that no door can bar: one shortest leg after another.

use super::game::reachable;
use super::kernels::{self, Kernel, StepSearch};
use super::walled_off::walled_off;
use crate::budget::Meter;
use crate::model::Rules;
use crate::verify::Board;
use crate::{Answer, Cell, GaveUp, Mark, Maze, Path};

pub(super) struct Itinerary<'a> {
    maze: &'a Maze,
    stops: Vec<(Cell, Mark)>,
    rules: Rules,
}

impl<'a> Itinerary<'a> {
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
            rules,
        })
    }

    /// The contest's question, answered without tracing: with a stop, both legs are measured from it.
    pub(super) fn steps_of_few_legs(&self) -> Option<u64> {
        let mut exits = self.maze.exits();
        let exit = exits.next()?;
        if exits.next().is_some() || self.rules.round_trip {
            return None;
        }
        let (grid, start) = (self.maze.grid(), self.maze.start());
        match self.stops[..] {
            [] => kernels::steps_to_both(grid, start, [exit; 2])[0],
            [(stop, _)] => kernels::steps_to_both(grid, stop, [start, exit])
                .into_iter()
                .sum(),
            _ => None,
        }
    }

    /// The route under any rules, unless there are several exits to choose from, a leg has no way, or
    /// the heading at the end of one leg matters to the next.
    pub(super) fn by_any_moves(&self, meter: &mut Meter) -> Result<Option<Path>, GaveUp> {
        let maze = self.maze;
        let exits = maze.exits().count();
        let legs = self.stops.len() + exits + usize::from(self.rules.round_trip);
        if exits > 1 || legs > 1 && self.rules.right_angle().is_some() {
            return Ok(None);
        }
        let bytes = Kernel::bytes(maze.grid(), self.rules);
        let _memory = meter.budget.reserve(bytes)?;
        let mut kernel = Kernel::new(&Board::of(maze, self.rules));
        let stops = self.stops.iter().map(|&(stop, _)| stop);
        let home = self.rules.round_trip.then_some(maze.start());
        let mut path = Path::new(maze.start(), Vec::new());
        let mut at = maze.start();
        for target in stops.chain(maze.exits()).chain(home) {
            let Some(leg) = kernel.path(maze.grid(), at, target, meter)? else {
                return Ok(None);
            };
            meter.tick(leg.moves().len())?;
            path.append(leg);
            at = target;
        }
        Ok(Some(path))
    }

    pub(super) fn by_plain_steps(&self) -> Answer {
        let start = self.maze.start();
        let exits: Vec<Cell> = self.maze.exits().collect();
        let mut legs: Vec<(&[Cell], Mark)> = Vec::new();
        for (stop, mark) in &self.stops {
            legs.push((std::slice::from_ref(stop), *mark));
        }
        if !exits.is_empty() {
            legs.push((&exits, Mark::Exit));
        }
        if self.rules.round_trip {
            legs.push((std::slice::from_ref(&start), Mark::Stop));
        }

        let grid = self.maze.grid();
        let mut search = StepSearch::new(grid);
        let mut moves = Vec::new();
        let mut at = start;
        for (targets, mark) in legs {
            if search
                .extend_to_nearest(grid, at, targets, &mut moves)
                .is_none()
            {
                return walled_off(start, &reachable(self.maze, self.rules), targets, mark)
                    .map_or_else(Answer::gave_up, Answer::Impossible);
            }
            // Only the last leg can have several targets.
            at = targets[0];
        }
        Answer::Found(Path::new(start, moves))
    }
}
