//! Ctrl-C and the other requests to stop. Each ends the command with exit code 3, between two
//! writes of its output, and with no unfinished file left behind.
//!
//! A handler may only set a flag, and the command may be blocked on its input, so a thread of its
//! own watches the flag.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use mazewise::Options;
use signal_hook::{consts, flag};

use super::exit::{self, ExitCode};
use super::{draft, errors};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_WORK_INTERRUPTIBLE: AtomicBool = AtomicBool::new(false);

/// Takes over the signals for the rest of the process. If the system refuses, they still end it,
/// only less politely.
pub(crate) fn watch() {
    let is_signalled = Arc::new(AtomicBool::new(false));
    let is_fatal = Arc::new(AtomicBool::new(false));
    let watcher = {
        let is_signalled = Arc::clone(&is_signalled);
        let is_fatal = Arc::clone(&is_fatal);
        move || wait_and_end(&is_signalled, &is_fatal)
    };
    if std::thread::Builder::new().spawn(watcher).is_ok() {
        for signal in requests_to_stop() {
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_fatal))
                .and_then(|_| flag::register(signal, Arc::clone(&is_signalled)));
        }
    }
}

fn wait_and_end(is_signalled: &AtomicBool, is_fatal: &AtomicBool) {
    loop {
        std::thread::sleep(BETWEEN_LOOKS);
        if is_signalled.swap(false, SeqCst) {
            let is_first = !IS_INTERRUPTED.swap(true, SeqCst);
            if !(is_first && IS_WORK_INTERRUPTIBLE.load(SeqCst)) {
                break;
            }
        }
    }
    let _no_more_drafts = draft::discard();
    // A write that nobody reads never ends, so from here on one more signal is final.
    is_fatal.store(true, SeqCst);
    let _no_more_output = io::stdout().lock();
    errors::warning("interrupted");
    exit::finish(Ok(ExitCode::Undecided));
}

#[cfg_attr(not(unix), expect(unused_mut))]
fn requests_to_stop() -> Vec<i32> {
    let mut signals = consts::TERM_SIGNALS.to_vec();
    #[cfg(unix)]
    if !is_under_nohup() {
        signals.push(consts::SIGHUP);
    }
    signals
}

/// Whether hang-ups are ignored, which a handler would undo. Linux says so; elsewhere it is enough
/// that `nohup` never leaves standard error on a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let ignored = std::fs::read_to_string("/proc/self/status")
        .ok()
        .and_then(|status| {
            let mask = status
                .lines()
                .find_map(|line| line.strip_prefix("SigIgn:"))?;
            u128::from_str_radix(mask.trim(), 16).ok()
        });
    match ignored {
        Some(mask) => mask >> (consts::SIGHUP - 1) & 1 == 1,
        None => !io::IsTerminal::is_terminal(&io::stderr()),
    }
}

/// While this lives, the first signal only asks the work to stop and say what it knows.
pub(crate) struct Interruptible(());

impl Interruptible {
    pub(crate) fn begin() -> Self {
        IS_WORK_INTERRUPTIBLE.store(true, SeqCst);
        Self(())
    }

    /// `options`, cancelled by that signal.
    pub(crate) fn cancels(&self, options: Options) -> Options {
        options.cancel_on(Arc::clone(&IS_INTERRUPTED))
    }
}

impl Drop for Interruptible {
    fn drop(&mut self) {
        IS_WORK_INTERRUPTIBLE.store(false, SeqCst);
    }
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}
