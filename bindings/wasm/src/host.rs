//! What the page lends the solvers: its limits, and a way to hear of progress.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use js_sys::Function;
use mazewise::{GaveUp, Options};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_time::Instant;

use crate::fault::{Fault, Outcome};
use crate::{Request, to_js};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// The search gets this many times as long as it takes to draw its best path.
const SEARCHING_A_DRAWING: u32 = 20;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PageLimits {
    cells: u64,
    pixels: u64,
    file_bytes: u64,
    memory_bytes: u64,
    seconds: f64,
}

#[derive(Default, Serialize)]
pub(crate) struct Progress<'a, A = ()> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bound: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answers: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answer: Option<A>,
}

// The library wants callbacks that can cross threads, which JavaScript's functions cannot.
thread_local! {
    static LIMITS: Cell<PageLimits> = Cell::default();
    static ON_PANIC: RefCell<Option<Function>> = RefCell::default();
    static ON_PROGRESS: RefCell<Option<Function>> = RefCell::default();
    /// The cost of the last answer that went with progress, and when the next may.
    static LAST_ANSWER: Cell<Option<(f64, Instant)>> = Cell::default();
    static LAST_REPORT: Cell<Instant> = Cell::new(Instant::now());
}

pub(crate) fn configure(limits: PageLimits, on_panic: Function) {
    LIMITS.set(limits);
    ON_PANIC.set(Some(on_panic));
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("this is a bug in mazewise, which {panic}");
        ON_PANIC.with_borrow(|listener| tell(listener, &message));
    }));
}

pub(crate) fn begin(on_progress: Function) {
    ON_PROGRESS.set(Some(on_progress));
    LAST_ANSWER.set(None);
    LAST_REPORT.set(Instant::now());
}

/// Sends `progress`, unless the last was sent a moment ago. Says whether it did.
pub(crate) fn report(progress: &Progress<impl Serialize>) -> bool {
    let is_due = LAST_REPORT.get().elapsed() >= BETWEEN_REPORTS;
    if is_due {
        LAST_REPORT.set(Instant::now());
        ON_PROGRESS.with_borrow(|listener| tell(listener, progress));
    }
    is_due
}

fn tell(listener: &Option<Function>, news: &impl Serialize) {
    if let (Some(listener), Ok(news)) = (listener, to_js(news)) {
        // A listener's failure is no reason to stop the work.
        let _ = listener.call1(&JsValue::NULL, &news);
    }
}

/// The limits for `request`.
pub(crate) fn limits(request: &Request) -> Outcome<Options> {
    let limits = LIMITS.get();
    let seconds: Option<f64> = request.field("seconds").parse()?;
    let time = match seconds.unwrap_or(limits.seconds) {
        seconds if seconds > 0.0 => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
        _ => return Err(Fault::new("a time limit is a number of seconds above 0")),
    };
    Ok(Options::default()
        .time_limit(time)
        .memory_limit(limits.memory_bytes))
}

/// The limits for `request`, with the search's progress sent to the page.
pub(crate) fn options(request: &Request) -> Outcome<Options> {
    Ok(limits(request)?.on_progress(|progress| report_search(progress, || None::<()>)))
}

/// Sends `progress`; and now and then, if that has improved, the `answer` that a Cancel would leave.
pub(crate) fn report_search<A: Serialize>(
    progress: mazewise::Progress,
    answer: impl FnOnce() -> Option<A>,
) {
    if LAST_REPORT.get().elapsed() < BETWEEN_REPORTS {
        return;
    }
    let began = Instant::now();
    let is_due = |cost: &f64| {
        LAST_ANSWER
            .get()
            .is_none_or(|(last, due)| last != *cost && due <= began)
    };
    let improved = progress.best.filter(is_due);
    report(&Progress {
        best: progress.best,
        bound: progress.bound,
        answers: None,
        answer: improved.and_then(|_| answer()),
    });
    if let Some(cost) = improved {
        LAST_ANSWER.set(Some((cost, began + SEARCHING_A_DRAWING * began.elapsed())));
    }
}

pub(crate) fn advice(cause: GaveUp) -> Option<&'static str> {
    match cause {
        GaveUp::TimeLimit => Some("raise the time limit"),
        GaveUp::MemoryLimit => Some("the mazewise command can use more memory"),
        _ => None,
    }
}

pub(crate) fn check_cells(rows: usize, columns: usize) -> Outcome<()> {
    let most = LIMITS.get().cells;
    refuse_if(rows as u64 * columns as u64 > most, || {
        format!("the maze has {rows} by {columns} cells, and this page takes {most} in all")
    })
}

pub(crate) fn check_pixels(pixels: usize) -> Outcome<()> {
    let most = LIMITS.get().pixels;
    refuse_if(pixels as u64 > most, || {
        format!("the picture has {pixels} pixels, and this page takes {most}")
    })
}

pub(crate) fn check_file(bytes: u64) -> Outcome<()> {
    let most = LIMITS.get().file_bytes;
    refuse_if(bytes > most, || {
        format!(
            "the file is larger than the {} MiB that this page takes",
            most >> 20
        )
    })
}

fn refuse_if(is_too_large: bool, message: impl FnOnce() -> String) -> Outcome<()> {
    if is_too_large {
        return Err(Fault::new(message()).with_help("the mazewise command takes larger ones"));
    }
    Ok(())
}
