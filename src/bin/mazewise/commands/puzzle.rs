//! `mazewise puzzle`: the solution of a path puzzle, and whether it is the only one.

use std::path::PathBuf;

use clap::Args;
use mazewise::ask::PuzzleReply;
use mazewise::puzzle;
use mazewise::report::UnreadPuzzle;

use crate::arguments::{JsonFlag, Limits, MazeFile, PuzzleKind, advice};
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::{pictures, print, progress};

/// The flags of a maze that no puzzle has a use for.
const IDLE_FLAGS: [&str; 4] = ["costs", "arrows", "case", "problem"];

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise puzzle numbrix examples/numbrix.txt
  mazewise puzzle zip examples/zip.txt --out solved.png
  mazewise puzzle fill examples/fill.txt --json
  mazewise puzzle numbrix examples/numbrix.txt --hint

Exit codes: 0 solved, 1 there is no solution, 3 undecided within the limits.")]
#[command(mut_args = |argument| match argument.get_id().as_str() {
    "path" => argument.value_name("FILE").help("Rows of cells, CSV, JSON, a table or a thin-wall drawing; for a fill or a loop, any maze; - is standard input"),
    "to" => argument.help("The exit of a fill, in place of the file's"),
    "from" => argument.help("The start of a fill, in place of the file's; counted from 1"),
    flag if IDLE_FLAGS.contains(&flag) => argument.hide(true),
    _ => argument,
})]
pub(crate) struct PuzzleCommand {
    /// The rule; in each, one line passes through every cell of the floor once
    kind: PuzzleKind,

    #[command(flatten)]
    format: JsonFlag,

    /// In place of the solution, give the next forced step and its rule; --hint=N gives N steps
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1", conflicts_with = "out")]
    hint: Option<std::num::NonZeroUsize>,

    /// Write the solved puzzle to a .svg, .png or .jpg file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    #[command(flatten)]
    file: MazeFile,

    #[command(flatten)]
    limits: Limits,
}

impl PuzzleCommand {
    pub(crate) fn run(&self) -> Outcome {
        if let Some(path) = &self.out {
            pictures::check(path, self.file.input())?;
        }
        let input = self.file.input();
        let hints = self.file.hints(&[]);
        let limits = self.limits.only_given();
        let parsed = puzzle::Puzzle::read_within(self.kind.into(), input.open()?, &hints, &limits);
        let puzzle::Parsed {
            puzzle, reading, ..
        } = match parsed {
            Ok(parsed) => parsed,
            Err(fault) => {
                let cause = fault.gave_up().ok_or_else(|| input.fault(fault))?;
                print::report(&UnreadPuzzle::new(cause, &limits, advice), self.format.json)?;
                return Ok(ExitCode::Undecided);
            }
        };
        self.file.tell_of(&reading);
        let options = self.limits.options();
        let reply =
            progress::question(options.clone(), |options| PuzzleReply::to(&puzzle, options));
        if let Some(count) = self.hint {
            let hints = progress::question(options, |options| {
                reply.hints(&puzzle, count.get(), options, advice)
            });
            print::report(&hints, self.format.json)?;
            return Ok(hints.status().into());
        }
        let report = reply.report(&puzzle, &options, advice);
        print::report(&report, self.format.json)?;
        if let Some(path) = &self.out {
            pictures::save_puzzle(&mazewise::ask::puzzle_picture(&report), path)?;
        }
        Ok(ExitCode::from(report.status()))
    }
}
