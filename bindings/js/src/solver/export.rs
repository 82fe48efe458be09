//! Mazes and puzzles as files.

use mazewise::ask::{self, Question};
use mazewise::draw::{BookPage, Picture, PuzzlePicture};
use mazewise::report::PuzzleReport;
use mazewise::route;
use mazewise::write::{self, TextHints};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

use super::fault::{Fault, Outcome};
use super::host;
use super::puzzle;
use super::question;
use crate::given::Request;
use mazewise::Cell;
use mazewise::read::{Draft, TextOrigin};

#[derive(Serialize, Tsify)]
pub(super) struct MazeText {
    text: String,
    /// What a reader must be told to get the same maze. Most mazes need nothing.
    hints: NeededHints,
    /// The same for the command, quoted for a shell; or empty.
    flags: String,
}

#[derive(Serialize, Tsify)]
struct NeededHints {
    #[serde(skip_serializing_if = "String::is_empty")]
    #[tsify(optional)]
    legend: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    costs: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<TextOrigin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    to: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    via: Vec<Cell>,
}

pub(super) fn text(request: &Request) -> Outcome<MazeText> {
    let draft = Draft::from(&question::reading(request, &Question::default())?);
    let write::MazeText { text, hints } = write::MazeText::new(&draft)?;
    Ok(MazeText {
        text,
        flags: flags(&hints),
        hints: NeededHints {
            legend: hints.legend,
            costs: hints.costs,
            origin: hints.origin.then_some(TextOrigin { line: 1, column: 1 }),
            from: hints.from,
            to: hints.to,
            via: hints.via,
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

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum PictureFormat {
    Svg,
    Png,
}

/// Each kind of picture has the same two ways to be written.
macro_rules! encoded {
    ($picture:expr, $request:expr) => {{
        let mut bytes = Vec::new();
        let written = match $request.field("format").parse()? {
            PictureFormat::Svg => $picture.write_svg(&mut bytes),
            PictureFormat::Png => $picture.write_png(&mut bytes),
        };
        written.map(|()| bytes.into()).map_err(Fault::new)
    }};
}

pub(super) fn encoded(picture: &Picture, request: &Request) -> Outcome<ByteBuf> {
    encoded!(picture, request)
}

pub(super) fn picture(request: &Request) -> Outcome<ByteBuf> {
    encoded(
        &question::unfinished(request)?.unanswered_picture(),
        request,
    )
}

pub(super) fn page(request: &Request) -> Outcome<ByteBuf> {
    let maze = question::subject(request, &Question::default())?.maze;
    let page = BookPage::new(&maze).ok_or_else(|| {
        Fault::new("a page needs only thin walls, and both ends on the border")
            .with_help("generate a maze with thin: true")
    })?;
    let way = match request.field("solution").parse()? {
        true => route::shortest(&maze, Default::default(), &host::limits(request)?)?.found(),
        false => None,
    };
    encoded!(way.iter().fold(page, BookPage::solution), request)
}

pub(super) fn puzzle_picture(request: &Request) -> Outcome<ByteBuf> {
    let puzzle = puzzle::given_in(request)?;
    if !request.field("solved").parse::<bool>()? {
        return encoded!(PuzzlePicture::new(&puzzle), request);
    }
    let options = host::options(request)?;
    let answer = mazewise::puzzle::solve(&puzzle, &options);
    let report = PuzzleReport::new(&puzzle, &answer, &options, host::advice);
    encoded!(ask::puzzle_picture(&report), request)
}
