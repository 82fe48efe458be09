//! What symbols mean when nobody says.
//!
//! A symbol's usual meaning depends on its company: `E` is the exit, but a door beside an `e`; `1`
//! is a stop, but a wall among many `0`s.

use super::given::Meaning;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Remedy};
use crate::{Letter, Mark};

/// Whose usual meanings a file follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Conventions {
    /// Those of a letter grid or of a 0/1 matrix, whichever its symbols show.
    Usual,
    /// Marks in the cells of a drawing, where only `#` is a wall.
    Drawing,
    /// Numbers of tiles, of which only 0 and 1 mean anything.
    Tiles,
    MovingAi,
}

/// `#`, `*` and the block characters.
pub(in crate::read) fn is_usual_wall(symbol: char) -> bool {
    matches!(
        symbol,
        '#' | '*' | '\u{2580}'..='\u{259f}' | '■' | '◼' | '⬛' | '🧱'
    )
}

/// The usual meanings in one file.
pub(super) struct Usual<'a> {
    conventions: Conventions,
    hints: &'a Hints,
    /// The characters that the caller left to their usual meanings, or named as the same.
    characters: Vec<char>,
    pub(super) walls: Vec<Symbol>,
    pub(super) is_matrix: bool,
    /// The whole file is in lower case.
    pub(super) is_folded: bool,
    pub(super) start: Option<char>,
    exit: Option<char>,
}

impl<'a> Usual<'a> {
    /// `symbols` are those of `sheet`.
    pub(super) fn new(
        sheet: &Sheet,
        symbols: &[Symbol],
        conventions: Conventions,
        hints: &'a Hints,
    ) -> Result<Self, Diagnostic> {
        let is_matrix = match conventions {
            Conventions::Usual => is_matrix(sheet, symbols, hints),
            other => other == Conventions::Tiles,
        };
        let unnamed: Vec<Symbol> = symbols
            .iter()
            .filter(|symbol| hints.legend.meaning(symbol).is_none())
            .cloned()
            .collect();
        let walls = walls(&unnamed, conventions, is_matrix, hints)?;

        let mut characters = Vec::new();
        let mut has_named_start = false;
        for symbol in symbols.iter().filter(|symbol| !walls.contains(symbol)) {
            let named = hints.legend.meaning(symbol);
            has_named_start |= named == Some(Meaning::Start);
            characters.extend(match (named, symbol.as_char()) {
                (None, character) => character,
                (Some(Meaning::Start), Some(character @ ('@' | 'S'))) => Some(character),
                (Some(Meaning::Mark(Mark::Exit)), Some(character @ ('^' | 'E' | 'G' | 'D'))) => {
                    Some(character)
                }
                (Some(Meaning::Mark(Mark::Key(letter))), _) => Some(letter.key()),
                _ => None,
            });
        }
        let is_folded = !has_named_start
            && characters.contains(&'s')
            && !characters
                .iter()
                .any(|&character| character.is_ascii_uppercase() || character == '@');
        if is_folded {
            characters.iter_mut().for_each(char::make_ascii_uppercase);
        }

        let mut usual = Self {
            conventions,
            hints,
            characters,
            walls,
            is_matrix,
            is_folded,
            start: None,
            exit: None,
        };
        let may_start = |character| match character {
            '0' => !has_named_start && !is_matrix,
            'A' => !has_named_start && (hints.from.is_none() || !usual.has('a')),
            _ => true,
        };
        usual.start = "@S0A"
            .chars()
            .find(|&character| usual.has(character) && may_start(character));
        usual.exit = usual
            .exit_letters()
            .chars()
            .find(|&character| usual.has(character) && !usual.is_door(character));
        Ok(usual)
    }

    /// Whether the walls were told from what their characters look like.
    pub(super) fn guesses_walls(&self) -> bool {
        self.conventions == Conventions::Usual
    }

    fn has(&self, character: char) -> bool {
        self.characters.contains(&character)
    }

    /// From the strongest to the weakest.
    fn exit_letters(&self) -> &'static str {
        match self.start {
            Some('@') => "^",
            Some('A') => "^EGDB",
            _ => "^EGD",
        }
    }

    fn is_door(&self, character: char) -> bool {
        character.is_ascii_uppercase()
            && (self.start == Some('@') || self.has(character.to_ascii_lowercase()))
    }

    fn unfolded(&self, character: char) -> char {
        if self.is_folded {
            character.to_ascii_uppercase()
        } else {
            character
        }
    }

    pub(super) fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        match *symbol {
            _ if self.walls.contains(symbol) => Some(Meaning::Wall),
            Symbol::Char(character) if self.conventions == Conventions::MovingAi => {
                ".GSW".contains(character).then_some(Meaning::Floor)
            }
            Symbol::Bool(_) => Some(Meaning::Floor),
            Symbol::Char('0' | '1') if self.is_matrix => Some(Meaning::Floor),
            Symbol::Char(character) if !('1'..='9').contains(&character) => {
                self.of_character(self.unfolded(character))
            }
            _ if self.is_matrix || symbol.as_count().is_none() => None,
            _ if self.hints.via.is_empty() => Some(Meaning::Mark(Mark::Stop)),
            _ => Some(Meaning::Floor),
        }
    }

    fn of_character(&self, character: char) -> Option<Meaning> {
        Some(match (character, Letter::new(character)) {
            _ if Some(character) == self.start => Meaning::Start,
            _ if Some(character) == self.exit => Meaning::Mark(Mark::Exit),
            ('.' | ' ' | '□' | '⬜', _) => Meaning::Floor,
            ('a'..='z', Some(letter)) => Meaning::Mark(Mark::Key(letter)),
            (_, Some(letter)) if self.is_door(character) => Meaning::Mark(Mark::Door(letter)),
            ('K', _) => Meaning::Mark(Mark::ExitKey),
            _ if self.exit_letters().contains(character) => Meaning::Floor,
            _ => return None,
        })
    }

    /// Why the usual meaning of `symbol` could be a mistake.
    pub(super) fn doubt(&self, symbol: &Symbol) -> Option<String> {
        let character = symbol
            .as_char()
            .filter(|_| self.conventions != Conventions::MovingAi)?;
        let letters_are_guessed = self.start != Some('@');
        Some(match self.meaning(symbol)? {
            Meaning::Floor if self.exit_letters().contains(self.unfolded(character)) => {
                format!(
                    "`{symbol}` is taken for floor, since `{}` is the exit",
                    self.exit?
                )
            }
            Meaning::Start if character == 'A' && self.has('a') => {
                "`A` is taken for the start, not for the door of key `a`".into()
            }
            Meaning::Mark(Mark::Key(letter)) if letters_are_guessed && !self.has(letter.door()) => {
                format!("`{symbol}` is taken for a key, though it has no door")
            }
            Meaning::Mark(Mark::Door(letter))
                if self.exit.is_none()
                    && self.hints.to.is_empty()
                    && "EGD".contains(character)
                    && (letters_are_guessed || !self.has(letter.key())) =>
            {
                format!(
                    "`{symbol}` is taken for the door of key `{letter}`, so there is no exit and \
                     the task is to collect every key; mark an exit with `^`"
                )
            }
            _ => return None,
        })
    }
}

/// Whether the sheet has no punctuation for walls or floor, and numbers that cannot be stops.
fn is_matrix(sheet: &Sheet, symbols: &[Symbol], hints: &Hints) -> bool {
    let is_punctuation = |symbol: &Symbol| {
        let is_plain =
            |character: char| character.is_ascii_alphanumeric() || "@^ ".contains(character);
        symbol
            .as_char()
            .is_some_and(|character| !is_plain(character))
    };
    let is_terrain = |symbol: &Symbol| {
        matches!(
            hints.legend.named(symbol),
            None | Some(Meaning::Wall | Meaning::Floor)
        )
    };
    if symbols
        .iter()
        .any(|symbol| is_punctuation(symbol) && is_terrain(symbol))
    {
        return false;
    }
    let has = |wanted: fn(&Symbol) -> bool| symbols.iter().any(wanted);
    let repeats = |digit| sheet.find(&Symbol::Char(digit)).nth(1).is_some();
    let has_only_bits = has(|symbol| matches!(symbol, Symbol::Char('0' | '1')))
        && !has(|symbol| {
            matches!(
                symbol,
                Symbol::Char('2'..='9' | 'X' | ' ') | Symbol::Number(_)
            )
        });
    let has_no_stop = has(|symbol| {
        matches!(symbol, Symbol::Bool(_) | Symbol::Number(_)) && symbol.as_count().is_none()
    });
    let has_only_numbers = !has(|symbol| symbol.as_number().is_none());
    has_only_bits || has_no_stop || has_only_numbers || repeats('0') || repeats('1')
}

/// Those of `symbols` that are walls.
fn walls(
    symbols: &[Symbol],
    conventions: Conventions,
    is_matrix: bool,
    hints: &Hints,
) -> Result<Vec<Symbol>, Diagnostic> {
    let among = |is_wall: &dyn Fn(char) -> bool| -> Vec<Symbol> {
        symbols
            .iter()
            .filter(|symbol| symbol.as_char().is_some_and(is_wall))
            .cloned()
            .collect()
    };
    if let Some(named) = &hints.wall {
        // Where cells are longer than a character, `17` is one of them.
        let whole = Symbol::parse(named);
        let is_whole = whole.as_char().is_none() && symbols.contains(&whole);
        return Ok(if is_whole {
            vec![whole]
        } else {
            among(&|character| named.contains(character))
        });
    }
    let has = |character| symbols.contains(&Symbol::Char(character));
    let blocks = among(&is_usual_wall);
    let doubt =
        |message| Err(Diagnostic::new(message).with_remedy("name the walls", Remedy::Walls));
    match conventions {
        Conventions::MovingAi => Ok(among(&|character| "@OT".contains(character))),
        Conventions::Drawing => Ok(among(&|character| character == '#')),
        _ if is_matrix => Ok([Symbol::Char('1'), Symbol::Bool(true)]
            .into_iter()
            .filter(|wall| symbols.contains(wall))
            .collect()),
        _ if has('░') && blocks.len() > 1 => doubt("`░` could be wall or floor"),
        _ if !blocks.is_empty() => Ok(blocks),
        _ if has('@') && has('x') && has('X') => doubt("`X` could be wall, or the door of key `x`"),
        _ => Ok(among(&|character| {
            character == 'X' || character == 'x' && !has('@')
        })),
    }
}
