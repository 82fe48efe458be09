//! Each rule, broken on purpose.

use super::*;
use crate::Maze;
use crate::model::{Direction, Letter, Mark};

fn at(column: usize) -> Cell {
    Cell::new(0, column)
}

/// A row of five cells, with the start in the middle.
fn corridor(marks: &[(usize, Mark)]) -> Maze {
    let mut maze = Maze::new(Grid::from_fn(1, 5, |_| true).unwrap(), at(2)).unwrap();
    for &(column, mark) in marks {
        maze = maze.with(at(column), mark).unwrap();
    }
    maze
}

fn walk(moves: &str) -> Path {
    let direction = |letter| {
        Direction::ALL
            .into_iter()
            .find(|way| way.letter() == letter)
    };
    Path::new(
        at(2),
        moves
            .chars()
            .map(|letter| direction(letter).unwrap())
            .collect(),
    )
}

#[test]
fn a_thin_wall_stops_both_moves_across_it_and_no_other() {
    let middle = Cell::new(1, 1);
    for side in Direction::ALL {
        let mut grid = Grid::from_fn(3, 3, |_| true).unwrap();
        grid.add_thin_wall(middle, side);
        for from in grid.cells() {
            for direction in Direction::ALL {
                let to = from.neighbour(direction);
                let ends = [from, to];
                let crosses = ends.contains(&middle) && ends.contains(&middle.neighbour(side));
                let expected = if crosses || !grid.contains(to) {
                    Err(Violation::HitsWall(from))
                } else {
                    Ok(())
                };
                assert_eq!(
                    leg(&grid, from, to, &Path::new(from, vec![direction])),
                    expected
                );
            }
        }
    }
}

#[test]
fn a_self_avoiding_path_enters_no_cell_twice_and_ends_at_the_exit() {
    let maze = corridor(&[(4, Mark::Exit)]);
    let check = |moves| self_avoiding_to(&maze, Default::default(), &walk(moves));
    assert_eq!(check("RR"), Ok(()));
    assert_eq!(check("LRRR"), Err(Violation::Revisits(at(2))));
    assert_eq!(check("R"), Err(Violation::WrongEnd(at(3))));
    let elsewhere = Path::new(at(4), Vec::new());
    assert_eq!(
        self_avoiding_to(&maze, Default::default(), &elsewhere),
        Err(Violation::WrongStart(at(4)))
    );
}

#[test]
fn a_route_is_held_to_every_rule() {
    use Violation::{LockedDoor, Misses, WrongEnd};
    let key = Mark::Key(Letter::nth(0));
    let door = Mark::Door(Letter::nth(0));
    let locked = corridor(&[(1, key), (3, door), (4, Mark::Exit)]);
    let key_in_door = corridor(&[(3, key), (3, door), (4, Mark::Exit)]);
    let spare_key = corridor(&[(1, key), (3, Mark::Exit)]);
    let stops = corridor(&[(1, Mark::Stop), (3, Mark::Stop)]);
    let fetch = corridor(&[(1, Mark::ExitKey), (3, Mark::Exit)]);
    let usual = crate::model::Rules::default();
    for (maze, rules, moves, expected) in [
        (&locked, usual, "LRRR", Ok(())),
        (&locked, usual, "RR", Err(LockedDoor(at(3)))),
        (&key_in_door, usual, "RR", Err(LockedDoor(at(3)))),
        (&spare_key, usual, "R", Ok(())),
        (&spare_key, usual.all_keys(true), "R", Err(Misses(at(1)))),
        (&stops, usual, "RLL", Err(Misses(at(3)))),
        (&stops, usual.any_order(true), "RLL", Ok(())),
        (&fetch, usual, "R", Err(Misses(at(1)))),
        (&fetch, usual, "RLL", Err(WrongEnd(at(1)))),
        (&fetch, usual.round_trip(true), "LRRL", Ok(())),
        (&fetch, usual.round_trip(true), "LRR", Err(WrongEnd(at(3)))),
        (&fetch, usual.round_trip(true), "RLLR", Err(WrongEnd(at(2)))),
    ] {
        assert_eq!(route(maze, rules, &walk(moves)), expected, "{moves}");
    }
}
