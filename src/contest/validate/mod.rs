//! The strict validator. Unlike the reader, it forgives nothing, and goes on past a fault.

mod cells;
mod layout;
mod rules;
#[cfg(test)]
mod tests;

pub use self::layout::Breach;
pub use self::rules::breaches;
pub(crate) use self::rules::missing_way;
use crate::read::contest::{Problem, Reader};

/// The problem that `bytes` are meant for, even if they cannot be read as it.
pub fn likeliest_problem(bytes: &[u8]) -> Problem {
    let first_case = Reader::new(bytes).next().and_then(Result::ok);
    if let Some(problem) = first_case.and_then(|case| case.question.problem()) {
        return problem;
    }
    let first_line = bytes
        .trim_ascii_start()
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let words = first_line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let has_exact_header = words.count() == 3;
    let has_letters = bytes.contains(&b'S') && bytes.contains(&b'.');
    if has_exact_header || has_letters {
        Problem::Exact
    } else {
        Problem::Key
    }
}
