//! A generated maze, as JSON.

use serde::Serialize;

use super::finding::PathFinding;
use crate::Path;

/// A maze's text with its way out.
#[derive(Debug, Serialize)]
pub struct MadeMaze<'a> {
    rows: Vec<&'a str>,
    #[serde(flatten)]
    way: PathFinding,
}

impl<'a> MadeMaze<'a> {
    /// `way` solves the maze that `text` spells.
    pub fn new(text: &'a str, way: &Path) -> Self {
        Self {
            rows: text.lines().collect(),
            way: way.into(),
        }
    }
}
