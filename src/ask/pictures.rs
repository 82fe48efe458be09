//! The pictures of answers, with the evidence for a NO worked out.

use crate::draw::{Picture, PuzzlePicture};
use crate::model::Rules;
use crate::report::PuzzleReport;
use crate::{Maze, Path, Reason, evidence};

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
