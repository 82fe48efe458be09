//! `--problem`, which is a name or a problem file.

use std::path::Path;

use mazewise::read::contest::Statement;
use mazewise::report::inert;

use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::input::Input;

pub(crate) const PROBLEM_VALUE: &str = "key|exact|FILE";
pub(crate) const OTHER_LAYOUTS: &str = "if the file has another layout, describe that in a problem file, and add --problem FILE; `mazewise problem` lists some to start from";

/// The problem that `given` names. A file goes before a sample, but not before `key` or `exact`.
pub(crate) fn statement(given: &Path) -> Outcome<Statement> {
    let name = given.to_string_lossy();
    let is_file = !["key", "exact"].contains(&&*name) && given.exists() && !given.is_dir();
    if !is_file {
        return Statement::sample(&name).ok_or_else(|| no_such_problem(&name));
    }
    let (input, stem) = (Input(given), given.file_stem().unwrap_or_default());
    let statement = Statement::read(input.open()?, &inert(&stem.to_string_lossy()));
    statement.map_err(|fault| input.fault(fault))
}

pub(crate) fn no_such_problem(name: &str) -> Failure {
    let names: Vec<_> = Statement::samples().map(|(name, _)| name).collect();
    Failure::with_help(
        format!("there is no problem and no problem file `{}`", inert(name)),
        format!(
            "the problems that come with mazewise are {}",
            names.join(", ")
        ),
    )
}
