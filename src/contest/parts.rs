//! A case taken apart, so that one part can be changed.

use crate::read::contest::{Case, Question};
use crate::{Cell, Grid, Mark};

#[derive(Clone)]
pub(super) struct Parts {
    pub(super) grid: Grid,
    pub(super) start: Cell,
    /// In a case without a key, the start.
    pub(super) key: Cell,
    pub(super) exit: Cell,
    pub(super) question: Question,
}

impl Parts {
    pub(super) fn of(case: &Case) -> Self {
        let start = case.maze.start();
        let marked = |mark| case.maze.cells_marked(mark).next().unwrap_or(start);
        Self {
            grid: case.maze.grid().clone(),
            start,
            key: marked(Mark::ExitKey),
            exit: marked(Mark::Exit),
            question: case.question,
        }
    }

    /// The start, the key and the exit.
    pub(super) fn places(&self) -> [Cell; 3] {
        [self.start, self.key, self.exit]
    }

    pub(super) fn with_places_moved(self, moved: impl Fn(Cell) -> Cell) -> Self {
        let [start, key, exit] = self.places().map(moved);
        Self {
            start,
            key,
            exit,
            ..self
        }
    }

    /// T, or 0 for a key maze.
    pub(super) fn steps(&self) -> u64 {
        self.question.steps().unwrap_or(0)
    }

    /// `None` if a place is in a wall.
    pub(super) fn into_case(self) -> Option<Case> {
        match self.question {
            Question::Key => Case::key(self.grid, self.start, self.key, self.exit).ok(),
            Question::Exact { steps } => Case::exact(self.grid, self.start, self.exit, steps).ok(),
        }
    }
}
