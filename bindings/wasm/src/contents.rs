//! The symbols and the layers of a file.

use mazewise::read;
use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Contents {
    symbols: Vec<Symbol>,
    layers: Vec<String>,
}

#[derive(Serialize)]
struct Symbol {
    symbol: String,
    count: u64,
    meaning: Option<String>,
}

impl From<&read::Contents> for Contents {
    fn from(contents: &read::Contents) -> Self {
        let symbol = |used: read::SymbolInUse| Symbol {
            symbol: used.symbol,
            count: used.count,
            meaning: used.meaning,
        };
        Self {
            symbols: contents.symbols().map(symbol).collect(),
            layers: contents.layers().into(),
        }
    }
}
