//! The pictures of answers, with the evidence for a NO worked out.

use crate::draw::{Picture, PuzzlePicture};
use crate::model::Rules;
use crate::read::contest::{Case, Problem};
use crate::report::PuzzleReport;
use crate::{Answer, Maze, Path, Reason, evidence};

pub(super) fn explained<'a>(
    picture: Picture<'a>,
    maze: &Maze,
    rules: Rules,
    reason: Option<&Reason>,
) -> Picture<'a> {
    match reason {
        Some(reason) => picture.evidence(evidence(maze, rules, reason)),
        None => picture,
    }
}

/// The case in its problem's own letters, with its path or the reason why there is none.
pub fn case_picture<'a>(case: &'a Case, answer: &Answer) -> Picture<'a> {
    let exit = match case.question.problem() {
        Problem::Key => 'E',
        Problem::Exact => 'D',
    };
    let rules = Rules::default();
    let picture = Picture::new(&case.maze)
        .ends('S', exit)
        .answer(answer, rules);
    explained(picture, &case.maze, rules, answer.reason())
}

/// The page with the solution, where a second differs, and the verdict.
pub fn puzzle_picture<'a>(report: &PuzzleReport<'a>) -> PuzzlePicture<'a> {
    let mut picture = PuzzlePicture::new(report.puzzle);
    if let Some(reason) = report.why_none {
        return picture.reason(reason);
    }
    if let Some(path) = report.solution() {
        picture = picture.solution(path);
    }
    match report.solution().zip(report.second()) {
        Some((path, (second, _))) if is_reversed(path, second) => {
            picture.caption("not unique: the line can also run backward")
        }
        Some((_, (second, _))) => picture
            .against(second)
            .caption("not unique: a second solution takes the dashes"),
        None => picture.caption(&report.verdict()),
    }
}

fn is_reversed(one: &Path, other: &Path) -> bool {
    let backward = other.directions().rev().map(|way| way.opposite());
    one.start() == other.end() && one.directions().eq(backward)
}
