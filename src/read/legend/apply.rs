//! From a sheet to a grid with its start, marks, costs and clues.

use super::guesses;
use super::listing::listed_symbols;
use super::usual::SymbolDoubt;
use super::usual::{Basis, Conventions, Gloss, UsualSymbols};
use crate::budget::bytes_of;
use crate::graph::tiles;
use crate::read::job::Job;
use crate::read::meaning::Meaning;
use crate::read::reading::Clue;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Format, Offer, Reading, Remedy, Setting};
use crate::{Cell, Costs, Grid, Mark, MazeError};

/// Finding the place of a clue takes a pass over its line.
const MOST_PLACED_CLUES: usize = 2000;
/// A border has so many cells alike by chance once in a million times.
const BITS_BEYOND_CHANCE: f64 = 20.0;

/// Gives the symbols of `sheet` their meanings.
pub(in crate::read) fn interpret(
    sheet: &Sheet,
    conventions: Conventions,
    job: &Job,
) -> Result<Reading, Diagnostic> {
    let hints = job.hints;
    Grid::check_size(sheet.height() as u64, sheet.width() as u64)?;
    let cells = sheet.height() * sheet.width();
    job.work(cells)?;
    job.charge(cells as u64 / 8 + bytes_of::<Gloss>(sheet.code_count()))?;
    let alphabet = UsualSymbols::of(sheet, conventions, hints);
    job.contents.borrow_mut().symbols = listed_symbols(&alphabet);
    refuse_unsure(&alphabet, sheet, job)?;

    let format = if alphabet.is_matrix {
        Format::Matrix
    } else {
        Format::Letters
    };
    let mut reading = Reading::new(
        format,
        grid(sheet, &alphabet, |entry| entry.means(Meaning::Wall))?,
    );
    for (what, cell) in hints.given_cells() {
        if let Err(error) = reading.grid.check_floor(what, cell) {
            let fault = Diagnostic::misplaced(error, &reading.grid, cell);
            return Err(fault.offering(guesses::offers(&alphabet, sheet)));
        }
    }
    place_marks(&mut reading, sheet, &alphabet, job)?;
    doubt_polarity(&reading, sheet, &alphabet, job)?;
    if hints.legend.has_costs() {
        job.charge(bytes_of::<f64>(cells))?;
        reading.costs = Some(costs(sheet, &alphabet, &reading.grid)?);
    }
    explain(&mut reading, sheet, &alphabet);
    Ok(reading)
}

fn grid(
    sheet: &Sheet,
    alphabet: &UsualSymbols,
    is_wall: impl Fn(&Gloss) -> bool,
) -> Result<Grid, Diagnostic> {
    let mut walls = vec![false; sheet.code_count()];
    for entry in &alphabet.entries {
        walls[entry.code] = is_wall(entry);
    }
    sheet.grid(&walls)
}

/// A symbol with no meaning is named before one that is only in doubt.
fn refuse_unsure(alphabet: &UsualSymbols, sheet: &Sheet, job: &Job) -> Result<(), Diagnostic> {
    let doubts = alphabet
        .entries
        .iter()
        .filter_map(|entry| match entry.ground {
            Basis::Unsure(doubt) => Some((entry, doubt)),
            _ => None,
        });
    let urgency = |&(entry, doubt): &(&Gloss, SymbolDoubt)| {
        (
            !entry.symbol.is_undecoded(),
            doubt != SymbolDoubt::Unknown,
            doubt == SymbolDoubt::SecondExit,
        )
    };
    let Some((entry, doubt)) = doubts.min_by_key(urgency) else {
        return Ok(());
    };
    let cell = sheet.find(&entry.symbol).next().unwrap_or(Cell::new(0, 0));
    let refusal = alphabet.refusal(entry, doubt, cell, sheet);
    match doubt {
        SymbolDoubt::Unknown if entry.symbol.is_undecoded() => Err(refusal),
        SymbolDoubt::Unknown => Err(refusal.offering(guesses::offers(alphabet, sheet))),
        _ => job.doubt(refusal.offering(guesses::offers(alphabet, sheet))),
    }
}

/// In a 0/1 matrix 1 is the wall, unless the file shows otherwise: the 1s lead from the start to the
/// exit, and either 0s run round the maze like a wall, or no 0 lets a player off the start.
fn doubt_polarity(
    reading: &Reading,
    sheet: &Sheet,
    alphabet: &UsualSymbols,
    job: &Job,
) -> Result<(), Diagnostic> {
    let usual = |digit| {
        alphabet
            .entry(&Symbol::Char(digit))
            .filter(|entry| entry.ground == Basis::Usual)
    };
    let (Some(zero), Some(one)) = (usual('0'), usual('1')) else {
        return Ok(());
    };
    let stands_on_zero = job
        .hints
        .given_cells()
        .any(|(_, cell)| sheet.at(cell) == Some(zero.code));
    if !one.means(Meaning::Wall) || stands_on_zero {
        return Ok(());
    }
    let on_border =
        |entry: &Gloss| sheet.border().filter(|&code| code == entry.code).count() as f64;
    let (outer_zeros, outer_ones) = (on_border(zero), on_border(one));
    // One more of each, since a few inner cells say little of the share.
    let share_of_ones = (one.count as f64 - outer_ones + 1.0)
        / ((zero.count + one.count) as f64 - outer_zeros - outer_ones + 2.0);
    let is_walled_by_zeros = outer_ones <= 2.0
        && share_of_ones > 0.4
        && -outer_zeros * (1.0 - share_of_ones).log2() > BITS_BEYOND_CHANCE;
    let start = reading.start.as_ref().ok().copied();
    let exit = reading
        .marks()
        .find(|&(_, mark)| mark == Mark::Exit)
        .map(|(cell, _)| cell);
    let is_shut_in = |cell: Cell| {
        crate::Direction::ALL
            .iter()
            .all(|&way| reading.grid.step(cell, way).is_none())
    };
    let is_likely = match start.zip(exit) {
        Some((start, exit))
            if is_walled_by_zeros
                || outer_zeros > 0.0 && (is_shut_in(start) || is_shut_in(exit)) =>
        {
            let zeros = grid(sheet, alphabet, |entry| entry.code == zero.code)?;
            tiles::reachable_from(&zeros, start).is_floor(exit)
        }
        Some(_) => false,
        None => is_walled_by_zeros,
    };
    if !is_likely {
        return Ok(());
    }
    let offer = |wall: &str, gist| Offer::new([Setting::Wall(wall.into())], gist);
    let refusal =
        Diagnostic::new("1 is usually the wall, but in this matrix it looks like the floor")
            .with_remedy("name the walls", Remedy::Walls)
            .offering([
                offer("0", "0 is wall, and 1 is floor"),
                offer("1", "1 is wall, and 0 is floor"),
            ]);
    job.doubt(refusal)
}

/// The marks are added symbol by symbol, so stops come in the order of their numbers.
fn place_marks(
    reading: &mut Reading,
    sheet: &Sheet,
    alphabet: &UsualSymbols,
    job: &Job,
) -> Result<(), Diagnostic> {
    let is_mark = |entry: &&Gloss| {
        entry
            .meaning
            .is_some_and(|meaning| meaning != Meaning::Wall && !meaning.is_floor())
    };
    let marking = || alphabet.entries.iter().filter(is_mark);
    let count: u64 = marking().map(|entry| entry.count).sum();
    job.charge(bytes_of::<(Cell, Clue)>(count as usize))?;
    let mut cells_of: Vec<Option<Vec<Cell>>> = vec![None; sheet.code_count()];
    for entry in marking() {
        cells_of[entry.code] = Some(Vec::new());
    }
    if count > 0 {
        sheet.cells().for_each(|(cell, code)| {
            if let Some(cells) = &mut cells_of[code] {
                cells.push(cell);
            }
        });
    }
    let mut starts = Vec::new();
    for entry in marking() {
        let cells = cells_of[entry.code].take().unwrap_or_default();
        let marked = |mark| cells.iter().map(move |&cell| (cell, mark));
        match (entry.meaning, &cells[..]) {
            (Some(Meaning::STOP), &[first, second, ..]) => {
                let message = format!(
                    "stop {} is in two places, {first} and {second}",
                    entry.symbol.name()
                );
                return Err(sheet.point(Diagnostic::new(message), second, "the second"));
            }
            (Some(Meaning::Mark(mark)), _) => reading.marks.extend(marked(mark)),
            (Some(Meaning::Portal), &[cell]) => {
                return Err(sheet.point(
                    MazeError::LonePortal { cell }.into(),
                    cell,
                    "the only one",
                ));
            }
            (Some(Meaning::Portal), _) => reading
                .marks
                .extend(marked(Mark::Portal(portal_number(entry)))),
            (Some(Meaning::Clue), _) => {
                for &cell in &cells {
                    let is_placed = reading.clues.len() < MOST_PLACED_CLUES;
                    reading.clues.push(Clue {
                        cell,
                        number: entry.symbol.as_count().unwrap_or_default(),
                        place: is_placed.then(|| sheet.place(cell, "")).flatten(),
                    });
                }
            }
            _ => starts.extend(cells),
        }
    }
    reading.clues.sort_by_key(|clue| clue.cell);
    match starts[..] {
        [] => {}
        [start] => reading.start = Ok(start),
        [first, second, ..] => {
            let fault =
                Diagnostic::new(format!("the maze has two starts, at {first} and {second}"));
            reading.start = Err(sheet
                .point(fault, second, "a second start")
                .with_remedy("choose one", Remedy::Start));
        }
    }
    Ok(())
}

/// A portal drawn as a character has that for its number, which lets a picture show it.
fn portal_number(entry: &Gloss) -> u32 {
    let character = entry.symbol.as_char();
    character.map_or(u32::from(char::MAX) + entry.code as u32, u32::from)
}

fn costs(sheet: &Sheet, alphabet: &UsualSymbols, grid: &Grid) -> Result<Costs, Diagnostic> {
    let mut by_code = vec![1.0; sheet.code_count()];
    for entry in &alphabet.entries {
        if let Some(Meaning::Cost(cost)) = entry.meaning {
            by_code[entry.code] = cost.value();
        }
    }
    // The rest of a short row costs 1.
    let cost = |cell: Cell| sheet.at(cell).map_or(1.0, |code| by_code[code]);
    Costs::from_fn(grid, cost).map_err(|error| match error {
        MazeError::BadCost { cell: Some(cell) } => sheet.point(error.into(), cell, "this cost"),
        _ => error.into(),
    })
}

/// Lists the symbols, walls first, and says which usual meanings applied.
fn explain(reading: &mut Reading, sheet: &Sheet, alphabet: &UsualSymbols) {
    let hints = alphabet.hints;
    let listed = alphabet
        .entries
        .iter()
        .filter(|entry| !entry.stands_for_itself());
    let (walls, others): (Vec<&Gloss>, Vec<&Gloss>) =
        listed.partition(|entry| entry.means(Meaning::Wall));
    for entry in walls.iter().chain(&others) {
        reading.define(
            entry.symbol.clone(),
            entry.meaning.unwrap_or(Meaning::Floor),
        );
    }
    if let Some(entry) = alphabet
        .entries
        .iter()
        .find(|entry| entry.stands_for_itself())
    {
        let meaning = if entry.means(Meaning::Clue) {
            "clue"
        } else {
            "floor that costs as much"
        };
        reading.explain("any other number", meaning);
    }
    if alphabet.entry(&Symbol::SPACE).is_none() && sheet.check_even(None).is_err() {
        reading.define(Symbol::SPACE, Meaning::Floor);
    }
    if walls.is_empty() && hints.wall.as_ref().is_some_and(|named| !named.is_empty()) {
        let message = "no character named as a wall is in the maze, so it has no walls";
        reading.warnings.push(Diagnostic::new(message));
    }
    if alphabet.conventions != Conventions::Usual {
        return;
    }
    match walls
        .iter()
        .find(|entry| !entry.is_given())
        .map(|entry| &entry.symbol)
    {
        Some(Symbol::Char('1') | Symbol::Bool(_)) => {
            reading.guess(
                "matrix",
                "the cells are numbers or booleans, so 1 and true are walls",
            );
        }
        Some(Symbol::Char('X' | 'x')) => {
            reading.guess(
                "x-walls",
                "there is no `#`, `*` or block character, so `X` is the wall",
            );
        }
        _ => {}
    }
    if alphabet.is_folded {
        reading.guess(
            "lower-case",
            "there is an `s` and no capital, so letters are read as capitals",
        );
    }
    match alphabet.start {
        Some('@') => reading.guess(
            "lettered-keys",
            "the start is `@`, so every letter is a key or a door",
        ),
        Some(start @ ('0' | 'A')) => {
            reading.guess(
                "other-start",
                format!("there is no `@` or `S`, so `{start}` is the start"),
            );
        }
        _ => {}
    }
}
