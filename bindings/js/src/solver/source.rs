//! A file with its hints, and the maze that is read from it.

use std::cell::RefCell;
use std::ops::Range;

use js_sys::Uint8Array;
use mazewise::ask::Question;
use mazewise::read::{self, Draft, Encoding, HintList, contest};
use mazewise::{report, stored};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;
use wasm_bindgen::JsCast;

use super::contents::Contents;
use super::fault::{Fault, Outcome};
use super::host;
use super::question;
use crate::given::Request;
use crate::maze::MazeData;

/// In pixels. A caller may shrink a picture to no less than a third of its side.
const LEAST_PASSAGE_TO_SHRINK: usize = 18;

#[derive(PartialEq)]
pub(super) struct FileWithHints {
    pub(super) bytes: Vec<u8>,
    pub(super) hints: read::Hints,
    pub(super) problem: Option<contest::Statement>,
    pub(super) encoding: Option<Encoding>,
}

impl FileWithHints {
    pub(super) fn given_in(request: &Request) -> Outcome<Self> {
        let bytes = request.field("bytes").0.dyn_into::<Uint8Array>();
        let bytes = bytes.map_err(|_| Fault::new("a file must be a Uint8Array"))?;
        host::check_file(bytes.length().into())?;
        let hints: Option<HintList> = request.field("hints").parse()?;
        let hints = hints.unwrap_or_default();
        Ok(Self {
            bytes: bytes.to_vec(),
            problem: hints.problem.clone(),
            encoding: hints.encoding,
            hints: hints.into(),
        })
    }

    /// Every question reads its file, and a picture takes long, so the last one is remembered.
    pub(super) fn read(self) -> Outcome<read::Reading> {
        thread_local! {
            static LAST: RefCell<Option<(FileWithHints, read::Reading)>> = RefCell::default();
        }
        let reading = match LAST.take() {
            Some((source, reading)) if source == self => reading,
            _ => read::maze(&self.bytes[..], &self.hints)?,
        };
        LAST.set(Some((self, reading.clone())));
        Ok(reading)
    }
}

/// How a file was read.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub(super) struct Reading {
    rows: usize,
    columns: usize,
    /// Such as "letter grid".
    format: String,
    /// The format, the size, the legend and each guess, on a line each.
    description: String,
    contents: Contents,
    warnings: Vec<Fault>,
    /// Why the maze has no start or nowhere to go, if so.
    incomplete: Option<Fault>,
    /// If this is a case of a contest file, what it asks.
    contest: Option<ContestCase>,
    /// For a picture, if it was asked for.
    backdrop: Option<Backdrop>,
}

#[derive(Serialize, Tsify)]
struct ContestCase {
    problem: String,
    question: Question,
}

/// Where a maze lies in the picture that it was read from.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Backdrop {
    width: usize,
    height: usize,
    /// Red, green, blue and alpha, the way up that they were read: data for an `ImageData`.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pixels: ByteBuf,
    /// Column `c` takes the pixels from `columnSpans[2 * c]` to just before `columnSpans[2 * c + 1]`.
    column_spans: Vec<usize>,
    /// The same for rows. Between the spans of two rooms lies their wall.
    row_spans: Vec<usize>,
    /// The usual width of a passage, in pixels.
    passage: usize,
}

pub(super) fn read(request: &Request) -> Outcome<Reading> {
    let source = FileWithHints::given_in(request)?;
    let problem = source.problem.clone();
    let reading = source.read()?;
    let (rows, columns) = (reading.grid().rows(), reading.grid().columns());
    let wants_backdrop: bool = request.field("backdrop").parse()?;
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
    host::check_cells(rows, columns).map_err(too_large)?;
    Ok(Reading {
        rows,
        columns,
        contents: reading.contents().into(),
        format: reading.format().to_string(),
        description: report::describe(&reading),
        warnings: Fault::all(reading.warnings()),
        contest: reading
            .question()
            .and_then(|asked| ContestCase::of(asked, problem.as_ref())),
        backdrop: reading
            .backdrop()
            .filter(|_| wants_backdrop)
            .map(Backdrop::of)
            .transpose()
            .map_err(too_large)?,
        incomplete: reading.into_maze().err().map(Fault::from),
    })
}

/// The maze of `request`, which is thereby checked.
pub(super) fn data(request: &Request) -> Outcome<MazeData> {
    Ok(MazeData::of(&Draft::from(&question::reading(
        request,
        &Question::default(),
    )?))?)
}

pub(super) fn transcode(request: &Request) -> Outcome<ByteBuf> {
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
