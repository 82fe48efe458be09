//! The values that flags take.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::ValueEnum;
use mazewise::read::contest::Problem;
use mazewise::{Cell, puzzle};

/// A smaller limit is more likely a forgotten unit.
const LEAST_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum ProblemName {
    /// The key maze: the fewest steps from the start to the key and on to the exit
    Key,
    /// Exact time: can the door be reached at exactly step T, entering no cell twice?
    Exact,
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
    text.trim_matches(['(', ')', '[', ']'])
        .split_once(',')
        .and_then(|(row, column)| Some(Cell::new(from_one(row)?, from_one(column)?)))
        .ok_or_else(|| "expected a row and a column, counted from 1, such as 3,12".into())
}

pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    rows.parse()
        .ok()
        .zip(columns.parse().ok())
        .ok_or_else(|| "expected a side, such as 21, or rows and columns, such as 21x41".into())
}

pub(crate) fn cost(text: &str) -> Result<f64, String> {
    let cost = text.parse().ok().filter(|&cost| cost >= 0.0);
    cost.ok_or_else(|| "expected a number that is 0 or more, such as 2.5".into())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 2.5, or `inf`".into()),
    }
}

pub(super) fn bytes(text: &str) -> Result<u64, String> {
    // The crate wants a digit first, and the flag takes `.5G` and `+2G` too.
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let sizes = parse_size::Config::new().with_binary();
    match sizes.parse_size(format!("0{unsigned}")) {
        Ok(bytes) if bytes >= LEAST_BYTES => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(u64::MAX),
        _ => Err("expected a size of at least 64K, such as 512M or 4G".into()),
    }
}

/// A seed for when none is given, short enough to type again.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_powers_of_1024() {
        for (text, expected) in [
            ("100000", 100_000),
            ("64k", 64 << 10),
            ("512MB", 512 << 20),
            ("512Mi", 512 << 20),
            ("1.5 GiB", 3 << 29),
            (".5G", 1 << 29),
            ("+2.g", 2 << 30),
            ("99999999999T", u64::MAX),
        ] {
            assert_eq!(bytes(text), Ok(expected), "{text}");
        }
        assert!(
            ["", "512", "-1G", "G", "5X"]
                .iter()
                .all(|text| bytes(text).is_err())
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

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum PuzzleKind {
    /// From S to the exit, or to anywhere if there is none
    Fill,
    /// One closed loop
    Loop,
    /// From 1 to the highest number, through the others in order
    Zip,
    /// The cell numbered k is the k-th of the line
    Numbrix,
}

impl From<PuzzleKind> for puzzle::Kind {
    fn from(kind: PuzzleKind) -> Self {
        match kind {
            PuzzleKind::Fill => Self::Fill,
            PuzzleKind::Loop => Self::Loop,
            PuzzleKind::Zip => Self::Zip,
            PuzzleKind::Numbrix => Self::Numbrix,
        }
    }
}
