//! A file argument, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use mazewise::read::Diagnostic;
use mazewise::report::inert;

use super::errors;
use super::exit::{Failure, Outcome};
use super::offers::UseOfEnds;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a>(pub(crate) &'a Path);

impl Input<'_> {
    pub(crate) fn is_stdin(self) -> bool {
        self.0 == Path::new("-")
    }

    /// What messages call it.
    pub(crate) fn name(self) -> String {
        if self.is_stdin() {
            "<stdin>".into()
        } else {
            inert(&self.0.to_string_lossy())
        }
    }

    pub(crate) fn open(self) -> Outcome<Box<dyn Read + Send>> {
        if self.is_stdin() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(self.0).map_err(|error| {
            Failure::new(format!("cannot open {}: {error}", self.name()))
        })?))
    }

    pub(crate) fn fault(self, fault: Diagnostic) -> Failure {
        self.refusal(fault, UseOfEnds::Needed)
    }

    /// A fault whose offers are for a command that may have no use for `ends`.
    pub(crate) fn refusal(self, fault: Diagnostic, ends: UseOfEnds) -> Failure {
        Failure::Input {
            name: self.name(),
            fault,
            ends,
        }
    }

    pub(crate) fn warn(self, guesses: &[Diagnostic]) {
        for guess in guesses {
            errors::input_warning(&self.name(), guess);
        }
    }
}
