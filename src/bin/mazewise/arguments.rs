//! The flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, ValueEnum};
use mazewise::read::contest::Problem;
use mazewise::{Cell, GaveUp, Options};

/// More threads than this would only use up the system's.
const MOST_THREADS: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Give up on a question after this long, and say "unknown"
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// Give up on a question rather than use more memory than this, such as 512M or 4G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = size)]
    memory_limit: u64,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Limits {
    pub(crate) fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST_THREADS)
    }

    /// The options for one question on one thread.
    pub(crate) fn options(&self) -> Options {
        Options::default()
            .time_limit(self.time_limit)
            .memory_limit(self.memory_limit)
    }

    /// Why a search stopped, and what to do about it.
    pub(crate) fn explain(&self, cause: GaveUp) -> String {
        match cause {
            GaveUp::TimeLimit => format!(
                "undecided after {} s; raise --time-limit",
                self.time_limit.as_secs_f64()
            ),
            GaveUp::MemoryLimit => {
                format!(
                    "undecided within {} MiB; raise --memory-limit",
                    self.memory_limit as f64 / f64::from(1 << 20)
                )
            }
            other => other.to_string(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum ProblemName {
    /// The key maze: the fewest steps from the start to the key and on to the exit
    Key,
    /// Exact time: can the door be reached at exactly step T, entering no cell twice?
    Exact,
}

impl ProblemName {
    pub(crate) fn of(problem: Problem) -> &'static str {
        if problem == Problem::Key {
            "key"
        } else {
            "exact"
        }
    }
}

impl From<ProblemName> for Problem {
    fn from(name: ProblemName) -> Self {
        match name {
            ProblemName::Key => Self::Key,
            ProblemName::Exact => Self::Exact,
        }
    }
}

pub(crate) fn cell(text: &str) -> Result<Cell, String> {
    let from_one = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let cell = text
        .trim_matches(['(', ')', '[', ']'])
        .split_once(',')
        .and_then(|(row, column)| Some(Cell::new(from_one(row)?, from_one(column)?)));
    cell.ok_or_else(|| "expected a row and a column, counted from 1, such as 3,12".into())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 2.5, or `inf`".into()),
    }
}

fn size(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(
        text.find(|symbol: char| symbol.is_alphabetic())
            .unwrap_or(text.len()),
    );
    let power = match unit
        .to_ascii_uppercase()
        .trim_end_matches('B')
        .trim_end_matches('I')
    {
        "" => Some(0),
        prefix => ["K", "M", "G", "T"]
            .iter()
            .position(|&known| known == prefix)
            .map(|index| index as i32 + 1),
    };
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number * 1024_f64.powi(power) >= 65536.0 => {
            Ok((number * 1024_f64.powi(power)) as u64)
        }
        _ => Err("expected a size of at least 64K, such as 512M or 4G".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_powers_of_1024() {
        for (text, bytes) in [
            ("100000", 100_000),
            ("64k", 64 << 10),
            ("512MB", 512 << 20),
            ("1.5 GiB", 3 << 29),
        ] {
            assert_eq!(size(text), Ok(bytes));
        }
        assert!(
            ["", "512", "-1G", "G", "5X"]
                .iter()
                .all(|text| size(text).is_err())
        );
    }

    #[test]
    fn a_time_limit_is_positive() {
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        assert_eq!(seconds("inf"), Ok(Duration::MAX));
        assert!(
            ["0", "-1", "nan", "soon"]
                .iter()
                .all(|text| seconds(text).is_err())
        );
    }
}
