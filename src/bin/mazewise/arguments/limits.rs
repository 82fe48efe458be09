//! How much time, memory and how many threads a command may use.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use mazewise::{GaveUp, Options};

use super::values::{bytes, seconds};

/// More threads than this would only use up the system's.
const MOST_THREADS: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Give up on a question after this long, and say "unknown" [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,

    /// Give up on a question rather than use more memory than this, such as 512M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<u64>,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Limits {
    pub(crate) fn threads(&self) -> usize {
        let threads = self
            .threads
            .or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
    }

    /// The options for one question on one thread.
    pub(crate) fn options(&self) -> Options {
        self.in_place_of(Options::default())
    }

    /// The options for reading and for a whole batch, which have no limits but those given.
    pub(crate) fn only_given(&self) -> Options {
        self.in_place_of(Self::none())
    }

    pub(crate) fn none() -> Options {
        Options::default()
            .time_limit(Duration::MAX)
            .memory_limit(u64::MAX)
    }

    fn in_place_of(&self, mut options: Options) -> Options {
        if let Some(time) = self.time_limit {
            options = options.time_limit(time);
        }
        if let Some(bytes) = self.memory_limit {
            options = options.memory_limit(bytes);
        }
        options
    }
}

pub(crate) fn advice(cause: GaveUp) -> Option<&'static str> {
    match cause {
        GaveUp::TimeLimit => Some("raise --time-limit"),
        GaveUp::MemoryLimit => Some("raise --memory-limit"),
        _ => None,
    }
}
