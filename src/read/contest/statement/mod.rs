//! A contest problem, as its problem file describes it: the layout of the input, the question, the
//! words of the output and the bounds.

mod file;
mod input;
mod question;
mod template;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

pub(crate) use self::template::{OutputField, OutputPiece, Template};
use super::layout::{HeaderName, InputLayout};
use super::{Case, Problem};
use crate::budget::Budget;
use crate::model::Question;
use crate::read::job::Job;
use crate::read::lines::read_text;
use crate::read::{Diagnostic, Hints};
use crate::{Mark, Options};

macro_rules! samples {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("samples/", $name, ".toml")))),*]
    };
}

const SAMPLES: [(&str, &str); 10] = samples!(
    "key",
    "exact",
    "moves",
    "corners",
    "positions",
    "doors",
    "costs",
    "collect",
    "longest",
    "count"
);

pub(crate) type Span = RangeInclusive<u64>;

/// What a valid file keeps to. `None` is no bound.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputBounds {
    pub(crate) cases: Option<Span>,
    pub(crate) costs: Option<Span>,
    pub(crate) header: Vec<(HeaderName, Span)>,
    /// How many cells have the legend's stops, and its things to collect.
    pub(crate) marks: Vec<(Mark, Span)>,
    pub(crate) always_found: bool,
}

impl InputBounds {
    pub(crate) fn of(&self, name: HeaderName) -> Option<&Span> {
        let mut all = self.header.iter();
        all.find_map(|(named, span)| (*named == name).then_some(span))
    }

    pub(crate) fn of_mark(&self, mark: Mark) -> Option<&Span> {
        let mut all = self.marks.iter();
        all.find_map(|(named, span)| (*named == mark).then_some(span))
    }
}

/// A contest problem, from its problem file.
///
/// ```
/// use mazewise::read::contest::{Reader, Statement};
///
/// let problem = Statement::sample("moves").unwrap();
/// let mut cases = Reader::new("1 3\nS.G\n".as_bytes()).statement(Some(&problem));
/// assert_eq!(cases.next().unwrap()?.maze.exits().count(), 1);
/// # Ok::<(), mazewise::read::Diagnostic>(())
/// ```
#[derive(Clone)]
pub struct Statement {
    name: String,
    text: String,
    pub(crate) layout: Arc<InputLayout>,
    pub(crate) question: Question,
    pub(crate) found: Template,
    pub(crate) none: Template,
    pub(crate) bounds: InputBounds,
}

impl Statement {
    /// Reads a problem file. Messages call the problem by `name`.
    ///
    /// # Errors
    ///
    /// If it is no TOML, has a name that means nothing, or contradicts itself.
    pub fn read(input: impl Read, name: &str) -> Result<Self, Diagnostic> {
        let (options, hints) = (Options::default(), Hints::default());
        let text = read_text(input, &Job::new(&hints, &Budget::new(&options))?)?;
        file::parse(&text, name, None)
    }

    /// The name and the text of each problem file that comes with mazewise.
    pub fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
        SAMPLES.into_iter()
    }

    /// One of the [samples](Self::samples).
    pub fn sample(name: &str) -> Option<Self> {
        let (_, text) = SAMPLES.iter().find(|(own, _)| *own == name)?;
        let built_in = match name {
            "key" => Some(Problem::Key),
            "exact" => Some(Problem::Exact),
            _ => None,
        };
        Some(file::parse(text, name, built_in).expect("the samples are tested"))
    }

    /// The problem of a `case` from a [`Reader`](super::Reader) that was `given` this one, or none.
    #[inline]
    pub fn of<'a>(case: &Case, given: Option<&'a Self>) -> &'a Self {
        given.unwrap_or_else(|| case.question.problem().unwrap_or(Problem::Key).statement())
    }

    /// Whether it is one of the two [`Problem`]s.
    pub fn is_built_in(&self) -> bool {
        self.layout.built_in.is_some()
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of its problem file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is asked of each case. This is [only for the fronts](crate#the-feature-fronts).
    #[cfg(feature = "fronts")]
    pub fn question(&self) -> Question {
        self.question
    }

    /// A whole file of `cases`, which must be of this problem.
    pub fn file(&self, cases: &[Case]) -> String {
        let [mut text, closing] = self.framing(cases.len() as u64);
        for case in cases {
            self.write_case(case, &mut text);
        }
        text + &closing
    }

    /// Adds the header and the cells of `case` to `text`.
    pub fn write_case(&self, case: &Case, text: &mut String) {
        let least = |name| self.bounds.of(name).map_or(1, |span| *span.start());
        self.layout.write(case, least(HeaderName::Skipped), text);
    }

    /// What stands before and after the cases in a file of `count` cases.
    pub fn framing(&self, count: u64) -> [String; 2] {
        self.layout.framing.lines(count)
    }

    pub(crate) fn prints(&self, field: OutputField) -> bool {
        self.found.fields().any(|printed| printed == field)
    }
}

impl Problem {
    /// Its problem file.
    pub fn statement(self) -> &'static Statement {
        static PARSED: [OnceLock<Option<Statement>>; 2] = [const { OnceLock::new() }; 2];
        let parsed =
            PARSED[self as usize].get_or_init(|| Statement::sample(SAMPLES[self as usize].0));
        parsed
            .as_ref()
            .expect("the first samples are these problems")
    }
}

impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text) == (&other.name, &other.text)
    }
}

impl Eq for Statement {}

impl fmt::Debug for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Statement").field(&self.name).finish()
    }
}
