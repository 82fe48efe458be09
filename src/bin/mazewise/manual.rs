//! `mazewise completions` and `mazewise man`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::outcome::{Outcome, Status};

/// Print a completion script for your shell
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
        Ok(Status::Success)
    }
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "Example:\n  mazewise man > ~/.local/share/man/man1/mazewise.1")]
pub(crate) struct ManPage;

impl ManPage {
    /// One page, with a section for each command.
    pub(crate) fn run(&self, tool: Command) -> Outcome {
        let (mut tool, out) = (tool.disable_help_subcommand(true), &mut io::stdout().lock());
        tool.build();
        let top = Man::new(tool.clone());
        top.render_title(out)?;
        top.render_name_section(out)?;
        top.render_synopsis_section(out)?;
        writeln!(out, ".SH EXIT STATUS\n{}", crate::outcome::EXIT_CODES)?;
        for command in tool
            .get_subcommands()
            .flat_map(|command| [command].into_iter().chain(command.get_subcommands()))
        {
            let (page, mut section) = (Man::new(command.clone()), Vec::new());
            page.render_synopsis_section(&mut section)?;
            page.render_description_section(&mut section)?;
            page.render_options_section(&mut section)?;
            let examples = command
                .get_after_help()
                .map(|text| text.to_string().replace('-', "\\-"))
                .unwrap_or_default();
            writeln!(
                out,
                ".SH \"{}\"",
                command
                    .get_bin_name()
                    .unwrap_or(command.get_name())
                    .to_uppercase()
            )?;
            writeln!(
                out,
                "{}.PP\n.nf\n{examples}\n.fi",
                String::from_utf8_lossy(&section).replace(".SH ", ".SS ")
            )?;
        }
        Ok(Status::Success)
    }
}
