//! Fields such as `"start": [1, 0]`, which say where the ends are.
//!
//! They are not used: a file does not say whether it counts from 0 or 1, nor whether the row comes
//! first. But they show that the ends may not be where the gaps in the border are, so gaps are
//! trusted only if the fields can mean them.

use crate::grid::numbering::first_number;
use crate::read::diagnostic::clipped;
use crate::read::lines::Line;
use crate::read::{Diagnostic, Format, Hints, Reading, Remedy};
use crate::{Cell, Mark};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Exit,
}

pub(super) struct NamedEnd<'a> {
    pub(super) end: End,
    pub(super) name: String,
    pub(super) line: Line<'a>,
    /// Its coordinates, if it is a plain pair.
    pub(super) pair: Option<[u64; 2]>,
}

impl NamedEnd<'_> {
    /// The cells that it could mean.
    fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for first in [0, 1] {
            let index = |number: u64| usize::try_from(number.checked_sub(first)?).ok();
            if let Some([Some(one), Some(other)]) = self.pair.map(|pair| pair.map(index)) {
                cells.extend([Cell::new(one, other), Cell::new(other, one)]);
            }
        }
        cells
    }
}

/// Warns of each of `fields` that neither the caller nor a mark has settled.
pub(super) fn heed(fields: &[NamedEnd], reading: &mut Reading, hints: &Hints) {
    for end in [End::Start, End::Exit] {
        let Some(field) = fields.iter().find(|field| field.end == end) else {
            continue;
        };
        let exits = reading.marks.iter().filter(|(_, mark)| *mark == Mark::Exit);
        let (is_given, marked): (bool, Vec<Cell>) = match end {
            End::Start => (
                hints.from.is_some(),
                reading.start.iter().copied().collect(),
            ),
            End::Exit => (!hints.to.is_empty(), exits.map(|&(cell, _)| cell).collect()),
        };
        let cells = field.cells();
        if is_given || cells.iter().any(|cell| marked.contains(cell)) {
            continue;
        }
        let unused = unused(field, reading.format);
        if marked.is_empty() && !cells.iter().any(|&cell| may_be_gap(reading, cell)) {
            reading.openings = Some(Vec::new());
            if end == End::Start {
                reading.start = Err(unused);
                continue;
            }
        }
        reading.warnings.push(unused);
    }
}

fn may_be_gap(reading: &Reading, cell: Cell) -> bool {
    let grid = &reading.grid;
    match &reading.openings {
        Some(openings) => openings.contains(&cell),
        None => {
            let is_outermost = [0, grid.rows() - 1].contains(&cell.row)
                || [0, grid.columns() - 1].contains(&cell.column);
            is_outermost && grid.contains(cell) && grid.is_floor(cell)
        }
    }
}

fn unused(field: &NamedEnd, format: Format) -> Diagnostic {
    let (end, remedy) = match field.end {
        End::Start => ("start", Remedy::Start),
        End::Exit => ("exit", Remedy::Exit),
    };
    let help = format!("give the {end} as row and column from {}", first_number());
    let cause = match format {
        Format::Tiled => "only a map's tiles are read, and not its objects",
        _ => "the file does not say how it counts rows and columns",
    };
    Diagnostic::new(format!(
        "`{}` is not used, since {cause}",
        clipped(&field.name)
    ))
    .at(field.line.place("on this line"))
    .with_remedy(help, remedy)
}
