//! The error for symbols that have no meaning: all that the file holds, and a legend to start from.

use super::given::Meaning;
use crate::read::sheet::{Code, Sheet};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Remedy};

/// A table of real numbers has too many symbols to list.
const MOST_LISTED: usize = 100;

/// A symbol of a sheet, and what it means if that is known.
pub(super) struct Entry {
    pub(super) code: Code,
    pub(super) symbol: Symbol,
    pub(super) meaning: Option<Meaning>,
}

/// `None` if every symbol has a meaning.
pub(super) fn error(sheet: &Sheet, entries: &[Entry]) -> Option<Diagnostic> {
    let unknown: Vec<&Entry> = entries
        .iter()
        .filter(|entry| entry.meaning.is_none())
        .collect();
    let first = unknown.first()?;
    let cell = sheet.find(&first.symbol).next()?;
    let counts = sheet.counts();
    let listed = entries.iter().take(MOST_LISTED).map(|entry| {
        let meaning = entry.meaning.map_or("unknown", Meaning::noun);
        format!(
            "`{}` x{} ({meaning})",
            entry.symbol.name(),
            counts[entry.code]
        )
    });
    let mut census = listed.collect::<Vec<_>>().join(", ");
    if entries.len() > MOST_LISTED {
        census += &format!(" and {} more", entries.len() - MOST_LISTED);
    }
    let fault = Diagnostic::new(format!(
        "`{}` at {cell} is neither wall, floor nor a mark",
        first.symbol.name()
    ));
    let help =
        format!("the symbols are {census}\ncorrect this guess at the unknown ones, and give it");
    let legend = guessed_legend(sheet, entries, &unknown);
    Some(
        sheet
            .point(fault, cell, "unknown")
            .with_remedy(help, Remedy::Legend(legend)),
    )
}

fn likeliest(symbol: &Symbol) -> &'static str {
    match symbol.as_char() {
        Some('^') => "up",
        Some('v') => "down",
        Some('<') => "left",
        Some('>') => "right",
        _ => "floor",
    }
}

fn is_arrow(symbol: &Symbol) -> bool {
    likeliest(symbol) != "floor"
}

/// All floor or arrows, but for the likeliest wall if the maze has none yet, and for what runs round it.
fn guessed_legend(sheet: &Sheet, entries: &[Entry], unknown: &[&Entry]) -> String {
    let has = |meaning| entries.iter().any(|entry| entry.meaning == Some(meaning));
    let needs_wall = !has(Meaning::Wall) && (has(Meaning::Floor) || unknown.len() > 1);
    let mut on_border = vec![0_u64; sheet.code_count()];
    let last_column = sheet.width() - 1;
    for (cell, code) in sheet.cells() {
        let is_outer =
            [0, sheet.height() - 1].contains(&cell.row) || [0, last_column].contains(&cell.column);
        on_border[code] += u64::from(is_outer);
    }
    let candidates = unknown.iter().filter(|entry| !is_arrow(&entry.symbol));
    let unknown_border: u64 = candidates.clone().map(|entry| on_border[entry.code]).sum();
    let is_walled_in =
        has(Meaning::Floor) && 4 * unknown_border >= 3 * on_border.iter().sum::<u64>();
    let likeliest_wall = candidates
        .max_by_key(|entry| on_border[entry.code])
        .filter(|_| needs_wall);
    // One letter in the border is more likely an end, but a corner has a tile of its own.
    let is_lone_letter =
        |entry: &Entry| on_border[entry.code] == 1 && entry.symbol.as_number().is_none();
    let is_wall = |entry: &&&Entry| {
        likeliest_wall.is_some_and(|wall| wall.code == entry.code)
            || is_walled_in
                && on_border[entry.code] > 0
                && !is_arrow(&entry.symbol)
                && !is_lone_letter(entry)
    };
    let floors = unknown.iter().filter(|entry| !is_wall(entry));

    let walls = unknown.iter().filter(is_wall).take(MOST_LISTED);
    let mut parts: Vec<String> = walls
        .map(|wall| format!("{}=wall", wall.symbol.name()))
        .collect();
    let mut numbers = floors
        .clone()
        .filter(|entry| entry.symbol.as_number().is_some());
    if unknown.len() > MOST_LISTED
        && let (Some(least), Some(most)) = (numbers.next(), numbers.next_back())
    {
        parts.push(format!("{}..{}=floor", least.symbol, most.symbol));
    } else {
        parts.extend(
            floors
                .take(MOST_LISTED)
                .map(|entry| format!("{}={}", entry.symbol.name(), likeliest(&entry.symbol))),
        );
    }
    // Beside a `<` or a `>`, these are hardly a key and an exit.
    if unknown.iter().any(|entry| is_arrow(&entry.symbol)) {
        let known = entries.iter().filter(|entry| entry.meaning.is_some());
        let arrows = known.filter(|entry| is_arrow(&entry.symbol));
        parts.extend(arrows.map(|entry| format!("{}={}", entry.symbol, likeliest(&entry.symbol))));
    }
    parts.join(" ")
}
