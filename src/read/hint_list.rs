//! [`Hints`] as a front spells them.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::contest::Statement;
use super::{Diagnostic, Encoding, Hints, Legend, Units};
use crate::Cell;

/// Each field is the [`Hints`] method of the same name. It is what those are deserialised from, and
/// is [only for the fronts](crate#the-feature-fronts).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "the methods have them")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct HintList {
    pub from: Option<Cell>,
    pub to: Vec<Cell>,
    pub via: Vec<Cell>,
    pub wall: Option<String>,
    #[serde(deserialize_with = "parsed")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub legend: Option<Legend>,
    pub costs: bool,
    pub arrows: bool,
    pub layer: Option<String>,
    pub origin: Option<TextOrigin>,
    pub size: Option<GridSize>,
    #[serde(deserialize_with = "parsed")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub encoding: Option<Encoding>,
    pub units: Units,
    pub threshold: Option<u8>,
    pub case: Option<u64>,
    #[cfg_attr(
        feature = "typescript",
        tsify(type = "string | { name: string; text: string }")
    )]
    pub problem: Option<Statement>,
    /// Where the file is in doubt, the usual reading is taken with a warning. This is for a file that
    /// was stored after it had been read, and so must open again.
    pub waives_doubts: bool,
}

/// Where in a text the first cell is, counted from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TextOrigin {
    pub line: usize,
    pub column: usize,
}

/// How large a grid is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GridSize {
    pub rows: usize,
    pub columns: usize,
}

impl<'de> Deserialize<'de> for Hints {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        HintList::deserialize(given).map(Into::into)
    }
}

/// The name of a [sample](Statement::samples), or the `name` and the `text` of a problem file.
impl<'de> Deserialize<'de> for Statement {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum GivenProblem {
            Sample(String),
            File { name: String, text: String },
        }
        match GivenProblem::deserialize(given)? {
            GivenProblem::Sample(name) => Self::sample(&name).ok_or_else(|| {
                let names: Vec<_> = Self::samples().map(|(name, _)| name).collect();
                D::Error::custom(format!("{name:?} is none of {}", names.join(", ")))
            }),
            GivenProblem::File { name, text } => Self::read(text.as_bytes(), &name)
                .map_err(|fault| D::Error::custom(format!("in the problem file, {fault:?}"))),
        }
    }
}

impl From<HintList> for Hints {
    fn from(list: HintList) -> Self {
        let mut hints = Self {
            from: list.from,
            to: list.to,
            via: list.via,
            legend: list.legend.unwrap_or_default(),
            layer: list.layer,
            size: list.size.map(|size| [size.rows, size.columns]),
            encoding: list.encoding,
            units: list.units,
            case: list.case,
            problem: list.problem,
            waives_doubts: list.waives_doubts,
            ..Self::default()
        };
        if let Some(characters) = &list.wall {
            hints = hints.wall(characters);
        }
        if let Some(TextOrigin { line, column }) = list.origin {
            hints = hints.origin(line, column);
        }
        if let Some(percent) = list.threshold {
            hints = hints.threshold(percent);
        }
        if list.costs {
            hints = hints.costs();
        }
        if list.arrows { hints.arrows() } else { hints }
    }
}

fn parsed<'de, D, T>(given: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err = Diagnostic>,
{
    let text = Option::<String>::deserialize(given)?;
    let value = text.as_deref().map(str::parse).transpose();
    value.map_err(D::Error::custom)
}
