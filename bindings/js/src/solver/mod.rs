//! Reading, every question, making and drawing.

mod answer;
mod contents;
mod contest;
mod export;
mod fault;
mod host;
mod making;
mod offer;
mod puzzle;
mod question;
mod source;

use js_sys::Function;
use serde::Serialize;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use self::fault::{Fault, Outcome};
use crate::given::Request;

#[wasm_bindgen(typescript_custom_section)]
const REPLIES: &str = "
/** What `run` gives for each operation. */
export interface Replies {
    read: Reading;
    transcode: Uint8Array<ArrayBuffer>;
    data: MazeData;
    paths: string[];
    explain: LessonData;
    judge: Judged;
    generate: MazeData[];
    text: MazeText;
    picture: Uint8Array<ArrayBuffer>;
    page: Uint8Array<ArrayBuffer>;
    readPuzzle: PuzzleReading;
    solvePuzzle: SolutionData;
    hints: string;
    generatePuzzle: PuzzleData;
    puzzleText: string;
    puzzlePicture: Uint8Array<ArrayBuffer>;
}";

/// Takes the settings, and a function that is told the message of a panic.
#[wasm_bindgen]
pub fn configure(settings: JsValue, on_panic: Function) -> Result<(), JsValue> {
    host::serve(None, || {
        host::configure(Request(settings).parse()?, on_panic);
        Ok(())
    })
}

/// The reply to `request`. Bad input throws a fault.
#[wasm_bindgen]
pub fn run(
    operation: &str,
    request: JsValue,
    on_progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    host::serve(on_progress, || reply(operation, &Request(request)))
}

fn reply(operation: &str, request: &Request) -> Outcome<JsValue> {
    Ok(match operation {
        "read" => to_js(&source::read(request)?),
        "transcode" => to_js(&source::transcode(request)?),
        "data" => to_js(&source::data(request)?),
        "paths" => to_js(&answer::paths(request)?),
        "explain" => to_js(&answer::explain(request)?),
        "judge" => to_js(&contest::judge(request)?),
        "generate" => to_js(&making::generate(request)?),
        "text" => to_js(&export::text(request)?),
        "picture" => to_js(&export::picture(request)?),
        "page" => to_js(&export::page(request)?),
        "readPuzzle" => to_js(&puzzle::read(request)?),
        "solvePuzzle" => to_js(&puzzle::solve(request)?),
        "hints" => to_js(&puzzle::hints(request)?),
        "generatePuzzle" => to_js(&puzzle::generate(request)?),
        "puzzleText" => to_js(&puzzle::given_in(request)?.to_string()),
        "puzzlePicture" => to_js(&export::puzzle_picture(request)?),
        _ => return Err(Fault::new(format!("there is no operation `{operation}`"))),
    })
}

fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new()
        .serialize_missing_as_null(true)
        .serialize_maps_as_objects(true);
    // Only a whole number that a double cannot hold fails, as a count of steps in a file may be.
    value
        .serialize(&serializer)
        .unwrap_or_else(|_| js_sys::JSON::parse(&json(value)).unwrap_or_default())
}

/// The line that the command prints with `--json`.
fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is made of what JSON can hold")
}
