//! The two contest problems, for those who judge and set them: the judge's output, the strict
//! validator, test packs, and the mistakes that solutions are known to make.
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod bounds;
mod compare;
mod judge;
mod misfiled;
pub mod mistakes;
mod pack;
mod parts;
pub mod shrink;
mod suite;
mod validate;

pub use self::bounds::keeps_bounds;
pub use self::compare::{Comparison, compare, output_lines};
pub use self::judge::{Judgement, SetterError, answer_in_full, expected_line, expected_output};
pub use self::misfiled::maze_in_place_of_cases;
pub use self::pack::{TestFile, test_pack};
pub use self::suite::{FILES_A_ROUND, Suite};
pub use self::validate::{Breach, breaches, likeliest_problem};

use crate::read::contest::Problem;

/// What stands before and after the cases in a file of `count` cases.
pub fn framing(problem: Problem, count: u64) -> [String; 2] {
    problem.framing(count)
}
