//! Long work at a terminal: its progress, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use mazewise::{Options, Progress};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// A flag that the first Ctrl-C sets. The second ends the process.
pub(crate) fn interruption() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // Without a handler Ctrl-C still ends the process, only less politely.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED_EXIT_CODE);
            }
        });
        Arc::default()
    });
    Arc::clone(&FLAG)
}

pub(crate) fn is_interrupted() -> bool {
    interruption().load(Relaxed)
}

/// Runs one question, showing its best length and bound, and letting Ctrl-C stop it.
pub(crate) fn question<T>(options: Options, ask: impl FnOnce(&Options) -> T) -> T {
    let (spinner, began) = (Arc::new(OnceLock::new()), Instant::now());
    let mut options = options.cancel_on(interruption());
    if std::io::stderr().is_terminal() {
        let spinner = Arc::clone(&spinner);
        options = options.on_progress(move |Progress { best, bound, .. }| {
            if began.elapsed() >= PATIENCE {
                let figures = [("best so far", best), ("bound", bound)];
                let known =
                    figures.map(|(name, steps)| steps.map_or(String::new(), |steps| format!(", {name} {steps}")));
                let spinner = spinner.get_or_init(|| styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {msg}"));
                spinner.set_message(format!("searching{}; Ctrl-C shows what is known", known.concat()));
            }
        });
    }
    let answer = ask(&options);
    spinner.get().inspect(|spinner| spinner.finish_and_clear());
    answer
}

/// A bar that counts to `total`, hidden unless standard error is a terminal.
pub(crate) fn bar(total: u64) -> ProgressBar {
    match std::io::stderr().is_terminal() {
        true => styled(ProgressBar::new(total), "{bar:40} {percent}% {msg}"),
        false => ProgressBar::hidden(),
    }
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let bar = ProgressStyle::with_template(template).into_iter().fold(bar, ProgressBar::with_style);
    bar.enable_steady_tick(Duration::from_millis(120));
    bar
}
