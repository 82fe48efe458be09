//! `mazewise._engine`, the native half of the Python package. `_engine.pyi` describes it.
//!
//! This crate only converts. The Python half has already checked each argument and made it plain:
//! cells are pairs of numbers, and arrays are bytes, which nobody can change while the GIL is free.

mod contest;
mod fault;
mod given;
mod listing;
mod making;
mod maze;
mod offers;
mod parts;
mod picture;
mod puzzle;
mod router;
mod work;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::contest::{Contest, generate_contest, problem_text};
    #[pymodule_export]
    use crate::given::usual_rules;
    #[pymodule_export]
    use crate::listing::PathStream;
    #[pymodule_export]
    use crate::making::{generate_batch, generate_maze};
    #[pymodule_export]
    use crate::maze::{Maze, Report};
    #[pymodule_export]
    use crate::parts::check_size;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, PuzzleReport, generate_puzzle};
    #[pymodule_export]
    use crate::router::Router;
    #[pymodule_export]
    use crate::transcoded;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The file in a pickle of layout 1, as bytes that need no encoding named.
#[pyo3::pyfunction]
fn transcoded(file: &[u8]) -> Vec<u8> {
    mazewise::stored::transcoded(file).into()
}

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("a report is made of what JSON can hold")
}
