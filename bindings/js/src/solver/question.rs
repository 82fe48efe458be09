//! A question, and the maze that it is put to.

use mazewise::ask::{self, Question, Subject};
use mazewise::read::Reading;

use super::fault::Outcome;
use super::host;
use super::source::FileWithHints;
use crate::given::Request;
use crate::maze;

/// The maze of `request`, from its file or its data, with the ends that `question` needs.
pub(super) fn reading(request: &Request, question: &Question) -> Outcome<Reading> {
    let file = request.field("file");
    if file.0.is_object() {
        let mut file = FileWithHints::given_in(&file)?;
        file.hints = ask::hints_for(question, file.hints);
        return file.read();
    }
    let draft = maze::draft(&request.field("maze"))?;
    host::check_cells(draft.grid.rows(), draft.grid.columns())?;
    Ok(draft.into_reading(&ask::hints_for(question, Default::default()))?)
}

/// That maze, with its title and on its picture.
pub(super) fn subject(request: &Request, question: &Question) -> Outcome<Subject> {
    dressed(
        Subject::new(reading(request, question)?, &title(request)?)?,
        request,
    )
}

/// As [`subject`], for a maze that is still being drawn and may have nowhere to go.
pub(super) fn unfinished(request: &Request) -> Outcome<Subject> {
    let reading = reading(request, &Question::default())?;
    dressed(Subject::unfinished(&reading, &title(request)?)?, request)
}

fn title(request: &Request) -> Outcome<String> {
    Ok(request
        .field("title")
        .parse::<Option<String>>()?
        .unwrap_or_default())
}

fn dressed(subject: Subject, request: &Request) -> Outcome<Subject> {
    let picture = request.field("picture");
    if !picture.0.is_object() {
        return Ok(subject);
    }
    Ok(
        match FileWithHints::given_in(&picture)?.read()?.backdrop() {
            Some(backdrop) => subject.on(backdrop.clone()),
            None => subject,
        },
    )
}
