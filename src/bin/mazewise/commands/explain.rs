//! `mazewise explain`: why one search method is slow and another fast.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use mazewise::explain::{ExplainError, Lesson};
use mazewise::report::LessonReport;
use mazewise::{Options, read};

use crate::arguments::{MazeFile, seconds};
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::{out_file, print, progress, signals};

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise explain examples/park.txt --out replay.html
  mazewise explain examples/garden.txt --steps 58")]
pub(crate) struct Explain {
    /// Explain the search for a path of exactly this many steps [default: what a contest case asks, else the shortest way]
    #[arg(long, value_name = "T")]
    steps: Option<u64>,

    /// Write a page that replays the methods side by side
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Print the table as one JSON object
    #[arg(long)]
    json: bool,

    /// How long mazewise itself may take
    #[arg(long, value_name = "SECONDS", default_value = "1.5", value_parser = seconds)]
    time_limit: Duration,

    #[command(flatten)]
    file: MazeFile,
}

impl Explain {
    pub(crate) fn run(&self) -> Outcome {
        if let Some(path) = &self.out {
            if !out_file::has_extension(path, "html") && !out_file::has_extension(path, "htm") {
                return Err(Failure::new(format!(
                    "--out {} must end in .html",
                    out_file::name(path)
                )));
            }
            out_file::check(path, self.file.input())?;
        }
        let input = self.file.input();
        let mut hints = self.file.hints(&[]);
        if self.steps.is_some() {
            hints = hints.for_plain_steps();
        }
        let reading = read::maze(input.open()?, &hints).map_err(|fault| input.fault(fault))?;
        let subject = self
            .file
            .subject(reading)
            .map_err(|fault| self.file.input().fault(fault))?;
        let steps = self.steps.or(subject.steps);
        let options = Options::default().time_limit(self.time_limit);
        let lesson = match progress::question(options, |options| {
            Lesson::new(&subject.maze, steps, options)
        }) {
            Ok(lesson) => lesson,
            Err(ExplainError::Maze(error)) => return Err(error.into()),
            Err(error) => {
                return Err(Failure::with_help(
                    error,
                    "`mazewise route` answers this maze",
                ));
            }
        };
        print::report(&LessonReport::from(&lesson), self.json)?;
        if signals::is_interrupted() {
            return Ok(ExitCode::Undecided);
        }
        if let Some(path) = &self.out {
            out_file::write_text(path, &lesson.page(&subject.maze, &subject.title))?;
        }
        Ok(ExitCode::Success)
    }
}
