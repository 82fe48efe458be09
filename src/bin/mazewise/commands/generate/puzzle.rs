//! `mazewise gen puzzle`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use mazewise::draw::PuzzlePicture;
use mazewise::puzzle::{self, Difficulty, PuzzleError};
use mazewise::report::undecided;

use super::seed_or_new;
use crate::arguments::{Limits, PuzzleKind, advice, size};
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::{errors, out_file, pictures, progress};

#[derive(Clone, Copy, ValueEnum)]
enum DifficultyName {
    /// Needs only rules that look at a cell or a number and its neighbours
    Easy,
    /// Needs one supposition at a time
    Medium,
    /// Needs more, and has no clue to spare
    Hard,
}

/// A puzzle with exactly one solution
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise gen puzzle numbrix --size 9 --difficulty easy
  mazewise gen puzzle numbrix --size 9 --seed 1 --out numbrix.svg
  mazewise gen puzzle numbrix --size 9 --seed 1 --out answer.svg --solution")]
pub(super) struct NewPuzzle {
    /// The rule; in each, one line passes through every cell of the floor once
    kind: PuzzleKind,

    /// The size, as one side or both
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "7", value_parser = size)]
    size: (usize, usize),

    /// Which rules a player needs [default: any, with no clue to spare]
    #[arg(long)]
    difficulty: Option<DifficultyName>,

    /// The same seed gives the same puzzle [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Give the puzzle solved
    #[arg(long)]
    solution: bool,

    /// Write to this file: .txt, or a page to print as .svg, .png or .jpg
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    #[command(flatten)]
    limits: Limits,
}

impl NewPuzzle {
    pub(super) fn run(&self) -> Outcome {
        if let Some(path) = &self.out {
            pictures::check_picture_or_text(path)?;
            out_file::check_folder(path)?;
        }
        let (rows, columns) = self.size;
        let seed = seed_or_new(self.seed);
        let options = self.limits.options();
        let difficulty = self.difficulty.map(|name| match name {
            DifficultyName::Easy => Difficulty::Easy,
            DifficultyName::Medium => Difficulty::Medium,
            DifficultyName::Hard => Difficulty::Hard,
        });
        let kind = self.kind.into();
        let made = progress::question(options.clone(), |options| match difficulty {
            Some(difficulty) => {
                puzzle::generate_rated(kind, difficulty, rows, columns, seed, options)
            }
            None => puzzle::generate(kind, rows, columns, seed, options),
        });
        let made = match made {
            Err(PuzzleError::GaveUp(cause)) => {
                let why = undecided(cause, &options, advice);
                errors::error(&format!("no puzzle was made: {why}"), None);
                return Ok(ExitCode::Undecided);
            }
            made => made.map_err(Failure::new)?,
        };
        // The page names what makes it again, or its solution.
        let rating = difficulty.map_or(String::new(), |difficulty| format!("{difficulty}, "));
        let caption = format!("{rows}x{columns}, {rating}seed {seed}");
        let mut page = PuzzlePicture::new(&made.puzzle).caption(&caption);
        if self.solution {
            page = page.solution(&made.solution);
        }
        match &self.out {
            Some(path) if pictures::is_picture(path) => pictures::save_puzzle(&page, path)?,
            Some(path) => out_file::write_text(path, &page.text())?,
            None => io::stdout().write_all(page.text().as_bytes())?,
        }
        Ok(ExitCode::Success)
    }
}
