//! The judge's output for a case of a contest problem.

use std::fmt::Write;

use crate::exact::{self, Count, Counting, Existence, Paths};
use crate::model::{Finish, Question, Sought};
use crate::read::contest::layout::StepLimit;
use crate::read::contest::statement::{OutputField, OutputPiece};
use crate::read::contest::{Case, Statement};
use crate::{Answer, GaveUp, Maze, MazeError, Options, Path, Reason, route, words};

/// Sums of costs are taken to so many parts of a whole, as they are printed.
const PARTS_OF_A_COST: f64 = 1e8;

/// What answers a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseSolution {
    /// The path that was sought.
    Path(Path),
    /// How many paths there are.
    Count(Count),
}

/// What the judge's output says about a case.
#[derive(Clone, Debug, PartialEq)]
pub enum Judgement {
    /// There is a way.
    Found(Figures),
    /// There is none. The reason is there if it came for free.
    NoWay(Option<Reason>),
    /// A limit was reached.
    Unknown(GaveUp),
}

/// What the fields of the output are filled with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub(crate) steps: u64,
    pub(crate) cost: f64,
    pub(crate) start_cost: f64,
    /// Only if the output needs it.
    pub(crate) solution: Option<Box<CaseSolution>>,
}

impl Figures {
    pub(crate) fn new(maze: &Maze, steps: u64, cost: f64) -> Self {
        Self {
            steps,
            cost,
            start_cost: maze.costs().map_or(1.0, |costs| costs.of(maze.start())),
            solution: None,
        }
    }

    pub(crate) fn of(maze: &Maze, solution: CaseSolution) -> Self {
        let figures = match &solution {
            CaseSolution::Path(path) => Self::new(maze, path.steps(), path.cost()),
            CaseSolution::Count(_) => Self::default(),
        };
        let solution = Some(Box::new(solution));
        Self {
            solution,
            ..figures
        }
    }

    fn write(&self, field: OutputField, number: u64, output: &mut String) {
        let mut whole = |number: u64| *output += itoa::Buffer::new().format(number);
        let written = match (field, self.solution.as_deref()) {
            (OutputField::Case, _) => return whole(number),
            (OutputField::Steps, _) => return whole(self.steps),
            (OutputField::Cells, _) => return whole(self.steps + 1),
            (OutputField::Cost, _) => return write_cost(self.cost, output),
            (OutputField::CostWithStart, _) => {
                return write_cost(self.cost + self.start_cost, output);
            }
            (_, Some(CaseSolution::Path(path))) => write!(output, "{path}"),
            (_, Some(CaseSolution::Count(count))) => write!(output, "{count}"),
            (OutputField::Count, None) => return whole(0),
            // A model of a mistake knows only how long its path is.
            (OutputField::Moves, None) => write!(output, "{}", "R".repeat(self.steps as usize)),
        };
        written.expect("a string takes any text");
    }
}

pub(crate) fn rounded(cost: f64) -> f64 {
    match cost.fract() == 0.0 {
        true => cost,
        false => (cost * PARTS_OF_A_COST).round() / PARTS_OF_A_COST,
    }
}

fn write_cost(cost: f64, output: &mut String) {
    match rounded(cost) {
        whole if whole.fract() == 0.0 => *output += &whole.to_string(),
        other => *output += &words::cost(other),
    }
}

impl Judgement {
    /// Judges `case` the fastest way, which finds only what the output of `statement` needs.
    ///
    /// # Errors
    ///
    /// If the case's maze does not suit the question, as when a portal has no partner.
    #[inline]
    pub fn of(statement: &Statement, case: &Case, options: &Options) -> Result<Self, MazeError> {
        let posed = PosedCase::new(statement, case);
        let (maze, question) = (posed.maze, &posed.question);
        let found = |steps| Self::Found(Figures::new(maze, steps, steps as f64));
        let is_brief = !statement.prints(OutputField::Moves);
        Ok(match (question.kind, posed.steps()) {
            (Sought::Route, _) if is_brief && question.rules.has_plain_steps(maze) => {
                match route::steps(maze, question.rules, options)? {
                    Answer::Found(steps) if posed.overrun(steps as f64).is_none() => found(steps),
                    Answer::Found(_) => Self::NoWay(None),
                    Answer::Impossible(reason) => Self::NoWay(Some(reason)),
                    Answer::Unknown { cause, .. } => Self::Unknown(cause),
                }
            }
            (Sought::Exact, Some(steps)) if is_brief && question.finish == Finish::Exit => {
                match exact::exists(maze, steps, options)? {
                    Existence::Yes => found(steps),
                    Existence::No => Self::NoWay(None),
                    Existence::Unknown(cause) => Self::Unknown(cause),
                }
            }
            _ => Self::of_answer(maze, posed.answer(options)?),
        })
    }

    pub(crate) fn of_answer(maze: &Maze, answer: Answer<CaseSolution>) -> Self {
        match answer {
            Answer::Found(solution) => Self::Found(Figures::of(maze, solution)),
            Answer::Impossible(reason) => Self::NoWay(Some(reason)),
            Answer::Unknown { cause, .. } => Self::Unknown(cause),
        }
    }

    /// Whether there is a way.
    pub fn is_found(&self) -> bool {
        matches!(self, Self::Found(_))
    }

    /// Adds what the judge of `statement` prints for case `number` to `output`.
    #[cfg_attr(not(feature = "fronts"), allow(dead_code))]
    #[inline]
    pub fn write(&self, statement: &Statement, number: u64, output: &mut String) {
        let (template, figures) = match self {
            Self::Found(figures) => (&statement.found, figures),
            Self::NoWay(_) => (&statement.none, &Figures::default()),
            Self::Unknown(_) => return *output += "UNKNOWN\n",
        };
        for piece in &template.0 {
            match piece {
                OutputPiece::Text(text) => *output += text,
                OutputPiece::Field(field) => figures.write(*field, number, output),
            }
        }
        output.push('\n');
    }

    /// What [`Self::write`] adds.
    #[cfg_attr(not(feature = "fronts"), expect(dead_code))]
    pub fn text(&self, statement: &Statement, number: u64) -> String {
        let mut text = String::new();
        self.write(statement, number, &mut text);
        text
    }
}

/// A maze with all that is asked of it.
#[derive(Clone, Copy)]
pub(crate) struct PosedCase<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) question: Question,
    pub(crate) limit: Option<(StepLimit, u64)>,
}

impl<'a> PosedCase<'a> {
    #[inline]
    pub(crate) fn new(statement: &Statement, case: &'a Case) -> Self {
        Self::with_limit(statement, &case.maze, case.question.limit())
    }

    #[inline]
    pub(crate) fn with_limit(statement: &Statement, maze: &'a Maze, limit: Option<u64>) -> Self {
        Self {
            maze,
            question: statement.question,
            limit: statement.layout.limit.map(|(kind, _)| kind).zip(limit),
        }
    }

    pub(crate) fn paths(&self) -> Paths<'a> {
        Paths::new(self.maze).finish(self.question.finish)
    }

    /// How many steps a path must have, if that is given.
    #[inline]
    pub(crate) fn steps(&self) -> Option<u64> {
        match self.limit {
            Some((StepLimit::Exactly, steps)) => Some(steps),
            _ if self.question.cover => Some(self.paths().steps_to_cover()),
            _ => self.question.steps,
        }
    }

    /// Why a route of this `cost` is too dear, if it is.
    #[inline]
    pub(crate) fn overrun(&self, cost: f64) -> Option<Reason> {
        let (kind, limit) = self.limit?;
        let (cost, is_inclusive) = (rounded(cost), kind == StepLimit::AtMost);
        let is_within = cost < limit as f64 || is_inclusive && cost == limit as f64;
        (!is_within).then_some(Reason::OverLimit {
            limit,
            is_inclusive,
        })
    }

    pub(crate) fn answer(&self, options: &Options) -> Result<Answer<CaseSolution>, MazeError> {
        let Self { maze, question, .. } = *self;
        let path = match question.kind {
            Sought::Count => {
                let counting = self
                    .steps()
                    .into_iter()
                    .fold(Counting::default(), Counting::steps);
                let counting = question
                    .at_most
                    .into_iter()
                    .fold(counting, Counting::at_most);
                return Ok(self
                    .paths()
                    .count(counting, options)?
                    .map(CaseSolution::Count));
            }
            Sought::Exact => self
                .paths()
                .path(self.steps().ok_or(MazeError::StepsUnstated)?, options)?,
            Sought::Longest => self.paths().longest(options)?.map(|longest| longest.path),
            _ => match route::shortest(maze, question.rules, options)? {
                Answer::Found(path) => self
                    .overrun(path.cost())
                    .map_or(Answer::Found(path), Answer::Impossible),
                other => other,
            },
        };
        Ok(path.map(CaseSolution::Path))
    }
}
