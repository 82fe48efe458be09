//! Contest files, and their cases in full.

use super::pictures::explained;
use crate::contest;
use crate::draw::Picture;
use crate::judge::{CaseSolution, Judgement, PosedCase};
use crate::model::Sought;
use crate::read::contest::alphabet::CellKind;
use crate::read::contest::{Case, Problem, Statement};
use crate::report::{Report, Validation};
use crate::{Answer, MazeError, Options, Reason};

/// Checks `bytes`, the content of the test file called `file`. Without a `statement`, the content
/// tells which of the two problems it is.
pub fn validate(file: &str, bytes: &[u8], statement: Option<&Statement>) -> Validation {
    let statement = statement.unwrap_or_else(|| contest::likeliest_problem(bytes).statement());
    Validation::new(file, statement.name(), contest::breaches(bytes, statement))
}

/// The answer to a case, with its path or the reason why there is none.
#[derive(Debug)]
pub struct CaseReply<'a> {
    statement: &'a Statement,
    case: &'a Case,
    answer: Answer<CaseSolution>,
}

impl<'a> CaseReply<'a> {
    /// Answers `case`.
    ///
    /// # Errors
    ///
    /// As [`Judgement::of`].
    pub fn to(
        statement: &'a Statement,
        case: &'a Case,
        options: &Options,
    ) -> Result<Self, MazeError> {
        let answer = PosedCase::new(statement, case).answer(options)?;
        Ok(Self {
            statement,
            case,
            answer,
        })
    }

    /// What the judge's output says.
    pub fn judgement(&self) -> Judgement {
        Judgement::of_answer(&self.case.maze, self.answer.clone())
    }

    /// Why there is no way.
    pub fn reason(&self) -> Option<&Reason> {
        self.answer.reason()
    }

    /// The answer with only one kind of solution. `None` if it has the other.
    fn as_only<T>(&self, kind: fn(CaseSolution) -> Option<T>) -> Option<Answer<T>> {
        Some(match self.answer.clone() {
            Answer::Found(solution) => Answer::Found(kind(solution)?),
            Answer::Impossible(reason) => Answer::Impossible(reason),
            Answer::Unknown { cause, best } => Answer::Unknown {
                cause,
                best: best.and_then(kind),
            },
        })
    }

    fn path(&self) -> Option<Answer> {
        self.as_only(|solution| match solution {
            CaseSolution::Path(path) => Some(path),
            CaseSolution::Count(_) => None,
        })
    }

    /// The answer as JSON and as words.
    pub fn report(&self, options: &Options) -> Report {
        let count = self.as_only(|solution| match solution {
            CaseSolution::Count(count) => Some(count),
            CaseSolution::Path(_) => None,
        });
        let Statement {
            question, layout, ..
        } = self.statement;
        match (question.kind, count, self.path()) {
            (Sought::Count, Some(count), _) | (_, Some(count), None) => {
                Report::of_count(&count, options)
            }
            (Sought::Route, _, Some(path)) if layout.built_in != Some(Problem::Key) => {
                Report::of_route(&self.case.maze, question.rules, &path, options)
            }
            (_, _, path) => {
                Report::of_path(&path.expect("a solution is a path or a count"), options)
            }
        }
    }

    /// The case with its problem's own letters for its ends.
    pub fn picture(&self) -> Picture<'a> {
        let (maze, rules) = (&self.case.maze, self.statement.question.rules);
        let letter = |kind, usual| {
            let symbol = self.statement.layout.alphabet.symbols_of(kind).next();
            let letter = symbol.and_then(|symbol| symbol.parse().ok());
            letter
                .filter(|letter: &char| letter.is_ascii_graphic() && !letter.is_ascii_digit())
                .unwrap_or(usual)
        };
        let mut picture =
            Picture::new(maze).ends(letter(CellKind::Start, 'S'), letter(CellKind::EXIT, 'E'));
        if let Some(path) = self.path() {
            picture = picture.answer(&path, rules);
        }
        explained(picture, maze, rules, self.reason())
    }
}
