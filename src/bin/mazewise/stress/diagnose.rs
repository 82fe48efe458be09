//! Names the mistake behind a wrong answer, but only where the evidence leaves no doubt.

use std::time::Instant;

use mazewise::read::contest::Case;

use super::judge::{self, Judge, Spelling, Trial, Verdict};
use crate::mistakes::{self, Mistake};
use crate::outcome::Outcome;
use crate::suite::{self, Suite};

/// The cases that a mistake must get wrong in the same way as the program, and those tried besides.
const TELLING_CASES: usize = 8;
const OTHER_CASES: usize = 60;

/// The mistake's name in JSON, and its description.
pub(super) type Diagnosis = (&'static str, &'static str);

pub(super) fn diagnose(
    judge: &Judge,
    suite: &mut Suite,
    failure: &Trial,
    deadline: Instant,
) -> Outcome<Option<Diagnosis>> {
    let passes = |cases: &[Case]| {
        let trial = judge.try_on(cases.to_vec(), Spelling::Clean, Some(deadline))?;
        Outcome::Ok(trial.is_some_and(|trial| trial.verdict == Verdict::Passed))
    };
    if failure.spelling != Spelling::Clean {
        let description = "it trips over CRLF or stray spaces, as reading single characters does; read whole words";
        return Ok(passes(&failure.cases)?.then_some(("whitespace", description)));
    } else if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash) {
        return Ok(None);
    }
    let answers_each = judge::lines(&failure.got).count() == failure.cases.len();
    if failure.cases.len() > 1 && answers_each {
        let alone: Vec<bool> = failure
            .cases
            .chunks(1)
            .map(passes)
            .collect::<Outcome<_>>()?;
        let description =
            "state is left over from the previous case: each case is right when it runs alone";
        return Ok((!alone.contains(&false)).then_some(("state-left-over", description)));
    }
    for mistake in mistakes::known(judge.problem)
        .iter()
        .filter(|mistake| answers_each && allows(mistake, failure))
    {
        if behaves_like(mistake, judge, suite, deadline)? {
            return Ok(Some((mistake.kind, mistake.description)));
        }
    }
    Ok(None)
}

/// Whether each of the program's answers is the mistake's, where that can be told.
fn allows(mistake: &Mistake, trial: &Trial) -> bool {
    let got: Vec<&str> = judge::lines(&trial.got).collect();
    got.len() == trial.cases.len()
        && trial
            .cases
            .iter()
            .zip(got)
            .all(|(case, got)| (mistake.answer)(case).is_none_or(|answer| answer == got))
}

fn behaves_like(
    mistake: &Mistake,
    judge: &Judge,
    suite: &mut Suite,
    deadline: Instant,
) -> Outcome<bool> {
    let (mut telling, mut others) = (Vec::new(), Vec::new());
    while telling.len() < TELLING_CASES || others.len() < OTHER_CASES {
        let case = suite.case_up_to(4)?;
        match (mistake.answer)(&case) {
            Some(answer) if answer != suite::answer(&case)? => telling.push(case),
            Some(_) => others.push(case),
            None => {}
        }
    }
    for cases in telling[..TELLING_CASES]
        .chunks(10)
        .chain(others[..OTHER_CASES].chunks(10))
    {
        if !judge
            .try_on(cases.to_vec(), Spelling::Clean, Some(deadline))?
            .is_some_and(|trial| allows(mistake, &trial))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
