//! Second meanings that a file itself makes likely.
//!
//! The documented alphabet is no guess. But a file that has two kinds of wall, or a key that opens
//! nothing, was probably written in another alphabet, and then no reading of it is safe.

use super::lore;
use super::usual::{Basis, Conventions, Gloss, SymbolDoubt, UsualSymbols};
use crate::read::hints::Genre;
use crate::read::meaning::Meaning;
use crate::read::numerals::Decimal;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Remedy};
use crate::words::counted;
use crate::{Cell, Letter, Mark};

/// A table of real numbers has too many symbols to list.
const MOST_LISTED: usize = 100;

/// What the other symbols of a file are, as far as that bears on a doubt.
struct Company {
    /// The kind of wall that is beyond doubt; `None` if that is one that the caller named.
    wall: Option<Symbol>,
    has_named_wall: bool,
    has_wall: bool,
    has_floor: bool,
    /// The commonest kind of empty cell in a puzzle.
    empty: Option<char>,
    has_exit: bool,
    has_key: bool,
    has_pair: bool,
    stops: usize,
}

impl UsualSymbols<'_> {
    pub(super) fn raise_doubts(&mut self) {
        if self.conventions == Conventions::MovingAi {
            return;
        }
        let company = self.company();
        for index in 0..self.entries.len() {
            let entry = &self.entries[index];
            if entry.ground == Basis::Usual
                && let Some(doubt) = self.doubt(entry, &company)
            {
                let entry = &mut self.entries[index];
                entry.ground = Basis::Unsure(doubt);
                // With the walls named, what is no mark is floor.
                if doubt == SymbolDoubt::LoneKey
                    && self.hints.wall.is_some()
                    && entry.symbol != Symbol::Char('v')
                {
                    entry.ground = Basis::Covered;
                    entry.meaning = Some(Meaning::Floor);
                }
            }
        }
    }

    fn company(&self) -> Company {
        let all = || self.entries.iter();
        let usual = |meaning| {
            all().filter(move |entry| entry.ground == Basis::Usual && entry.means(meaning))
        };
        let rank = |entry: &&Gloss| {
            let is_weak = matches!(entry.symbol, Symbol::Char('*' | '░'));
            (
                matches!(entry.symbol, Symbol::Char('#' | '.')),
                !is_weak,
                entry.count,
            )
        };
        let is_paired = |entry: &Gloss| matches!(entry.meaning, Some(Meaning::Mark(Mark::Door(letter))) if self.has(letter.key()));
        Company {
            wall: usual(Meaning::Wall)
                .max_by_key(rank)
                .map(|entry| entry.symbol.clone()),
            has_named_wall: all().any(|entry| entry.is_given() && entry.means(Meaning::Wall)),
            has_wall: all().any(|entry| entry.means(Meaning::Wall)),
            has_floor: all().any(|entry| entry.meaning.is_some_and(Meaning::is_floor)),
            empty: usual(Meaning::Floor)
                .max_by_key(rank)
                .and_then(|entry| lore::filling(&entry.symbol)),
            has_exit: all().any(|entry| entry.means(Meaning::EXIT)),
            has_key: all().any(|entry| matches!(entry.meaning, Some(Meaning::Mark(Mark::Key(_))))),
            has_pair: all().any(is_paired),
            stops: usual(Meaning::STOP).count(),
        }
    }

    fn doubt(&self, entry: &Gloss, company: &Company) -> Option<SymbolDoubt> {
        let character = entry
            .symbol
            .as_char()
            .map(|character| self.unfolded(character));
        match (entry.meaning?, character) {
            (Meaning::Wall, _) => self.doubt_of_wall(entry, company),
            (Meaning::Floor, _) => self.doubt_of_floor(entry, company),
            (Meaning::Start, Some('A')) if self.has('a') => Some(SymbolDoubt::StartOrDoor),
            (Meaning::Start, Some('@' | '0')) if entry.count > 2 => Some(SymbolDoubt::StartOrWall),
            (Meaning::EXIT, Some('^'))
                if self.start != Some('@') && self.has('E') && !self.has('e') =>
            {
                Some(SymbolDoubt::ExitOrArrow)
            }
            (Meaning::Mark(Mark::Door(letter)), Some('E' | 'G' | 'D')) if !company.has_exit => {
                let may_be_exit = match self.start {
                    Some('@') => !self.has(letter.key()),
                    _ => true,
                };
                may_be_exit.then_some(SymbolDoubt::ExitOrDoor)
            }
            // A file with no key, no exit and only a few capitals may mean anything by them.
            (Meaning::Mark(Mark::Door(letter)), _) if !company.has_key && !company.has_exit => {
                let is_next = ('A'..letter.key().to_ascii_uppercase()).all(|door| self.has(door));
                (!is_next).then_some(SymbolDoubt::LoneDoor)
            }
            (Meaning::Mark(Mark::Key(letter)), _) => self
                .is_lone_key(entry, letter, company)
                .then_some(SymbolDoubt::LoneKey),
            (Meaning::STOP, _) if entry.count > 1 => Some(SymbolDoubt::RepeatedStop),
            (Meaning::STOP, _)
                if company.stops > 1
                    && !company.has_floor
                    && self.conventions == Conventions::Usual =>
            {
                Some(SymbolDoubt::StopOrCost)
            }
            _ => None,
        }
    }

    fn doubt_of_wall(&self, entry: &Gloss, company: &Company) -> Option<SymbolDoubt> {
        let kind = |symbol: &Symbol| lore::filling(symbol);
        match entry.symbol {
            _ if self.conventions == Conventions::Tiles => Some(SymbolDoubt::WallOrFloor),
            Symbol::Char('X') if self.has('x') => Some(SymbolDoubt::WallOrDoor),
            Symbol::Char('1') | Symbol::Bool(true) => {
                (company.has_named_wall && !company.has_floor).then_some(SymbolDoubt::WallOrFloor)
            }
            Symbol::Char('*' | 'X' | 'x') if company.has_named_wall => {
                Some(SymbolDoubt::SecondWall)
            }
            _ => (company.wall.as_ref().map(kind) != Some(kind(&entry.symbol)))
                .then_some(SymbolDoubt::SecondWall),
        }
    }

    fn doubt_of_floor(&self, entry: &Gloss, company: &Company) -> Option<SymbolDoubt> {
        let is_named_floor = |entry: &Gloss| {
            entry.ground == Basis::Named && entry.meaning.is_some_and(Meaning::is_floor)
        };
        let is_zero = |symbol: &Symbol| matches!(symbol, Symbol::Char('0') | Symbol::Bool(false));
        let are_walls_named = self.hints.wall.is_some();
        match entry.symbol {
            Symbol::Char(letter) if self.exit_letters().contains(self.unfolded(letter)) => {
                (!are_walls_named).then_some(SymbolDoubt::SecondExit)
            }
            _ if self.hints.genre != Genre::Maze => {
                let filling = lore::filling(&entry.symbol).filter(|&filling| filling != '1');
                (filling.is_some() && filling != company.empty && company.empty != Some('1'))
                    .then_some(SymbolDoubt::SecondFloor)
            }
            Symbol::SPACE if self.is_matrix => {
                let has_zero = self.entries.iter().any(|entry| is_zero(&entry.symbol));
                (has_zero && !are_walls_named || self.hints.legend.numbers_are_costs)
                    .then_some(SymbolDoubt::EmptyCell)
            }
            _ if is_zero(&entry.symbol) && !company.has_wall && !are_walls_named => self
                .entries
                .iter()
                .any(is_named_floor)
                .then_some(SymbolDoubt::WallOrFloor),
            _ => None,
        }
    }

    /// After an `@` every letter is a key. Elsewhere one with no door must be like a key in some other
    /// way: it follows the keys before it in the alphabet, or is a decoy among keys that have doors.
    fn is_lone_key(&self, entry: &Gloss, letter: Letter, company: &Company) -> bool {
        let is_door = |entry: &Gloss| entry.means(Meaning::Mark(Mark::Door(letter)));
        if self.start == Some('@') || self.entries.iter().any(is_door) {
            return false;
        }
        let is_next = entry.count == 1 && ('a'..letter.key()).all(|earlier| self.has(earlier));
        let is_decoy = company.has_pair && !"vx".contains(letter.key());
        self.is_matrix && !company.has_pair || !is_next && !is_decoy
    }

    /// The refusal of `entry`, which stands at `cell`.
    pub(super) fn refusal(
        &self,
        entry: &Gloss,
        doubt: SymbolDoubt,
        cell: Cell,
        sheet: &Sheet,
    ) -> Diagnostic {
        let name = entry.symbol.name();
        let other = |meaning| {
            let is_other = |other: &&Gloss| other.means(meaning) && other.code != entry.code;
            let others = self.entries.iter().filter(is_other);
            others
                .min_by_key(|other| other.is_unsure())
                .map_or(String::new(), |other| other.symbol.name())
        };
        let why = match doubt {
            SymbolDoubt::Unknown if entry.symbol.is_undecoded() => {
                let fault = Diagnostic::new(format!(
                    "the cell at {cell} has a byte that is no character"
                ));
                return sheet
                    .point(fault, cell, "not decoded")
                    .with_remedy("name the file's encoding", Remedy::Encoding);
            }
            SymbolDoubt::Unknown => self.what_it_is_not(&entry.symbol),
            SymbolDoubt::SecondWall => format!(
                "could be a wall like `{}`, or something else",
                other(Meaning::Wall)
            ),
            SymbolDoubt::SecondFloor => format!(
                "could be an empty cell like `{}`, or a wall",
                other(Meaning::Floor)
            ),
            SymbolDoubt::EmptyCell => "is an empty cell among numbers".into(),
            SymbolDoubt::WallOrFloor => "could be wall or floor".into(),
            SymbolDoubt::SecondExit => format!(
                "could be an exit like `{}`, or something else",
                other(Meaning::EXIT)
            ),
            SymbolDoubt::ExitOrDoor => "could be the exit, or a door".into(),
            SymbolDoubt::ExitOrArrow => {
                "could be the exit or an arrow, since there is an `E` too".into()
            }
            SymbolDoubt::StartOrDoor => "could be the start, or the door of key `a`".into(),
            SymbolDoubt::StartOrWall => format!(
                "is in {}, and so is hardly the start",
                counted(entry.count, "place")
            ),
            SymbolDoubt::WallOrDoor => "could be wall, or the door of key `x`".into(),
            SymbolDoubt::LoneKey => "has no door, and so may be no key".into(),
            SymbolDoubt::LoneDoor => "may be no door, since the maze has no keys".into(),
            SymbolDoubt::RepeatedStop => {
                format!("is in {}, and so is no stop", counted(entry.count, "place"))
            }
            SymbolDoubt::StopOrCost => "could be a stop, or a cost".into(),
        };
        let help = format!("the symbols are {}\nsay what they mean", self.census());
        let fault = Diagnostic::new(format!("`{name}` at {cell} {why}"));
        let label = if doubt == SymbolDoubt::Unknown {
            "unknown"
        } else {
            "in doubt"
        };
        sheet
            .point(fault, cell, label)
            .with_remedy(help, Remedy::Legend)
    }

    fn what_it_is_not(&self, symbol: &Symbol) -> String {
        let word = symbol.to_string();
        match Decimal::both_values(&word) {
            Some([one, other]) => format!("could be {} or {}", one.min(other), one.max(other)),
            None if symbol.is_word() && word.parse().is_ok_and(|number: f64| !number.is_nan()) => {
                "is too small or too large a number".into()
            }
            None if word == "\t" => "is a tab, which could stand for any number of cells".into(),
            None if self.hints.legend.numbers_are_costs => "is not a number, and so no cost".into(),
            None if self.hints.genre == Genre::Clues => "is no number, empty cell or wall".into(),
            None => "is neither wall, floor nor a mark".into(),
        }
    }

    /// Numbers that stand for themselves are left out.
    fn census(&self) -> String {
        let is_listed = |entry: &&Gloss| !entry.stands_for_itself();
        let listed = self.entries.iter().filter(is_listed).map(|entry| {
            let meaning = match entry.meaning {
                None => "unknown",
                Some(_) if entry.is_unsure() => "in doubt",
                Some(meaning) => meaning.noun(),
            };
            format!("`{}` x{} ({meaning})", entry.symbol.name(), entry.count)
        });
        let census = listed.take(MOST_LISTED).collect::<Vec<_>>().join(", ");
        match self
            .entries
            .iter()
            .filter(is_listed)
            .count()
            .saturating_sub(MOST_LISTED)
        {
            0 => census,
            more => format!("{census} and {more} more"),
        }
    }
}
