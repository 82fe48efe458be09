//! Names the mistake behind a failure, but only where the evidence leaves no doubt.

use std::time::{Duration, Instant};

use mazewise::contest::mistakes::{self, Form, Mistake};
use mazewise::contest::{AnswerKey, Suite, answers_in};
use mazewise::read::contest::Case;
use serde::Serialize;

use super::trial::{Spelling, TestRun, Tester, TrialResult};
use crate::terminal::exit::Outcome;

/// The cases that a mistake must get wrong in the same way as the program, and the files of others
/// that are tried besides.
const TELLING_CASES: usize = 8;
const LEAST_TELLING_CASES: usize = 3;
const OTHER_FILES: usize = 6;
/// So many cases of each side are looked through for those. A faulty program may be slow on the larger.
const CASES_OF_A_SIDE: usize = 2000;
const SIDES: [usize; 2] = [4, 6];
/// The time is that of so many runs, within these limits, so that a slow start costs no diagnosis.
const MOST_RUNS: u32 = 60;
const LEAST_TIME: Duration = Duration::from_secs(4);
const MOST_TIME: Duration = Duration::from_secs(60);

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
    message: "it went on printing after the answer to each case; does its loop miss the end of the input?",
};

pub(super) fn diagnose<'a>(
    tester: &Tester<'a>,
    suite: &mut Suite<'a>,
    failure: &TestRun,
) -> Outcome<Option<Diagnosis>> {
    let statement = tester.statement;
    let mut inquest = Inquest {
        tester,
        suite,
        deadline: Instant::now() + (failure.time * MOST_RUNS).clamp(LEAST_TIME, MOST_TIME),
        evidence: vec![failure.clone()],
    };
    if failure.spelling != Spelling::Clean {
        return Ok((inquest.passes(&failure.cases)? == Some(true)).then_some(WHITESPACE));
    }
    let answers = answers_in(statement, &failure.got).count();
    match failure.verdict {
        TrialResult::TimeLimit | TrialResult::OutputLimit => {
            let words = |text: &str| text.split_whitespace().count();
            let has_surplus = words(&failure.got) > words(&failure.expected.text);
            return Ok(has_surplus.then_some(SURPLUS_OUTPUT));
        }
        TrialResult::WrongAnswer | TrialResult::Crash if answers == failure.cases.len() => {}
        _ => return Ok(None),
    }
    if failure.cases.len() > 1 && inquest.passes_each(&failure.cases)? {
        return Ok(Some(STATE_LEFT_OVER));
    }
    for mistake in mistakes::known(statement) {
        if inquest.shows(mistake)? {
            return Ok(Some(Diagnosis {
                kind: mistake.kind,
                message: mistake.description,
            }));
        }
    }
    Ok(None)
}

struct Inquest<'a, 'b> {
    tester: &'b Tester<'a>,
    suite: &'b mut Suite<'a>,
    deadline: Instant,
    /// Every run so far. Each rules out all the forms that disagree with it, so few are needed.
    evidence: Vec<TestRun>,
}

impl Inquest<'_, '_> {
    /// `None` once the time is up.
    fn passes(&mut self, cases: &[Case]) -> Outcome<Option<bool>> {
        let trial = self
            .tester
            .try_on(cases.to_vec(), Spelling::Clean, Some(self.deadline))?;
        let has_passed = trial
            .as_ref()
            .map(|trial| trial.verdict == TrialResult::Passed);
        self.evidence.extend(trial);
        Ok(has_passed)
    }

    fn passes_each(&mut self, cases: &[Case]) -> Outcome<bool> {
        for case in cases.chunks(1) {
            if self.passes(case)? != Some(true) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether one form of `mistake` agrees with every run, and with cases chosen to test that form.
    fn shows(&mut self, mistake: &Mistake) -> Outcome<bool> {
        'forms: for form in mistake.forms(self.tester.statement) {
            if !self.agrees(form) || Instant::now() > self.deadline {
                continue;
            }
            let Some(cases) = self.cases_to_test(form)? else {
                return Ok(false);
            };
            for cases in cases.chunks(self.suite.usual_cases()) {
                if self.passes(cases)?.is_none() {
                    return Ok(false);
                } else if !self.agrees(form) {
                    continue 'forms;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether each of the program's answers is that of `form`, where that can be told.
    fn agrees(&self, form: Form) -> bool {
        self.evidence.iter().all(|trial| {
            let answers: Vec<String> = answers_in(self.tester.statement, &trial.got).collect();
            let cases = (1..).zip(&trial.cases).zip(&trial.expected.judgements);
            answers.len() == trial.cases.len()
                && cases
                    .zip(&answers)
                    .all(|(((number, case), right), answer)| {
                        form.prints(case, number, right, answer) != Some(false)
                    })
        })
    }

    /// Cases that `form` gets wrong, and then cases that it gets right. `None` if too few tell.
    fn cases_to_test(&mut self, form: Form) -> Outcome<Option<Vec<Case>>> {
        let most_others = OTHER_FILES * self.suite.usual_cases();
        let (mut telling, mut others) = (Vec::new(), Vec::new());
        for side in SIDES.into_iter().flat_map(|side| [side; CASES_OF_A_SIDE]) {
            let has_all = telling.len() >= TELLING_CASES && others.len() >= most_others;
            if has_all || Instant::now() > self.deadline {
                break;
            }
            let case = [self.suite.case_up_to(side)?];
            let right = AnswerKey::new(self.tester.statement, &case)?;
            match form.errs_on(&case[0], &right.judgements[0]) {
                Some(true) => telling.extend(case),
                Some(false) => others.extend(case),
                None => {}
            }
        }
        telling.truncate(TELLING_CASES);
        others.truncate(most_others);
        Ok((telling.len() >= LEAST_TELLING_CASES).then(|| [telling, others].concat()))
    }
}
