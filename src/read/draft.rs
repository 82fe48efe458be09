//! A maze that is being made or edited, and comes from no file.

use super::{Diagnostic, Format, Hints, Reading, ends};
use crate::{Cell, Costs, Grid, Mark, Maze};

/// The parts of a maze, which may still lack its ends. It is
/// [only for the fronts](crate#the-feature-fronts).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The floor and walls.
    pub grid: Grid,
    /// Where every path begins.
    pub start: Option<Cell>,
    /// Every mark with its cell. Stops are in their order.
    pub marks: Vec<(Cell, Mark)>,
    /// What the cells cost.
    pub costs: Option<Costs>,
}

impl Draft {
    /// The draft as if a file had given it, with the ends that `hints` give or do without. Unlike
    /// a file's, its gaps in the border are never taken for ends.
    ///
    /// # Errors
    ///
    /// If a mark, or an end that `hints` give, is off the floor.
    pub fn into_reading(self, hints: &Hints) -> Result<Reading, Diagnostic> {
        for &(cell, mark) in &self.marks {
            self.grid.check_floor(mark.noun(), cell)?;
        }
        let mut reading = Reading::new(Format::Matrix, self.grid);
        if let Some(start) = self.start {
            reading.start = Ok(start);
        }
        reading.marks = self.marks;
        reading.costs = self.costs;
        ends::settle_as_marked(&mut reading, hints)?;
        Ok(reading)
    }
}

impl From<&Reading> for Draft {
    fn from(reading: &Reading) -> Self {
        Self {
            grid: reading.grid.clone(),
            start: reading.start.as_ref().ok().copied(),
            marks: reading.marks.clone(),
            costs: reading.costs.clone(),
        }
    }
}

impl From<&Maze> for Draft {
    fn from(maze: &Maze) -> Self {
        Self {
            grid: maze.grid().clone(),
            start: Some(maze.start()),
            marks: maze.marks().collect(),
            costs: maze.costs().cloned(),
        }
    }
}
