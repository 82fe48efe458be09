//! `mazewise field`: the least cost between some cells and all the others.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use clap::{ArgAction, Args};
use mazewise::ask::{Batch, Sought, Subject};
use mazewise::read::{self, Reading};
use mazewise::report::{FieldReport, Report};
use mazewise::route::{DistanceField, Holding, Spreading};
use mazewise::{Answer, Cell, GaveUp};

use crate::arguments::{JsonFlag, Limits, MazeFile, MovementFlags, advice, cost};
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::offers::UseOfEnds;
use crate::terminal::out_file::{self, has_extension};
use crate::terminal::pictures;
use crate::terminal::signals::Interruptible;

#[derive(Args)]
#[command(
    mut_arg("from", |from| from.action(ArgAction::Append).conflicts_with("to").help("A cell that the ways begin at, counted from 1; repeat it for more [default: the start]")),
    mut_arg("to", |to| to.help("A cell that the ways lead to, in place of --from; repeat it for more")),
    after_help = "Examples:
  mazewise field examples/garden.txt
  mazewise field heights.csv --costs --from 5,5 --within 12 --json
  mazewise field level.txt --to 2,2 --to 9,14 --diagonal --out heat.png"
)]
pub(crate) struct FieldCommand {
    /// Go no further than this cost
    #[arg(long, value_name = "COST", value_parser = cost)]
    within: Option<f64>,

    /// The keys in hand on a maze with doors: letters, all or none. Any other door is a wall
    #[arg(long, value_name = "KEYS")]
    holding: Option<Holding>,

    #[command(flatten)]
    format: JsonFlag,

    /// Draw a heat map in place of the table
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Write the table to a .csv or .npy file, or a heat map to a .svg, .png or .jpg file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    #[command(flatten)]
    movement: MovementFlags,

    #[command(flatten)]
    file: MazeFile,

    #[command(flatten)]
    limits: Limits,
}

impl FieldCommand {
    pub(crate) fn run(&self) -> Outcome {
        let input = self.file.input();
        let rules = self.movement.rules_given(false)?;
        self.out
            .as_deref()
            .map_or(Ok(()), |path| self.check(path))?;
        let limits = self.limits.only_given();
        let reading = match read::maze_within(input.open()?, &self.file.hints(&[]), &limits) {
            Ok(reading) => reading,
            Err(fault) => {
                let cause = fault.gave_up();
                return self.give_up(cause.ok_or_else(|| input.refusal(fault, UseOfEnds::Unused))?);
            }
        };
        self.file.tell_of(&reading);
        let batch = Batch::new(&reading, rules, self.holding)?;
        let (cells, toward) = self.ends(&reading)?;
        let within = self.within.unwrap_or(f64::INFINITY);
        let spreading = Spreading::default().toward(toward).within(within);
        let field = batch.field(&cells, spreading, &Interruptible::begin().cancels(limits))?;
        match field {
            Answer::Found(field) => self.give(&field, &reading).map(|()| ExitCode::Success),
            Answer::Unknown { cause, .. } => self.give_up(cause),
            Answer::Impossible(_) => self.give_up(GaveUp::Defect),
        }
    }

    fn check(&self, path: &Path) -> Outcome<()> {
        if !pictures::is_picture(path) && !has_extension(path, "csv") && !has_extension(path, "npy")
        {
            let name = out_file::name(path);
            return Err(Failure::new(format!(
                "--out {name} must end in .csv, .npy, .svg, .png or .jpg"
            )));
        }
        out_file::check(path, self.file.input())
    }

    /// The cells of the field, and whether its ways lead toward them.
    fn ends(&self, reading: &Reading) -> Outcome<(Vec<Cell>, bool)> {
        Ok(match self.file.given_ends() {
            ([], []) => {
                let start = reading.start();
                (
                    vec![start.map_err(|fault| self.file.input().fault(fault))?],
                    false,
                )
            }
            ([], to) => (to.into(), true),
            (from, _) => (from.into(), false),
        })
    }

    fn give(&self, field: &DistanceField, reading: &Reading) -> Outcome<()> {
        let report = FieldReport(field);
        let subject = || {
            let subject = Subject::unfinished(reading, &self.file.title(reading));
            subject.map_err(|fault| self.file.input().fault(fault))
        };
        match self.out.as_deref() {
            Some(path) if has_extension(path, "csv") => {
                out_file::write(path, |out| report.write_csv(out))?;
            }
            Some(path) if has_extension(path, "npy") => {
                out_file::write(path, |out| report.write_npy(out))?;
            }
            Some(path) => pictures::save(&subject()?.heat_map(field), path)?,
            None => {}
        }
        if self.show {
            let text = pictures::as_text(&subject()?.heat_map(field));
            return Ok(write!(AutoStream::auto(io::stdout()), "{text}")?);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        if self.format.json {
            serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
            writeln!(out)?;
        } else if self.out.is_none() {
            report.write_csv(&mut out)?;
        }
        Ok(out.flush()?)
    }

    fn give_up(&self, cause: GaveUp) -> Outcome {
        let limits = self.limits.only_given();
        let report = Report::unread(Sought::Route, cause, &limits).advised(&limits, advice);
        self.format.print(&report)?;
        Ok(ExitCode::Undecided)
    }
}
