//! The judge's output for a file, and a solution's output beside it.

use crate::judge::{CaseSolution, Figures, Judgement, PosedCase, rounded};
use crate::model::Sought;
use crate::read::contest::statement::{OutputField, OutputPiece};
use crate::read::contest::{Case, Statement};
use crate::verify::{self, Board};
use crate::{Direction, GaveUp, MazeError, Options, Path};

const LETTERS: [char; 4] = ['U', 'R', 'D', 'L'];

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

/// How an output differs from the judge's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// At most in the blanks at the ends of lines, and in which right path it has.
    Same,
    /// The answers are right, but written otherwise.
    Misspelt,
    /// An answer is wrong or missing.
    Different,
}

/// The right answers to some cases.
#[derive(Clone, Debug)]
pub struct AnswerKey {
    /// One for each case.
    pub judgements: Vec<Judgement>,
    /// The judge's output.
    pub text: String,
}

impl AnswerKey {
    /// What a right solution says about `cases`.
    ///
    /// # Errors
    ///
    /// If one is not decided within the default limits.
    pub fn new(statement: &Statement, cases: &[Case]) -> Result<Self, SetterError> {
        let judgements = cases.iter().map(|case| expected(statement, case));
        let judgements: Vec<Judgement> = judgements.collect::<Result<_, _>>()?;
        let texts = (1..)
            .zip(&judgements)
            .map(|(number, right)| right.text(statement, number));
        Ok(Self {
            text: texts.collect(),
            judgements,
        })
    }

    /// The index of the first of its `cases` that `got` does not answer rightly.
    pub fn first_wrong(&self, statement: &Statement, cases: &[Case], got: &str) -> Option<usize> {
        let mut answers = answers_in(statement, got);
        let mut all = (1..).zip(cases).zip(&self.judgements);
        all.position(|((number, case), right)| {
            !is_right(
                statement,
                case,
                number,
                right,
                &answers.next().unwrap_or_default(),
            )
        })
    }

    /// Compares `got` with the judge's output for its `cases`.
    pub fn compare(&self, statement: &Statement, cases: &[Case], got: &str) -> Comparison {
        let has_surplus = answers_in(statement, got).nth(cases.len()).is_some();
        if !has_surplus && self.first_wrong(statement, cases, got).is_none() {
            return Comparison::Same;
        }
        let squeezed = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
        let gists: Option<Vec<String>> = self
            .judgements
            .iter()
            .map(|right| gist(statement, right))
            .collect();
        let say_the_same = |words: Vec<&str>| {
            gists.as_ref().is_some_and(|gists| {
                words.len() == gists.len()
                    && words
                        .iter()
                        .zip(gists)
                        .all(|(got, gist)| is_synonym(got, gist))
            })
        };
        // As in `Case 1: YES`.
        let last_words = got.lines().filter_map(last_word);
        if squeezed(got) == squeezed(&self.text)
            || say_the_same(got.split_whitespace().collect())
            || say_the_same(last_words.collect())
        {
            Comparison::Misspelt
        } else {
            Comparison::Different
        }
    }
}

pub(super) fn expected(statement: &Statement, case: &Case) -> Result<Judgement, SetterError> {
    match Judgement::of(statement, case, &Options::default())? {
        Judgement::Unknown(cause) => Err(SetterError::Undecided(cause)),
        decided => Ok(decided),
    }
}

/// `text` as a judge compares it.
pub(super) fn trimmed(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    lines.join("\n")
}

/// What `output` says about one case after another, without the blanks at the ends of lines.
pub fn answers_in<'a>(
    statement: &'a Statement,
    output: &'a str,
) -> impl Iterator<Item = String> + 'a {
    let lines: Vec<&str> = output.trim_end().lines().collect();
    let found_lines = Judgement::Found(Figures::default())
        .text(statement, 1)
        .matches('\n')
        .count();
    let mut first = 0;
    (1..).map_while(move |number| {
        let rest = lines.get(first..).filter(|rest| !rest.is_empty())?;
        let taken = |count: usize| trimmed(&rest[..count.min(rest.len())].join("\n"));
        let none = Judgement::NoWay(None).text(statement, number);
        let none_lines = none.matches('\n').count();
        let count = if taken(none_lines) == trimmed(&none) {
            none_lines
        } else {
            found_lines
        };
        first += count;
        Some(taken(count))
    })
}

/// Whether `answer` is what the judge prints for case `number`, or that with another right path.
pub(super) fn is_right(
    statement: &Statement,
    case: &Case,
    number: u64,
    right: &Judgement,
    answer: &str,
) -> bool {
    let is_written = |judgement: &Judgement| trimmed(&judgement.text(statement, number)) == answer;
    let (Judgement::Found(best), true) = (right, statement.prints(OutputField::Moves)) else {
        return is_written(right);
    };
    let runs = answer.split(|letter| !LETTERS.contains(&letter));
    let paths = runs.filter_map(|moves| as_good_as(statement, case, moves, best));
    let figures = paths.map(|path| Figures::of(&case.maze, CaseSolution::Path(path)));
    is_written(right)
        || figures
            .map(Judgement::Found)
            .any(|other| is_written(&other))
}

/// The path of `moves`, if it answers `case` as well as `best` does.
fn as_good_as(statement: &Statement, case: &Case, moves: &str, best: &Figures) -> Option<Path> {
    let PosedCase { maze, question, .. } = PosedCase::new(statement, case);
    let direction = |letter| Some(Direction::ALL[LETTERS.iter().position(|&own| own == letter)?]);
    let path = Path::new(maze.start(), moves.chars().filter_map(direction).collect());
    if question.kind != Sought::Route {
        verify::self_avoiding_to(maze, question.finish, &path).ok()?;
        return (path.steps() == best.steps).then_some(path);
    }
    let cost = Board::of(maze, question.rules).price(&path).ok()?;
    let path = path.costing(cost);
    verify::route(maze, question.rules, &path).ok()?;
    (rounded(cost) == rounded(best.cost)).then_some(path)
}

/// `answer` with each run of the letters of moves changed by `change`.
pub(super) fn with_moves(answer: &str, change: impl Fn(&[char]) -> String) -> String {
    let letters: Vec<char> = answer.chars().collect();
    let runs = letters.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic());
    runs.map(
        |run| match run.iter().all(|letter| LETTERS.contains(letter)) {
            true => change(run),
            false => run.iter().collect(),
        },
    )
    .collect()
}

fn last_word(line: &str) -> Option<&str> {
    line.split([' ', '\t', '\n', ':', '='])
        .rfind(|word| !word.is_empty())
}

/// The one word that tells the answer, if there is such.
fn gist(statement: &Statement, right: &Judgement) -> Option<String> {
    let is_figure = |field: &OutputField| *field != OutputField::Case;
    let mut figures = statement.found.fields().filter(is_figure);
    let mut bare = statement.clone();
    if right.is_found()
        && let Some(field) = figures.next()
    {
        figures.next().is_none().then_some(())?;
        bare.found.0 = vec![OutputPiece::Field(field)];
    }
    last_word(&right.text(&bare, 1)).map(String::from)
}

fn is_synonym(got: &str, expected: &str) -> bool {
    let [got, expected] = [got, expected].map(|word| {
        word.trim_matches(['.', '!', '"', '\u{feff}'])
            .to_lowercase()
    });
    match &*expected {
        "yes" => ["yes", "true", "1"].contains(&&*got),
        "no" => ["no", "false", "0"].contains(&&*got),
        _ => got == expected,
    }
}
