//! Errors and warnings, in Python's terms.

use std::fmt::Display;

use mazewise::MazeError;
use mazewise::puzzle::PuzzleError;
use mazewise::read::{Diagnostic, Place, Remedy, Units};
use mazewise::report;
use mazewise::write::Unwritable;
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

use crate::offers;

pub(crate) type Outcome<T> = Result<T, Fault>;

/// Bad input, which Python sees as a `ValueError`.
#[derive(Clone)]
pub(crate) struct Fault(String);

impl Fault {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(report::counting_from_zero(|| message.to_string()))
    }

    /// A fault in the file called `name`, which is empty for a maze that came from none.
    pub(crate) fn in_file(name: &str, diagnostic: &Diagnostic) -> Self {
        Self::refusal(name, diagnostic, "")
    }

    /// As [`Self::in_file`], for a file that was read with this `legend`.
    pub(crate) fn refusal(name: &str, diagnostic: &Diagnostic, legend: &str) -> Self {
        Self(words(name, diagnostic) + &offers::lines(diagnostic.offers(), legend))
    }
}

/// What `names` has for `given`, the value of `keyword`.
pub(crate) fn choice<T: Copy>(keyword: &str, given: &str, names: &[(&str, T)]) -> Outcome<T> {
    if let Some(&(_, chosen)) = names.iter().find(|(name, _)| *name == given) {
        return Ok(chosen);
    }
    let names: Vec<String> = names.iter().map(|(name, _)| format!("{name:?}")).collect();
    let names = names.join(", ");
    Err(Fault(format!(
        "{keyword} must be one of {names}, not {given:?}"
    )))
}

pub(crate) fn warnings(name: &str, guesses: &[Diagnostic]) -> Vec<String> {
    guesses.iter().map(|guess| words(name, guess)).collect()
}

fn words(name: &str, diagnostic: &Diagnostic) -> String {
    let mut text = match name {
        "" => diagnostic.to_string(),
        _ => format!("{}: {diagnostic}", report::inert(name)),
    };
    for place in diagnostic.places() {
        text += &excerpt(place);
    }
    if let Some(help) = diagnostic.help() {
        text += &format!("\nhelp: {help}");
    }
    if let Some(keywords) = diagnostic.remedy().and_then(keywords) {
        text += &format!(" with {keywords}");
    }
    text
}

fn excerpt(place: &Place) -> String {
    let width = |text: &str| text.chars().count();
    let indent = " ".repeat(width(&place.excerpt[..place.span.start]));
    let carets = "^".repeat(width(&place.excerpt[place.span.clone()]).max(1));
    let line = format!("{:4}", place.line);
    let gutter = " ".repeat(line.len());
    let Place { excerpt, label, .. } = place;
    format!("\n{line} | {excerpt}\n{gutter} | {indent}{carets} {label}")
}

fn keywords(remedy: &Remedy) -> Option<&'static str> {
    Some(match remedy {
        Remedy::Start => "start=(row, column)",
        Remedy::Exit => "exit=(row, column)",
        Remedy::Ends => "start=(row, column), exit=(row, column)",
        Remedy::Walls => r#"wall="...""#,
        Remedy::Legend => r#"legend="SYMBOL=MEANING ...""#,
        Remedy::Layer => r#"layer="...""#,
        Remedy::Origin => "origin=(line, column)",
        Remedy::Encoding => r#"encoding="...""#,
        Remedy::Units(Units::Pixels) => r#"units="pixels""#,
        Remedy::Units(Units::Rooms) => r#"units="rooms""#,
        Remedy::Case => "case=N; mazewise.Contest.read takes a whole contest file",
        Remedy::ReadAsMaze => "mazewise.read",
        Remedy::ReadAsQueries => "Router.distances",
        _ => return None,
    })
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        PyValueError::new_err(fault.0)
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::in_file("", &diagnostic)
    }
}

impl From<MazeError> for Fault {
    fn from(error: MazeError) -> Self {
        let mut fault = Self::new(&error);
        fault.0 += match error {
            MazeError::KeysUnstated { .. } => {
                "\nhelp: a router picks up no keys; say which it has with \
                 holding=\"ab\", \"all\" or \"none\""
            }
            MazeError::StepsUnstated => "; give it, or cover=True",
            _ => "",
        };
        fault
    }
}

impl From<PuzzleError> for Fault {
    fn from(error: PuzzleError) -> Self {
        Self::new(error)
    }
}

impl From<Unwritable> for Fault {
    fn from(error: Unwritable) -> Self {
        Self::new(error)
    }
}
