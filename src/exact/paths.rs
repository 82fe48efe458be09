//! The self-avoiding paths of a maze that end in one way, and the questions about them.

use std::ops::ControlFlow;

use super::counting::{self, Count, Counting};
use super::decide;
use super::extremes::{self, Lengths, Longest};
use super::listing;
use super::question::{Posed, ask};
use super::reduce::course::steps_to_cover;
use crate::model::Finish;
use crate::verify;
use crate::{Answer, GaveUp, Maze, MazeError, Options, Path};

/// The self-avoiding paths of a maze. They begin at its start, pass its stops in order and each
/// [`Mark::ExitKey`](crate::Mark::ExitKey) in any order, and obey its arrows.
///
/// ```
/// use mazewise::exact::{Counting, Finish, Paths};
/// use mazewise::{Cell, Grid, Maze};
///
/// let room = Maze::new(Grid::from_fn(6, 6, |_| true)?, Cell::new(0, 0))?;
/// let loops = Paths::new(&room).finish(Finish::Start);
/// let through_every_cell = Counting::default().steps(loops.steps_to_cover());
/// let count = loops.count(through_every_cell, &Default::default())?;
/// assert_eq!(count.found().unwrap().to_string(), "1072");
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Paths<'a> {
    maze: &'a Maze,
    finish: Finish,
}

impl<'a> Paths<'a> {
    /// The paths that end at the maze's exit.
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            finish: Finish::Exit,
        }
    }

    /// The paths that end as `finish` says. Unless that is at the exit, an exit is plain floor. A
    /// loop is one path, whichever way round it is walked.
    #[must_use]
    pub fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    /// The steps of a path through every floor cell.
    pub fn steps_to_cover(self) -> u64 {
        steps_to_cover(self.maze, self.finish)
    }

    /// Whether the verifier accepts `path`, as one of `steps` steps.
    #[inline]
    pub(crate) fn include(self, path: &Path, steps: u64) -> bool {
        path.steps() == steps && verify::self_avoiding_to(self.maze, self.finish, path).is_ok()
    }

    /// One of exactly `steps` steps, or the reason why there is none.
    ///
    /// # Errors
    ///
    /// If the maze has doors or their keys, costs or portals; or if the paths are to end at the
    /// exit, and it has none or several.
    pub fn path(self, steps: u64, options: &Options) -> Result<Answer, MazeError> {
        let answer = ask(self.maze, self.finish, options, |question| {
            decide::answer(question, steps)
        })?;
        Ok(answer.checked(|path| self.include(path, steps)))
    }

    /// The longest. At a limit, the best so far, if there is one, and a bound on the longest.
    ///
    /// # Errors
    ///
    /// As [`Self::path`].
    pub fn longest(self, options: &Options) -> Result<Answer<Longest>, MazeError> {
        let answer = ask(self.maze, self.finish, options, |question| {
            Ok(extremes::longest(question))
        })?;
        let is_final = matches!(answer, Answer::Found(_));
        Ok(answer.checked(|Longest { path, upper_bound }| {
            // A final answer must also reach its own bound.
            let steps = if is_final { *upper_bound } else { path.steps() };
            self.include(path, steps)
        }))
    }

    /// Every length that one can have. At a limit, those found and those still undecided.
    ///
    /// # Errors
    ///
    /// As [`Self::path`].
    pub fn lengths(self, options: &Options) -> Result<Answer<Lengths>, MazeError> {
        ask(self.maze, self.finish, options, |question| {
            Ok(extremes::lengths(question))
        })
    }

    /// How many there are. None at all is [`Answer::Impossible`].
    ///
    /// # Errors
    ///
    /// As [`Self::path`].
    pub fn count(self, counting: Counting, options: &Options) -> Result<Answer<Count>, MazeError> {
        ask(self.maze, self.finish, options, |question| {
            counting::count(question, counting)
        })
    }

    /// Each number of steps that one can have, rising, with how many do. It takes one sweep.
    ///
    /// # Errors
    ///
    /// As [`Self::path`].
    pub fn count_by_length(
        self,
        options: &Options,
    ) -> Result<Answer<Vec<(u64, Count)>>, MazeError> {
        let counts = ask(self.maze, self.finish, options, listing::by_length)?;
        Ok(counts.map(|counts| {
            counts
                .into_iter()
                .map(|(steps, paths)| (steps, Count::exactly(paths)))
                .collect()
        }))
    }

    /// Hands `visit` each one that `counting` would count, until it says to stop. The answer is how many
    /// it was handed.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use mazewise::exact::{Counting, Paths};
    ///
    /// let mut all = Vec::new();
    /// let listed = Paths::new(&"S.\n.E".parse()?).each(Counting::default(), &Default::default(), |path| {
    ///     all.push(path.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((listed.found(), all.join(" ")), (Some(2), "RD DR".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::path`].
    pub fn each(
        self,
        counting: Counting,
        options: &Options,
        visit: impl FnMut(Path) -> ControlFlow<()>,
    ) -> Result<Answer<u64>, MazeError> {
        self.verified(counting, options, visit, |question, visit| {
            listing::each(question, counting.steps, visit)
        })
    }

    /// As [`Self::each`], for so many `draws`. Every path is as likely in each, so one may come twice.
    /// The seed of `options` decides which.
    ///
    /// # Errors
    ///
    /// As [`Self::path`].
    pub fn sample(
        self,
        counting: Counting,
        draws: u64,
        options: &Options,
        visit: impl FnMut(Path) -> ControlFlow<()>,
    ) -> Result<Answer<u64>, MazeError> {
        self.verified(counting, options, visit, |question, visit| {
            listing::sample(question, counting.steps, draws, visit)
        })
    }

    /// Runs `list`, and hands on its paths once the verifier has accepted them.
    fn verified(
        self,
        counting: Counting,
        options: &Options,
        mut visit: impl FnMut(Path) -> ControlFlow<()>,
        list: impl FnOnce(&Posed, listing::Visitor) -> Result<Answer<u64>, GaveUp>,
    ) -> Result<Answer<u64>, MazeError> {
        let (mut is_sound, mut left) = (true, counting.at_most.unwrap_or(u64::MAX));
        let mut check = |path: Path| {
            is_sound = self.include(&path, counting.steps.unwrap_or(path.steps()));
            left -= 1;
            match is_sound && visit(path).is_continue() && left > 0 {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        let answer = ask(self.maze, self.finish, options, |question| {
            list(question, &mut check)
        })?;
        Ok(if is_sound {
            answer
        } else {
            Answer::gave_up(GaveUp::Defect)
        })
    }
}
