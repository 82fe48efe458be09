//! A whole set of tests for a judge.

use super::answer_key::{AnswerKey, SetterError, expected};
use super::mistakes::{self, Mistake};
use super::suite::{FILES_A_ROUND, Suite};
use crate::model::Sought;
use crate::read::contest::Case;

const LEAST_CASES_A_MISTAKE: usize = 5;
/// A mistake that so many cases do not show may be none under these bounds.
const MOST_TRIES: usize = 3000;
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
/// If a case is too hard to have a known answer.
pub fn test_pack(suite: &mut Suite, asked_for: Vec<Case>) -> Result<Vec<TestFile>, SetterError> {
    let statement = suite.statement();
    let mut files = Vec::new();
    for index in 0..FILES_A_ROUND {
        files.push(suite.file(index)?);
    }
    let aims = mistakes::known(statement).map(|mistake| cases_against(mistake, suite));
    let mut aimed: Vec<Vec<Case>> = aims.collect::<Result<_, _>>()?;
    aimed.push(cases_with_no_way(suite)?);
    for cases in aimed {
        for cases in cases.chunks(suite.usual_cases()) {
            let enough = cases.iter().cycle().take(suite.cases_a_file(cases.len()));
            files.push(enough.cloned().collect());
        }
    }
    files.push(asked_for);
    files.push(suite.slow_without_cuts(match statement.question.kind {
        Sought::Exact => SLOW_EXACT_CASES,
        _ => suite.usual_cases(),
    })?);
    let test = |cases: &Vec<Case>| {
        Ok(TestFile {
            input: statement.file(cases),
            output: AnswerKey::new(statement, cases)?.text,
        })
    };
    files.iter().map(test).collect()
}

/// Small cases, of which every form of `mistake` gets one wrong.
fn cases_against(mistake: &Mistake, suite: &mut Suite) -> Result<Vec<Case>, SetterError> {
    let statement = suite.statement();
    let least = LEAST_CASES_A_MISTAKE.min(suite.usual_cases());
    let mut uncaught: Vec<_> = mistake.forms(statement).collect();
    let mut cases = Vec::new();
    for side in [3, 4, 5, 6].into_iter().cycle().take(MOST_TRIES) {
        let again = || {
            mistake
                .forms(statement)
                .next()
                .filter(|_| cases.len() < least)
        };
        let Some(aim) = uncaught.first().copied().or_else(again) else {
            break;
        };
        let case = suite.case_up_to(side)?;
        let right = expected(statement, &case)?;
        if aim.errs_on(&case, &right) == Some(true) {
            uncaught.retain(|form| form.errs_on(&case, &right) != Some(true));
            cases.push(case);
        }
    }
    Ok(cases)
}

fn cases_with_no_way(suite: &mut Suite) -> Result<Vec<Case>, SetterError> {
    const TRIES: usize = 60;
    let mut cases = Vec::new();
    for _ in 0..if suite.statement().bounds.always_found {
        0
    } else {
        TRIES
    } {
        let case = suite.case_up_to(6)?;
        if cases.len() < suite.usual_cases() && !expected(suite.statement(), &case)?.is_found() {
            cases.push(case);
        }
    }
    Ok(cases)
}
