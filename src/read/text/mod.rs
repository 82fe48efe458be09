//! Mazes in text. Each format says "not mine" unless the content shows it; plain rows come last.

mod blanks;
mod contest_case;
mod document;
mod fields;
mod labels;
mod layers;
mod likeness;
mod margins;
mod moving_ai;
mod named_ends;
mod names;
mod numbering;
mod outline;
pub(super) mod puzzle;
#[cfg(test)]
mod round_trip;
mod rows;
mod size_line;
mod spacing;
mod structured;
#[cfg(test)]
mod tests;
mod thin_walls;
mod tiled;

use super::lines::{Line, lines};
use super::{Diagnostic, Hints, Reading};

pub(super) fn read(text: &str, hints: &Hints) -> Result<Reading, Diagnostic> {
    let lines: Vec<Line> = lines(text).collect();
    if lines.iter().all(|line| line.is_blank()) {
        return Err(Diagnostic::new("the input is empty"));
    }
    if let Some(origin) = hints.origin {
        if hints.problem.is_some() {
            return Err(Diagnostic::new(
                "a contest file is read from its header, and takes no origin",
            ));
        }
        return margins::read_from(origin, &lines, hints);
    }
    let source = document::Source {
        text,
        lines: &lines,
    };
    moving_ai::read(&lines, hints)
        .or_else(|| contest_case::read(text, &lines, hints))
        .or_else(|| tiled::read_xml(source, hints))
        .or_else(|| structured::read(source, hints))
        .unwrap_or_else(|| margins::read(&lines, hints))
}
