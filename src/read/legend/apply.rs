//! From a sheet to a grid with its start and marks.

use super::given::Meaning;
use super::unknown::{self, Entry};
use super::usual::{Conventions, Usual};
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Format, Hints, Reading, Remedy};
use crate::{Cell, Costs, Grid, Mark, MazeError};

/// A warning names this many symbols at most.
const MOST_NAMED: usize = 12;

pub(in crate::read) fn read(
    sheet: &Sheet,
    conventions: Conventions,
    hints: &Hints,
) -> Result<Reading, Diagnostic> {
    let (codes, symbols): (Vec<_>, Vec<_>) = sheet.symbols().into_iter().unzip();
    let usual = Usual::new(sheet, &symbols, conventions, hints)?;
    let entry = |(code, symbol): (_, Symbol)| {
        let is_allowed = |meaning: &Meaning| {
            !hints.has_only_ends || !matches!(meaning, Meaning::Mark(mark) if *mark != Mark::Exit)
        };
        let meaning = hints
            .meaning(&symbol)
            .or_else(|| usual.meaning(&symbol).filter(is_allowed));
        Entry {
            code,
            symbol,
            meaning,
        }
    };
    let mut entries: Vec<Entry> = codes.into_iter().zip(symbols).map(entry).collect();

    let mut warnings = doubts(sheet, &entries, &usual, hints);
    if hints.legend.numbers_are_costs {
        refuse_bad_cost(sheet, &entries, &usual, hints)?;
    }
    if hints.wall.is_some() {
        warnings.extend(make_unknown_floor(sheet, &mut entries, conventions));
    } else if usual.is_matrix {
        refuse_empty_cell(sheet, &entries, hints)?;
    }
    if let Some(fault) = unknown::error(sheet, &entries) {
        return Err(fault);
    }

    let mut is_wall = vec![false; sheet.code_count()];
    for entry in &entries {
        is_wall[entry.code] = entry.meaning == Some(Meaning::Wall);
    }
    let format = if usual.is_matrix {
        Format::Matrix
    } else {
        Format::Letters
    };
    let mut reading = Reading::new(format, sheet.grid(&is_wall)?);
    reading.warnings = warnings;
    place_marks(&mut reading, sheet, &entries)?;
    if hints.legend.has_costs() {
        reading.costs = Some(costs(sheet, &entries, &reading.grid)?);
    }
    explain(&mut reading, sheet, &entries);
    if conventions == Conventions::Usual {
        name_guesses(&mut reading, &usual, hints);
    }
    Ok(reading)
}

/// The usual meanings that could be mistakes.
fn doubts(sheet: &Sheet, entries: &[Entry], usual: &Usual, hints: &Hints) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let has_walls = entries
        .iter()
        .any(|entry| entry.meaning == Some(Meaning::Wall));
    match (&hints.wall, &usual.walls[..]) {
        (Some(named), _) if !named.is_empty() && !has_walls => {
            warnings.push(Diagnostic::new(
                "no character named as a wall is in the maze, so it has no walls",
            ));
        }
        (None, [one, other, ..]) if usual.guesses_walls() => {
            let message = format!("both `{one}` and `{other}` are taken for walls");
            warnings.push(Diagnostic::new(message).with_remedy("name the walls", Remedy::Walls));
        }
        _ => {}
    }
    // One warning of each kind is enough; of the doors, the last is the likeliest exit.
    let mut kinds = Vec::new();
    for entry in entries
        .iter()
        .rev()
        .filter(|entry| hints.legend.meaning(&entry.symbol).is_none())
    {
        let kind = entry.meaning.map(Meaning::noun);
        if let Some(doubt) = usual.doubt(&entry.symbol)
            && !kinds.contains(&kind)
            && let Some(cell) = sheet.find(&entry.symbol).next()
        {
            kinds.push(kind);
            warnings.push(sheet.point(Diagnostic::new(doubt), cell, "here"));
        }
    }
    warnings
}

/// With the walls named, what is unknown is floor. That is no surprise for a maze's only floor, but
/// any other symbol may have been meant as something more, such as an arrow.
fn make_unknown_floor(
    sheet: &Sheet,
    entries: &mut [Entry],
    conventions: Conventions,
) -> Option<Diagnostic> {
    let has_floor = entries
        .iter()
        .any(|entry| entry.meaning == Some(Meaning::Floor));
    let mut unknown = Vec::new();
    for entry in entries.iter_mut().filter(|entry| entry.meaning.is_none()) {
        entry.meaning = Some(Meaning::Floor);
        unknown.push(&entry.symbol);
    }
    let is_the_floor =
        !has_floor && matches!(unknown[..], [only] if !matches!(only, Symbol::Char('<' | '>')));
    if is_the_floor || conventions == Conventions::MovingAi {
        return None;
    }
    let cell = sheet.find(unknown.first()?).next()?;
    let names: Vec<String> = unknown
        .iter()
        .take(MOST_NAMED)
        .map(|symbol| symbol.name())
        .collect();
    let more = if unknown.len() > MOST_NAMED {
        " and more"
    } else {
        ""
    };
    let verb = if unknown.len() == 1 { "is" } else { "are" };
    let warning = Diagnostic::new(format!(
        "`{}`{more} {verb} read as floor",
        names.join("`, `")
    ));
    let legend = names
        .iter()
        .map(|name| format!("{name}=floor"))
        .collect::<Vec<_>>()
        .join(" ");
    Some(
        sheet
            .point(warning, cell, "floor")
            .with_remedy("confirm or change that", Remedy::Legend(legend)),
    )
}

/// Where 0 is the floor, an empty cell is more likely a lost value.
fn refuse_empty_cell(sheet: &Sheet, entries: &[Entry], hints: &Hints) -> Result<(), Diagnostic> {
    let has_zero = entries
        .iter()
        .any(|entry| matches!(entry.symbol, Symbol::Char('0') | Symbol::Bool(false)));
    let has_blank = entries.iter().any(|entry| entry.symbol == Symbol::SPACE);
    if has_zero
        && has_blank
        && hints.legend.meaning(&Symbol::SPACE).is_none()
        && let Some(cell) = sheet.find(&Symbol::SPACE).next()
    {
        let fault = Diagnostic::new(format!("the matrix has an empty cell at {cell}"));
        let remedy = Remedy::Legend("space=floor".into());
        return Err(sheet
            .point(fault, cell, "in this row")
            .with_remedy("if empty cells are floor, say so", remedy));
    }
    Ok(())
}

/// The marks are added symbol by symbol, so stops come in the order of their numbers.
fn place_marks(reading: &mut Reading, sheet: &Sheet, entries: &[Entry]) -> Result<(), Diagnostic> {
    let marking = || {
        entries.iter().filter(|entry| {
            matches!(
                entry.meaning,
                Some(Meaning::Start | Meaning::Mark(_) | Meaning::Portal)
            )
        })
    };
    let mut cells_of: Vec<Option<Vec<Cell>>> = vec![None; sheet.code_count()];
    for entry in marking() {
        cells_of[entry.code] = Some(Vec::new());
    }
    if marking().next().is_some() {
        sheet.cells().for_each(|(cell, code)| {
            if let Some(cells) = &mut cells_of[code] {
                cells.push(cell);
            }
        });
    }
    let mut starts = Vec::new();
    for entry in marking() {
        let cells = cells_of[entry.code].take().unwrap_or_default();
        match (entry.meaning, &cells[..]) {
            (Some(Meaning::Mark(Mark::Stop)), &[first, second, ..]) => {
                let fault = Diagnostic::new(format!(
                    "stop {} is in two places, {first} and {second}",
                    entry.symbol
                ));
                let remedy = Remedy::Legend(format!("{}=wall", entry.symbol));
                return Err(sheet
                    .point(fault, second, "the second")
                    .with_remedy("if it is no stop, say what it is, as", remedy));
            }
            (Some(Meaning::Mark(mark)), _) => reading
                .marks
                .extend(cells.into_iter().map(|cell| (cell, mark))),
            (Some(Meaning::Portal), &[cell]) => {
                return Err(sheet.point(
                    MazeError::LonePortal { cell }.into(),
                    cell,
                    "the only one",
                ));
            }
            (Some(Meaning::Portal), _) => {
                reading.marks.extend(
                    cells
                        .into_iter()
                        .map(|cell| (cell, Mark::Portal(portal_number(entry)))),
                );
            }
            _ => starts.extend(cells),
        }
    }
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
fn portal_number(entry: &Entry) -> u32 {
    entry
        .symbol
        .as_char()
        .map_or(u32::from(char::MAX) + entry.code as u32, u32::from)
}

fn costs(sheet: &Sheet, entries: &[Entry], grid: &Grid) -> Result<Costs, Diagnostic> {
    let mut by_code = vec![1.0; sheet.code_count()];
    for entry in entries {
        if let Some(Meaning::Cost(cost)) = entry.meaning {
            by_code[entry.code] = cost.value();
        }
    }
    // The rest of a short row costs 1.
    let cost = |cell: Cell| {
        sheet
            .row(cell.row)
            .nth(cell.column)
            .map_or(1.0, |code| by_code[code])
    };
    Costs::from_fn(grid, cost).map_err(|error| match error {
        MazeError::BadCost { cell: Some(cell) } => sheet.point(error.into(), cell, "this cost"),
        _ => error.into(),
    })
}

/// Among costs, a word, an empty cell or a letter that opens no door is a value gone wrong.
fn refuse_bad_cost(
    sheet: &Sheet,
    entries: &[Entry],
    usual: &Usual,
    hints: &Hints,
) -> Result<(), Diagnostic> {
    let is_bad = |entry: &&Entry| {
        let is_doorless_key = matches!(entry.meaning, Some(Meaning::Mark(Mark::Key(_))))
            && usual.doubt(&entry.symbol).is_some();
        let is_odd = entry.meaning.is_none()
            || is_doorless_key
            || entry.symbol == Symbol::SPACE && usual.is_matrix;
        is_odd && hints.legend.meaning(&entry.symbol).is_none()
    };
    let Some((entry, cell)) = entries
        .iter()
        .filter(is_bad)
        .find_map(|entry| Some((entry, sheet.find(&entry.symbol).next()?)))
    else {
        return Ok(());
    };
    let name = entry.symbol.name();
    let fault = sheet.point(
        Diagnostic::new(format!(
            "the cost at {cell} is `{name}`, which is not a number"
        )),
        cell,
        "no number",
    );
    Err(fault.with_remedy(
        "if it is no cost, say what it is, as",
        Remedy::Legend(format!("{name}=wall")),
    ))
}

/// Lists the symbols, walls first.
fn explain(reading: &mut Reading, sheet: &Sheet, entries: &[Entry]) {
    let (walls, others): (Vec<&Entry>, Vec<&Entry>) = entries
        .iter()
        .partition(|entry| entry.meaning == Some(Meaning::Wall));
    let mut has_own_costs = false;
    for entry in walls.into_iter().chain(others) {
        match entry.meaning {
            Some(Meaning::Cost(cost)) if entry.symbol.as_number() == Some(cost.value()) => {
                has_own_costs = true
            }
            Some(Meaning::Cost(cost)) => {
                reading.explain(&entry.symbol, format!("floor that costs {}", cost.value()))
            }
            meaning => reading.explain(&entry.symbol, meaning.map_or("floor", Meaning::noun)),
        }
    }
    if has_own_costs {
        reading.explain("any other number", "floor that costs as much");
    }
    let has_space = entries.iter().any(|entry| entry.symbol == Symbol::SPACE);
    if !has_space && sheet.check_even(None).is_err() {
        reading.explain(' ', "floor");
    }
}

fn name_guesses(reading: &mut Reading, usual: &Usual, hints: &Hints) {
    if hints.wall.is_none() && !usual.walls.is_empty() {
        if usual.is_matrix {
            reading.guess(
                "matrix",
                "the cells are numbers or booleans, so 1 and true are walls",
            );
        } else if matches!(usual.walls[0], Symbol::Char('X' | 'x')) {
            reading.guess(
                "x-walls",
                "there is no `#`, `*` or block character, so `X` is the wall",
            );
        }
    }
    if usual.is_folded {
        reading.guess(
            "lower-case",
            "there is an `s` and no capital, so letters are read as capitals",
        );
    }
    match usual.start {
        Some('@') => reading.guess(
            "lettered-keys",
            "the start is `@`, so every letter is a key or a door",
        ),
        Some(start @ ('0' | 'A')) => reading.guess(
            "other-start",
            format!("there is no `@` or `S`, so `{start}` is the start"),
        ),
        _ => {}
    }
}
