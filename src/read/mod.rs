//! From bytes to mazes and contest cases, however the file was saved or pasted.

pub mod contest;
mod decode;
mod diagnostic;

pub use diagnostic::{Diagnostic, Place};
