//! What JavaScript lends the solvers: its settings, and a way to hear of progress.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use js_sys::Function;
use mazewise::{GaveUp, Options};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::JsValue;
use web_time::Instant;

use super::answer::AnswerData;
use super::fault::{Fault, Outcome};
use super::to_js;
use crate::given::Request;

/// WebAssembly has 4 GiB at best, and on a phone far less.
const USUAL_MEMORY_BYTES: f64 = (1_u64 << 30) as f64;
const MOST_MEMORY_BYTES: f64 = 2.0 * USUAL_MEMORY_BYTES;
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// The search gets this many times as long as it takes to draw its best path.
const SEARCHING_A_DRAWING: u32 = 20;

#[derive(Clone, Copy, Default, Deserialize, Tsify)]
pub(super) struct Settings {
    /// The most cells in a maze or a puzzle. In a picture, each pixel may be a cell.
    cells: u64,
    /// The most pixels in a picture whose backdrop is asked for.
    pixels: u64,
    file_bytes: u64,
    /// What the top row and the left column are called in answers and messages: 0, or 1 as the command does.
    #[tsify(type = "0 | 1")]
    count_from: u8,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct SearchLimits {
    /// In seconds, after which the answer is "unknown". The default is 10, and `Infinity` is none.
    time_limit: Option<f64>,
    /// In bytes. The default is 1 GiB.
    memory_limit: Option<f64>,
    /// For a search that draws lots.
    seed: u64,
}

#[derive(Default, Serialize, Tsify)]
pub(super) struct Progress {
    /// The cost of the best path so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) best: Option<f64>,
    /// What no path can beat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) bound: Option<f64>,
    /// Of a contest file, the answers since the last progress.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) answers: Option<Vec<String>>,
    /// Now and then, the best path so far, as the answer of a search that was cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) answer: Option<AnswerData>,
}

// The library wants callbacks that can cross threads, which JavaScript's functions cannot.
thread_local! {
    static SETTINGS: Cell<Settings> = Cell::default();
    static ON_PANIC: RefCell<Option<Function>> = RefCell::default();
    static ON_PROGRESS: RefCell<Option<Function>> = RefCell::default();
    /// The cost of the last answer that went with progress, and when the next may.
    static LAST_ANSWER: Cell<Option<(f64, Instant)>> = Cell::default();
    static LAST_REPORT: Cell<Instant> = Cell::new(Instant::now());
}

pub(super) fn configure(settings: Settings, on_panic: Function) {
    SETTINGS.set(settings);
    ON_PANIC.set(Some(on_panic));
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("this is a bug in mazewise, which {panic}");
        tell(ON_PANIC.with_borrow(Clone::clone), &message);
    }));
}

/// Does the `work` of one call from JavaScript, which may come from the listener of another.
pub(super) fn serve<T>(
    on_progress: Option<Function>,
    work: impl FnOnce() -> Outcome<T>,
) -> Result<T, JsValue> {
    let outer = ON_PROGRESS.replace(on_progress);
    LAST_ANSWER.set(None);
    LAST_REPORT.set(Instant::now());
    let outcome = match SETTINGS.get().count_from {
        0 => mazewise::report::counting_from_zero(work),
        _ => work(),
    };
    ON_PROGRESS.set(outer);
    outcome.map_err(|fault| to_js(&fault))
}

/// Sends `progress`, unless the last was sent a moment ago.
pub(super) fn report(progress: impl FnOnce() -> Progress) {
    if ON_PROGRESS.with_borrow(Option::is_some) && LAST_REPORT.get().elapsed() >= BETWEEN_REPORTS {
        tell(ON_PROGRESS.with_borrow(Clone::clone), &progress());
        LAST_REPORT.set(Instant::now());
    }
}

fn tell(listener: Option<Function>, news: &impl Serialize) {
    if let Some(listener) = listener {
        // A listener's failure is no reason to stop the work.
        let _ = listener.call1(&JsValue::NULL, &to_js(news));
    }
}

/// The limits for `request`.
pub(super) fn limits(request: &Request) -> Outcome<Options> {
    let limits: Option<SearchLimits> = request.field("limits").parse()?;
    let limits = limits.unwrap_or_default();
    let mut options = Options::default().seed(limits.seed);
    match limits.time_limit {
        Some(seconds) if seconds > 0.0 => {
            options =
                options.time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        Some(_) => return Err(Fault::new("a time limit is a number of seconds above 0")),
        None => {}
    }
    match limits.memory_limit.unwrap_or(USUAL_MEMORY_BYTES) {
        bytes if bytes > 0.0 => Ok(options.memory_limit(bytes.min(MOST_MEMORY_BYTES) as u64)),
        _ => Err(Fault::new("a memory limit is a number of bytes above 0")),
    }
}

/// The limits for `request`, with the search's progress sent to its listener.
pub(super) fn options(request: &Request) -> Outcome<Options> {
    Ok(limits(request)?.on_progress(|progress| report_search(progress, || None)))
}

/// Sends `progress`; and now and then, if that has improved, the `answer` that a Cancel would leave.
pub(super) fn report_search(
    progress: mazewise::Progress,
    answer: impl FnOnce() -> Option<AnswerData>,
) {
    report(|| {
        let began = Instant::now();
        let is_due = |cost: &f64| {
            LAST_ANSWER
                .get()
                .is_none_or(|(last, due)| last != *cost && due <= began)
        };
        let improved = progress.best.filter(is_due);
        let answer = improved.and_then(|_| answer());
        if let Some(cost) = improved {
            LAST_ANSWER.set(Some((cost, began + SEARCHING_A_DRAWING * began.elapsed())));
        }
        Progress {
            best: progress.best,
            bound: progress.bound,
            answers: None,
            answer,
        }
    });
}

pub(super) fn advice(cause: GaveUp) -> Option<&'static str> {
    match cause {
        GaveUp::TimeLimit => Some("raise the time limit"),
        GaveUp::MemoryLimit => Some("the mazewise command can use more memory"),
        _ => None,
    }
}

pub(super) fn check_cells(rows: usize, columns: usize) -> Outcome<()> {
    let most = SETTINGS.get().cells;
    refuse_if(rows as u64 * columns as u64 > most, || {
        format!("the maze has {rows} by {columns} cells, and the most here is {most} in all")
    })
}

pub(super) fn check_pixels(pixels: usize) -> Outcome<()> {
    let most = SETTINGS.get().pixels;
    refuse_if(pixels as u64 > most, || {
        format!("the picture has {pixels} pixels, and the most here is {most}")
    })
}

pub(super) fn check_file(bytes: u64) -> Outcome<()> {
    let most = SETTINGS.get().file_bytes;
    refuse_if(bytes > most, || {
        format!(
            "the file is larger than the {} MiB that are read here",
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
