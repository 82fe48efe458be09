//! What a file was found to hold, whether or not that made a maze.

use super::meaning::{Meaning, written};
use super::symbol::Symbol;

/// The symbols and the layers of a file, for a front that lets its user say what they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Each with how many cells have it.
    pub(super) symbols: Vec<(Symbol, u64, Option<Meaning>)>,
    pub(super) layers: Vec<String>,
}

/// A symbol of a file, as the present hints have it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolInUse {
    /// As a [`Legend`](super::Legend) writes it.
    pub symbol: String,
    /// How many cells have it.
    pub count: u64,
    /// As a legend writes it. `None` if it has no meaning, or one that is in doubt.
    pub meaning: Option<String>,
}

impl Contents {
    /// The first hundred symbols, without clues, or a multitude of numbers that are their own cost.
    pub fn symbols(&self) -> impl Iterator<Item = SymbolInUse> {
        self.symbols
            .iter()
            .map(|(symbol, count, meaning)| SymbolInUse {
                symbol: written(symbol),
                count: *count,
                meaning: meaning.map(Meaning::written),
            })
    }

    /// The names that [`Hints::layer`](super::Hints::layer) can choose from.
    pub fn layers(&self) -> &[String] {
        &self.layers
    }
}
