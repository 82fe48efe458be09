//! The `mazewise` command.

mod arguments;
mod input;
mod json;
mod maze_file;
mod outcome;
mod queries;
mod reply;
mod route;
mod watch;
mod pipeline;
mod report;
mod solve;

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
}

fn main() {
    let result = match Cli::parse().command {
        Command::Solve(command) => command.run(),
Command::Route(command) => command.run(),
    };
    outcome::exit(result)
}
