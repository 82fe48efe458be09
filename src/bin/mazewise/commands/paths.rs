//! `mazewise paths`: the paths that `count` counts, one a line.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use clap::Args;
use mazewise::ask::{self, Question, Sought};
use mazewise::report::Report;
use mazewise::{Answer, Path, read};

use super::exact::{LengthFlags, PathFlags};
use crate::arguments::{JsonFlag, advice};
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::{errors, progress};

#[derive(Args)]
#[command(
    mut_arg("seed", |seed| seed.help("Decides which paths --sample draws")),
    mut_arg("time_limit", |limit| limit.help("Stop after this long [default: never for a list, 10 for a sample]")),
    after_help = "Examples:
  mazewise paths examples/garden.txt --steps 16
  mazewise paths examples/garden.txt --sample 10 --seed 1

Exit codes: 0 all were printed, 1 there is none, 3 a limit cut the list short."
)]
pub(crate) struct PathsCommand {
    #[command(flatten)]
    length: LengthFlags,

    /// Stop after this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    at_most: Option<u64>,

    /// Draw this many at random, with every path as likely each time
    #[arg(long, value_name = "N", conflicts_with = "at_most", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,

    #[command(flatten)]
    format: JsonFlag,

    #[command(flatten)]
    search: PathFlags,
}

impl PathsCommand {
    pub(crate) fn run(&self) -> Outcome {
        let PathFlags {
            file,
            limits,
            via,
            seed,
            ..
        } = &self.search;
        let question = Question {
            at_most: self.at_most,
            finish: self.search.finish(),
            ..self.length.question(Sought::Count)
        };
        let (input, given) = (file.input(), limits.only_given());
        let reading = read::maze_within(
            input.open()?,
            &ask::hints_for(&question, file.hints(via)),
            &given,
        );
        let subject = match reading.and_then(|reading| file.subject(reading)) {
            Ok(subject) => subject,
            Err(fault) => {
                let cause = fault.gave_up().ok_or_else(|| input.fault(fault))?;
                return self
                    .end(&Report::unread(Sought::Count, cause, &given).advised(&given, advice));
            }
        };
        let options = if self.sample.is_some() {
            limits.options()
        } else {
            given
        }
        .seed(*seed);
        let mut out = BufWriter::new(io::stdout().lock());
        let mut written = Ok(());
        let mut print = |path: Path| {
            written = match self.format.json {
                true => serde_json::to_writer(
                    &mut out,
                    &Report::of_path(&Answer::Found(path), &options),
                )
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out)),
                false => writeln!(out, "{path}"),
            };
            written
                .as_ref()
                .map_or(ControlFlow::Break(()), |()| ControlFlow::Continue(()))
        };
        let shortfall = progress::question(options.clone(), |options| {
            subject.list(&question, self.sample, options, advice, &mut print)
        })?;
        written?;
        out.flush()?;
        shortfall.map_or(Ok(ExitCode::Success), |report| self.end(&report))
    }

    /// Standard output holds only paths, unless it is JSON.
    fn end(&self, report: &Report) -> Outcome {
        match self.format.json {
            true => self.format.print(report)?,
            false => errors::warning(&report.to_string()),
        }
        Ok(report.status().into())
    }
}
