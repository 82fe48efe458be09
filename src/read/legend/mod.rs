//! What the symbols of a sheet mean. Every text format gets its walls and marks here.
//!
//! A symbol has the first of these meanings that applies: what the caller's [`Legend`] says of it;
//! wall, if the caller named it as one; its usual meaning; and floor, if the caller named the walls.
//! With none of them, the file is refused.

mod apply;
mod given;
mod unknown;
mod usual;

pub(super) use self::apply::read;

/// Gives the symbols of `sheet` their meanings.
#[expect(dead_code)]
pub(super) fn interpret(
    sheet: &super::sheet::Sheet,
    conventions: Conventions,
    job: &super::job::Job,
) -> Result<super::Reading, super::Diagnostic> {
    read(sheet, conventions, job.hints)
}

pub use self::given::Legend;
pub(super) use self::given::Meaning;
pub(super) use self::usual::{Conventions, is_usual_wall};
