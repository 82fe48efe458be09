//! The flags that mean the same in every command.

mod limits;
mod maze_file;
mod problem;
mod rules;
mod show;
mod values;

pub(crate) use self::limits::{Limits, advice};
pub(crate) use self::maze_file::MazeFile;
pub(crate) use self::problem::{OTHER_LAYOUTS, PROBLEM_VALUE, no_such_problem, statement};
pub(crate) use self::rules::{MovementFlags, RuleFlags};
pub(crate) use self::show::{JsonFlag, Output, Show};
pub(crate) use self::values::{PuzzleKind, cell, cost, new_seed, seconds, size};
