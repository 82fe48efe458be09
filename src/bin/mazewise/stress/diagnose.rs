//! Names the mistake behind a failure, but only where the evidence leaves no doubt.

use std::time::Instant;

use mazewise::contest::mistakes::{self, Form, Mistake};
use mazewise::contest::{self, Suite, output_lines};
use mazewise::read::contest::Case;
use serde::Serialize;

use super::trial::{Spelling, TestRun, Tester, Verdict};
use crate::terminal::exit::Outcome;

/// The cases that a mistake must get wrong in the same way as the program, and those tried besides.
const TELLING_CASES: usize = 8;
const OTHER_CASES: usize = 60;
const LARGEST_SIDE: usize = 4;
const CASES_A_FILE: usize = 10;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Diagnosis {
    kind: &'static str,
    pub(super) message: &'static str,
}

const WHITESPACE: Diagnosis = Diagnosis {
    kind: "whitespace",
    message: "it trips over CRLF or stray spaces, as reading single characters does; read whole words",
};
const STATE_LEFT_OVER: Diagnosis = Diagnosis {
    kind: "state-left-over",
    message: "state is left over from the previous case: each case is right when it runs alone",
};
const SURPLUS_OUTPUT: Diagnosis = Diagnosis {
    kind: "surplus-output",
    message: "it went on printing after one line for each case; does its loop miss the end of the input?",
};

pub(super) fn diagnose(
    tester: &Tester,
    suite: &mut Suite,
    failure: &TestRun,
    deadline: Instant,
) -> Outcome<Option<Diagnosis>> {
    let passes = |cases: &[Case]| {
        let trial = tester.try_on(cases.to_vec(), Spelling::Clean, Some(deadline))?;
        Outcome::Ok(trial.is_some_and(|trial| trial.verdict == Verdict::Passed))
    };
    if failure.spelling != Spelling::Clean {
        return Ok(passes(&failure.cases)?.then_some(WHITESPACE));
    }
    let answers = output_lines(&failure.got).count();
    match failure.verdict {
        Verdict::TimeLimit | Verdict::OutputLimit => {
            let has_surplus = failure
                .got
                .split_whitespace()
                .nth(failure.cases.len())
                .is_some();
            return Ok(has_surplus.then_some(SURPLUS_OUTPUT));
        }
        Verdict::WrongAnswer | Verdict::Crash if answers == failure.cases.len() => {}
        _ => return Ok(None),
    }
    if failure.cases.len() > 1 {
        for case in failure.cases.chunks(1) {
            if !passes(case)? {
                return Ok(None);
            }
        }
        return Ok(Some(STATE_LEFT_OVER));
    }
    for mistake in mistakes::known(tester.problem) {
        if makes(mistake, failure, tester, suite, deadline)? {
            return Ok(Some(Diagnosis {
                kind: mistake.kind,
                message: mistake.description,
            }));
        }
    }
    Ok(None)
}

/// Whether one form of `mistake` agrees with the program on `failure` and on cases chosen to test
/// that form. Each run rules out all the forms that disagree with it, so few runs are needed.
fn makes(
    mistake: &Mistake,
    failure: &TestRun,
    tester: &Tester,
    suite: &mut Suite,
    deadline: Instant,
) -> Outcome<bool> {
    let mut forms: Vec<Form> = mistake
        .forms()
        .filter(|&form| agrees(form, failure))
        .collect();
    'forms: while let Some(form) = forms.pop() {
        for cases in cases_to_test(form, suite)?.chunks(CASES_A_FILE) {
            let Some(trial) = tester.try_on(cases.to_vec(), Spelling::Clean, Some(deadline))?
            else {
                return Ok(false);
            };
            forms.retain(|&other| agrees(other, &trial));
            if !agrees(form, &trial) {
                continue 'forms;
            }
        }
        return Ok(true);
    }
    Ok(false)
}

/// Whether each of the program's answers is that of `form`, where that can be told.
fn agrees(form: Form, trial: &TestRun) -> bool {
    let got: Vec<&str> = output_lines(&trial.got).collect();
    let is_same = |(case, got): (&Case, &str)| {
        form.answer(case)
            .is_none_or(|answer| answer.to_string() == got)
    };
    got.len() == trial.cases.len() && trial.cases.iter().zip(got).all(is_same)
}

/// Cases that `form` gets wrong, and then cases that it gets right.
fn cases_to_test(form: Form, suite: &mut Suite) -> Outcome<Vec<Case>> {
    let mut telling = Vec::new();
    let mut others = Vec::new();
    while telling.len() < TELLING_CASES || others.len() < OTHER_CASES {
        let case = suite.case_up_to(LARGEST_SIDE)?;
        match form.answer(&case) {
            Some(answer) if answer != contest::expected_line(&case)? => telling.push(case),
            Some(_) => others.push(case),
            None => {}
        }
    }
    telling.truncate(TELLING_CASES);
    others.truncate(OTHER_CASES);
    Ok([telling, others].concat())
}
