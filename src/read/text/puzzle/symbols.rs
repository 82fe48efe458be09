//! How puzzles spell an empty cell, a wall and a clue.
//!
//! There are many ways to write an empty cell, but a file keeps to one. Where it has two, the other
//! is likely a cell that is not there at all, as round an odd shape, so the file is refused.

use crate::read::legend::{Meaning, is_usual_wall};
use crate::read::puzzle::Numbered;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::text::thin_walls;
use crate::read::{Diagnostic, Format, Hints, Reading, Remedy};

/// What a maze's usual symbols lack. `00` is the same symbol as `0`.
const MORE_SYMBOLS: [&str; 11] = ["-", "_", "0", "..", "--", "__", "x", "X", "xx", "XX", "##"];
const MISSING_VALUES: [&str; 4] = ["null", "none", "nan", "na"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Wall,
    /// With the character that spells it, unless the caller named it as floor.
    Empty(Option<char>),
    Clue(u64),
}

impl Spelling {
    /// `other` in a legend does not cover the clues.
    pub(super) fn of(symbol: &Symbol, hints: &Hints) -> Option<Self> {
        let clue = symbol.as_count().filter(|&number| number > 0);
        let given = match clue {
            Some(_) => hints.legend.named(symbol),
            None => hints.legend.meaning(symbol),
        };
        match given {
            Some(Meaning::Wall) => Some(Self::Wall),
            Some(Meaning::Floor) => Some(Self::Empty(None)),
            Some(_) => None,
            None if is_named_wall(symbol, hints) => Some(Self::Wall),
            None => clue.map(Self::Clue).or_else(|| {
                Self::usual(&symbol.to_string())
                    .filter(|&usual| usual != Self::Wall || hints.wall.is_none())
            }),
        }
    }

    /// One character, which may fill its cell as in `..`.
    fn usual(word: &str) -> Option<Self> {
        let first = word.chars().next()?;
        if MISSING_VALUES
            .iter()
            .any(|missing| missing.eq_ignore_ascii_case(word))
        {
            return Some(Self::Empty(Some(' ')));
        }
        match first {
            _ if word.chars().any(|other| other != first) => None,
            '–' | '—' => Some(Self::Empty(Some('-'))),
            '.' | '-' | '0' | '_' | ' ' | '?' => Some(Self::Empty(Some(first))),
            _ => (is_usual_wall(first) || "xX".contains(first)).then_some(Self::Wall),
        }
    }

    /// Whether `word` is a cell, or a row of cells that are a character each.
    pub(super) fn is_known(word: &str, hints: &Hints) -> bool {
        let is_known = |symbol: Symbol| Self::of(&symbol, hints).is_some();
        is_known(Symbol::parse(word)) || word.chars().map(Symbol::Char).all(is_known)
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Empty(_) => "floor",
            Self::Clue(_) => "clue",
        }
    }
}

/// Walls named as `-1` are that number, and not the clue 1.
fn is_named_wall(symbol: &Symbol, hints: &Hints) -> bool {
    match hints.wall.as_deref().map(Symbol::parse) {
        Some(number @ Symbol::Number(_)) => number == *symbol,
        _ => hints.names(symbol),
    }
}

/// The grid and the numbers that `sheet` spells.
pub(super) fn read<'a>(sheet: Sheet<'a>, hints: &Hints) -> Result<Numbered<'a>, Diagnostic> {
    let symbols = sheet.symbols();
    let mut spellings = vec![None; sheet.code_count()];
    for (code, symbol) in &symbols {
        spellings[*code] = Spelling::of(symbol, hints);
    }
    let mut numbers = Vec::new();
    let mut first_empty = None;
    for (cell, code) in sheet.cells() {
        match spellings[code] {
            Some(Spelling::Clue(number)) => numbers.push((cell, number)),
            Some(Spelling::Empty(Some(character))) => {
                let (usual, usual_code) = *first_empty.get_or_insert((character, code));
                if character != usual {
                    let fault = two_floors(&sheet.symbol(usual_code), &sheet.symbol(code));
                    return Err(sheet.point(fault, cell, "another kind of empty"));
                }
            }
            Some(_) => {}
            None => {
                let name = sheet.symbol(code).name();
                let message = format!("`{name}` at {cell} is no number, empty cell or wall");
                let remedy = Remedy::Legend(format!("{name}=wall"));
                let fault = sheet.point(Diagnostic::new(message), cell, "unknown");
                return Err(match name.contains(' ') {
                    true => fault.with_help("set all cells apart in the same way"),
                    false => fault.with_remedy("if it is a wall or floor, say so, as", remedy),
                });
            }
        }
    }
    let is_wall: Vec<bool> = spellings
        .iter()
        .map(|&spelling| spelling == Some(Spelling::Wall))
        .collect();
    let mut reading = Reading::new(Format::Matrix, sheet.grid(&is_wall)?);
    for (code, symbol) in symbols {
        if let Some(spelling @ (Spelling::Wall | Spelling::Empty(_))) = spellings[code] {
            reading.explain(symbol, spelling.noun());
        }
    }
    reading.explain("numbers", Spelling::Clue(1).noun());
    Ok(Numbered {
        reading,
        numbers,
        sheet,
    })
}

fn two_floors(one: &Symbol, other: &Symbol) -> Diagnostic {
    let likely_wall = if *one == Symbol::SPACE || *other == Symbol::Char('.') {
        one
    } else {
        other
    };
    let message = format!(
        "both `{}` and `{}` could be the empty cells",
        one.name(),
        other.name()
    );
    Diagnostic::new(message).with_remedy(
        "say whether one is wall or floor, as",
        Remedy::Legend(format!("{}=wall", likely_wall.name())),
    )
}

/// Refuses a fill or a loop with two kinds of empty cell, of which `hints` name neither.
pub(super) fn refuse_two_floors(reading: &Reading, hints: &Hints) -> Result<(), Diagnostic> {
    let floors = reading
        .legend()
        .filter(|&(_, meaning)| meaning == Meaning::Floor.noun());
    let mut empty = floors.filter_map(|(symbol, _)| {
        let symbol = Symbol::parse(symbol);
        let spelling = Spelling::of(&symbol, hints)?;
        matches!(spelling, Spelling::Empty(Some(_))).then_some((symbol, spelling))
    });
    let Some((first, usual)) = empty.next() else {
        return Ok(());
    };
    match empty.find(|&(_, spelling)| spelling != usual) {
        Some((other, _)) => Err(two_floors(&first, &other)),
        None => Ok(()),
    }
}

/// `hints` for reading `text` as a maze that has a puzzle's symbols, and no marks but its ends.
pub(super) fn with_those_of_puzzles(text: &str, hints: &Hints) -> Hints {
    let mut widened = hints.clone();
    widened.has_only_ends = true;
    if hints.case.is_some() {
        return widened;
    }
    let is_drawing = text.contains(thin_walls::is_bar) && text.contains(thin_walls::is_post);
    for word in MORE_SYMBOLS.into_iter().filter(|word| text.contains(word)) {
        let symbol = Symbol::parse(word);
        let meaning = match Spelling::of(&symbol, hints) {
            _ if hints.names(&symbol) || is_drawing && word == "-" => continue,
            Some(Spelling::Wall) => Meaning::Wall,
            Some(Spelling::Empty(_)) => Meaning::Floor,
            _ => continue,
        };
        widened.legend.add(symbol, meaning);
    }
    widened
}
