//! The likeliest legends for a sheet that was refused. They are only ever offered, never applied.
//!
//! Each symbol that is open to doubt has a few meanings, each with its surprise in bits. A legend
//! costs the sum of those, and more if the maze is then left without walls, floor or ends.

use super::lore::{self, Bits};
use super::usual::SymbolDoubt;
use super::usual::{Basis, Gloss, UsualSymbols};
use crate::read::hints::{Genre, NeededEnds};
use crate::read::meaning::{Legend, Meaning};
use crate::read::numerals::Decimal;
use crate::read::sheet::{Code, Sheet};
use crate::read::symbol::{Number, Symbol};
use crate::read::{Offer, Setting};
use crate::{Letter, Mark};

/// A legend with more entries than this is no advice.
const MOST_ENTRIES: usize = 60;
/// The partial legends that are kept as each symbol is added.
const BEAM: usize = 256;
const MOST_LEGENDS: usize = 8;
/// A legend that is further than this from the best is no advice.
const FARTHEST: Bits = 3;
/// The entries that a gist spells out.
const MOST_TOLD: usize = 4;

/// A symbol that a legend could give another meaning.
struct OpenSymbol<'a> {
    entry: &'a Gloss,
    choices: Vec<(Meaning, Bits)>,
}

/// A meaning for each of the open symbols so far.
#[derive(Clone, Default)]
struct Guess {
    meanings: Vec<Meaning>,
    bits: Bits,
}

struct Guesser<'a> {
    alphabet: &'a UsualSymbols<'a>,
    /// How many outermost cells have each code, and how many there are in all.
    on_border: Vec<u64>,
    border: u64,
    /// The codes at the ends and stops that the caller gave.
    trodden: Vec<Code>,
}

/// What the caller might say of `sheet`, likeliest first.
pub(super) fn offers(alphabet: &UsualSymbols, sheet: &Sheet) -> Vec<Offer> {
    if alphabet.entries.iter().any(is_scrap) || has_underlines(alphabet) {
        return Vec::new();
    }
    let mut on_border = vec![0; sheet.code_count()];
    sheet.border().for_each(|code| on_border[code] += 1);
    let guesser = Guesser {
        alphabet,
        border: on_border.iter().sum(),
        on_border,
        trodden: alphabet
            .hints
            .given_cells()
            .filter_map(|(_, cell)| sheet.at(cell))
            .collect(),
    };
    let mut offers = guesser.rules();
    if !guesser.has_measures() {
        offers.extend(guesser.legends());
    }
    offers.sort_by_key(|&(_, bits)| bits);
    offers.into_iter().map(|(offer, _)| offer).collect()
}

/// Whether it is a piece of a list or a remark, such as `(10`. No legend makes a maze of those.
fn is_scrap(entry: &Gloss) -> bool {
    let Symbol::Word(word) = &entry.symbol else {
        return false;
    };
    entry.is_unsure()
        && word.contains(char::is_alphanumeric)
        && word.contains(['(', ')', '[', ']', '=', '|'])
}

/// Beside bars, `_` is a wall below a cell, and neither wall nor floor as a cell of its own.
fn has_underlines(alphabet: &UsualSymbols) -> bool {
    let is_unsure = |symbol| {
        alphabet
            .entry(&Symbol::Char(symbol))
            .is_some_and(Gloss::is_unsure)
    };
    is_unsure('_') && is_unsure('|') && alphabet.entry(&Symbol::SPACE).is_some()
}

impl Guesser<'_> {
    /// The settings that give many symbols their meanings at once, with their bits beyond the best legend's.
    fn rules(&self) -> Vec<(Offer, Bits)> {
        let UsualSymbols { entries, hints, .. } = self.alphabet;
        let unsure = || entries.iter().filter(|entry| entry.is_unsure());
        let numbers = || {
            entries
                .iter()
                .filter(|entry| !entry.is_given())
                .filter_map(|entry| entry.symbol.as_number())
        };
        let mut offers = Vec::new();
        if hints.genre != Genre::Maze {
            return offers;
        }
        if unsure().any(|entry| matches!(entry.symbol, Symbol::Char('^' | 'v' | '<' | '>'))) {
            offers.push((Offer::new([Setting::Arrows], "^ v < > are arrows"), 0));
        }
        let has_two_values = |entry: &Gloss| Decimal::is_needed_for(&entry.symbol.to_string());
        let may_be_costs = numbers().any(|number| number > 1.0 || number.fract() > 0.0)
            || unsure().any(has_two_values);
        if may_be_costs && !hints.legend.numbers_are_costs {
            let walls = numbers().filter(|&number| number <= 0.0).count() as Bits;
            let is_few = unsure().count() < 4;
            let offer = Offer::new([Setting::Costs], "every number is a cost");
            let bits = if is_few { 2 * walls } else { 0 };
            offers.push((
                offer,
                bits + FARTHEST * Bits::from(self.has_wall_of_tiles()),
            ));
        }
        if unsure().count() > MOST_ENTRIES
            && let Some(wall) = entries
                .iter()
                .max_by_key(|entry| self.on_border[entry.code])
        {
            let gist = format!("`{}` is wall, and all else is floor", wall.symbol.name());
            offers.push((
                Offer::new([Setting::Wall(wall.symbol.to_string())], gist),
                1,
            ));
        }
        offers
    }

    fn legends(&self) -> Vec<(Offer, Bits)> {
        let entries = self
            .alphabet
            .entries
            .iter()
            .filter(|entry| !entry.is_given());
        let open = entries.map(|entry| OpenSymbol {
            entry,
            choices: self.choices(entry),
        });
        let open: Vec<OpenSymbol> = open
            .filter(|open| open.choices.len() > 1)
            .take(MOST_ENTRIES + 1)
            .collect();
        if open.len() > MOST_ENTRIES {
            return Vec::new();
        }
        let mut guesses = vec![Guess::default()];
        for symbol in &open {
            let extended = guesses
                .iter()
                .flat_map(|guess| self.extended(guess, symbol));
            guesses = extended.collect();
            guesses.sort_by_key(|guess| guess.bits);
            guesses.truncate(BEAM);
        }
        let fixed = self
            .alphabet
            .entries
            .iter()
            .filter(|entry| open.iter().all(|open| open.entry.code != entry.code));
        let mut fixed: Vec<Meaning> = fixed.filter_map(|entry| entry.meaning).collect();
        fixed.dedup_by(|one, other| one.noun() == other.noun());
        for guess in &mut guesses {
            guess.bits += self.bits_of_what_is_missing(&[&fixed[..], &guess.meanings].concat());
        }
        guesses.sort_by_key(|guess| guess.bits);
        let least = guesses.first().map_or(0, |guess| guess.bits);
        let offers = guesses
            .iter()
            .take_while(|guess| guess.bits - least <= FARTHEST)
            .filter_map(|guess| Some((offer(&open, guess)?, guess.bits - least)));
        offers.take(MOST_LEGENDS).collect()
    }

    fn extended(&self, guess: &Guess, symbol: &OpenSymbol) -> Vec<Guess> {
        let has = |meaning| guess.meanings.contains(&meaning);
        let is_possible = |&&(meaning, _): &&(Meaning, Bits)| match meaning {
            Meaning::Wall => !self.trodden.contains(&symbol.entry.code),
            Meaning::Start => !has(Meaning::Start),
            _ => true,
        };
        let extend = |&(meaning, bits): &(Meaning, Bits)| {
            // Of two numbers or letters, the start is usually the earlier.
            let is_backward = meaning == Meaning::Start && has(Meaning::EXIT) && bits > 1;
            Guess {
                meanings: [&guess.meanings[..], &[meaning]].concat(),
                bits: guess.bits + bits + 4 * Bits::from(is_backward),
            }
        };
        symbol
            .choices
            .iter()
            .filter(is_possible)
            .map(extend)
            .collect()
    }

    fn bits_of_what_is_missing(&self, meanings: &[Meaning]) -> Bits {
        let hints = self.alphabet.hints;
        let count = |wanted| {
            meanings
                .iter()
                .filter(|&&meaning| meaning == wanted)
                .count()
        };
        let is_goal = |meaning: &Meaning| {
            matches!(*meaning, Meaning::EXIT | Meaning::COLLECT | Meaning::STOP)
        };
        let needs_start = hints.genre == Genre::Maze && hints.needed_ends != NeededEnds::Neither;
        let needs_goal = hints.genre == Genre::Maze && hints.needed_ends == NeededEnds::Both;
        let starts = count(Meaning::Start) + usize::from(hints.from.is_some());
        let exits = count(Meaning::EXIT) + usize::from(!hints.to.is_empty());
        let surprises = [
            (count(Meaning::Wall) == 0, 5),
            (count(Meaning::Wall) > 1, 1),
            (!meanings.iter().any(|meaning| meaning.is_floor()), 12),
            (needs_start && starts == 0, 9),
            (needs_goal && exits == 0 && !meanings.iter().any(is_goal), 9),
            (starts > 1, 4),
            (exits > 1, 3),
        ];
        surprises
            .iter()
            .filter(|(is_so, _)| *is_so)
            .map(|(_, bits)| bits)
            .sum()
    }

    /// The meanings that `entry` could have. One that is beyond doubt has a single choice, or none.
    fn choices(&self, entry: &Gloss) -> Vec<(Meaning, Bits)> {
        let UsualSymbols {
            is_matrix, hints, ..
        } = self.alphabet;
        let letter = entry.symbol.as_char().and_then(Letter::new);
        let door = letter.map(|letter| Meaning::Mark(Mark::Door(letter)));
        let mut choices: Vec<(Meaning, Bits)> = match (entry.ground, &entry.symbol) {
            (Basis::Unsure(SymbolDoubt::ExitOrDoor), _) => vec![(Meaning::EXIT, 0)],
            (Basis::Unsure(SymbolDoubt::StartOrDoor | SymbolDoubt::WallOrDoor), _) => {
                Vec::from_iter(door.map(|door| (door, 1)))
            }
            (Basis::Unsure(SymbolDoubt::SecondExit), _) => {
                vec![(Meaning::EXIT, 0), (Meaning::Wall, 3)]
            }
            (Basis::Unsure(SymbolDoubt::SecondWall), _) => {
                vec![(Meaning::Floor, 2), (Meaning::COLLECT, 2)]
            }
            (Basis::Unsure(_), _) => self.any_meaning(entry),
            (_, Symbol::Char('0' | '1') | Symbol::Bool(_))
                if *is_matrix && hints.genre != Genre::Clues =>
            {
                vec![(Meaning::Wall, 4), (Meaning::Floor, 4)]
            }
            // One wall is hardly a maze's walls, and several `G`s are Pac-Man's ghosts.
            (_, Symbol::Char('#')) if entry.count == 1 => vec![(Meaning::Start, 2)],
            (_, Symbol::Char('G')) if entry.count > 1 => vec![(Meaning::Floor, 1)],
            (_, Symbol::Char('*')) => vec![(Meaning::Floor, 3), (Meaning::COLLECT, 5)],
            (_, Symbol::Char('.')) if self.alphabet.entry(&Symbol::SPACE).is_some() => {
                vec![(Meaning::COLLECT, 3)]
            }
            _ => Vec::new(),
        };
        let usual = match entry.ground {
            Basis::Unsure(SymbolDoubt::StartOrWall | SymbolDoubt::RepeatedStop) => None,
            Basis::Unsure(SymbolDoubt::LoneKey | SymbolDoubt::LoneDoor) => {
                entry.meaning.map(|mark| (mark, 4))
            }
            Basis::Unsure(_) => entry.meaning.map(|meaning| (meaning, 1)),
            _ => entry.meaning.map(|meaning| (meaning, 0)),
        };
        if let Some((meaning, _)) = usual {
            choices.retain(|&(other, _)| other != meaning);
        }
        choices.splice(..0, usual);
        choices.retain(|(meaning, _)| hints.genre == Genre::Maze || *meaning != Meaning::COLLECT);
        choices
    }

    fn any_meaning(&self, entry: &Gloss) -> Vec<(Meaning, Bits)> {
        let hints = self.alphabet.hints;
        if hints.legend.numbers_are_costs
            && let Some([one, other]) = Decimal::both_values(&entry.symbol.to_string())
        {
            let cost = |value| Meaning::Cost(Number::new(value));
            return vec![(cost(one.max(other)), 0), (cost(one.min(other)), 1)];
        }
        let runs_round = 2 * self.on_border[entry.code] > self.border;
        let is_on_border = self.on_border[entry.code] > 0;
        let mut choices = vec![
            (Meaning::Floor, if runs_round { 4 } else { 2 }),
            (
                Meaning::Wall,
                4 - Bits::from(is_on_border) - 2 * Bits::from(runs_round),
            ),
            (Meaning::COLLECT, 7),
        ];
        if entry.count == 1 && hints.genre != Genre::Clues {
            choices.extend([(Meaning::Start, 5), (Meaning::EXIT, 5)]);
        }
        let has = |symbol| self.alphabet.entry(&Symbol::Char(symbol)).is_some();
        if matches!(entry.symbol, Symbol::Char('-' | '|')) && has('-') && has('|') {
            return vec![(Meaning::Wall, 0), (Meaning::Floor, 2 * FARTHEST)];
        }
        for (meaning, bits) in &mut choices {
            if lore::suggests(&entry.symbol, *meaning) {
                *bits = if runs_round && *meaning != Meaning::Wall {
                    2
                } else {
                    0
                };
            }
        }
        choices
    }

    /// Whether a symbol with no meaning runs all round, as a wall would and a cost would not.
    fn has_wall_of_tiles(&self) -> bool {
        let runs_round =
            |entry: &Gloss| entry.is_unsure() && 10 * self.on_border[entry.code] >= 9 * self.border;
        self.alphabet.entries.iter().any(runs_round)
    }

    /// Whether the numbers are too many and too varied for each to have a meaning of its own.
    fn has_measures(&self) -> bool {
        let UsualSymbols { entries, hints, .. } = self.alphabet;
        let is_measure = |entry: &&Gloss| {
            let number = entry.symbol.as_number();
            !entry.is_given() && number.is_some_and(|number| number > 1.0 || number.fract() > 0.0)
        };
        let measures = || entries.iter().filter(is_measure);
        let cells: u64 = entries.iter().map(|entry| entry.count).sum();
        hints.genre == Genre::Maze
            && !hints.legend.numbers_are_costs
            && !self.has_wall_of_tiles()
            && measures()
                .filter(|entry| entry.count < cells.div_ceil(4))
                .count()
                > 2
            && 3 * measures().map(|entry| entry.count).sum::<u64>() >= cells
    }
}

/// The legend that `guess` needs, unless that says nothing.
fn offer(open: &[OpenSymbol], guess: &Guess) -> Option<Offer> {
    let mut legend = Legend::default();
    let mut told = Vec::new();
    for (OpenSymbol { entry, .. }, &meaning) in open.iter().zip(&guess.meanings) {
        if entry.is_unsure() || !entry.means(meaning) {
            legend.add(entry.symbol.clone(), meaning);
            told.push(format!("`{}` {}", entry.symbol.name(), meaning.predicate()));
        }
    }
    if told.len() > MOST_TOLD {
        told.splice(MOST_TOLD - 1.., ["so on".into()]);
    }
    let gist = match told.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{}, and {last}", others.join(", ")),
    };
    Some(Offer::new([Setting::Legend(legend)], gist))
}
