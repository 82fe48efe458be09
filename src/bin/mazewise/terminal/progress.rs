//! The progress of long work, shown if standard error is a terminal.

use std::io::IsTerminal;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use mazewise::{Options, Progress};

use super::signals::Interruptible;

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);
const BETWEEN_FRAMES: Duration = Duration::from_millis(120);

/// Runs one question, showing its best length and bound, and letting Ctrl-C stop it.
pub(crate) fn question<T>(options: Options, ask: impl FnOnce(&Options) -> T) -> T {
    let interruptible = Interruptible::begin();
    let mut options = interruptible.cancels(options);
    let spinner = Arc::new(OnceLock::new());
    if std::io::stderr().is_terminal() {
        let spinner = Arc::clone(&spinner);
        let began = Instant::now();
        options = options.on_progress(move |progress| {
            if began.elapsed() >= PATIENCE {
                let new = || styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {msg}");
                spinner.get_or_init(new).set_message(in_words(progress));
            }
        });
    }
    let answer = ask(&options);
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    answer
}

fn in_words(progress: Progress) -> String {
    let figure = |name, cost: Option<f64>| {
        cost.map_or(String::new(), |cost| {
            format!(", {name} {}", mazewise::report::cost_in_words(cost))
        })
    };
    format!(
        "searching{}{}; Ctrl-C shows what is known",
        figure("best so far", progress.best),
        figure("bound", progress.bound)
    )
}

/// A bar that counts to `total`.
pub(crate) fn bar(total: u64) -> ProgressBar {
    if std::io::stderr().is_terminal() {
        styled(ProgressBar::new(total), "{wide_bar} {percent}% {msg}")
    } else {
        ProgressBar::hidden()
    }
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.enable_steady_tick(BETWEEN_FRAMES);
    bar
}
