//! The MAZE argument, and the flags that say how to read it.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use mazewise::draw::Picture;
use mazewise::read::contest::Question;
use mazewise::read::{self, Hints, Reading};
use mazewise::route::Rules;
use mazewise::{Answer, Cell, Maze};

use crate::arguments::{ProblemName, cell};
use crate::input::Input;
use crate::outcome::Outcome;
use crate::report;

#[derive(Args)]
pub(crate) struct MazeFile {
    /// A letter grid, 0/1 matrix, thin-wall drawing, PNG, Moving AI map or contest file; - is standard input
    #[arg(value_name = "MAZE")]
    path: PathBuf,

    /// The start, in place of the file's; counted from 1
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell, help_heading = HEADING)]
    from: Option<Cell>,

    /// The exit, in place of the file's; `route` takes several, and goes to the nearest
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell, help_heading = HEADING)]
    to: Vec<Cell>,

    /// The characters that are walls; any other that is no mark is then floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = HEADING)]
    wall: Option<String>,

    /// Which case of a contest file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = HEADING)]
    case: Option<u64>,

    /// Read the file as a contest file of this problem
    #[arg(long, help_heading = HEADING)]
    problem: Option<ProblemName>,

    /// Say on standard error how the file was read: its format, size and legend
    #[arg(long, help_heading = HEADING)]
    describe: bool,
}

const HEADING: &str = "Reading the maze";

impl MazeFile {
    pub(crate) fn input(&self) -> Input<'_> {
        Input(&self.path)
    }

    /// What a picture calls it: the file's name without its folder, and the case.
    fn title(&self) -> String {
        let name = Input(self.path.file_name().map_or(&self.path, Path::new)).name();
        name + &self
            .case
            .map_or(String::new(), |case| format!(", case {case}"))
    }

    /// Reads the file, with `stops` in place of its own, and shows the warnings.
    pub(crate) fn read(&self, stops: &[Cell]) -> Outcome<Reading> {
        let mut hints = self
            .wall
            .as_deref()
            .into_iter()
            .fold(Hints::default(), Hints::wall);
        hints = self.from.into_iter().fold(hints, Hints::from);
        hints = self.to.iter().copied().fold(hints, Hints::to);
        hints = stops.iter().copied().fold(hints, Hints::via);
        hints = self.case.into_iter().fold(hints, Hints::case);
        hints = self
            .problem
            .map(Into::into)
            .into_iter()
            .fold(hints, Hints::problem);
        let input = self.input();
        let reading = read::maze(input.open()?, &hints).map_err(|fault| input.fault(fault))?;
        input.warn(reading.warnings());
        if self.describe {
            let (rows, columns) = (reading.grid().rows(), reading.grid().columns());
            let mut text = format!(
                "{}: {}, {rows} rows by {columns} columns\n",
                input.name(),
                reading.format()
            );
            for (symbol, meaning) in reading.legend() {
                text += &format!(
                    "  {}: {meaning}\n",
                    if symbol == " " {
                        "space".into()
                    } else {
                        report::inert(symbol)
                    }
                );
            }
            let _ = std::io::stderr().write_all(text.as_bytes());
        }
        Ok(reading)
    }

    pub(crate) fn load(&self, stops: &[Cell]) -> Outcome<Loaded> {
        let reading = self.read(stops)?;
        let symbol = |wanted: &str| {
            reading
                .legend()
                .find(|&(_, meaning)| meaning == wanted)
                .and_then(|(symbol, _)| symbol.parse().ok())
        };
        let (ends, question) = (symbol("start").zip(symbol("exit")), reading.question());
        let steps = if let Some(Question::Exact { steps }) = question {
            Some(steps)
        } else {
            None
        };
        Ok(Loaded {
            maze: reading
                .into_maze()
                .map_err(|fault| self.input().fault(fault))?,
            steps,
            title: self.title(),
            ends,
        })
    }
}

/// A maze, and what its file says besides.
pub(crate) struct Loaded {
    pub(crate) maze: Maze,
    /// The T of a contest case.
    pub(crate) steps: Option<u64>,
    pub(crate) title: String,
    ends: Option<(char, char)>,
}

impl Loaded {
    pub(crate) fn picture(&self, answer: &Answer, rules: Rules) -> Picture<'_> {
        let picture = Picture::new(&self.maze)
            .title(&self.title)
            .answer(answer, rules);
        self.ends
            .into_iter()
            .fold(picture, |picture, (start, exit)| picture.ends(start, exit))
    }
}
