//! A question, and the maze that it is put to.

use mazewise::ask::{self, Question, Sought, Subject};
use mazewise::read::Hints;
use mazewise::route::DistanceField;

use crate::fault::Outcome;
use crate::source::FileWithHints;
use crate::{Request, host, maze};

/// The question of `request`, and its maze with the ends that that needs.
pub(crate) fn put(request: &Request) -> Outcome<(Subject, Question)> {
    let question = request.field("question").parse_as_library()?;
    let hints = ask::hints_for(&question, Hints::default());
    Ok((subject(request, &hints)?, question))
}

/// The maze, the title and the picture of `request`, with the ends that `hints` need.
pub(crate) fn subject(request: &Request, hints: &Hints) -> Outcome<Subject> {
    let title: Option<String> = request.field("title").parse()?;
    let reading = maze::given_in(request)?.into_reading(hints)?;
    let subject = Subject::new(reading, &title.unwrap_or_default())?;
    let picture = request.field("picture");
    if !picture.0.is_object() {
        return Ok(subject);
    }
    Ok(match FileWithHints::given_in(&picture)?.backdrop()? {
        Some(backdrop) => subject.on(backdrop),
        None => subject,
    })
}

/// The distances from the start, if `request` wants its route drawn over them, and they were found
/// within its limits.
pub(crate) fn heat(
    request: &Request,
    subject: &Subject,
    question: &Question,
) -> Outcome<Option<DistanceField>> {
    let is_wanted: Option<bool> = request.field("heatMap").parse()?;
    if is_wanted != Some(true) || question.kind != Sought::Route {
        return Ok(None);
    }
    Ok(subject
        .field(question.rules, &host::limits(request)?)?
        .found())
}
