//! `mazewise man`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_mangen::Man;

use crate::terminal::exit::{EXIT_CODES, ExitCode, Outcome};

#[derive(Args)]
#[command(after_help = "Example:\n  mazewise man > ~/.local/share/man/man1/mazewise.1")]
pub(crate) struct ManPage;

impl ManPage {
    /// One page, with a section for each command.
    pub(crate) fn run(&self, tool: Command) -> Outcome {
        let mut tool = tool.disable_help_subcommand(true);
        tool.build();
        let mut page = Vec::new();
        let top = Man::new(tool.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        writeln!(page, ".SH EXIT STATUS\n{EXIT_CODES}")?;
        for command in tool.get_subcommands() {
            for command in [command].into_iter().chain(command.get_subcommands()) {
                write_section(command, &mut page)?;
            }
        }
        io::stdout().write_all(&page)?;
        Ok(ExitCode::Success)
    }
}

fn write_section(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let verbatim = |text: &str| format!(".nf\n{}\n.fi", text.replace('-', "\\-"));
    let name = command.get_bin_name().unwrap_or(command.get_name());
    writeln!(page, ".SH \"{}\"", name.to_uppercase())?;

    // The usage line of `--help` is the synopsis, since clap_mangen's own leaves out a required `--`.
    let usage = command.clone().render_usage().to_string();
    writeln!(
        page,
        ".SS SYNOPSIS\n{}",
        verbatim(usage.trim_start_matches("Usage: "))
    )?;

    let man = Man::new(command.clone());
    let mut body = Vec::new();
    man.render_description_section(&mut body)?;
    man.render_options_section(&mut body)?;
    let examples = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    writeln!(
        page,
        "{}.PP\n{}",
        String::from_utf8_lossy(&body).replace(".SH ", ".SS "),
        verbatim(&examples)
    )
}
