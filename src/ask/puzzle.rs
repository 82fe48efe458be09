//! A puzzle, solved and rated.

use crate::puzzle::{self, Difficulty, Puzzle, Solution};
use crate::report::{Advice, HintReport, PuzzleReport};
use crate::{Answer, Options};

/// What there is to say about a puzzle.
#[derive(Clone, Debug)]
pub struct PuzzleReply {
    answer: Answer<Solution>,
    difficulty: Option<Difficulty>,
}

impl PuzzleReply {
    /// Solves and rates `puzzle`, each within `options`.
    pub fn to(puzzle: &Puzzle, options: &Options) -> Self {
        let answer = puzzle::solve(puzzle, options);
        let difficulty = answer
            .best()
            .and_then(|solution| puzzle::difficulty(puzzle, solution, options));
        Self { answer, difficulty }
    }

    /// The solution of that `puzzle`. `advice` is the front's way past a limit of `options`.
    pub fn report<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        options: &Options,
        advice: Advice,
    ) -> PuzzleReport<'a> {
        PuzzleReport::new(puzzle, &self.answer, options, advice).rated(self.difficulty)
    }

    /// In place of the solution, the first `count` steps toward it.
    pub fn hints(
        &self,
        puzzle: &Puzzle,
        count: usize,
        options: &Options,
        advice: Advice,
    ) -> HintReport {
        let steps = self
            .answer
            .best()
            .map(|solution| puzzle::hints(puzzle, solution, count, options));
        self.report(puzzle, options, advice).hinted(
            steps.unwrap_or(Ok(Vec::new())),
            options,
            advice,
        )
    }
}
