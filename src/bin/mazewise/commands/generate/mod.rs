//! `mazewise gen`: contest files, test packs, mazes and puzzles.

mod maze;
mod puzzle;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use mazewise::contest::{self, Suite, TestFile};
use mazewise::read::contest::{Problem, Statement};

use crate::arguments::{new_seed, size, statement};
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::{errors, out_file};

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise gen exact --cases 5 --seed 1
  mazewise gen key --out tests
  mazewise gen problem mine.toml --out tests
  mazewise gen maze --kind rooms --size 21x41 --keys 3 --out level.png
  mazewise gen puzzle zip --size 7 --out zip.svg")]
pub(crate) struct Generate {
    #[command(subcommand)]
    what: What,
}

#[derive(Subcommand)]
enum What {
    /// A file of the key-maze problem, or a test pack
    #[command(after_help = "Example:\n  mazewise gen key --cases 3 --size 8 --seed 1")]
    Key(ContestFlags),
    /// A file of the exact-time problem, or a test pack
    #[command(after_help = "Example:\n  mazewise gen exact --out tests --seed 1")]
    Exact(ContestFlags),
    /// A file of the problem that a problem file describes, or a test pack
    #[command(after_help = "Example:\n  mazewise gen problem mine.toml --out tests")]
    Problem {
        /// The problem file
        file: PathBuf,

        #[command(flatten)]
        contest: ContestFlags,
    },
    Maze(maze::NewMaze),
    Puzzle(puzzle::NewPuzzle),
}

impl Generate {
    pub(crate) fn run(&self) -> Outcome {
        match &self.what {
            What::Key(contest) => contest.run(Problem::Key.statement()),
            What::Exact(contest) => contest.run(Problem::Exact.statement()),
            What::Problem { file, contest } => contest.run(&statement(file)?),
            What::Maze(level) => level.run(),
            What::Puzzle(puzzle) => return puzzle.run(),
        }
        .map(|()| ExitCode::Success)
    }
}

#[derive(Args)]
struct ContestFlags {
    /// How many cases [default: 10, or the nearest that the problem allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// The size of every case [default: any within the contest's bounds]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<(usize, usize)>,

    /// The same seed gives the same bytes [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write a test pack of numbered .in and .out files into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl ContestFlags {
    fn run(&self, statement: &Statement) -> Outcome<()> {
        let mut suite = Suite::new(statement, seed_or_new(self.seed));
        let count = self.cases.unwrap_or(suite.usual_cases() as u64);
        if !suite.can_frame(count) {
            let help = "leave out --cases; --out writes many files";
            return Err(Failure::with_help(
                "a file of this problem has one case",
                help,
            ));
        }
        // A size that is impossible fails here, before anything is printed.
        let first = suite.case(self.size)?;
        if !suite.keeps_bounds(count, self.size) {
            errors::warning(
                "this is outside the contest's bounds, so `mazewise check` will refuse it",
            );
        }
        let cases = [Ok(first)]
            .into_iter()
            .chain((1..count).map(|_| suite.case(self.size)));
        if let Some(folder) = &self.out {
            let asked_for = cases.collect::<Result<_, _>>()?;
            return write_pack(folder, &contest::test_pack(&mut suite, asked_for)?);
        }
        let [opening, closing] = statement.framing(count);
        let mut out = io::BufWriter::new(io::stdout());
        out.write_all(opening.as_bytes())?;
        for case in cases {
            let mut text = String::new();
            statement.write_case(&case?, &mut text);
            out.write_all(text.as_bytes())?;
        }
        out.write_all(closing.as_bytes())?;
        Ok(out.flush()?)
    }
}

fn write_pack(folder: &Path, tests: &[TestFile]) -> Outcome<()> {
    out_file::make_folder(folder)?;
    let files = (1..).zip(tests).flat_map(|(number, test)| {
        [("in", &test.input), ("out", &test.output)]
            .map(|(ending, text)| (folder.join(format!("{number:02}.{ending}")), text.as_str()))
    });
    out_file::write_texts(files)?;
    let folder = out_file::name(folder);
    Ok(writeln!(
        io::stdout(),
        "wrote {} pairs of .in and .out files to {folder}",
        tests.len()
    )?)
}

/// `seed`, or else a new one, which someone at a terminal is told.
fn seed_or_new(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = new_seed();
        if io::stderr().is_terminal() {
            let _ = writeln!(io::stderr(), "--seed {seed} repeats this");
        }
        seed
    })
}
