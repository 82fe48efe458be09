//! Ctrl-C and the other requests to stop. Each ends the command with exit code 3, between two
//! writes of its output, and with no unfinished file left behind.
//!
//! A handler may only set a flag or end the process, and the command may be blocked, so it takes a
//! thread to end it tidily. That would be a third of the time of a small question. So the thread is
//! started only once there is something to tidy, and until then the handler ends the process.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use mazewise::Options;
use signal_hook::{consts, flag};

use super::exit::{self, ExitCode};
use super::{draft, errors};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// It is cleared by whoever deals with the signal.
static IS_SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static IS_WORK_INTERRUPTIBLE: AtomicBool = AtomicBool::new(false);
static HAS_WATCHER: OnceLock<bool> = OnceLock::new();

/// Takes over the signals for the rest of the process. If the system refuses, they still end it,
/// only less politely.
pub(crate) fn catch() {
    let code = ExitCode::Undecided as i32;
    for signal in requests_to_stop() {
        let _ = flag::register_conditional_shutdown(signal, code, Arc::clone(&ENDS_AT_ONCE))
            .and_then(|_| flag::register(signal, Arc::clone(&IS_INTERRUPTED)))
            .and_then(|_| flag::register(signal, Arc::clone(&IS_SIGNALLED)));
    }
}

/// From here on, a signal waits for a write to end, and removes the drafts.
pub(crate) fn watch() {
    HAS_WATCHER.get_or_init(|| {
        let is_started = std::thread::Builder::new().spawn(wait_and_end).is_ok();
        ENDS_AT_ONCE.fetch_and(!is_started, SeqCst);
        is_started
    });
}

fn wait_and_end() {
    let mut is_first = true;
    loop {
        std::thread::sleep(BETWEEN_LOOKS);
        if IS_SIGNALLED.swap(false, SeqCst)
            && !(std::mem::take(&mut is_first) && IS_WORK_INTERRUPTIBLE.load(SeqCst))
        {
            break;
        }
    }
    let _no_more_drafts = draft::discard();
    // A write that nobody reads never ends, so from here on one more signal is final.
    ENDS_AT_ONCE.store(true, SeqCst);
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

/// Whether hang-ups are ignored, which a handler would undo.
#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "the safe way is to read `/proc`, which slows every start"
)]
fn is_under_nohup() -> bool {
    // SAFETY: a `sigaction` is plain numbers, which may all be zero. Without a new action, the call
    // changes nothing, and only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(consts::SIGHUP, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// While this lives, the first signal only asks the work to stop and say what it knows.
pub(crate) struct Interruptible(());

impl Interruptible {
    pub(crate) fn begin() -> Self {
        IS_WORK_INTERRUPTIBLE.store(true, SeqCst);
        ENDS_AT_ONCE.store(false, SeqCst);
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
        // The work has heard of any signal so far, and may stop before the watcher has.
        IS_SIGNALLED.store(false, SeqCst);
        ENDS_AT_ONCE.fetch_or(HAS_WATCHER.get() != Some(&true), SeqCst);
    }
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}
