//! The `mazewise` command.

mod arguments;
mod check;
mod exact;
mod explain;
mod generate;
mod head;
mod input;
mod json;
mod manual;
mod maze_file;
mod mistakes;
mod outcome;
mod output;
mod pipeline;
mod queries;
mod reply;
mod report;
mod route;
mod show;
mod solve;
mod stress;
mod suite;
mod watch;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  mazewise solve examples/key.txt
  mazewise route examples/dungeon.txt
  mazewise exact examples/garden.txt --steps 40";

/// Solves grid mazes, and shows why the answer is right
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = format!("{EXAMPLES}\n\n{}", outcome::EXIT_CODES))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Route(route::Route),
    Exact(exact::Exact),
    Longest(exact::Longest),
    Lengths(exact::Lengths),
    Count(exact::Count),
    Explain(explain::Explain),
    Stress(stress::Stress),
    Gen(generate::Generate),
    Check(check::Check),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

fn main() {
    outcome::exit(match Cli::parse().command {
        Command::Solve(command) => command.run(),
        Command::Route(command) => command.run(),
        Command::Exact(command) => command.run(),
        Command::Longest(command) => command.run(),
        Command::Lengths(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Stress(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man(command) => command.run(Cli::command()),
    })
}
