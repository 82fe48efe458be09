//! Pictures, on the terminal and in files.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use mazewise::draw::{Picture, TextStyle};

use crate::input::Input;
use crate::outcome::{Failure, Outcome};
use crate::output;

#[derive(Args)]
pub(crate) struct Show {
    /// Draw the picture even when the output is not a terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Write the picture to a .svg or .png file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Show {
    pub(crate) fn check(&self, input: Input) -> Outcome<()> {
        match &self.out {
            Some(path) if !is_picture(path) => Err(Failure::new(format!(
                "--out {} must end in .svg or .png",
                output::name(path)
            ))),
            Some(path) => output::check(path, input),
            None => Ok(()),
        }
    }

    /// Draws the picture wherever it is wanted, if it is.
    pub(crate) fn draw<'a>(
        &self,
        is_json: bool,
        picture: impl FnOnce() -> Picture<'a>,
    ) -> Outcome<()> {
        let on_screen = self.show || !is_json && self.out.is_none() && io::stdout().is_terminal();
        if !on_screen && self.out.is_none() {
            return Ok(());
        }
        let picture = picture();
        self.out.iter().try_for_each(|path| save(&picture, path))?;
        if on_screen {
            write!(AutoStream::auto(io::stdout()), "\n{}", as_text(&picture))?;
        }
        Ok(())
    }
}

pub(crate) fn is_picture(path: &Path) -> bool {
    output::has_extension(path, "svg") || output::has_extension(path, "png")
}

pub(crate) fn save(picture: &Picture, path: &Path) -> Outcome<()> {
    output::write(path, |out| {
        if output::has_extension(path, "png") {
            picture.write_png(out)
        } else {
            picture.write_svg(out)
        }
    })
}

/// The picture as standard output can show it.
pub(crate) fn as_text(picture: &Picture) -> String {
    let style =
        TextStyle::default().colour(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    let width =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    let width = width.or_else(|| {
        std::env::var("COLUMNS")
            .ok()?
            .parse()
            .ok()
            .filter(|_| io::stdout().is_terminal())
    });
    let text = picture.text(width.into_iter().fold(style, TextStyle::width));
    text.unwrap_or_else(|| {
        "(too large to draw here; `route`, `exact` and `longest` take --out picture.png)\n".into()
    })
}
