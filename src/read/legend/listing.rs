//! The symbols of a sheet, as the contents of its file list them.

use super::usual::{Gloss, UsualSymbols};
use crate::read::meaning::Meaning;
use crate::read::symbol::Symbol;

/// A table of real numbers has too many symbols to list.
const MOST_SYMBOLS: usize = 100;

/// Among so few, even a number that is its own cost may be worth another meaning.
const FEW_SYMBOLS: usize = 20;

pub(super) fn listed_symbols(alphabet: &UsualSymbols) -> Vec<(Symbol, u64, Option<Meaning>)> {
    let are_few = alphabet.entries.len() <= FEW_SYMBOLS;
    let is_listed =
        |entry: &&Gloss| !entry.stands_for_itself() || are_few && !entry.means(Meaning::Clue);
    let listed = alphabet.entries.iter().filter(is_listed);
    listed
        .take(MOST_SYMBOLS)
        .map(|entry| {
            (
                entry.symbol.clone(),
                entry.count,
                entry.meaning.filter(|_| !entry.is_unsure()),
            )
        })
        .collect()
}
