//! Mazes and puzzles as files.

use mazewise::ask;
use mazewise::draw::{Picture, PuzzlePicture};
use mazewise::read::Hints;
use mazewise::report::PuzzleReport;
use mazewise::write::{self, TextHints};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::cell::{Cell, cells};
use crate::fault::{Fault, Outcome};
use crate::question;
use crate::{Request, host, maze, puzzle};
use mazewise::read::TextOrigin;

#[derive(Serialize)]
pub(crate) struct MazeText {
    text: String,
    hints: NeededHints,
    flags: String,
}

#[derive(Serialize)]
struct NeededHints {
    #[serde(skip_serializing_if = "String::is_empty")]
    legend: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    costs: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<TextOrigin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    to: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    via: Vec<Cell>,
}

pub(crate) fn text(request: &Request) -> Outcome<MazeText> {
    let write::MazeText { text, hints } = write::MazeText::new(&maze::given_in(request)?)?;
    Ok(MazeText {
        text,
        flags: flags(&hints),
        hints: NeededHints {
            legend: hints.legend,
            costs: hints.costs,
            origin: hints.origin.then_some(TextOrigin { line: 1, column: 1 }),
            from: hints.from.map(Cell::from),
            to: cells(hints.to),
            via: cells(hints.via),
        },
    })
}

/// No symbol of a written maze is a quotation mark.
fn flags(hints: &TextHints) -> String {
    let mut flags = Vec::new();
    if !hints.legend.is_empty() {
        flags.push(format!("--legend '{}'", hints.legend));
    }
    if hints.costs {
        flags.push("--costs".into());
    }
    if hints.origin {
        flags.push("--origin 1,1".into());
    }
    flags.extend(hints.from.map(|start| format!("--from {start}")));
    flags.extend(hints.to.iter().map(|exit| format!("--to {exit}")));
    flags.extend(hints.via.iter().map(|stop| format!("--via {stop}")));
    flags.join(" ")
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PictureFormat {
    Svg,
    Png,
}

pub(crate) fn picture(request: &Request) -> Outcome<ByteBuf> {
    let format: PictureFormat = request.field("format").parse()?;
    let encode = |picture: Picture| {
        file(|out| match format {
            PictureFormat::Svg => picture.write_svg(out),
            PictureFormat::Png => picture.write_png(out),
        })
    };
    if request.field("question").0.is_object() {
        let (subject, question) = question::put(request)?;
        let reply = subject.ask(&question, &host::options(request)?, host::advice)?;
        let picture = subject.picture(&reply);
        return encode(match question::heat(request, &subject, &question)? {
            Some(field) => picture.field(&field),
            None => picture,
        });
    }
    // A maze that is still being drawn may have nowhere to go.
    let subject = question::subject(request, &Hints::default())
        .or_else(|_| question::subject(request, &Hints::default().without_exit()))?;
    encode(subject.unanswered_picture())
}

pub(crate) fn puzzle_picture(request: &Request) -> Outcome<ByteBuf> {
    let format: PictureFormat = request.field("format").parse()?;
    let encode = |picture: PuzzlePicture| {
        file(|out| match format {
            PictureFormat::Svg => picture.write_svg(out),
            PictureFormat::Png => picture.write_png(out),
        })
    };
    let puzzle = puzzle::given_in(request)?;
    if !request.field("solved").parse::<bool>()? {
        return encode(PuzzlePicture::new(&puzzle));
    }
    let options = host::options(request)?;
    let answer = mazewise::puzzle::solve(&puzzle, &options);
    encode(ask::puzzle_picture(&PuzzleReport::new(
        &puzzle,
        &answer,
        &options,
        host::advice,
    )))
}

fn file(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Outcome<ByteBuf> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Fault::new)?;
    Ok(bytes.into())
}
