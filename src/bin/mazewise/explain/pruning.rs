//! The textbook search for a path of exactly T steps, with its cuts added one by one.

use mazewise::{Cell, Direction, Grid};

use super::trace::{Cut, GaveUp, Trace};

/// Each level has the cuts of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Plain,
    StopAtT,
    Distance,
    Parity,
    FreeCells,
    Reachability,
}

/// Each level with its name, and what it does in a sentence that follows the name.
pub(super) const LEVELS: [(Level, &str, &str); 6] = [
    (Level::Plain, "plain backtracking", ""),
    (
        Level::StopAtT,
        "+ stop at step T",
        "no path goes on once its steps are used up",
    ),
    (
        Level::Distance,
        "+ distance cut",
        "a branch ends when even a straight run would reach the door too late",
    ),
    (
        Level::Parity,
        "+ parity test",
        "each step changes the chessboard colour, so the wrong parity is a NO before any search",
    ),
    (
        Level::FreeCells,
        "+ count of free cells",
        "T steps need T + 1 cells, so too few is a NO before any search",
    ),
    (
        Level::Reachability,
        "+ reachability cut",
        "a branch ends when the path has shut itself off from the door or from enough cells",
    ),
];

struct Search<'a> {
    open: Grid,
    door: Cell,
    steps: u64,
    level: Level,
    trace: &'a mut Trace,
}

pub(super) fn exists(
    grid: &Grid,
    [start, door]: [Cell; 2],
    steps: u64,
    level: Level,
    trace: &mut Trace,
) -> Result<bool, GaveUp> {
    if level >= Level::Parity && start.manhattan(door) % 2 != steps % 2 {
        trace.cut(start, Cut::Parity);
        return Ok(false);
    }
    if level >= Level::FreeCells && steps >= grid.floor_count() {
        trace.cut(start, Cut::TooFewCells);
        return Ok(false);
    }
    Search {
        open: grid.clone(),
        door,
        steps,
        level,
        trace,
    }
    .extend(start, 0)
}

impl Search<'_> {
    /// Whether the path, which has reached `cell` after `taken` steps, can be finished.
    fn extend(&mut self, cell: Cell, taken: u64) -> Result<bool, GaveUp> {
        self.trace.enter(cell)?;
        if cell == self.door && taken == self.steps {
            self.trace.arrive(cell);
            return Ok(true);
        }
        self.open.set_floor(cell, false);
        if let Some(cut) = self.cut(cell, taken) {
            self.trace.cut(cell, cut);
        } else {
            for direction in Direction::ALL {
                if let Some(next) = self.open.step(cell, direction)
                    && self.extend(next, taken + 1)?
                {
                    return Ok(true);
                }
            }
        }
        self.open.set_floor(cell, true);
        self.trace.leave(cell);
        Ok(false)
    }

    fn cut(&mut self, cell: Cell, taken: u64) -> Option<Cut> {
        if cell == self.door {
            Some(Cut::WrongTime)
        } else if self.level >= Level::StopAtT && taken == self.steps {
            Some(Cut::OutOfSteps)
        } else if self.level >= Level::Distance && cell.manhattan(self.door) > self.steps - taken {
            Some(Cut::TooFar)
        } else if self.level >= Level::Reachability && !self.has_room(cell, self.steps - taken) {
            Some(Cut::NoRoom)
        } else {
            None
        }
    }

    /// Floods from `cell` until it has found the door and a cell for each step left.
    fn has_room(&mut self, cell: Cell, steps_left: u64) -> bool {
        let (mut flooded, mut done) = (vec![cell], 0);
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
        flooded[1..]
            .iter()
            .for_each(|&wet| self.open.set_floor(wet, true));
        has_room
    }
}
