//! `mazewise completions`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

use crate::terminal::exit::{ExitCode, Outcome};

#[derive(Args)]
#[command(
    after_help = "Example:\n  mazewise completions bash > ~/.local/share/bash-completion/completions/mazewise"
)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, mut tool: Command) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut tool, "mazewise", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::Success)
    }
}
