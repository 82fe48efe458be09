//! What JavaScript hands over, and what can be wrong with it.

use js_sys::Reflect;
use mazewise::{MazeError, report};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub(crate) type Checked<T> = Result<T, BadData>;

/// It is thrown as its message.
pub(crate) struct BadData(pub(crate) String);

/// An object from JavaScript. Several types may each take their own fields of it.
pub(crate) struct Request(pub(crate) JsValue);

impl Request {
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Checked<T> {
        serde_wasm_bindgen::from_value(self.0.clone()).map_err(|error| {
            let message = Self(error.into()).field("message").0.as_string();
            BadData(message.unwrap_or_default())
        })
    }

    pub(crate) fn field(&self, name: &str) -> Self {
        Self(Reflect::get(&self.0, &name.into()).unwrap_or_default())
    }
}

impl From<MazeError> for BadData {
    fn from(error: MazeError) -> Self {
        Self(error.to_string())
    }
}

impl From<BadData> for JsValue {
    fn from(BadData(message): BadData) -> Self {
        message.into()
    }
}

/// Does `work` with the cells in its messages counted from 0.
pub(crate) fn from_zero<T>(work: impl FnOnce() -> Checked<T>) -> Result<T, JsValue> {
    Ok(report::counting_from_zero(work)?)
}
