//! The flags that mean the same in every command.

mod limits;
mod maze_file;
mod rules;
mod show;
mod values;

pub(crate) use self::limits::{Limits, advice};
pub(crate) use self::maze_file::MazeFile;
pub(crate) use self::rules::{MovementFlags, RuleFlags};
pub(crate) use self::show::{JsonFlag, Output, Show};
pub(crate) use self::values::{ProblemName, PuzzleKind, cell, cost, new_seed, seconds, size};
