//! The textbook search for a path of exactly T steps, with its cuts added one by one.

use super::trace::{OverBudget, Pruning, Trace};
use crate::{Cell, Direction, Grid, Maze, Path};

/// Each level has the cuts of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strictness {
    Plain,
    StopAtT,
    Distance,
    Parity,
    FreeCells,
    Reachability,
}

pub(super) struct Described {
    pub(super) level: Strictness,
    pub(super) name: &'static str,
    /// What it does, in a sentence that follows the name.
    pub(super) effect: &'static str,
}

pub(super) const LEVELS: [Described; 6] = [
    Described {
        level: Strictness::Plain,
        name: "plain backtracking",
        effect: "",
    },
    Described {
        level: Strictness::StopAtT,
        name: "+ stop at step T",
        effect: "no path goes on once its steps are used up",
    },
    Described {
        level: Strictness::Distance,
        name: "+ distance cut",
        effect: "a branch ends when even a straight run would reach the door too late",
    },
    Described {
        level: Strictness::Parity,
        name: "+ parity test",
        effect: "each step changes the chessboard colour, so the wrong parity is a NO before any search",
    },
    Described {
        level: Strictness::FreeCells,
        name: "+ count of free cells",
        effect: "T steps need T + 1 cells, so too few is a NO before any search",
    },
    Described {
        level: Strictness::Reachability,
        name: "+ reachability cut",
        effect: "a branch ends when the path has shut itself off from the door or from enough cells",
    },
];

struct PrunedSearch<'a> {
    open: Grid,
    door: Cell,
    steps: u64,
    level: Strictness,
    trace: &'a mut Trace,
}

/// A path of exactly `steps` steps, or `None` if there is none.
pub(super) fn path(
    maze: &Maze,
    door: Cell,
    steps: u64,
    level: Strictness,
    trace: &mut Trace,
) -> Result<Option<Path>, OverBudget> {
    let start = maze.start();
    if level >= Strictness::Parity && start.manhattan(door) % 2 != steps % 2 {
        trace.cut(start, Pruning::Parity);
        return Ok(None);
    }
    if level >= Strictness::FreeCells && steps >= maze.grid().floor_count() {
        trace.cut(start, Pruning::TooFewCells);
        return Ok(None);
    }
    PrunedSearch {
        open: maze.grid().clone(),
        door,
        steps,
        level,
        trace,
    }
    .run(start)
}

impl PrunedSearch<'_> {
    fn run(&mut self, start: Cell) -> Result<Option<Path>, OverBudget> {
        let mut path: Vec<TriedCell> = Vec::new();
        let mut entering = Some(start);
        loop {
            if let Some(cell) = entering {
                let taken = path.len() as u64;
                self.trace.enter(cell)?;
                if cell == self.door && taken == self.steps {
                    self.trace.arrive(cell);
                    return Ok(Some(path_of(start, &path)));
                }
                self.open.set_floor(cell, false);
                if let Some(cut) = self.cut(cell, taken) {
                    self.trace.cut(cell, cut);
                    self.leave(cell);
                } else {
                    path.push(TriedCell::new(cell));
                }
            } else if let Some(done) = path.pop() {
                self.leave(done.cell);
            }
            let Some(last) = path.last_mut() else {
                return Ok(None);
            };
            entering = last.next_cell(&self.open);
        }
    }

    fn leave(&mut self, cell: Cell) {
        self.open.set_floor(cell, true);
        self.trace.leave(cell);
    }

    fn cut(&mut self, cell: Cell, taken: u64) -> Option<Pruning> {
        if cell == self.door {
            Some(Pruning::WrongTime)
        } else if self.level >= Strictness::StopAtT && taken == self.steps {
            Some(Pruning::OutOfSteps)
        } else if self.level >= Strictness::Distance
            && cell.manhattan(self.door) > self.steps - taken
        {
            Some(Pruning::TooFar)
        } else if self.level >= Strictness::Reachability && !self.has_room(cell, self.steps - taken)
        {
            Some(Pruning::NoRoom)
        } else {
            None
        }
    }

    /// Floods from `cell` until it has found the door and a cell for each step left.
    fn has_room(&mut self, cell: Cell, steps_left: u64) -> bool {
        let mut flooded = vec![cell];
        let mut done = 0;
        let is_enough = |open: &Grid, flooded: &[Cell]| {
            !open.is_floor(self.door) && flooded.len() as u64 > steps_left
        };
        while done < flooded.len() && !is_enough(&self.open, &flooded) && self.trace.look() {
            for direction in Direction::ALL {
                if let Some(next) = self.open.step(flooded[done], direction) {
                    self.open.set_floor(next, false);
                    flooded.push(next);
                }
            }
            done += 1;
        }
        let has_room = done < flooded.len() || is_enough(&self.open, &flooded);
        for &wet in &flooded[1..] {
            self.open.set_floor(wet, true);
        }
        has_room
    }
}

/// A cell of the path being tried, and how many of the moves from it have been tried.
struct TriedCell {
    cell: Cell,
    tried: usize,
}

impl TriedCell {
    fn new(cell: Cell) -> Self {
        Self { cell, tried: 0 }
    }

    fn next_cell(&mut self, open: &Grid) -> Option<Cell> {
        while let Some(&direction) = Direction::ALL.get(self.tried) {
            self.tried += 1;
            if let Some(next) = open.step(self.cell, direction) {
                return Some(next);
            }
        }
        None
    }
}

/// The path from `start` that makes the latest move of each frame.
fn path_of(start: Cell, frames: &[TriedCell]) -> Path {
    let moves = frames.iter().map(|frame| Direction::ALL[frame.tried - 1]);
    Path::new(start, moves.collect())
}
