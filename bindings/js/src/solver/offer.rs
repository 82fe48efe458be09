//! The readings that a refusal offers, as hints to add.

use mazewise::read::{self, Setting};
use serde::Serialize;
use tsify::Tsify;

use mazewise::Cell;
use mazewise::read::{GridSize, TextOrigin, Units};

#[derive(Serialize, Tsify)]
pub(super) struct Offer {
    /// The reading in a few words.
    gist: String,
    /// Entries to add to the legend.
    symbols: Vec<LegendEntry>,
    /// Hints that replace their namesakes.
    hints: MoreHints,
}

#[derive(Serialize, Tsify)]
struct LegendEntry {
    symbol: String,
    meaning: String,
}

#[derive(Default, Serialize, Tsify)]
struct MoreHints {
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrows: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<TextOrigin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<GridSize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<[Cell; 1]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    units: Option<Units>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threshold: Option<u8>,
}

impl From<&read::Offer> for Offer {
    fn from(offer: &read::Offer) -> Self {
        let mut symbols = Vec::new();
        let mut hints = MoreHints::default();
        for setting in offer.settings.iter().cloned() {
            match setting {
                Setting::Costs => hints.costs = Some(true),
                Setting::Arrows => hints.arrows = Some(true),
                Setting::Legend(legend) => {
                    let entries = legend.entries();
                    symbols
                        .extend(entries.map(|(symbol, meaning)| LegendEntry { symbol, meaning }));
                }
                Setting::Wall(characters) => hints.wall = Some(characters),
                Setting::Layer(name) => hints.layer = Some(name),
                Setting::Origin { line, column } => {
                    hints.origin = Some(TextOrigin { line, column })
                }
                Setting::Size { rows, columns } => hints.size = Some(GridSize { rows, columns }),
                Setting::Case(number) => hints.case = Some(number),
                Setting::From(start) => hints.from = Some(start),
                Setting::To(exit) => hints.to = Some([exit]),
                Setting::Pixels => hints.units = Some(Units::Pixels),
                Setting::Threshold(percent) => hints.threshold = Some(percent),
            }
        }
        Self {
            gist: offer.gist.clone(),
            symbols,
            hints,
        }
    }
}
