//! Routes whose order is fixed and that no door can bar: one shortest leg after another.

use super::{Router, Rules};
use crate::{Answer, Cell, Mark, Maze, Path, Reason};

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
        let (&[(stop, _)], Some(exit), None, false) =
            (&self.stops[..], exits.next(), exits.next(), self.round_trip)
        else {
            return None;
        };
        Router::new(self.maze.grid())
            .distances(stop, [self.maze.start(), exit])
            .into_iter()
            .sum()
    }

    pub(super) fn path(&self) -> Answer<Path> {
        let (grid, start) = (self.maze.grid(), self.maze.start());
        let (exits, home): (Vec<Cell>, _) = (self.maze.exits().collect(), [start]);
        let legs = (self
            .stops
            .iter()
            .map(|(stop, mark)| (std::slice::from_ref(stop), *mark)))
        .chain((!exits.is_empty()).then_some((&exits[..], Mark::Exit)))
        .chain(self.round_trip.then_some((&home[..], Mark::Stop)));
        let (mut router, mut moves, mut at) = (Router::new(grid), Vec::new(), start);
        for (targets, mark) in legs {
            if router.extend_to_nearest(at, targets, &mut moves).is_none() {
                return Answer::Impossible(Reason::unreachable(grid, start, targets[0], mark));
            }
            // Only the last leg can have several targets.
            at = targets[0];
        }
        Answer::Found(Path::new(start, moves))
    }
}
