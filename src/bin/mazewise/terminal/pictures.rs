//! Pictures, on the terminal and in files.

use std::io::{self, IsTerminal};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use mazewise::ask::CaseReply;
use mazewise::draw::{BookPage, Picture, PuzzlePicture, SpotPicture, TextStyle};
use mazewise::read::Spots;

use super::exit::{Failure, Outcome};
use super::input::Input;
use super::out_file::{self, has_extension};

#[derive(Clone, Copy)]
enum PictureFormat {
    Svg,
    Png,
    Jpeg,
}

impl PictureFormat {
    fn of(path: &Path) -> Option<Self> {
        let known = [
            ("svg", Self::Svg),
            ("png", Self::Png),
            ("jpg", Self::Jpeg),
            ("jpeg", Self::Jpeg),
        ];
        let (_, encoding) = known
            .into_iter()
            .find(|(extension, _)| has_extension(path, extension))?;
        Some(encoding)
    }
}

pub(crate) fn is_picture(path: &Path) -> bool {
    PictureFormat::of(path).is_some()
}

pub(crate) fn check_picture_or_text(path: &Path) -> Outcome<()> {
    match is_picture(path) {
        true => Ok(()),
        false => out_file::check_ending(path, &["txt", "svg", "png", "jpg"]),
    }
}

/// Checks, before any work is done, that a picture can be written to `path`.
pub(crate) fn check(path: &Path, input: Input) -> Outcome<()> {
    if !is_picture(path) {
        let name = out_file::name(path);
        return Err(Failure::new(format!(
            "--out {name} must end in .svg, .png or .jpg"
        )));
    }
    out_file::check(path, input)
}

/// Each kind of picture has the same three ways to be written.
macro_rules! write_to {
    ($picture:expr, $path:expr) => {
        out_file::write($path, |out| match PictureFormat::of($path) {
            Some(PictureFormat::Png) => $picture.write_png(out),
            Some(PictureFormat::Jpeg) => $picture.write_jpeg(out),
            Some(PictureFormat::Svg) | None => $picture.write_svg(out),
        })
    };
}

pub(crate) fn save(picture: &Picture, path: &Path) -> Outcome<()> {
    write_to!(picture, path)
}

pub(crate) fn save_puzzle(page: &PuzzlePicture, path: &Path) -> Outcome<()> {
    write_to!(page, path)
}

pub(crate) fn save_page(page: &BookPage, path: &Path) -> Outcome<()> {
    write_to!(page, path)
}

pub(crate) fn save_spots(spots: &Spots, path: &Path) -> Outcome<()> {
    write_to!(SpotPicture::new(spots), path)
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
pub(crate) fn illustration(reply: &CaseReply) -> String {
    let reason = reply
        .reason()
        .map_or(String::new(), |reason| format!("{reason}\n"));
    reason + &as_text(&reply.picture())
}
