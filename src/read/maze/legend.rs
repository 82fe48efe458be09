//! What the symbols that are not walls mean: start, exits, stops, keys and doors.

use super::sheet::Sheet;
use super::{Format, Hints, Reading};
use crate::read::Diagnostic;
use crate::read::Remedy;
use crate::read::diagnostic::clipped;
use crate::{Letter, Mark};

/// `#`, `*` and the block characters.
pub(super) fn is_usual_wall(symbol: char) -> bool {
    matches!(
        symbol,
        '#' | '*' | '\u{2580}'..='\u{259f}' | '■' | '◼' | '⬛' | '🧱'
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Floor,
    Start,
    Mark(Mark),
    /// A letter that would be the exit if a stronger one were not there.
    SpareExit,
    Unknown,
}

/// The conventions that one file follows.
struct Legend {
    symbols: Vec<char>,
    is_matrix: bool,
    /// The whole file is in lower case.
    is_folded: bool,
    start: Option<char>,
    exit: Option<char>,
}

impl Legend {
    fn new(symbols: &[char], is_matrix: bool, hints: &Hints) -> Self {
        let is_folded = symbols.contains(&'s')
            && !symbols
                .iter()
                .any(|&symbol| symbol.is_ascii_uppercase() || symbol == '@');
        let symbols = symbols
            .iter()
            .map(|symbol| {
                if is_folded {
                    symbol.to_ascii_uppercase()
                } else {
                    *symbol
                }
            })
            .collect();
        let mut legend = Self {
            symbols,
            is_matrix,
            is_folded,
            start: None,
            exit: None,
        };
        let may_start = |symbol| match symbol {
            '0' => !is_matrix,
            'A' => hints.from.is_none() || !legend.has('a'),
            _ => true,
        };
        legend.start = "@S0A"
            .chars()
            .find(|&symbol| legend.has(symbol) && may_start(symbol));
        legend.exit = legend
            .exit_symbols()
            .chars()
            .find(|&symbol| legend.has(symbol) && !legend.is_door(symbol));
        legend
    }

    fn has(&self, symbol: char) -> bool {
        self.symbols.contains(&symbol)
    }

    fn exit_symbols(&self) -> &'static str {
        match self.start {
            Some('@') => "^",
            Some('A') => "^EGDB",
            _ => "^EGD",
        }
    }

    fn is_door(&self, symbol: char) -> bool {
        symbol.is_ascii_uppercase()
            && (self.start == Some('@') || self.has(symbol.to_ascii_lowercase()))
    }

    fn meaning(&self, symbol: char) -> Meaning {
        let symbol = if self.is_folded {
            symbol.to_ascii_uppercase()
        } else {
            symbol
        };
        match (symbol, Letter::new(symbol)) {
            _ if Some(symbol) == self.start => Meaning::Start,
            _ if Some(symbol) == self.exit => Meaning::Mark(Mark::Exit),
            ('.' | ' ' | '□' | '⬜', _) => Meaning::Floor,
            ('0' | '1', _) if self.is_matrix => Meaning::Floor,
            ('1'..='9', _) if !self.is_matrix => Meaning::Mark(Mark::Stop),
            ('a'..='z', Some(letter)) => Meaning::Mark(Mark::Key(letter)),
            (_, Some(letter)) if self.is_door(symbol) => Meaning::Mark(Mark::Door(letter)),
            ('K', _) => Meaning::Mark(Mark::ExitKey),
            _ if self.exit_symbols().contains(symbol) => Meaning::SpareExit,
            _ => Meaning::Unknown,
        }
    }

    /// Why this reading of `symbol` could be a mistake.
    fn doubt(&self, symbol: char, hints: &Hints) -> Option<String> {
        let is_guess = self.start != Some('@');
        Some(match self.meaning(symbol) {
            Meaning::SpareExit => format!(
                "`{symbol}` is taken for floor, since `{}` is the exit",
                self.exit?
            ),
            Meaning::Start if symbol == 'A' && self.has('a') => {
                "`A` is taken for the start, not for the door of key `a`".into()
            }
            Meaning::Mark(Mark::Key(letter)) if is_guess && !self.has(letter.door()) => {
                format!("`{symbol}` is taken for a key, though it has no door")
            }
            Meaning::Mark(Mark::Door(letter))
                if self.exit.is_none()
                    && hints.to.is_empty()
                    && "EGD".contains(symbol)
                    && (is_guess || !self.has(letter.key())) =>
            {
                format!(
                    "`{symbol}` is taken for the door of key `{letter}`, so there is no exit and the task is to collect every key; mark an exit with `^`"
                )
            }
            _ => return None,
        })
    }
}

/// Gives `reading` the start and the marks that `symbols` of `sheet` stand for.
pub(super) fn place_marks(
    reading: &mut Reading,
    sheet: &Sheet,
    symbols: &[char],
    hints: &Hints,
) -> Result<(), Diagnostic> {
    let (legend, mut doubts) = (
        Legend::new(symbols, reading.format == Format::Matrix, hints),
        Vec::new(),
    );
    for &symbol in symbols {
        let mut cells = sheet.find(symbol).peekable();
        let Some(&first) = cells.peek() else { continue };
        let meaning = match legend.meaning(symbol) {
            Meaning::Unknown if hints.wall.is_none() => {
                let shown = clipped(&symbol.to_string());
                return Err(Diagnostic::new(format!(
                    "`{shown}` at {first} is neither wall, floor nor a mark"
                ))
                .at(sheet.place(first, "unknown"))
                .with_remedy(
                    "to have unknown characters read as floor, name all the walls",
                    Remedy::Walls,
                ));
            }
            Meaning::Floor | Meaning::SpareExit | Meaning::Unknown => "floor",
            Meaning::Start => {
                reading.start = cells.nth(1).map_or(Ok(first), |second| {
                    Err(Diagnostic::new(format!(
                        "the maze has two starts, at {first} and {second}"
                    ))
                    .at(sheet.place(second, "a second start"))
                    .with_remedy("choose one", Remedy::Start))
                });
                "start"
            }
            Meaning::Mark(Mark::Stop) if !hints.via.is_empty() => "floor",
            Meaning::Mark(mark) => {
                if let Some(second) = sheet.find(symbol).nth(1).filter(|_| mark == Mark::Stop) {
                    return Err(Diagnostic::new(format!(
                        "stop {symbol} is in two places, {first} and {second}"
                    ))
                    .at(sheet.place(second, "the second"))
                    .with_remedy("if it is no wall, give the stops", Remedy::Stops));
                }
                reading.marks.extend(cells.map(|cell| (cell, mark)));
                if mark == Mark::ExitKey {
                    "key to fetch before leaving"
                } else {
                    mark.noun()
                }
            }
        };
        reading.explain(symbol, meaning);
        doubts.extend(
            legend
                .doubt(symbol, hints)
                .map(|doubt| (legend.meaning(symbol), doubt, first)),
        );
    }
    // One warning of each kind is enough; of the doors, the last is the likeliest exit.
    doubts.reverse();
    doubts.dedup_by_key(|(meaning, ..)| match meaning {
        Meaning::Mark(mark) => mark.noun(),
        _ => "",
    });
    reading.warnings.extend(
        doubts
            .into_iter()
            .map(|(_, doubt, cell)| Diagnostic::new(doubt).at(sheet.place(cell, "here"))),
    );
    Ok(())
}
