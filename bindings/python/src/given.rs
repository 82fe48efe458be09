//! Plain Python data as the library's types, and back.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::Depythonizer;
use serde::de::DeserializeOwned;

/// An argument that is deserialised, so that no field of it is spelt out here.
pub(crate) struct Given<T>(pub(crate) T);

impl<'py, T: DeserializeOwned> FromPyObject<'_, 'py> for Given<T> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let value = serde_path_to_error::deserialize(&mut Depythonizer::from_object(&given));
        value.map(Self).map_err(|fault| {
            let keyword = fault.path().iter().next_back();
            let place = keyword.map_or(String::new(), |keyword| format!("{keyword}: "));
            PyValueError::new_err(format!("{place}{}", fault.inner()))
        })
    }
}

/// Each rule with its default, from which Python learns what keywords there are.
#[pyfunction]
pub(crate) fn usual_rules(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize::pythonize(
        py,
        &mazewise::route::Rules::default(),
    )?)
}
