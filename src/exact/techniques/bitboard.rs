//! Depth-first search on a maze that fits one word, as every contest maze does.
//!
//! Before each choice the free cells are cut down to those that the rest of the path could use:
//!
//! - a cell with fewer than two usable neighbours cannot be passed through;
//! - a cell further from the exit than the steps left, or cut off from it, is of no use;
//! - the rest of the path alternates colours, so it needs enough cells of each.
//!
//! Each cut drops only cells and branches that no path of the right length uses, so running out of
//! branches proves a NO. The search has a small allowance; the few mazes that outlast it are
//! decided faster by the general engine.

use crate::model::tile::{self, DARK, SIDE, Tile};
use crate::{Cell, Direction, Grid, Maze, Path};

/// Choices to try: about as long as the general engine takes to start.
const ALLOWANCE: u32 = 1500;

/// What came of trying the bitboard.
pub(crate) enum Attempt {
    Found(Path),
    /// This is proved.
    NoPath,
    /// The maze does not fit, or the allowance ran out.
    Undecided,
}

struct BitSearch {
    exit: Tile,
    /// The choices left. At 0 branches go untried, so failing proves nothing.
    allowance: u32,
    /// The moves of the path found, from the last back to the first.
    moves: Vec<Direction>,
}

/// Looks for a path of exactly `steps` steps to `exit`.
#[inline]
pub(crate) fn search(maze: &Maze, exit: Cell, steps: u64) -> Attempt {
    search_within(maze.grid(), maze.start(), exit, steps, ALLOWANCE)
}

pub(crate) fn search_within(
    grid: &Grid,
    start: Cell,
    exit: Cell,
    steps: u64,
    allowance: u32,
) -> Attempt {
    if grid.rows() > SIDE || grid.columns() > SIDE || grid.has_thin_walls() || start == exit {
        return Attempt::Undecided;
    }
    let floor = grid.tiles()[grid.tile_index(start)];
    let has_parity = steps % 2 == start.manhattan(exit) % 2;
    let has_room = (1..u64::from(floor.count_ones())).contains(&steps);
    if !has_parity || !has_room {
        return Attempt::NoPath;
    }
    let head = tile::bit(start);
    let exit = tile::bit(exit);
    let mut search = BitSearch {
        exit,
        allowance,
        moves: Vec::new(),
    };
    if search.extend(head, floor & !head & !exit, steps as u32) {
        search.moves.reverse();
        Attempt::Found(Path::new(start, search.moves))
    } else if search.allowance == 0 {
        Attempt::Undecided
    } else {
        Attempt::NoPath
    }
}

impl BitSearch {
    /// Whether `steps` steps lead from `head` over `free` to the exit. It nests at most 64 deep.
    fn extend(&mut self, head: Tile, free: Tile, steps: u32) -> bool {
        if steps == 1 {
            let last = tile::moved(head).iter().position(|&cell| cell == self.exit);
            if let Some(last) = last {
                self.moves.reserve(SIDE * SIDE);
                self.moves.push(Direction::ALL[last]);
            }
            return last.is_some();
        }
        let mut free = free;
        // In a corridor there is nothing to choose, and cutting would cost more than it saves.
        if (tile::around(head) & free).count_ones() > 1 {
            self.allowance = self.allowance.saturating_sub(1);
            free = self.usable(head, free, steps);
        }
        // Cells with the fewest ways on go first: they are the ones that would be stranded.
        let crowded = with_two_neighbours(free);
        let moved = tile::moved(head);
        for choices in [free & !crowded, free & crowded] {
            for (direction, next) in Direction::ALL.into_iter().zip(moved) {
                if next & choices != 0
                    && self.allowance > 0
                    && self.extend(next, free & !next, steps - 1)
                {
                    self.moves.push(direction);
                    return true;
                }
            }
        }
        false
    }

    /// The cells of `free` that the rest of the path could use, or none if they are too few.
    fn usable(&self, head: Tile, mut free: Tile, steps: u32) -> Tile {
        // The cells within `steps - 1` of the exit.
        let mut near = tile::around(self.exit) & free;
        for _ in 2..steps {
            let grown = near | tile::around(near) & free;
            if grown == near {
                break;
            }
            near = grown;
        }
        free = near;
        // Dropping a dead end can make one of its neighbour.
        loop {
            let passable = free & with_two_neighbours(free | head | self.exit);
            if passable == free {
                break;
            }
            free = passable;
        }
        let like_head = if head & DARK == 0 { !DARK } else { DARK };
        // The cells between the head and the exit alternate, beginning with the other colour.
        let between = steps - 1;
        let is_enough = (free & like_head).count_ones() >= between / 2
            && (free & !like_head).count_ones() >= between.div_ceil(2);
        if is_enough { free } else { 0 }
    }
}

/// The cells that are next to at least two of `cells`.
fn with_two_neighbours(cells: Tile) -> Tile {
    let [up, right, down, left] = tile::moved(cells);
    (up & down) | (right & left) | ((up | down) & (right | left))
}
