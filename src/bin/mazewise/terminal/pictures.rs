//! Pictures, on the terminal and in files.

use std::io::{self, IsTerminal};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use mazewise::Answer;
use mazewise::draw::{Picture, TextStyle};
use mazewise::read::contest::Case;
use mazewise::report;

use super::exit::Outcome;
use super::out_file::{self, has_extension};

pub(crate) fn is_picture(path: &Path) -> bool {
    has_extension(path, "svg") || has_extension(path, "png") || is_jpeg(path)
}

fn is_jpeg(path: &Path) -> bool {
    has_extension(path, "jpg") || has_extension(path, "jpeg")
}

pub(crate) fn save(picture: &Picture, path: &Path) -> Outcome<()> {
    out_file::write(path, |out| {
        if has_extension(path, "png") {
            picture.write_png(out)
        } else if is_jpeg(path) {
            picture.write_jpeg(out)
        } else {
            picture.write_svg(out)
        }
    })
}

fn screen_width() -> Option<usize> {
    match terminal_size::terminal_size_of(io::stdout()) {
        Some((width, _)) => Some(width.0.into()),
        None if io::stdout().is_terminal() => std::env::var("COLUMNS").ok()?.parse().ok(),
        None => None,
    }
}

/// The picture as standard output can show it.
pub(crate) fn as_text(picture: &Picture) -> String {
    let mut style =
        TextStyle::default().colour(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    if let Some(width) = screen_width() {
        style = style.width(width);
    }
    let too_large = "(too large to draw here; `route`, `audit`, `exact` and `longest` take --out picture.png)\n";
    picture.text(style).unwrap_or_else(|| too_large.into())
}

/// The reason for a case's answer if it has one, and its picture.
pub(crate) fn illustration(case: &Case, answer: &Answer) -> String {
    let reason = answer
        .reason()
        .map_or(String::new(), |reason| format!("{reason}\n"));
    reason + &as_text(&report::case_picture(case, answer))
}
