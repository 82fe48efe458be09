//! Whether a test file keeps the contest's rules.

use std::fmt;

use serde::Serialize;

use crate::contest::Breach;
use crate::words::counted;

/// Every way in which a test file breaks the contest's layout, bounds and guarantees.
#[derive(Debug, Serialize)]
pub struct Validation {
    file: String,
    valid: bool,
    problem: String,
    violations: Vec<Breach>,
}

impl Validation {
    /// The report on `file`, which has these `violations` of the rules of `problem`.
    pub(crate) fn new(file: &str, problem: &str, violations: Vec<Breach>) -> Self {
        Self {
            file: file.into(),
            valid: violations.is_empty(),
            problem: problem.into(),
            violations,
        }
    }

    /// Whether the file keeps every rule.
    pub fn is_valid(&self) -> bool {
        self.valid
    }
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            problem,
            violations,
            ..
        } = self;
        if self.valid {
            return write!(f, "{file}: a valid file of the {problem} problem");
        }
        for Breach {
            line,
            column,
            message,
        } in violations
        {
            writeln!(f, "{file}:{line}:{column}: {message}")?;
        }
        write!(
            f,
            "{} of the {problem} problem's rules",
            counted(violations.len() as u64, "violation")
        )
    }
}
