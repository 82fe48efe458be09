//! How an answer is shown: in words or as JSON, and as a picture.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use clap::Args;
use mazewise::ask::{Reply, Subject};
use mazewise::read::Diagnostic;
use mazewise::report::Report;

use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::input::Input;
use crate::terminal::{errors, out_file, pictures, print};

const MOST_MOVES_ON_SCREEN: usize = 240;

#[derive(Args)]
pub(crate) struct JsonFlag {
    /// Print the answer as one JSON object, or one a case
    #[arg(long)]
    pub(crate) json: bool,
}

impl JsonFlag {
    pub(crate) fn print(&self, report: &Report) -> Outcome<()> {
        if self.json || !io::stdout().is_terminal() {
            print::report(report, self.json)?;
        } else {
            writeln!(io::stdout(), "{report:.MOST_MOVES_ON_SCREEN$}")?;
        }
        Ok(())
    }

    /// For answers that have no picture.
    pub(crate) fn output(&self) -> Output<'_> {
        Output {
            format: self,
            draws: false,
            out: None,
        }
    }
}

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    pub(crate) format: JsonFlag,

    /// Draw the picture even when the output is not a terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Write the picture to a .svg, .png or .jpg file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Show {
    pub(crate) fn output(&self) -> Output<'_> {
        let is_watched = !self.format.json && self.out.is_none() && io::stdout().is_terminal();
        Output {
            format: &self.format,
            draws: self.show || is_watched,
            out: self.out.as_deref(),
        }
    }
}

/// Where an answer goes.
pub(crate) struct Output<'a> {
    pub(crate) format: &'a JsonFlag,
    /// Whether its picture follows on standard output.
    draws: bool,
    out: Option<&'a Path>,
}

impl Output<'_> {
    /// Checks, before any work is done, that the picture can be written.
    pub(crate) fn check(&self, input: Input) -> Outcome<()> {
        self.out.map_or(Ok(()), |path| pictures::check(path, input))
    }

    /// A file holds the picture of one answer.
    pub(crate) fn takes_one_maze(&self) -> bool {
        self.out.is_some()
    }

    /// The failure for a `fault` of `input`. The picture then shows the places that it speaks of.
    pub(crate) fn refuse(&self, fault: Diagnostic, input: Input) -> Failure {
        if let Some((path, spots)) = self.out.zip(fault.spots()) {
            if let Err(failure) = pictures::save_spots(spots, path) {
                return failure;
            }
            errors::warning(&format!(
                "{} shows the places in doubt, and no answer",
                out_file::name(path)
            ));
        }
        input.fault(fault)
    }

    /// Prints the answer, and draws it wherever that is wanted.
    pub(crate) fn give(&self, subject: &Subject, reply: &Reply) -> Outcome<()> {
        self.format.print(&reply.report)?;
        if !self.draws && self.out.is_none() {
            return Ok(());
        }
        crate::terminal::signals::watch();
        let picture = subject.picture(reply);
        if let Some(path) = self.out {
            pictures::save(&picture, path)?;
        }
        if self.draws {
            let text = pictures::as_text(&picture);
            write!(AutoStream::auto(io::stdout()), "\n{text}")?;
        }
        Ok(())
    }
}
