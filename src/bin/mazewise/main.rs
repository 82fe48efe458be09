//! The `mazewise` command.

mod arguments;
mod exact;
mod input;
mod json;
mod maze_file;
mod outcome;
mod pipeline;
mod queries;
mod reply;
mod report;
mod route;
mod solve;
mod watch;

use clap::{Parser, Subcommand};

/// Solves grid mazes, and shows why the answer is right.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = outcome::EXIT_CODES)]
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
}

fn main() {
    let result = match Cli::parse().command {
        Command::Solve(command) => command.run(),
        Command::Route(command) => command.run(),
        Command::Exact(command) => command.run(),
        Command::Longest(command) => command.run(),
        Command::Lengths(command) => command.run(),
        Command::Count(command) => command.run(),
    };
    outcome::exit(result)
}
