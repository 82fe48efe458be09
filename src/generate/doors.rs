//! Doors that bar the way from the start to the exit, and their keys.

use super::walls::Kind;
use crate::graph::tiles;
use crate::random::Random;
use crate::route::Router;
use crate::{Cell, Direction, Grid, Letter, Mark};

/// The marks of so many `keys` and their doors. Every way round a door is walled up. `None` if there is
/// no room.
pub(super) fn with_keys(
    grid: &mut Grid,
    [start, exit]: [Cell; 2],
    keys: usize,
    kind: Kind,
    random: &mut Random,
) -> Option<Vec<(Cell, Mark)>> {
    if keys == 0 {
        return Some(Vec::new());
    }
    let in_walls = (kind == Kind::Rooms).then(|| fill_doorways(grid, start, exit, keys));
    let doors = in_walls
        .flatten()
        .or_else(|| bar_the_way(grid, start, exit, keys))?;
    keys_and_doors(grid, start, exit, &doors, random)
}

/// Gives each of `doors` a letter, and a key that can be reached once those before it are open.
fn keys_and_doors(
    grid: &Grid,
    start: Cell,
    exit: Cell,
    doors: &[Cell],
    random: &mut Random,
) -> Option<Vec<(Cell, Mark)>> {
    let mut open = grid.clone();
    for &door in doors {
        open.set_floor(door, false);
    }
    let mut marks = Vec::new();
    for (index, &door) in doors.iter().enumerate() {
        let mut free = tiles::reachable_from(&open, start);
        for taken in marks.iter().map(|&(cell, _)| cell).chain([start, exit]) {
            free.set_floor(taken, false);
        }
        let choice = random.below(free.floor_count() as usize);
        let key = free.floor_cells().nth(choice)?;
        let letter = Letter::nth(index);
        marks.extend([(key, Mark::Key(letter)), (door, Mark::Door(letter))]);
        open.set_floor(door, true);
    }
    Some(marks)
}

/// Spreads doors over the doorways of a shortest way out, if it has enough, and walls up another
/// doorway on each way round.
fn fill_doorways(grid: &mut Grid, start: Cell, exit: Cell, doors: usize) -> Option<Vec<Cell>> {
    let plan = grid.clone();
    let doorways = |path: crate::Path| {
        let is_between_walls = |cell: Cell, way: Direction| {
            [way, way.opposite()]
                .iter()
                .all(|&way| !plan.is_floor(cell.neighbour(way)))
        };
        let is_doorway = |&cell: &Cell| {
            is_between_walls(cell, Direction::Up) || is_between_walls(cell, Direction::Left)
        };
        let inner = path.cells().filter(|&cell| cell != start && cell != exit);
        inner.filter(is_doorway).collect::<Vec<Cell>>()
    };
    let on_way =
        Some(doorways(Router::new(&plan).path(start, exit)?)).filter(|all| all.len() >= doors)?;
    let placed: Vec<Cell> = (0..doors)
        .map(|index| on_way[(2 * index + 1) * on_way.len() / (2 * doors)])
        .collect();
    let mut walled = plan.clone();
    for &door in &placed {
        walled.set_floor(door, false);
        while let Some(round) = Router::new(&walled).path(start, exit) {
            walled.set_floor(
                doorways(round)
                    .into_iter()
                    .find(|cell| !on_way.contains(cell))?,
                false,
            );
        }
        walled.set_floor(door, true);
    }
    *grid = walled;
    Some(placed)
}

/// Spreads doors along a shortest way out, and walls up every way round each. Such a way has to
/// cross the cells that are as far from the start as the door is.
fn bar_the_way(grid: &mut Grid, start: Cell, exit: Cell, doors: usize) -> Option<Vec<Cell>> {
    // Ring by ring, the cells at each distance from the start are taken out of `beyond`.
    let mut beyond = grid.clone();
    let mut rings = vec![vec![start]];
    beyond.set_floor(start, false);
    while beyond.is_floor(exit) {
        let mut ring = Vec::new();
        for &cell in rings.last()? {
            for way in Direction::ALL {
                if let Some(next) = beyond.step(cell, way) {
                    beyond.set_floor(next, false);
                    ring.push(next);
                }
            }
        }
        rings.push(ring);
    }

    // A key needs a cell between two doors.
    let spacing = (rings.len() - 1) / (doors + 1);
    if spacing < 2 {
        return None;
    }

    // On the way back from the exit, the rings are put in again.
    let mut on_way = exit;
    let mut placed = Vec::new();
    for (steps, ring) in rings.iter().enumerate().rev() {
        on_way = *ring.iter().find(|cell| cell.manhattan(on_way) <= 1)?;
        if steps > 0 && steps % spacing == 0 && steps / spacing <= doors {
            let far_side = tiles::reachable_from(&beyond, exit);
            for &cell in ring {
                if cell != on_way && far_side.neighbours(cell).next().is_some() {
                    grid.set_floor(cell, false);
                }
            }
            placed.push(on_way);
        }
        for &cell in ring {
            beyond.set_floor(cell, grid.is_floor(cell));
        }
    }
    placed.reverse();
    Some(placed)
}
