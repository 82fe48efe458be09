//! Objects that are a part of the maze, laid on its tiles.

use rustc_hash::FxHashMap;

use super::objects::GamePiece;
use crate::budget::hash_table_bytes;
use crate::read::job::Job;
use crate::read::legend::Conventions;
use crate::read::meaning::Meaning;
use crate::read::sheet::Sheet;
use crate::read::structured::interpret;
use crate::read::{Diagnostic, Reading};
use crate::{Cell, Costs, Mark};

fn is_mark(meaning: Meaning) -> bool {
    !matches!(meaning, Meaning::Wall | Meaning::Floor | Meaning::Cost(_))
}

impl GamePiece<'_> {
    fn fault(&self, cause: &str) -> Diagnostic {
        Diagnostic::new(format!("the object `{}` {cause}", self.symbol.name()))
            .at(self.object.line.place("this object"))
    }

    /// A wall, a door, an exit, an arrow or a cost covers an area. Any other mark is in one cell.
    fn cells(&self, rows: usize, columns: usize, job: &Job) -> Result<Vec<Cell>, Diagnostic> {
        let shape = self
            .object
            .shape
            .as_ref()
            .map_err(|cause| self.fault(cause))?;
        let blocks = matches!(self.meaning, Meaning::Wall | Meaning::Mark(Mark::Door(_)));
        if blocks && shape.is_thin(rows, columns) {
            let fault =
                self.fault("is thinner than a cell, so it is not clear which cells it closes");
            return Err(fault.with_help("draw it over whole cells"));
        }
        let mut cells = Vec::new();
        if blocks
            || matches!(
                self.meaning,
                Meaning::Cost(_) | Meaning::Mark(Mark::Exit | Mark::Arrow(_))
            )
        {
            for row in shape.rows(rows) {
                let covered = shape.covered(row, columns);
                job.work(covered.len() + shape.outline.len())?;
                job.charge(hash_table_bytes::<(Cell, &Self)>(covered.len()))?;
                cells.extend(covered);
            }
        }
        if cells.is_empty() && (shape.is_small() || !blocks) {
            cells.extend(shape.cell(rows, columns));
        }
        if cells.is_empty() && !blocks {
            return Err(self.fault("stands outside the layer"));
        }
        Ok(cells)
    }

    /// Whether it takes the place of what is `under` it at `cell`, as a door does that of a wall.
    fn replaces(&self, under: Option<Meaning>, cell: Cell) -> Result<bool, Diagnostic> {
        match (under, self.meaning) {
            (Some(Meaning::Wall), Meaning::Cost(_)) => Ok(false),
            (Some(Meaning::Wall), Meaning::Start) => {
                Err(self.fault(&format!("stands in a wall, at {cell}")))
            }
            (Some(under), own) if is_mark(under) && is_mark(own) && under != own => {
                Err(self.fault(&format!("shares the cell {cell} with another mark")))
            }
            _ => Ok(is_mark(self.meaning) || !under.is_some_and(is_mark)),
        }
    }
}

/// Reads `tiles` with the symbols of `pieces` in the place of some.
pub(super) fn read(
    tiles: &Sheet,
    mut pieces: Vec<GamePiece>,
    job: &Job,
) -> Result<Reading, Diagnostic> {
    if pieces.is_empty() {
        return interpret(tiles, Conventions::Tiles, job);
    }
    let (rows, columns) = (tiles.height(), tiles.width());
    let mut topmost: FxHashMap<Cell, &GamePiece> = FxHashMap::default();
    // A mark leaves its cell as dear as it was.
    let mut costs_under_marks = FxHashMap::default();
    let mut keep_cost = |piece: &GamePiece, under, cell| {
        if let Some(Meaning::Cost(cost)) = under
            && is_mark(piece.meaning)
        {
            costs_under_marks.entry(cell).or_insert(cost.value());
        }
    };
    pieces.sort_by_key(|piece| (is_mark(piece.meaning), piece.meaning == Meaning::Wall));
    for piece in &pieces {
        for cell in piece.cells(rows, columns, job)? {
            let under = topmost.get(&cell).map(|under| under.meaning);
            if piece.replaces(under, cell)? {
                keep_cost(piece, under, cell);
                topmost.insert(cell, piece);
            }
        }
    }

    job.charge(2 * (rows * columns) as u64)?;
    let mut sheet = Sheet::default();
    for row in 0..rows {
        job.work(columns)?;
        for (column, mut symbol) in tiles.row_symbols(row).enumerate() {
            let cell = Cell::new(row, column);
            if let Some(piece) = topmost.get(&cell) {
                let under = job.hints.legend.meaning(&symbol);
                if piece.replaces(under, cell)? {
                    keep_cost(piece, under, cell);
                    symbol = piece.symbol.clone();
                }
            }
            sheet.push(symbol);
        }
        sheet.end_row(None);
    }
    let mut reading = interpret(&sheet, Conventions::Tiles, job)?;
    if !costs_under_marks.is_empty() {
        let usual = |cell| reading.costs.as_ref().map_or(1.0, |costs| costs.of(cell));
        let cost = |cell| {
            costs_under_marks
                .get(&cell)
                .copied()
                .unwrap_or_else(|| usual(cell))
        };
        reading.costs = Some(Costs::from_fn(&reading.grid, cost)?);
    }
    Ok(reading)
}
