//! mazewise for the playground. web/src/engine/protocol.ts describes every request and reply.
//!
//! This crate only converts: JavaScript's values to the library's types, and back.

mod answer;
mod cell;
mod contents;
mod contest;
mod export;
mod fault;
mod grid;
mod host;
mod maze;
mod offer;
mod puzzle;
mod question;
mod source;

use js_sys::{Function, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use self::fault::{Fault, Outcome};

/// Takes the page's limits, and a function that is told the message of a panic.
#[wasm_bindgen]
pub fn configure(limits: JsValue, on_panic: Function) -> Result<(), JsValue> {
    host::configure(serde_wasm_bindgen::from_value(limits)?, on_panic);
    Ok(())
}

/// The reply to `request`. Bad input throws a fault.
#[wasm_bindgen]
pub fn run(operation: &str, request: JsValue, on_progress: Function) -> Result<JsValue, JsValue> {
    host::begin(on_progress);
    reply(operation, &Request(request)).or_else(|fault| Err(to_js(&fault)?))
}

fn reply(operation: &str, request: &Request) -> Outcome<JsValue> {
    Ok(match operation {
        "read" => to_js(&source::read(request)?),
        "transcode" => to_js(&source::transcode(request)?),
        "ask" => to_js(&answer::ask(request)?),
        "judge" => to_js(&contest::judge(request)?),
        "explain" => to_js(&answer::explain(request)?),
        "generate" => to_js(&maze::generate(request)?),
        "exportText" => to_js(&export::text(request)?),
        "exportPicture" => to_js(&export::picture(request)?),
        "readPuzzle" => to_js(&puzzle::read(request)?),
        "solvePuzzle" => to_js(&puzzle::solve(request)?),
        "generatePuzzle" => to_js(&puzzle::generate(request)?),
        "exportPuzzleText" => to_js(&puzzle::given_in(request)?.to_string()),
        "exportPuzzlePicture" => to_js(&export::puzzle_picture(request)?),
        _ => return Err(Fault::new(format!("there is no operation `{operation}`"))),
    }?)
}

/// An object from the page. Several types may each take their own fields of it.
struct Request(JsValue);

impl Request {
    fn parse<T: DeserializeOwned>(&self) -> Outcome<T> {
        Ok(serde_wasm_bindgen::from_value(self.0.clone())?)
    }

    /// As [`Self::parse`], for a type of the library, whose fields have names like `any_order`.
    fn parse_as_library<T: DeserializeOwned>(&self) -> Outcome<T> {
        Self(in_snake_case(&self.0)).parse()
    }

    fn field(&self, name: &str) -> Self {
        Self(Reflect::get(&self.0, &name.into()).unwrap_or_default())
    }
}

/// `value` with the keys of its objects in snake case, and without those that are not set.
fn in_snake_case(value: &JsValue) -> JsValue {
    let Some(object) = Object::try_from(value).filter(|_| !value.is_array()) else {
        return value.clone();
    };
    let renamed = Object::new();
    for key in Object::keys(object) {
        let field = Reflect::get(object, &key).unwrap_or_default();
        let mut name = String::new();
        for letter in key.as_string().unwrap_or_default().chars() {
            name.extend(letter.is_ascii_uppercase().then_some('_'));
            name.push(letter.to_ascii_lowercase());
        }
        if !field.is_null_or_undefined() {
            // Setting a field of a new, plain object cannot fail.
            let _ = Reflect::set(&renamed, &name.into(), &in_snake_case(&field));
        }
    }
    renamed.into()
}

fn to_js(value: &impl Serialize) -> Result<JsValue, serde_wasm_bindgen::Error> {
    let serializer = serde_wasm_bindgen::Serializer::new()
        .serialize_missing_as_null(true)
        .serialize_maps_as_objects(true);
    value.serialize(&serializer)
}

/// The line that the command prints with `--json`.
fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is made of what JSON can hold")
}
