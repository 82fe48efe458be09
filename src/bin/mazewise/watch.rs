//! Long work at a terminal: its progress, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use mazewise::{Options, Progress};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

/// Set by a signal to stop.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// While this lives, the first Ctrl-C or request to terminate only sets a flag. A second one, or
/// one that comes afterwards, ends the process as usual.
pub(crate) struct Interruptible {
    is_fatal: Arc<AtomicBool>,
}

impl Interruptible {
    pub(crate) fn begin() -> Self {
        let is_fatal = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the process, only less politely.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_fatal))
                .and_then(|_| flag::register(signal, Arc::clone(&is_fatal)))
                .and_then(|_| flag::register(signal, Arc::clone(&IS_INTERRUPTED)));
        }
        Self { is_fatal }
    }
}

impl Drop for Interruptible {
    fn drop(&mut self) {
        self.is_fatal.store(true, Relaxed);
    }
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}

/// Runs one question, showing its best length and bound, and letting Ctrl-C stop it.
pub(crate) fn question<T>(options: Options, ask: impl FnOnce(&Options) -> T) -> T {
    let (spinner, began) = (Arc::new(OnceLock::new()), Instant::now());
    let (_interruptible, mut options) = (
        Interruptible::begin(),
        options.cancel_on(Arc::clone(&IS_INTERRUPTED)),
    );
    if std::io::stderr().is_terminal() {
        let spinner = Arc::clone(&spinner);
        options = options.on_progress(move |Progress { best, bound, .. }| {
            if began.elapsed() >= PATIENCE {
                let figures = [("best so far", best), ("bound", bound)];
                let known = figures.map(|(name, steps)| {
                    steps.map_or(String::new(), |steps| format!(", {name} {steps}"))
                });
                let spinner = spinner.get_or_init(|| {
                    styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {msg}")
                });
                spinner.set_message(format!(
                    "searching{}; Ctrl-C shows what is known",
                    known.concat()
                ));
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
        true => styled(ProgressBar::new(total), "{wide_bar} {percent}% {msg}"),
        false => ProgressBar::hidden(),
    }
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let bar = ProgressStyle::with_template(template)
        .into_iter()
        .fold(bar, ProgressBar::with_style);
    bar.enable_steady_tick(Duration::from_millis(120));
    bar
}
