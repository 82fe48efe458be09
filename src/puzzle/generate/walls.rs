//! Makes a fill or a loop: grows the floor from the smallest puzzle there is, opening walls for as
//! long as exactly one solution is left. Of several such, the one with the most floor is kept.

use super::Maker;
use crate::puzzle::pencil::rating;
use crate::puzzle::{Difficulty, Generated, Kind, Puzzle};
use crate::{Cell, Direction, GaveUp, Grid};

impl Maker<'_> {
    pub(super) fn with_walls(&mut self) -> Result<Generated, GaveUp> {
        let mut best = self.grown(Difficulty::Hard)?;
        while self.meter.ticks() < self.polishing_ticks() {
            let other = self.grown(Difficulty::Hard)?;
            if other.puzzle.grid.floor_count() > best.puzzle.grid.floor_count() {
                best = other;
            }
        }
        Ok(best)
    }

    /// One cell for a fill, and a square of four for a loop.
    fn smallest(&mut self) -> Result<Generated, GaveUp> {
        let side = if self.kind == Kind::Loop { 2 } else { 1 };
        let top = self.random.between(0, self.rows - side);
        let left = self.random.between(0, self.columns - side);
        let mut grid = Grid::solid(self.rows, self.columns);
        for index in 0..side * side {
            grid.set_floor(Cell::new(top + index / side, left + index % side), true);
        }
        let puzzle = Puzzle {
            start: (self.kind == Kind::Fill).then_some(Cell::new(top, left)),
            ..Puzzle::numbered(self.kind, grid, Vec::new())
        };
        self.if_unique(puzzle)?.ok_or(GaveUp::Defect)
    }

    /// It is never harder than `most`.
    pub(super) fn grown(&mut self, most: Difficulty) -> Result<Generated, GaveUp> {
        let mut made = self.smallest()?;
        // Single cells come last, for they make corridors, which leave a player nothing to decide.
        while self.open(
            &mut made,
            most,
            &[Some(Direction::Right), Some(Direction::Down)],
        )? || self.open(&mut made, most, &[None])?
        {}
        Ok(made)
    }

    /// Tries each wall once with each of `partners`: its neighbour that way, or none. Returns
    /// whether any was opened.
    fn open(
        &mut self,
        made: &mut Generated,
        most: Difficulty,
        partners: &[Option<Direction>],
    ) -> Result<bool, GaveUp> {
        let mut openings = Vec::new();
        for cell in made.puzzle.grid.cells() {
            self.meter.tick(4)?;
            for partner in partners {
                openings.push([cell, partner.map_or(cell, |way| cell.neighbour(way))]);
            }
        }
        self.random.shuffle(&mut openings);
        let floor_before = made.puzzle.grid.floor_count();
        for cells in openings {
            self.meter.tick(4)?;
            let grid = &made.puzzle.grid;
            let is_wall = |&cell: &Cell| grid.contains(cell) && !grid.is_floor(cell);
            let is_by_floor = |cell: &Cell| {
                Direction::ALL
                    .iter()
                    .any(|&way| grid.is_floor(cell.neighbour(way)))
            };
            if cells.iter().all(is_wall) && cells.iter().any(is_by_floor) {
                let mut puzzle = made.puzzle.clone();
                for cell in cells {
                    puzzle.grid.set_floor(cell, true);
                }
                if let Some(larger) = self.if_unique(puzzle)?
                    && (most == Difficulty::Hard
                        || rating(&larger.puzzle, &larger.solution, most, &mut self.meter)?
                            .is_some())
                {
                    *made = larger;
                }
            }
        }
        Ok(made.puzzle.grid.floor_count() > floor_before)
    }
}
