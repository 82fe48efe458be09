//! Contest problems, for those who judge and set them: the judge's output, the strict validator,
//! test packs, and the mistakes that solutions are known to make.
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod answer_key;
mod misfiled;
pub mod mistakes;
mod pack;
pub mod shrink;
mod suite;
#[cfg(test)]
mod tests;
mod validate;

pub use self::answer_key::{AnswerKey, Comparison, SetterError, answers_in};
pub use self::misfiled::maze_in_place_of_cases;
pub use self::pack::{TestFile, test_pack};
pub use self::suite::{FILES_A_ROUND, Suite};
pub(crate) use self::validate::missing_way;
pub use self::validate::{Breach, breaches, likeliest_problem};
pub use crate::judge::{CaseSolution, Figures, Judgement};
