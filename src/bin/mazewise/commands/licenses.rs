//! `mazewise licenses`. The font's licence asks that every copy of the font carry it.

use std::io::{self, Write};

use clap::Args;

use crate::terminal::exit::{ExitCode, Outcome};

const TEXT: &str = concat!(
    "mazewise is under the MIT license or, at your choice, the Apache License 2.0.\n\n",
    include_str!("../../../../LICENSE-MIT"),
    "\nIts PNG pictures are lettered in DejaVu Sans Mono, which is built in:\n\n",
    include_str!("../../../../LICENSE-FONT"),
);

#[derive(Args)]
#[command(after_help = "Example:\n  mazewise licenses > LICENSES.txt")]
pub(crate) struct Licenses;

impl Licenses {
    pub(crate) fn run(&self) -> Outcome {
        io::stdout().write_all(TEXT.as_bytes())?;
        Ok(ExitCode::Success)
    }
}
