//! Mazes that can be won: a start and an exit far apart, and doors that bar the way between them.

use super::walls::{Kind, lay_out};
use crate::graph::tiles;
use crate::random::Random;
use crate::{Cell, Direction, Grid, Letter, Mark, Maze, MazeError};

/// A maze with a start near the top left, an exit near the bottom right, and `keys` keys. The exit
/// can be reached, and only through the door of every key.
///
/// ```
/// use mazewise::generate::{self, Kind};
/// use mazewise::route::{self, Rules};
///
/// let maze = generate::maze(Kind::Rooms, 20, 30, 3, 7)?;
/// assert!(route::shortest(&maze, Rules::default(), &Default::default())?.found().is_some());
/// # Ok::<(), mazewise::MazeError>(())
/// ```
///
/// # Errors
///
/// If the size is not one that a [`Grid`] can have, or there is no room for the marks.
pub fn maze(
    kind: Kind,
    rows: usize,
    columns: usize,
    keys: usize,
    seed: u64,
) -> Result<Maze, MazeError> {
    Grid::check_size(rows as u64, columns as u64)?;
    let random = &mut Random::new(seed);
    let mut grid = lay_out(kind, rows, columns, random);
    let mainland = tiles::largest_part(&grid);
    let by_corner = |cell: &Cell| (cell.row + cell.column, cell.row);
    let no_room = || MazeError::NoRoom { keys };
    let start = mainland
        .floor_cells()
        .min_by_key(by_corner)
        .ok_or_else(no_room)?;
    let exit = mainland
        .floor_cells()
        .max_by_key(by_corner)
        .ok_or_else(no_room)?;
    if start == exit || keys > Letter::COUNT {
        return Err(no_room());
    }

    let mut marks = Vec::new();
    if keys > 0 {
        let in_walls = match kind {
            Kind::Rooms => close_doorways(&mut grid, keys, random),
            _ => None,
        };
        let doors = in_walls
            .or_else(|| bar_the_way(&mut grid, start, exit, keys))
            .ok_or_else(no_room)?;
        marks = keys_and_doors(&grid, start, exit, &doors, random).ok_or_else(no_room)?;
    }

    let mut maze = Maze::new(grid, start)?.with(exit, Mark::Exit)?;
    for (cell, mark) in marks {
        maze = maze.with(cell, mark)?;
    }
    Ok(maze)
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

/// Closes all doorways but one in some of the upright walls between rooms, if there are enough walls.
fn close_doorways(grid: &mut Grid, doors: usize, random: &mut Random) -> Option<Vec<Cell>> {
    let doorways = |column| {
        (0..grid.rows())
            .map(|row| Cell::new(row, column))
            .filter(|&cell| grid.is_floor(cell))
            .collect()
    };
    let walls: Vec<Vec<Cell>> = (0..grid.columns())
        .map(doorways)
        .filter(|cells: &Vec<Cell>| 2 * cells.len() < grid.rows())
        .collect();
    if walls.len() < doors {
        return None;
    }
    let mut placed = Vec::new();
    for index in 0..doors {
        // The wall in the middle of this door's share of them.
        let wall = &walls[(2 * index + 1) * walls.len() / (2 * doors)];
        let door = random.pick(wall);
        for &cell in wall {
            grid.set_floor(cell, cell == door);
        }
        placed.push(door);
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::route::{self, Rules};

    #[test]
    fn a_level_can_be_won_and_needs_every_key() {
        for seed in 0..350 {
            let kind = [
                Kind::RandomWalls(0),
                Kind::RandomWalls(10),
                Kind::Rooms,
                Kind::Perfect,
                Kind::Loops,
            ][seed % 5];
            let level = maze(kind, 3 + seed % 13, 34, seed % 7, seed as u64).unwrap();
            let solve = |maze: &Maze| {
                route::shortest(maze, Rules::default(), &Options::default())
                    .unwrap()
                    .found()
            };
            assert!(solve(&level).is_some());
            for lost in (0..seed % 7).map(|index| Mark::Key(Letter::nth(index))) {
                let mut others = level.marks().filter(|&(_, mark)| mark != lost);
                let bare = Maze::new(level.grid().clone(), level.start()).unwrap();
                assert_eq!(
                    solve(
                        &others
                            .try_fold(bare, |maze, (cell, mark)| maze.with(cell, mark))
                            .unwrap()
                    ),
                    None
                );
            }
        }
        assert_eq!(
            maze(Kind::Perfect, 3, 3, 5, 0),
            Err(MazeError::NoRoom { keys: 5 })
        );
    }
}
