//! A file of several grids, each under its size line, as programming contests give them.
//!
//! The first line may count them, and zeros may end them.

use super::size_line::SizeLine;
use crate::read::job::Job;
use crate::read::lines::Line;
use crate::read::{Diagnostic, Hints, Offer, Reading, Remedy, Setting};
use crate::words::counted;

struct CaseText<'l, 'a> {
    /// Its size line and its rows.
    lines: &'l [Line<'a>],
    /// `None` if its rows are as many numbers, so that any of them could pass for a size line.
    size: Option<[usize; 2]>,
}

pub(super) struct Cases<'l, 'a> {
    cases: Vec<CaseText<'l, 'a>>,
    /// What is wrong after the last of them.
    fault: Option<Diagnostic>,
    /// The first line after the zeros, or after as many cases as were counted.
    leftover: Option<Line<'a>>,
}

/// `None` unless `lines` hold two cases or more.
pub(super) fn find<'l, 'a>(lines: &'l [Line<'a>]) -> Option<Cases<'l, 'a>> {
    let lines = after_text(lines);
    let count = match SizeLine::of(*lines.first()?)?.0[..] {
        [count] => Some(count),
        _ => None,
    };
    let uncounted = [0, 1].map(|rows_at| Some(walk(lines, None, rows_at)));
    let counted = [0, 1].map(|rows_at| Some(walk(&lines[1..], Some(count?), rows_at)));
    let walks = counted.into_iter().chain(uncounted).flatten();
    let walks =
        walks.filter(|walk| walk.cases.len() > 1 || walk.cases.len() == 1 && walk.fault.is_some());
    walks.min_by_key(|walk| (walk.fault.is_some(), usize::MAX - walk.cases.len()))
}

/// `lines` from the first that has more than blanks, words or rules.
fn after_text<'l, 'a>(lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    let is_text = |line: &Line| {
        let first = line
            .words()
            .next()
            .unwrap_or_default()
            .trim_end_matches(':');
        let is_word = first.len() > 3
            && first.chars().all(char::is_alphabetic)
            && first.chars().skip(1).all(char::is_lowercase);
        line.is_blank() || is_word || first.starts_with("```")
    };
    &lines[lines.iter().take_while(|line| is_text(line)).count()..]
}

/// The cases, if each size line has its number of rows at `rows_at`.
fn walk<'l, 'a>(mut rest: &'l [Line<'a>], count: Option<usize>, rows_at: usize) -> Cases<'l, 'a> {
    let mut found = Cases {
        cases: Vec::new(),
        fault: None,
        leftover: None,
    };
    let mut is_size_unlike_rows = false;
    loop {
        rest = after_text(rest);
        let number = found.cases.len() + 1;
        let Some(&line) = rest.first() else {
            found.fault = count
                .filter(|&count| count >= number && number > 2)
                .map(|count| {
                    let count = counted(count as u64, "case");
                    Diagnostic::new(format!(
                        "the file is cut off before case {number}, but says that it has {count}"
                    ))
                });
            return found;
        };
        let size = SizeLine::of(line);
        if size.as_ref().is_some_and(SizeLine::is_end) || count == Some(found.cases.len()) {
            found.leftover =
                after_text(&rest[usize::from(size.is_some_and(|size| size.is_end()))..])
                    .first()
                    .copied();
            if found.leftover.is_some() && !is_size_unlike_rows {
                found.cases.clear();
            }
            return found;
        }
        let Some(case) = size.as_ref().and_then(|size| case(rest, size, rows_at)) else {
            // One grid with a stray line of numbers below it is no file of cases.
            if !is_size_unlike_rows || number == 2 && count.is_none_or(|count| count < 2) {
                found.cases.clear();
            }
            let cause = if size.is_some() {
                "does not have the rows that its size line says"
            } else {
                "does not begin with its size"
            };
            found.fault = Some(
                Diagnostic::new(format!("case {number} {cause}"))
                    .at(line.place("the case begins here")),
            );
            return found;
        };
        is_size_unlike_rows |= case.size.is_some();
        rest = &rest[case.lines.len()..];
        found.cases.push(case);
    }
}

/// The case that `lines` begin with, if its rows are there.
fn case<'l, 'a>(
    lines: &'l [Line<'a>],
    size: &SizeLine,
    rows_at: usize,
) -> Option<CaseText<'l, 'a>> {
    let (rows, columns) = match size.0[..] {
        [side] => (side, side),
        _ => (size.0[rows_at], size.0[1 - rows_at]),
    };
    let filled = (1..lines.len()).filter(|&index| !lines[index].untrimmed.is_empty());
    let last = filled
        .clone()
        .nth(rows.checked_sub(1)?)
        .filter(|_| rows.max(columns) > 1)?;
    let row = lines[filled.clone().next()?];
    let length = row.text.trim_start().chars().count();
    let is_numbers = SizeLine::of(row).is_some();
    // Blanks may be cells, and an editor may have trimmed them.
    let is_short = length < 2 * columns && row.untrimmed.contains(' ') && !is_numbers;
    let fits = [length, row.words().count(), row.fields().count()].contains(&columns) || is_short;
    let is_like_size = |index: usize| {
        SizeLine::of(lines[index]).is_some_and(|other| other.0.len() == size.0.len())
    };
    let is_unlike = !filled.take(rows).any(is_like_size);
    fits.then(|| CaseText {
        lines: &lines[..=last],
        size: is_unlike.then_some([rows, columns]),
    })
}

impl Cases<'_, '_> {
    /// Hands `take` the case that the caller chose; or all in turn, if the caller `takes_several`.
    pub(super) fn read(
        self,
        job: &Job,
        takes_several: bool,
        mut take: impl FnMut(Reading) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let count = self.cases.len() as u64;
        let wanted = match job.hints.case {
            Some(case) if !(1..=count).contains(&case) => {
                return Err(self.fault.unwrap_or_else(|| missing(case, count)));
            }
            Some(case) => case..=case,
            None if takes_several => 1..=count,
            None => {
                return Err(choice(
                    format!("the file has {}", counted(count, "case")),
                    count,
                ));
            }
        };
        for number in wanted {
            let CaseText { lines, size } = self.cases[number as usize - 1];
            let hints = Hints {
                size,
                ..job.hints.clone()
            };
            let mut reading = super::read_with(&lines[usize::from(size.is_some())..], &hints, job)?;
            reading.case = Some(number);
            if let Some(line) = self.leftover.filter(|_| number == count) {
                reading.warnings.push(
                    Diagnostic::new("there is data after the last case")
                        .at(line.place("ignored from here on")),
                );
            }
            take(reading)?;
        }
        self.fault
            .filter(|_| job.hints.case.is_none())
            .map_or(Ok(()), Err)
    }
}

/// The refusal of a file of `count` cases where one is needed.
pub(super) fn choice(message: String, count: u64) -> Diagnostic {
    let offer = |case| Offer::new([Setting::Case(case)], format!("only case {case}"));
    Diagnostic::new(message)
        .with_remedy("choose one", Remedy::Case)
        .offering((1..=count.min(3)).map(offer))
}

pub(super) fn missing(case: u64, count: u64) -> Diagnostic {
    Diagnostic::new(format!(
        "there is no case {case}: the file has {}",
        counted(count, "case")
    ))
}
