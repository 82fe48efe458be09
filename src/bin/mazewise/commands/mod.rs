//! One file a command: its arguments, its call into the library, and its output.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod exact;
pub(crate) mod explain;
pub(crate) mod field;
pub(crate) mod generate;
pub(crate) mod grade;
mod inquiry;
pub(crate) mod licenses;
pub(crate) mod man;
pub(crate) mod paths;
pub(crate) mod problem;
pub(crate) mod puzzle;
mod queries;
pub(crate) mod route;
pub(crate) mod solve;
pub(crate) mod stress;
