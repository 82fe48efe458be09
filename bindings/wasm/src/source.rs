//! A file with its hints, and the maze that is read from it.

use std::cell::RefCell;
use std::ops::Range;

use js_sys::Uint8Array;
use mazewise::ask::Question;
use mazewise::read::{self, Draft, Encoding, Format, HintList, contest};
use mazewise::{report, stored};
use serde::Serialize;
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;

use crate::contents::Contents;
use crate::fault::{Fault, Outcome};
use crate::maze::Maze;
use crate::{Request, host};

/// In pixels. The page shrinks a picture to no less than a third of its side.
const LEAST_PASSAGE_TO_SHRINK: usize = 18;

#[derive(PartialEq)]
pub(crate) struct FileWithHints {
    pub(crate) bytes: Vec<u8>,
    pub(crate) hints: read::Hints,
    pub(crate) problem: Option<contest::Statement>,
    pub(crate) encoding: Option<Encoding>,
    picks_a_case: bool,
}

impl FileWithHints {
    pub(crate) fn given_in(request: &Request) -> Outcome<Self> {
        let bytes = request.field("bytes").0.dyn_into::<Uint8Array>();
        let bytes = bytes.map_err(|_| Fault::new("a file must be a Uint8Array"))?;
        host::check_file(bytes.length().into())?;
        let hints: Option<HintList> = request.field("hints").parse_as_library()?;
        let hints = hints.unwrap_or_default();
        Ok(Self {
            bytes: bytes.to_vec(),
            problem: hints.problem.clone(),
            encoding: hints.encoding,
            picks_a_case: hints.case.is_some(),
            hints: hints.into(),
        })
    }

    /// A contest file opens at its first case, beside buttons for the others. Any other file of
    /// several is refused until one is picked.
    fn read(&self) -> Outcome<read::Reading> {
        let as_told = read::maze(&self.bytes[..], &self.hints);
        if as_told.is_err()
            && !self.picks_a_case
            && let Ok(first) = read::maze(&self.bytes[..], &self.hints.clone().case(1))
            && first.format() == Format::Contest
        {
            return Ok(first);
        }
        Ok(as_told?)
    }

    /// Where the maze lies in this picture. Each stroke asks again, so the last one is remembered.
    pub(crate) fn backdrop(self) -> Outcome<Option<read::Backdrop>> {
        thread_local! {
            static LAST: RefCell<Option<(FileWithHints, Option<read::Backdrop>)>> = RefCell::default();
        }
        let backdrop = match LAST.take() {
            Some((source, backdrop)) if source == self => backdrop,
            _ => read::maze(&self.bytes[..], &self.hints)?
                .backdrop()
                .cloned(),
        };
        LAST.set(Some((self, backdrop.clone())));
        Ok(backdrop)
    }
}

#[derive(Serialize)]
pub(crate) struct Reading {
    maze: Maze,
    format: String,
    description: String,
    contents: Contents,
    warnings: Vec<Fault>,
    incomplete: Option<Fault>,
    contest: Option<ContestCase>,
    backdrop: Option<Backdrop>,
}

#[derive(Serialize)]
struct ContestCase {
    problem: String,
    question: Question,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Backdrop {
    width: usize,
    height: usize,
    pixels: ByteBuf,
    column_spans: Vec<usize>,
    row_spans: Vec<usize>,
    passage: usize,
}

pub(crate) fn read(request: &Request) -> Outcome<Reading> {
    let source = FileWithHints::given_in(request)?;
    let reading = source.read()?;
    let can_shrink = reading
        .backdrop()
        .is_some_and(|backdrop| backdrop.passage() >= LEAST_PASSAGE_TO_SHRINK);
    let too_large = |fault: Fault| {
        if can_shrink {
            fault.for_want_of_shrinking()
        } else {
            fault
        }
    };
    Ok(Reading {
        maze: Maze::of(&Draft::from(&reading)).map_err(too_large)?,
        contents: reading.contents().into(),
        format: reading.format().to_string(),
        description: report::describe(&reading),
        warnings: Fault::all(reading.warnings()),
        contest: reading
            .question()
            .and_then(|asked| ContestCase::of(asked, source.problem.as_ref())),
        backdrop: reading
            .backdrop()
            .map(Backdrop::of)
            .transpose()
            .map_err(too_large)?,
        incomplete: reading.into_maze().err().map(Fault::from),
    })
}

pub(crate) fn transcode(request: &Request) -> Outcome<ByteBuf> {
    let source = FileWithHints::given_in(request)?;
    Ok(stored::transcoded(&source.bytes).into_owned().into())
}

impl ContestCase {
    fn of(asked: contest::Question, given: Option<&contest::Statement>) -> Option<Self> {
        let statement = given.or_else(|| Some(asked.problem()?.statement()))?;
        let question = statement.question();
        let steps = asked.steps().or(question.steps);
        Some(Self {
            problem: statement.name().into(),
            question: Question { steps, ..question },
        })
    }
}

impl Backdrop {
    fn of(backdrop: &read::Backdrop) -> Outcome<Self> {
        let (width, colours) = backdrop.decode()?;
        host::check_pixels(colours.len())?;
        let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
        let ends = |span: Range<usize>| [span.start, span.end];
        let [column_spans, row_spans] = backdrop
            .spans()
            .map(|spans| spans.into_iter().flat_map(ends).collect());
        Ok(Self {
            width,
            height: colours.len() / width,
            pixels: colours.iter().flat_map(opaque).collect::<Vec<u8>>().into(),
            column_spans,
            row_spans,
            passage: backdrop.passage(),
        })
    }
}
