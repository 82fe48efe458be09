//! A file with its hints, and the maze that is read from it.

use std::cell::RefCell;
use std::ops::Range;

use js_sys::Uint8Array;
use mazewise::read::{self, Draft, Encoding, Format, contest};
use mazewise::{report, stored};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;

use crate::contents::Contents;
use crate::fault::{Fault, Outcome};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::question::Question;
use crate::{Request, host};

/// In pixels. The page shrinks a picture to no less than a third of its side.
const LEAST_PASSAGE_TO_SHRINK: usize = 18;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Hints {
    legend: Option<String>,
    wall: Option<String>,
    from: Option<Cell>,
    to: Option<Vec<Cell>>,
    via: Option<Vec<Cell>>,
    costs: Option<bool>,
    arrows: Option<bool>,
    layer: Option<String>,
    origin: Option<Origin>,
    size: Option<Size>,
    encoding: Option<String>,
    units: Option<Units>,
    threshold: Option<u8>,
    case: Option<u64>,
    problem: Option<Problem>,
    waives_doubts: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Units {
    Squares,
    Pixels,
    Rooms,
}

impl From<read::Units> for Units {
    fn from(units: read::Units) -> Self {
        match units {
            read::Units::Pixels => Self::Pixels,
            read::Units::Rooms => Self::Rooms,
            _ => Self::Squares,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Problem {
    Key,
    Exact,
}

#[derive(PartialEq)]
pub(crate) struct Source {
    pub(crate) bytes: Vec<u8>,
    pub(crate) hints: read::Hints,
    pub(crate) problem: Option<contest::Problem>,
    pub(crate) encoding: Option<Encoding>,
    picks_a_case: bool,
}

impl Source {
    pub(crate) fn given_in(request: &Request) -> Outcome<Self> {
        let bytes = request.field("bytes").0.dyn_into::<Uint8Array>();
        let bytes = bytes.map_err(|_| Fault::new("a file must be a Uint8Array"))?;
        host::check_file(bytes.length().into())?;
        let hints: Option<Hints> = request.field("hints").parse()?;
        let hints = hints.unwrap_or_default();
        let problem = hints.problem.map(|problem| match problem {
            Problem::Key => contest::Problem::Key,
            Problem::Exact => contest::Problem::Exact,
        });
        let encoding = hints.encoding.as_deref().map(str::parse).transpose()?;
        let picks_a_case = hints.case.is_some();
        let mut hints = hints.build()?;
        if let Some(encoding) = encoding {
            hints = hints.encoding(encoding);
        }
        if let Some(problem) = problem {
            hints = hints.problem(problem);
        }
        Ok(Self {
            bytes: bytes.to_vec(),
            hints,
            problem,
            encoding,
            picks_a_case,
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
            static LAST: RefCell<Option<(Source, Option<read::Backdrop>)>> = RefCell::default();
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

impl Hints {
    fn build(self) -> Outcome<read::Hints> {
        let mut hints = read::Hints::default()
            .legend(self.legend.unwrap_or_default().parse()?)
            .units(match self.units {
                None | Some(Units::Squares) => read::Units::Squares,
                Some(Units::Pixels) => read::Units::Pixels,
                Some(Units::Rooms) => read::Units::Rooms,
            });
        if let Some(walls) = &self.wall {
            hints = hints.wall(walls);
        }
        if let Some(name) = &self.layer {
            hints = hints.layer(name);
        }
        if let Some(Origin { line, column }) = self.origin {
            hints = hints.origin(line, column);
        }
        if let Some(Size { rows, columns }) = self.size {
            hints = hints.size(rows, columns);
        }
        if let Some(percent) = self.threshold {
            hints = hints.threshold(percent);
        }
        if let Some(case) = self.case {
            hints = hints.case(case);
        }
        if self.waives_doubts == Some(true) {
            hints = hints.waiving_doubts();
        }
        if self.costs == Some(true) {
            hints = hints.costs();
        }
        if self.arrows == Some(true) {
            hints = hints.arrows();
        }
        if let Some(start) = self.from {
            hints = hints.from(start.into());
        }
        for exit in self.to.unwrap_or_default() {
            hints = hints.to(exit.into());
        }
        for stop in self.via.unwrap_or_default() {
            hints = hints.via(stop.into());
        }
        Ok(hints)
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
    contest: Option<Contest>,
    backdrop: Option<Backdrop>,
}

#[derive(Serialize)]
struct Contest {
    problem: Problem,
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
    let reading = Source::given_in(request)?.read()?;
    let can_shrink = reading
        .backdrop()
        .is_some_and(|backdrop| backdrop.passage_width() >= LEAST_PASSAGE_TO_SHRINK);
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
        contest: reading.question().map(Contest::of),
        backdrop: reading
            .backdrop()
            .map(Backdrop::of)
            .transpose()
            .map_err(too_large)?,
        incomplete: reading.into_maze().err().map(Fault::from),
    })
}

pub(crate) fn transcode(request: &Request) -> Outcome<ByteBuf> {
    let source = Source::given_in(request)?;
    Ok(stored::transcoded(&source.bytes).into_owned().into())
}

impl Contest {
    fn of(question: contest::Question) -> Self {
        match question.steps() {
            None => Self {
                problem: Problem::Key,
                question: Question::ROUTE,
            },
            Some(steps) => Self {
                problem: Problem::Exact,
                question: Question::exact(steps),
            },
        }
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
            passage: backdrop.passage_width(),
        })
    }
}
