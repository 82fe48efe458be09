//! The `mazewise` command: arguments, one call into the library, and output.

mod arguments;
mod commands;
#[cfg(all(
    target_os = "linux",
    target_env = "gnu",
    not(target_feature = "crt-static")
))]
mod maths;
mod pipeline;
mod stress;
mod terminal;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{
    audit, check, completions, exact, explain, field, generate, grade, licenses, man, paths,
    problem, puzzle, route, solve,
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

// Only the arguments of the command that is asked for are built, which shortens the start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer a contest file, with exactly the judge's output
    Solve(solve::Solve),
    /// Find the shortest way out of a maze, through stops, keys and doors
    Route(route::RouteCommand),
    /// Tell whether a player can get stuck for good: safe, losable or unwinnable
    Audit(audit::AuditCommand),
    /// Give the least cost from some cells to all the others, as a table or a heat map
    Field(field::FieldCommand),
    /// Tell whether a given path is legal, where it breaks a rule, and how far it is from the best
    Grade(grade::GradeCommand),
    /// Find a way out of exactly T steps that enters no cell twice, or prove that there is none
    Exact(exact::ExactCommand),
    /// Find the longest way out that enters no cell twice
    Longest(exact::LongestCommand),
    /// List every number of steps that a way out can have without entering a cell twice
    Lengths(exact::LengthsCommand),
    /// Count the ways out that enter no cell twice
    Count(exact::CountCommand),
    /// List the ways out that enter no cell twice, or draw some at random
    Paths(paths::PathsCommand),
    /// Solve a Zip, a Numbrix, a one-stroke fill or a loop, and tell whether the solution is the only one
    Puzzle(puzzle::PuzzleCommand),
    /// Run the textbook methods on a maze, and show why one is slow and another fast
    Explain(explain::Explain),
    /// Run your solution on generated tests, and shrink a failure to a tiny maze
    Stress(commands::stress::Stress),
    /// Make a contest file, a test pack, a maze or a puzzle
    Gen(generate::Generate),
    /// Check that a test file keeps the contest's exact layout, bounds and guarantees
    Check(check::Check),
    /// Print a problem file, which describes a contest problem to solve, gen, check and stress
    Problem(problem::ProblemCommand),
    /// Print a completion script for your shell
    Completions(completions::Completions),
    /// Print the man page
    Man(man::ManPage),
    /// Print the licenses of mazewise and of the font built into it
    Licenses(licenses::Licenses),
}

fn main() {
    // Nothing here is dropped, as the process ends first.
    let mut grammar = Cli::command();
    let mut matches = grammar.get_matches_mut();
    let parsed = Cli::from_arg_matches_mut(&mut matches);
    let command = parsed
        .unwrap_or_else(|fault| fault.format(&mut grammar).exit())
        .command;
    signals::catch();
    // These print through `print`, which calls for the watcher when it is needed.
    let is_one_question = matches!(
        command,
        Command::Route(_)
            | Command::Audit(_)
            | Command::Exact(_)
            | Command::Longest(_)
            | Command::Lengths(_)
            | Command::Count(_)
            | Command::Puzzle(_)
    );
    if !is_one_question {
        signals::watch();
    }
    exit::finish(match command {
        Command::Solve(command) => command.run(),
        Command::Route(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::Field(command) => command.run(),
        Command::Grade(command) => command.run(),
        Command::Exact(command) => command.run(),
        Command::Longest(command) => command.run(),
        Command::Lengths(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Paths(command) => command.run(),
        Command::Puzzle(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Stress(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Problem(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man(command) => command.run(Cli::command()),
        Command::Licenses(command) => command.run(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn building_a_command_keeps_its_summary() {
        let summaries = |tool: &clap::Command| -> Vec<_> {
            let commands = tool.get_subcommands();
            commands
                .map(|command| command.get_about().cloned())
                .collect()
        };
        let mut tool = Cli::command().disable_help_subcommand(true);
        let listed = summaries(&tool);
        tool.build();
        assert_eq!(summaries(&tool), listed);
    }
}
