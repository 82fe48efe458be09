//! The `mazewise` command: arguments, one call into the library, and output.

mod arguments;
mod commands;
mod pipeline;
mod stress;
mod terminal;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    audit, check, completions, exact, explain, generate, licenses, man, puzzle, route, solve,
};
use crate::terminal::{exit, signals};

const EXAMPLES: &str = "Examples:
  mazewise solve examples/key.txt
  mazewise route examples/dungeon.txt
  mazewise exact examples/garden.txt --steps 40";

/// Solves grid mazes, and shows why the answer is right
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = format!("{EXAMPLES}\n\n{}", exit::EXIT_CODES))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Route(route::Route),
    Audit(audit::Audit),
    Exact(exact::Exact),
    Longest(exact::Longest),
    Lengths(exact::Lengths),
    Count(exact::Count),
    Puzzle(puzzle::Puzzle),
    Explain(explain::Explain),
    Stress(commands::stress::Stress),
    Gen(generate::Generate),
    Check(check::Check),
    Completions(completions::Completions),
    Man(man::ManPage),
    Licenses(licenses::Licenses),
}

/// Building the arguments of all commands is a tenth of the start-up time, so `solve`, which is often
/// raced, is tried alone first. Help and mistakes are left to [`Cli`].
#[derive(Parser)]
enum Shortcut {
    Solve(solve::Solve),
}

fn main() {
    let command = match Shortcut::try_parse() {
        Ok(Shortcut::Solve(command)) => Command::Solve(command),
        Err(_) => Cli::parse().command,
    };
    signals::watch();
    exit::finish(match command {
        Command::Solve(command) => command.run(),
        Command::Route(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::Exact(command) => command.run(),
        Command::Longest(command) => command.run(),
        Command::Lengths(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Puzzle(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Stress(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man(command) => command.run(Cli::command()),
        Command::Licenses(command) => command.run(),
    })
}
