//! The answer to one question, in words or as JSON.

use std::io::{self, IsTerminal, Write};

use clap::Args;
use mazewise::{Answer, Path};
use serde_json::Value;

use crate::arguments::Limits;
use crate::json::{self, Object};
use crate::outcome::{Outcome, Status};

const MOST_MOVES_ON_SCREEN: usize = 240;

#[derive(Args)]
pub(crate) struct Reply {
    /// Print the answer as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl Reply {
    /// Prints `answer`. The result, or the best so far, is told by `fields` or in `words`.
    pub(crate) fn give<T>(
        &self,
        answer: &Answer<T>,
        limits: &Limits,
        fields: impl FnOnce(Option<&T>) -> Object,
        words: impl FnOnce(&T) -> String,
    ) -> Outcome {
        let text = match answer {
            _ if self.json => Value::from(json::answer(answer, limits, fields)).to_string(),
            Answer::Found(found) => words(found),
            Answer::Impossible(reason) => format!("none: {reason}"),
            Answer::Unknown { cause, best } => {
                let known = best
                    .as_ref()
                    .map(|best| format!("\nso far: {}", words(best)));
                format!(
                    "unknown: {}{}",
                    limits.explain(*cause),
                    known.unwrap_or_default()
                )
            }
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(Status::of(answer))
    }
}

pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn path_in_words(path: &Path) -> String {
    let mut moves = path.to_string();
    if moves.len() > MOST_MOVES_ON_SCREEN && io::stdout().is_terminal() {
        moves.replace_range(
            MOST_MOVES_ON_SCREEN..,
            "… (piped output and --json have them all)",
        );
    }
    format!(
        "{} from {} to {}\nmoves: {moves}",
        counted(path.steps(), "step"),
        path.start(),
        path.end()
    )
}
