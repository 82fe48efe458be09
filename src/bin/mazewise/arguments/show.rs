//! How an answer is shown: in words or as JSON, and as a picture.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use clap::Args;
use mazewise::report::{Report, Subject};

use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::input::Input;
use crate::terminal::{pictures, print};

const MOST_MOVES_ON_SCREEN: usize = 240;

#[derive(Args)]
pub(crate) struct Format {
    /// Print the answer as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl Format {
    pub(crate) fn print(&self, report: &Report) -> Outcome {
        if self.json || !io::stdout().is_terminal() {
            print::report(report, self.json)?;
        } else {
            writeln!(io::stdout(), "{report:.MOST_MOVES_ON_SCREEN$}")?;
        }
        Ok(ExitCode::from(report.status()))
    }
}

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    pub(crate) format: Format,

    /// Draw the picture even when the output is not a terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Write the picture to a .svg, .png or .jpg file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Show {
    /// Checks, before any work is done, that the picture can be written.
    pub(crate) fn check(&self, input: Input) -> Outcome<()> {
        self.out
            .as_ref()
            .map_or(Ok(()), |path| pictures::check(path, input))
    }

    /// Prints the answer, and draws it wherever that is wanted.
    pub(crate) fn give(&self, subject: &Subject, report: &Report) -> Outcome {
        let code = self.format.print(report)?;
        let is_watched = !self.format.json && self.out.is_none() && io::stdout().is_terminal();
        if self.show || is_watched || self.out.is_some() {
            let picture = subject.picture(report);
            if let Some(path) = &self.out {
                pictures::save(&picture, path)?;
            }
            if self.show || is_watched {
                write!(
                    AutoStream::auto(io::stdout()),
                    "\n{}",
                    pictures::as_text(&picture)
                )?;
            }
        }
        Ok(code)
    }
}
