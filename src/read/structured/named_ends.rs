//! Fields such as `"start": [1, 0]`, which say where the ends are.
//!
//! A file does not say whether it counts from 0 or 1, nor whether the row comes first. So each of the
//! four ways is tried against the table. One is borne out if it puts every field on its mark, or,
//! where there is no mark, in a gap of the border. With none, or two that differ, the ends are unknown.

use super::document::{Document, Item, Value};
use super::names::NameRole;
use super::survey::NamedValue;
use crate::model::numbering::first_number;
use crate::read::excerpt::clipped;
use crate::read::hints::{Genre, NeededEnds};
use crate::read::job::Job;
use crate::read::meaning::Meaning;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading, Remedy};
use crate::{Cell, Mark};

/// A border with more floor than this has no doorways.
const MOST_GAPS: usize = 2;

#[derive(Clone, Copy)]
struct Convention {
    first: u64,
    is_row_first: bool,
}

/// What the fields say of the start, or of the exits.
struct Said<'d> {
    role: NameRole,
    item: &'d Item,
    /// `None` if code computes them.
    numbers: Option<Vec<u64>>,
    marked: Vec<Cell>,
}

impl<'d> Said<'d> {
    fn of(
        role: NameRole,
        fields: &[&NamedValue<'d>],
        document: &Document,
        reading: &Reading,
        hints: &Hints,
    ) -> Option<Self> {
        let is_symbol = |item: &Item| {
            let meaning = item.symbol().and_then(|symbol| hints.legend.named(&symbol));
            matches!(meaning, Some(Meaning::Start | Meaning::Mark(Mark::Exit)))
        };
        let is_place = |item: &&Item| match &item.value {
            Value::Cell(symbol) => symbol.as_number().is_some() && !is_symbol(item),
            Value::Text(text) => text.split(',').count() == 2,
            Value::Cells(_) => true,
            Value::Group(items) => !items.is_empty(),
        };
        let items = fields
            .iter()
            .filter(|field| field.role == role)
            .map(|field| field.item);
        let items: Vec<&Item> = items.filter(is_place).collect();
        let mut numbers = Vec::new();
        items
            .iter()
            .for_each(|item| gather(item, document, &mut numbers));
        let is_computed =
            items.iter().any(|item| item.touch_within().is_some()) || numbers.is_empty();
        let exits = reading.marks().filter(|&(_, mark)| mark == Mark::Exit);
        Some(Self {
            role,
            item: items.first()?,
            numbers: (!is_computed).then_some(numbers),
            marked: match role {
                NameRole::Start => reading.start.iter().copied().collect(),
                _ => exits.map(|(cell, _)| cell).collect(),
            },
        })
    }

    /// The cells that it means, if `counting` is borne out.
    fn cells(&self, counting: Convention, columns: usize, gaps: &[Cell]) -> Option<Vec<Cell>> {
        let Some(numbers) = &self.numbers else {
            // A program looks for the mark.
            return Some(self.marked.clone()).filter(|marked| !marked.is_empty());
        };
        let index = |number: u64| usize::try_from(number.checked_sub(counting.first)?).ok();
        let cell = |numbers: &[u64]| match *numbers {
            [one, other] if counting.is_row_first => Some(Cell::new(index(one)?, index(other)?)),
            [one, other] => Some(Cell::new(index(other)?, index(one)?)),
            _ => Some(Cell::new(
                index(numbers[0])? / columns,
                index(numbers[0])? % columns,
            )),
        };
        let mut cells: Vec<Cell> = numbers.chunks(2).map(cell).collect::<Option<_>>()?;
        cells.sort();
        cells.dedup();
        let mut marked = self.marked.clone();
        marked.sort();
        let is_in_gaps = cells.iter().all(|cell| gaps.contains(cell))
            && (self.role == NameRole::Exit || cells.len() == 1);
        (cells == marked || marked.is_empty() && is_in_gaps).then_some(cells)
    }

    fn fault(&self, document: &Document) -> Diagnostic {
        let (end, remedy) = match self.role {
            NameRole::Start => ("start", Remedy::Start),
            _ => ("exit", Remedy::Exit),
        };
        let name = clipped(self.item.name());
        Diagnostic::new(match self.marked.first() {
            Some(mark) => {
                format!("the {end} is marked at {mark}, but `{name}` may put it elsewhere")
            }
            None => format!(
                "`{name}` is not used, since the file does not say how it counts rows and columns"
            ),
        })
        .at(document.source.line(self.item.at).place("on this line"))
        .with_remedy(
            format!("give the {end} as row and column from {}", first_number()),
            remedy,
        )
    }
}

/// Adds the numbers of `item` to `numbers`. One that cannot be a place becomes one outside any grid.
fn gather(item: &Item, document: &Document, numbers: &mut Vec<u64>) {
    let place = |symbol: &Symbol| {
        symbol
            .as_number()
            .map(|_| symbol.as_count().unwrap_or(u64::MAX))
    };
    match &item.value {
        Value::Cell(symbol) => numbers.extend(place(symbol)),
        Value::Text(text) => numbers.extend(
            text.split(|next: char| !next.is_ascii_digit())
                .flat_map(str::parse::<u64>),
        ),
        Value::Cells(row) => numbers.extend(
            document
                .cells
                .row_symbols(*row)
                .filter_map(|symbol| place(&symbol)),
        ),
        Value::Group(items) => items
            .iter()
            .for_each(|item| gather(item, document, numbers)),
    }
}

fn gaps(reading: &Reading, hints: &Hints) -> Vec<Cell> {
    let grid = &reading.grid;
    let is_outermost = |cell: &Cell| {
        [0, grid.rows() - 1].contains(&cell.row) || [0, grid.columns() - 1].contains(&cell.column)
    };
    let border = || {
        grid.floor_cells()
            .filter(is_outermost)
            .take(MOST_GAPS + 1)
            .collect()
    };
    let gaps: Vec<Cell> = reading.openings.clone().unwrap_or_else(border);
    if gaps.len() <= MOST_GAPS && hints.genre == Genre::Maze {
        gaps
    } else {
        Vec::new()
    }
}

/// Gives `reading` the ends that `fields` name, or takes away those that they put in doubt.
pub(super) fn heed(
    fields: &[&NamedValue],
    document: &Document,
    reading: &mut Reading,
    job: &Job,
) -> Result<(), Diagnostic> {
    let hints = job.hints;
    let open = [
        (
            NameRole::Start,
            hints.from.is_none() && hints.needed_ends != NeededEnds::Neither,
        ),
        (
            NameRole::Exit,
            hints.to.is_empty() && hints.needed_ends == NeededEnds::Both,
        ),
    ];
    let open = open
        .into_iter()
        .filter(|&(_, is_open)| is_open && hints.genre != Genre::Clues);
    let ends: Vec<Said> = open
        .filter_map(|(role, _)| Said::of(role, fields, document, reading, hints))
        .collect();
    if ends.is_empty() {
        return Ok(());
    }
    let (gaps, columns) = (gaps(reading, hints), reading.grid.columns());
    let countings =
        [(0, true), (0, false), (1, true), (1, false)].map(|(first, is_row_first)| Convention {
            first,
            is_row_first,
        });
    let places = |counting| {
        ends.iter()
            .map(|end| end.cells(counting, columns, &gaps))
            .collect::<Option<Vec<_>>>()
    };
    let mut borne_out: Vec<_> = countings.into_iter().filter_map(places).collect();
    borne_out.dedup();
    if let [places] = &borne_out[..] {
        for (end, cells) in ends
            .iter()
            .zip(places)
            .filter(|(end, _)| end.marked.is_empty())
        {
            reading.guess(
                "named-end",
                format!(
                    "`{}` can mean only the gap at {}",
                    clipped(end.item.name()),
                    cells[0]
                ),
            );
            match end.role {
                NameRole::Start => reading.start = Ok(cells[0]),
                _ => reading
                    .marks
                    .extend(cells.iter().map(|&cell| (cell, Mark::Exit))),
            }
        }
        return Ok(());
    }

    let is_on_mark = |end: &&Said| {
        !end.marked.is_empty()
            && countings
                .iter()
                .any(|&counting| end.cells(counting, columns, &[]).is_some())
    };
    let doubted = ends.iter().find(|end| !is_on_mark(end)).unwrap_or(&ends[0]);
    let Err(fault) = job.doubt(doubted.fault(document)) else {
        return Ok(());
    };
    if hints.genre != Genre::Maze {
        return Err(fault);
    }
    // The grid still serves a caller who brings the ends later.
    reading.openings = Some(Vec::new());
    if doubted.role == NameRole::Start {
        reading.start = Err(fault.clone());
    }
    if ends
        .iter()
        .any(|end| end.role == NameRole::Exit && !is_on_mark(&end))
    {
        reading.marks.retain(|&(_, mark)| mark != Mark::Exit);
    }
    reading.doubt_about_ends = Some(fault);
    Ok(())
}
