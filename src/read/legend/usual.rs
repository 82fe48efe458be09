//! What symbols mean when nobody says.
//!
//! A symbol's usual meaning depends on its company: `E` is the exit, but a door beside an `e`; `1`
//! is a stop, but a wall among many `0`s.

use super::lore::{self};
use crate::read::Hints;
use crate::read::characters::is_usual_wall;
use crate::read::hints::Genre;
use crate::read::meaning::Meaning;
use crate::read::sheet::{Code, Sheet, SymbolCount};
use crate::read::symbol::Symbol;
use crate::{Letter, Mark};

/// Whose usual meanings a file follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Conventions {
    /// Those of a letter grid or of a 0/1 matrix, whichever its symbols show.
    Usual,
    /// Marks in the cells of a drawing, where only `#` is a wall.
    Drawing,
    /// Numbers of tiles, of which 0 is none.
    Tiles,
    MovingAi,
}

/// What a symbol's meaning rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Basis {
    /// The caller named it.
    Named,
    /// The caller said what all other symbols are.
    Covered,
    Usual,
    /// It has no meaning, or a usual one that the file puts in doubt.
    Unsure(SymbolDoubt),
}

/// A symbol of a sheet, and what it means if that is known.
pub(in crate::read) struct Gloss {
    pub(in crate::read) code: Code,
    pub(in crate::read) symbol: Symbol,
    pub(in crate::read) count: u64,
    pub(in crate::read) meaning: Option<Meaning>,
    pub(in crate::read) ground: Basis,
}

impl Gloss {
    pub(in crate::read) fn means(&self, meaning: Meaning) -> bool {
        self.meaning == Some(meaning)
    }

    pub(in crate::read) fn is_unsure(&self) -> bool {
        matches!(self.ground, Basis::Unsure(_))
    }

    pub(super) fn is_given(&self) -> bool {
        matches!(self.ground, Basis::Named | Basis::Covered)
    }

    /// Whether it is a clue, or a number that is its own cost.
    pub(in crate::read) fn stands_for_itself(&self) -> bool {
        match self.meaning {
            Some(Meaning::Cost(cost)) => self.symbol.as_number() == Some(cost.value()),
            other => other == Some(Meaning::Clue),
        }
    }

    /// Whether it is something other than a blank that is floor, or a number that may well be.
    pub(in crate::read) fn may_be_floor(&self) -> bool {
        lore::filling(&self.symbol) != Some(' ')
            && self
                .meaning
                .map_or(self.symbol.as_number().is_some(), Meaning::is_floor)
    }
}

/// The symbols of one sheet with their meanings.
pub(in crate::read) struct UsualSymbols<'a> {
    /// In listing order.
    pub(in crate::read) entries: Vec<Gloss>,
    pub(super) conventions: Conventions,
    pub(super) hints: &'a Hints,
    /// The ASCII characters that the caller left to their usual meanings, or named as the same.
    characters: u128,
    pub(super) is_matrix: bool,
    /// The whole file is in lower case.
    pub(super) is_folded: bool,
    pub(super) start: Option<char>,
    pub(super) exit: Option<char>,
}

impl<'a> UsualSymbols<'a> {
    pub(in crate::read) fn of(sheet: &Sheet, conventions: Conventions, hints: &'a Hints) -> Self {
        let entry = |SymbolCount {
                         code,
                         symbol,
                         count,
                     }| {
            let meaning = hints.meaning(&symbol);
            let ground = match meaning {
                Some(_) if hints.names(&symbol) => Basis::Named,
                Some(_) => Basis::Covered,
                None => Basis::Unsure(SymbolDoubt::Unknown),
            };
            Gloss {
                code,
                symbol,
                count,
                meaning,
                ground,
            }
        };
        let entries: Vec<Gloss> = sheet.census().into_iter().map(entry).collect();
        let mut alphabet = Self {
            is_matrix: match conventions {
                _ if hints.genre == Genre::Clues => true,
                Conventions::Usual => is_matrix(&entries),
                other => other == Conventions::Tiles,
            },
            entries,
            conventions,
            hints,
            characters: 0,
            is_folded: false,
            start: None,
            exit: None,
        };
        alphabet.find_walls();
        alphabet.find_ends();
        for index in 0..alphabet.entries.len() {
            alphabet.complete(index);
        }
        alphabet.raise_doubts();
        alphabet
    }

    pub(in crate::read) fn has_floor(&self) -> bool {
        self.entries.iter().any(Gloss::may_be_floor)
    }

    pub(in crate::read) fn entry(&self, symbol: &Symbol) -> Option<&Gloss> {
        let found = self
            .entries
            .binary_search_by(|entry| entry.symbol.listing_order(symbol));
        found.ok().map(|index| &self.entries[index])
    }

    fn find_walls(&mut self) {
        let is_open = |entry: &Gloss| entry.meaning.is_none();
        let has = |wanted: &dyn Fn(char) -> bool| {
            let mut open = self.entries.iter().filter(|entry| is_open(entry));
            open.any(|entry| entry.symbol.as_char().is_some_and(wanted))
        };
        let has_blocks = has(&is_usual_wall);
        let has_lettered_keys = has(&|character| character == '@');
        // Where cells are longer than a character, `17` is one of them.
        let whole = self.hints.wall.as_deref().map(Symbol::parse);
        let whole = whole.filter(|whole| whole.as_char().is_none() && self.entry(whole).is_some());
        let is_wall = |symbol: &Symbol| {
            let is_any =
                |characters: &str| symbol.as_char().is_some_and(|own| characters.contains(own));
            let is_filled = lore::filling(symbol)
                .is_some_and(|filling| is_usual_wall(filling) || filling == 'X');
            match (&whole, &self.hints.wall, self.conventions) {
                (Some(whole), ..) => whole == symbol,
                (_, Some(named), _) => is_any(named),
                (.., Conventions::MovingAi) => is_any("@OT"),
                _ if self.hints.genre != Genre::Maze && is_filled => true,
                _ if self.hints.genre == Genre::Clues => false,
                (.., Conventions::Drawing) => is_any("#"),
                _ if self.is_matrix => is_any("1") || *symbol == Symbol::Bool(true),
                _ if has_blocks => symbol.as_char().is_some_and(is_usual_wall),
                _ => is_any(if has_lettered_keys { "X" } else { "Xx" }),
            }
        };
        let walls: Vec<bool> = self
            .entries
            .iter()
            .map(|entry| is_open(entry) && is_wall(&entry.symbol))
            .collect();
        for (entry, _) in self
            .entries
            .iter_mut()
            .zip(walls)
            .filter(|&(_, is_wall)| is_wall)
        {
            entry.meaning = Some(Meaning::Wall);
            entry.ground = if self.hints.wall.is_some() {
                Basis::Named
            } else {
                Basis::Usual
            };
        }
    }

    fn find_ends(&mut self) {
        let usual_character = |entry: &Gloss| match (entry.meaning, entry.symbol.as_char()) {
            (None, character) => character.filter(char::is_ascii),
            (Some(Meaning::Start), character @ Some('@' | 'S')) => character,
            (Some(Meaning::EXIT), character @ Some('^' | 'E' | 'G' | 'D')) => character,
            (Some(Meaning::Mark(Mark::Key(letter))), _) => Some(letter.key()),
            _ => None,
        };
        let characters: Vec<char> = self.entries.iter().filter_map(usual_character).collect();
        let has_named_start = self.entries.iter().any(|entry| entry.means(Meaning::Start));
        self.is_folded = !has_named_start
            && characters.contains(&'s')
            && !characters
                .iter()
                .any(|&character| character.is_ascii_uppercase() || character == '@');
        for character in characters {
            self.characters |= 1 << u32::from(self.unfolded(character));
        }
        let may_start = |character| match character {
            '0' => !has_named_start && !self.is_matrix && self.hints.genre == Genre::Maze,
            'A' => !has_named_start && (self.hints.from.is_none() || !self.has('a')),
            _ => true,
        };
        self.start = "@S0A"
            .chars()
            .find(|&character| self.has(character) && may_start(character));
        let is_exit = |character: char| {
            let is_named = self
                .entry(&Symbol::Char(character))
                .is_some_and(|entry| entry.means(Meaning::EXIT));
            self.has(character) && (is_named || !self.is_door(character))
        };
        self.exit = self
            .exit_letters()
            .chars()
            .find(|&character| is_exit(character));
    }

    /// Gives its meaning to an entry that is neither named nor a wall.
    fn complete(&mut self, index: usize) {
        if self.entries[index].meaning.is_some() {
            return;
        }
        let symbol = &self.entries[index].symbol;
        let usual = match self.hints.genre {
            Genre::Maze => self.in_a_maze(symbol),
            Genre::Cover => self.empty_cell(symbol).or_else(|| {
                let is_allowed = |meaning: &Meaning| {
                    matches!(*meaning, Meaning::Floor | Meaning::Start | Meaning::EXIT)
                };
                self.in_a_maze(symbol).filter(is_allowed)
            }),
            Genre::Clues => self
                .empty_cell(symbol)
                .or(symbol.as_count().map(|_| Meaning::Clue)),
        };
        // Among costs or clues, what is unknown is a value gone wrong. An arrow is hardly floor.
        let is_rest_floor = self.hints.wall.is_some()
            && !self.hints.legend.numbers_are_costs
            && self.hints.genre != Genre::Clues
            && !symbol.is_undecoded()
            && !matches!(symbol, Symbol::Char('<' | '>'));
        let entry = &mut self.entries[index];
        if usual.is_some() {
            entry.meaning = usual;
            entry.ground = Basis::Usual;
        } else if is_rest_floor {
            entry.meaning = Some(Meaning::Floor);
            entry.ground = Basis::Covered;
        }
    }

    fn empty_cell(&self, symbol: &Symbol) -> Option<Meaning> {
        let fillings = if self.hints.genre == Genre::Clues {
            ".-0_ ?"
        } else {
            ".-0_ "
        };
        fillings
            .contains(lore::filling(symbol)?)
            .then_some(Meaning::Floor)
    }

    fn in_a_maze(&self, symbol: &Symbol) -> Option<Meaning> {
        match *symbol {
            Symbol::Char(character) if self.conventions == Conventions::MovingAi => {
                ".GSW".contains(character).then_some(Meaning::Floor)
            }
            Symbol::Bool(_) => Some(Meaning::Floor),
            Symbol::Char('0' | '1') if self.is_matrix => Some(Meaning::Floor),
            Symbol::Char(character) if !('1'..='9').contains(&character) => {
                self.of_character(self.unfolded(character))
            }
            _ if self.is_matrix || symbol.as_count().is_none() => None,
            _ if self.hints.via.is_empty() => Some(Meaning::STOP),
            _ => Some(Meaning::Floor),
        }
    }

    fn of_character(&self, character: char) -> Option<Meaning> {
        Some(match (character, Letter::new(character)) {
            _ if Some(character) == self.start => Meaning::Start,
            _ if Some(character) == self.exit => Meaning::EXIT,
            ('.' | ' ' | '□' | '⬜', _) => Meaning::Floor,
            ('a'..='z', Some(letter)) => Meaning::Mark(Mark::Key(letter)),
            (_, Some(letter)) if self.is_door(character) => Meaning::Mark(Mark::Door(letter)),
            ('K', _) => Meaning::COLLECT,
            _ if self.exit_letters().contains(character) => Meaning::Floor,
            _ => return None,
        })
    }

    pub(super) fn has(&self, character: char) -> bool {
        character.is_ascii() && self.characters >> u32::from(character) & 1 == 1
    }

    /// From the strongest to the weakest.
    pub(super) fn exit_letters(&self) -> &'static str {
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

    pub(super) fn unfolded(&self, character: char) -> char {
        if self.is_folded {
            character.to_ascii_uppercase()
        } else {
            character
        }
    }
}

/// Whether there is no punctuation for walls or floor, and there are numbers that cannot be stops.
fn is_matrix(entries: &[Gloss]) -> bool {
    let is_punctuation = |entry: &Gloss| {
        let is_plain =
            |character: char| character.is_ascii_alphanumeric() || "@^ ".contains(character);
        let is_terrain = entry.ground != Basis::Named
            || entry.means(Meaning::Wall)
            || entry.means(Meaning::Floor);
        is_terrain
            && entry
                .symbol
                .as_char()
                .is_some_and(|character| !is_plain(character))
    };
    let has = |wanted: fn(&Symbol) -> bool| entries.iter().any(|entry| wanted(&entry.symbol));
    let is_bit = |symbol: &Symbol| matches!(symbol, Symbol::Char('0' | '1'));
    let has_only_bits = has(is_bit)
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
    let repeats_a_bit = entries
        .iter()
        .any(|entry| is_bit(&entry.symbol) && entry.count > 1);
    !entries.iter().any(is_punctuation)
        && (has_only_bits || has_no_stop || has_only_numbers || repeats_a_bit)
}

/// Why a symbol is not taken in its usual meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum SymbolDoubt {
    /// It has none.
    Unknown,
    SecondWall,
    /// In a puzzle, one kind of empty cell is likely no cell at all, as round an odd shape.
    SecondFloor,
    /// Beside `0` or among costs, a blank is more likely a lost value.
    EmptyCell,
    WallOrFloor,
    SecondExit,
    ExitOrDoor,
    ExitOrArrow,
    StartOrDoor,
    StartOrWall,
    WallOrDoor,
    LoneKey,
    LoneDoor,
    RepeatedStop,
    StopOrCost,
}
