//! mazewise for JavaScript. The folder `js` has the package that calls it.
//!
//! This crate only converts: JavaScript's values to the library's types, and back. The comment on a
//! type that derives `Tsify` becomes that of its TypeScript type.

mod given;
mod grid;
mod maze;
mod router;
#[cfg(feature = "solver")]
pub mod solver;
