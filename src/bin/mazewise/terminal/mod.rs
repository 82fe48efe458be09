//! The process's dealings with its surroundings: streams, files, signals and the exit code.

pub(crate) mod draft;
pub(crate) mod errors;
pub(crate) mod exit;
pub(crate) mod head;
pub(crate) mod input;
pub(crate) mod offers;
pub(crate) mod out_file;
pub(crate) mod pictures;
pub(crate) mod print;
pub(crate) mod progress;
pub(crate) mod signals;
