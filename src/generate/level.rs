//! Mazes that can be won: a start and an exit far apart, and doors that bar the way between them.

use super::walls::{Kind, lay_out};
use crate::random::Random;
use crate::{Cell, Direction, Grid, Letter, Mark, Maze, MazeError};

const MOST_KEYS: usize = 26;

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
    let mainland = grid.largest_part();
    let by_corner = |cell: &Cell| (cell.row + cell.column, cell.row);
    let ends = mainland
        .floor_cells()
        .min_by_key(by_corner)
        .zip(mainland.floor_cells().max_by_key(by_corner));
    let no_room = MazeError::NoRoom { keys };
    let (start, exit) = ends
        .filter(|(start, exit)| start != exit && keys <= MOST_KEYS)
        .ok_or(no_room.clone())?;
    let mut marks = vec![(exit, Mark::Exit)];
    if keys > 0 {
        let in_walls = (kind == Kind::Rooms)
            .then(|| close_doorways(&mut grid, keys, random))
            .flatten();
        let doors = in_walls
            .or_else(|| bar_the_way(&mut grid, start, exit, keys))
            .ok_or(no_room.clone())?;
        let mut open = grid.clone();
        doors.iter().for_each(|&door| open.set_floor(door, false));
        for (index, &door) in doors.iter().enumerate() {
            let mut free = open.reachable_from(start);
            marks
                .iter()
                .map(|mark| mark.0)
                .chain([start])
                .for_each(|taken| free.set_floor(taken, false));
            let key = free
                .floor_cells()
                .nth(random.below(free.floor_count() as usize))
                .ok_or(no_room.clone())?;
            marks.extend([
                (key, Mark::Key(Letter::nth(index))),
                (door, Mark::Door(Letter::nth(index))),
            ]);
            open.set_floor(door, true);
        }
    }
    marks
        .into_iter()
        .try_fold(Maze::new(grid, start)?, |maze, (cell, mark)| {
            maze.with(cell, mark)
        })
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
    (walls.len() >= doors).then(|| {
        let close = |wall: &Vec<Cell>| {
            let door = random.pick(wall);
            wall.iter()
                .for_each(|&cell| grid.set_floor(cell, cell == door));
            door
        };
        (0..doors)
            .map(|door| &walls[(2 * door + 1) * walls.len() / (2 * doors)])
            .map(close)
            .collect()
    })
}

/// Spreads doors along a shortest way out, and walls up every way round each. Such a way has to
/// cross the cells that are as far from the start as the door is.
fn bar_the_way(grid: &mut Grid, start: Cell, exit: Cell, doors: usize) -> Option<Vec<Cell>> {
    let (mut beyond, mut rings) = (grid.clone(), vec![vec![start]]);
    beyond.set_floor(start, false);
    while beyond.is_floor(exit) {
        let mut ring = Vec::new();
        for next in rings
            .last()?
            .iter()
            .flat_map(|cell| Direction::ALL.map(|way| cell.neighbour(way)))
        {
            ring.extend(beyond.is_floor(next).then_some(next));
            beyond.set_floor(next, false);
        }
        rings.push(ring);
    }
    let spacing = Some((rings.len() - 1) / (doors + 1)).filter(|&spacing| spacing >= 2)?;
    let (mut on_way, mut placed) = (exit, Vec::new());
    for (steps, ring) in rings.iter().enumerate().rev() {
        on_way = *ring.iter().find(|cell| cell.manhattan(on_way) <= 1)?;
        if steps > 0 && steps % spacing == 0 && steps / spacing <= doors {
            let far_side = beyond.reachable_from(exit);
            let leads_on = |cell: &Cell| {
                Direction::ALL
                    .iter()
                    .any(|&way| far_side.is_floor(cell.neighbour(way)))
            };
            ring.iter()
                .filter(|&&cell| cell != on_way && leads_on(&cell))
                .for_each(|&cell| grid.set_floor(cell, false));
            placed.push(on_way);
        }
        ring.iter()
            .for_each(|&cell| beyond.set_floor(cell, grid.is_floor(cell)));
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
