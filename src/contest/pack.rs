//! A whole set of tests for a judge.

use super::bounds::KEY_CASES;
use super::judge::{SetterError, expected_output};
use super::mistakes::{self, Mistake};
use super::suite::{FILES_A_ROUND, Suite};
use crate::read::contest::{Case, Problem};

const LEAST_CASES_A_MISTAKE: usize = 5;
const SLOW_EXACT_CASES: usize = 200;

/// One test.
#[derive(Clone, Debug)]
pub struct TestFile {
    /// The contest file.
    pub input: String,
    /// The judge's output for it.
    pub output: String,
}

/// One round from tiny to the largest, files against each known mistake, the file `asked_for`, and
/// last the file that is slow without cuts.
///
/// # Errors
///
/// If a case of `asked_for` is too hard to have a known answer.
pub fn test_pack(suite: &mut Suite, asked_for: Vec<Case>) -> Result<Vec<TestFile>, SetterError> {
    let problem = suite.problem();
    let mut files = Vec::new();
    for index in 0..FILES_A_ROUND {
        files.push(suite.file(index)?);
    }
    for mistake in mistakes::known(problem) {
        files.extend(
            cases_against(mistake, suite)?
                .chunks(*KEY_CASES.end())
                .map(<[Case]>::to_vec),
        );
    }
    files.push(asked_for);
    files.push(suite.slow_without_cuts(match problem {
        Problem::Key => *KEY_CASES.end(),
        Problem::Exact => SLOW_EXACT_CASES,
    })?);
    let test = |cases: &Vec<Case>| {
        Ok(TestFile {
            input: problem.file(cases),
            output: expected_output(cases)?,
        })
    };
    files.iter().map(test).collect()
}

/// Small cases, of which every form of `mistake` gets one wrong.
fn cases_against(mistake: &Mistake, suite: &mut Suite) -> Result<Vec<Case>, SetterError> {
    let mut uncaught: Vec<_> = mistake.forms().collect();
    let mut cases = Vec::new();
    for side in [3, 4, 5, 6].into_iter().cycle() {
        let Some(aim) = uncaught.first().copied().or(mistake
            .forms()
            .next()
            .filter(|_| cases.len() < LEAST_CASES_A_MISTAKE))
        else {
            break;
        };
        let case = suite.case_up_to(side)?;
        let right = super::judge::expected_line(&case)?;
        if aim.errs_on(&case, &right) {
            uncaught.retain(|form| !form.errs_on(&case, &right));
            cases.push(case);
        }
    }
    Ok(cases)
}
