//! The MAZE argument, and the flags that say how to read it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{ArgAction, Args};
use mazewise::Cell;
use mazewise::ask::Subject;
use mazewise::read::contest::Problem;
use mazewise::read::{
    Diagnostic, Encoding, GridSize, HintList, Hints, Legend, Reading, TextOrigin, Units,
};
use mazewise::report;

use super::values::{ProblemName, cell, size};
use crate::terminal::input::Input;

// What a refusal offers is added to the command, so each flag that it can name may come again.
#[derive(Args)]
pub(crate) struct MazeFile {
    /// A letter grid, matrix, CSV, JSON, thin-wall drawing, picture, Tiled or Moving AI map, or contest file; - is standard input
    #[arg(value_name = "MAZE")]
    path: PathBuf,

    /// The start, in place of the file's; counted from 1
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell, action = ArgAction::Set, help_heading = HEADING)]
    // Only `field` lets it be repeated.
    from: Vec<Cell>,

    /// The exit, in place of the file's; `route` takes several, and goes to the nearest
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell, help_heading = HEADING)]
    to: Vec<Cell>,

    /// The characters that are walls; any other that is no mark is then floor. For a picture: dark or light
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, overrides_with = "wall", help_heading = HEADING)]
    wall: Option<String>,

    /// What symbols mean, such as '17=wall -1=floor P=start 2..9=collect other=floor'
    ///
    /// A symbol is a character, a number, a word, a range such as 1..40, `space`, `other`, or any text in double quotes. A meaning is wall, floor, start, exit, collect, stop, key:a, door:a, cost:2.5, up, down, left, right or portal. A symbol that is not named keeps its usual meaning, unless `other` is given.
    #[arg(long, value_name = "SYMBOL=MEANING ...", allow_hyphen_values = true, help_heading = HEADING)]
    legend: Vec<Legend>,

    /// Read every number as the cost of entering its cell; 0, less than 0 and inf are walls
    #[arg(long, overrides_with = "costs", help_heading = HEADING)]
    costs: bool,

    /// Read ^ v < > as arrows, which are left only the way that they point
    #[arg(long, overrides_with = "arrows", help_heading = HEADING)]
    arrows: bool,

    /// Which layer of a Tiled map or an LDtk level, or which table of a JSON file
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, overrides_with = "layer", help_heading = HEADING)]
    layer: Option<String>,

    /// Where in the text the maze's first cell is, if a title or a margin leaves a doubt
    #[arg(long, value_name = "LINE,COLUMN", value_parser = cell, overrides_with = "origin", help_heading = HEADING)]
    origin: Option<Cell>,

    /// How many rows and columns the grid has, as a size line would say
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size, overrides_with = "size", help_heading = HEADING)]
    size: Option<(usize, usize)>,

    /// How the text is encoded, such as gbk, shift_jis or windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<Encoding>,

    /// In a picture, count positions and steps in its pixels, as an image viewer shows them
    #[arg(long, help_heading = HEADING)]
    pixels: bool,

    /// In a picture of thin walls on a lattice, count positions and steps in its rooms
    #[arg(long, conflicts_with = "pixels", help_heading = HEADING)]
    rooms: bool,

    /// In a picture, take for wall what is at least this far from the paper, in hundredths of how far the walls are
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(1..=100), overrides_with = "threshold", help_heading = HEADING)]
    threshold: Option<u8>,

    /// Which case of a file that has several, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), overrides_with = "case", help_heading = HEADING)]
    case: Option<u64>,

    /// Read the file as a contest file of this problem
    #[arg(long, help_heading = HEADING)]
    problem: Option<ProblemName>,

    /// Say on standard error how the file was read: its format, size, legend and guesses
    #[arg(long, help_heading = HEADING)]
    describe: bool,
}

const HEADING: &str = "Reading the maze";

impl MazeFile {
    pub(crate) fn input(&self) -> Input<'_> {
        Input(&self.path)
    }

    /// The cells of `--from`, and those of `--to`.
    pub(crate) fn given_ends(&self) -> (&[Cell], &[Cell]) {
        (&self.from, &self.to)
    }

    pub(crate) fn picks_a_case(&self) -> bool {
        self.case.is_some()
    }

    /// What a picture calls it: the file's name without its folder, and the case.
    pub(crate) fn title(&self, reading: &Reading) -> String {
        let name = Input(self.path.file_name().map_or(&self.path, Path::new)).name();
        name + &self
            .case
            .or(reading.case())
            .map_or(String::new(), |case| format!(", case {case}"))
    }

    pub(crate) fn hints(&self, stops: &[Cell]) -> Hints {
        let units = match (self.pixels, self.rooms) {
            (true, _) => Units::Pixels,
            (_, true) => Units::Rooms,
            _ => Units::Squares,
        };
        let origin = |first: Cell| TextOrigin {
            line: first.row + 1,
            column: first.column + 1,
        };
        let list = HintList {
            from: self.from.first().copied(),
            to: self.to.clone(),
            via: stops.to_vec(),
            wall: self.wall.clone(),
            legend: self.legend.iter().cloned().reduce(Legend::and),
            costs: self.costs,
            arrows: self.arrows,
            layer: self.layer.clone(),
            origin: self.origin.map(origin),
            size: self.size.map(|(rows, columns)| GridSize { rows, columns }),
            encoding: self.encoding,
            units,
            threshold: self.threshold,
            case: self.case,
            problem: self
                .problem
                .map(|name| Problem::from(name).statement().clone()),
            waives_doubts: false,
        };
        list.into()
    }

    /// Shows the warnings, and how the file was read if that is wanted.
    pub(crate) fn tell_of(&self, reading: &Reading) {
        let input = self.input();
        input.warn(reading.warnings());
        if self.describe {
            // With standard error gone there is nowhere left to complain.
            let _ = write!(
                io::stderr(),
                "{}: {}",
                input.name(),
                report::describe(reading)
            );
        }
    }

    /// Tells of `reading`, and makes it ready for questions.
    pub(crate) fn subject(&self, reading: Reading) -> Result<Subject, Diagnostic> {
        self.tell_of(&reading);
        let title = self.title(&reading);
        Subject::new(reading, &title)
    }
}
