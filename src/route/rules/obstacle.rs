//! Why a game cannot be won. Each reason names the rule without which it could be.

use super::graph::{Graph, Node, flood};
use super::moves::Moves;
use super::search::Aim;
use crate::budget::Meter;
use crate::route::order;
use crate::verify::{self, Rules, Violation};
use crate::{Cell, GaveUp, Grid, Letter, Mark, Maze, Reason};

fn is_no_arrow(&(_, mark): &(Cell, Mark)) -> bool {
    !matches!(mark, Mark::Arrow(_))
}

/// The floor that a player can reach, through the doors of which a key can be reached.
pub(crate) fn reachable(maze: &Maze, rules: Rules) -> Grid {
    if super::is_plain(maze, rules) {
        return maze.reachable();
    }
    let moves = Moves::new(maze.grid(), None, maze.marks(), rules);
    let mut keys: Vec<Letter> = Vec::new();
    // Every round but the last finds a new kind of key.
    loop {
        let mut is_locked = vec![false; moves.node_count()];
        for (cell, mark) in maze.marks() {
            is_locked[moves.node(cell) as usize] |=
                matches!(mark, Mark::Door(letter) if !keys.contains(&letter));
        }
        let reached = flood(&moves, moves.node(maze.start()), |node| {
            !is_locked[node as usize]
        });
        let is_reached = |cell| reached[moves.node(cell) as usize];
        let kinds_before = keys.len();
        for (cell, mark) in maze.marks() {
            if let Mark::Key(letter) = mark
                && is_reached(cell)
                && !keys.contains(&letter)
            {
                keys.push(letter);
            }
        }
        if keys.len() == kinds_before {
            let mut grid = Grid::solid(maze.grid().rows(), maze.grid().columns());
            maze.grid()
                .floor_cells()
                .for_each(|cell| grid.set_floor(cell, is_reached(cell)));
            return grid;
        }
    }
}

/// What bars the way even with no arrows and with keys that are kept: walls, or a key that cannot
/// be had. That needs no search, since every move can then be undone.
pub(super) fn walls_or_locks(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Option<Reason>, GaveUp> {
    let moves = Moves::new(maze.grid(), None, maze.marks().filter(is_no_arrow), rules);
    let neighbours = |node: usize, visit: &mut dyn FnMut(usize)| {
        moves.moves_from(node as Node, |next, _| visit(next as usize))
    };
    order::obstacle(
        maze,
        rules,
        moves.node_count(),
        neighbours,
        || reachable(maze, rules),
        meter,
    )
}

/// The reason for a game that a whole search could not win, though no walls or locks bar it.
pub(super) fn spending_or_arrows(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Reason, GaveUp> {
    let keeping = rules.spend_keys(false);
    if rules.spend_keys
        && let Some(walk) = super::search(maze, keeping, Aim::Any, meter)?
        && let Err(Violation::LockedDoor(door)) = verify::walk(maze, rules, &walk)
        && let Some((_, Mark::Door(letter))) = maze
            .marks()
            .find(|&(cell, mark)| cell == door && matches!(mark, Mark::Door(_)))
    {
        return Ok(Reason::TooFewKeys { letter, door });
    }
    if let Some(walk) = super::search(&maze.with_only(is_no_arrow), keeping, Aim::Any, meter)?
        && let Err(Violation::AgainstArrow(arrow)) = verify::walk(maze, keeping, &walk)
    {
        return Ok(Reason::OneWay { arrow });
    }
    // A route was found where the search found none, or none where the flood promised one.
    Err(GaveUp::Defect)
}
