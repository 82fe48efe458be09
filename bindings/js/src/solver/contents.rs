//! The symbols and the layers of a file.

use mazewise::read;
use serde::Serialize;
use tsify::Tsify;

#[derive(Default, Serialize, Tsify)]
pub(super) struct Contents {
    symbols: Vec<SymbolUse>,
    layers: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
struct SymbolUse {
    /// As a legend needs it.
    symbol: String,
    count: u64,
    /// `null` if it is unknown or in doubt.
    meaning: Option<String>,
}

impl From<&read::Contents> for Contents {
    fn from(contents: &read::Contents) -> Self {
        let symbol = |used: read::SymbolInUse| SymbolUse {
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
