//! The judge's output.

use std::fmt;

use crate::exact::{self, Existence};
use crate::read::contest::{Case, Question};
use crate::route::{self, Rules};
use crate::{Answer, GaveUp, MazeError, Options, Reason};

/// What the judge's output says about a case. It is displayed as the judge's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The fewest steps through a key maze.
    Steps(u64),
    /// The key maze has no way out, though the contest promises one.
    NoWayOut(Reason),
    /// There is a path of exactly T steps.
    Yes,
    /// There is none.
    No,
    /// A limit was reached.
    Unknown(GaveUp),
}

impl Judgement {
    /// Judges `case` the fastest way, which finds no reason for a NO.
    ///
    /// # Errors
    ///
    /// If the case's maze was changed so that it does not suit its question.
    pub fn of(case: &Case, options: &Options) -> Result<Self, MazeError> {
        Ok(match case.question {
            Question::Key => Self::of_route(route::steps(&case.maze, Rules::default(), options)?),
            Question::Exact { steps } => match exact::exists(&case.maze, steps, options)? {
                Existence::Yes => Self::Yes,
                Existence::No => Self::No,
                Existence::Unknown(cause) => Self::Unknown(cause),
            },
        })
    }

    /// What `answer`, from [`answer_in_full`], comes to.
    pub fn of_answer(case: &Case, answer: &Answer) -> Self {
        match (case.question, answer) {
            (Question::Key, _) => Self::of_route(answer.clone().map(|path| path.steps())),
            (_, Answer::Found(_)) => Self::Yes,
            (_, Answer::Impossible(_)) => Self::No,
            (_, Answer::Unknown { cause, .. }) => Self::Unknown(*cause),
        }
    }

    pub(crate) fn of_existence(exists: bool) -> Self {
        if exists { Self::Yes } else { Self::No }
    }

    fn of_route(answer: Answer<u64>) -> Self {
        match answer {
            Answer::Found(steps) => Self::Steps(steps),
            Answer::Impossible(reason) => Self::NoWayOut(reason),
            Answer::Unknown { cause, .. } => Self::Unknown(cause),
        }
    }

    /// Adds the judge's line to `output`.
    #[inline]
    pub fn write_line(&self, output: &mut String) {
        match self {
            Self::Steps(steps) => *output += itoa::Buffer::new().format(*steps),
            Self::NoWayOut(_) => *output += "-1",
            Self::Yes => *output += "YES",
            Self::No => *output += "NO",
            Self::Unknown(_) => *output += "UNKNOWN",
        }
        output.push('\n');
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        self.write_line(&mut line);
        f.write_str(line.trim_end())
    }
}

/// The path that answers a case, or the reason why there is none.
///
/// # Errors
///
/// As [`Judgement::of`].
pub fn answer_in_full(case: &Case, options: &Options) -> Result<Answer, MazeError> {
    match case.question {
        Question::Key => route::shortest(&case.maze, Rules::default(), options),
        Question::Exact { steps } => exact::path(&case.maze, steps, options),
    }
}

/// Why tests with their answers could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetterError {
    /// A case could not be built.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// A case is too hard to have a known answer.
    #[error("a generated case is {0}")]
    Undecided(GaveUp),
}

/// What a right solution says about `case`.
///
/// # Errors
///
/// If that is not decided within the default limits.
pub fn expected_line(case: &Case) -> Result<Judgement, SetterError> {
    match Judgement::of(case, &Options::default())? {
        Judgement::Unknown(cause) => Err(SetterError::Undecided(cause)),
        decided => Ok(decided),
    }
}

/// What a right solution prints for `cases`.
///
/// # Errors
///
/// As [`expected_line`].
pub fn expected_output(cases: &[Case]) -> Result<String, SetterError> {
    let mut output = String::new();
    for case in cases {
        expected_line(case)?.write_line(&mut output);
    }
    Ok(output)
}
