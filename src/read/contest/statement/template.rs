//! What the judge prints for a case: plain text, with a few fields in braces.

use toml::Spanned;

use super::file::Flaw;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputField {
    Case,
    Steps,
    Cells,
    Cost,
    CostWithStart,
    Moves,
    Count,
}

impl OutputField {
    fn written(self) -> &'static str {
        match self {
            Self::Case => "{case}",
            Self::Steps => "{steps}",
            Self::Cells => "{cells}",
            Self::Cost => "{cost}",
            Self::CostWithStart => "{cost-with-start}",
            Self::Moves => "{moves}",
            Self::Count => "{count}",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum OutputPiece {
    Text(String),
    Field(OutputField),
}

#[derive(Clone, Debug)]
pub(crate) struct Template(pub(crate) Vec<OutputPiece>);

impl Template {
    pub(super) fn of_text(text: &str) -> Self {
        Self(vec![OutputPiece::Text(text.into())])
    }

    /// A brace before a letter must begin one of `fields`. Any other is text.
    pub(super) fn parse(given: &Spanned<String>, fields: &[OutputField]) -> Result<Self, Flaw> {
        let opens_field = |text: &str| {
            let name = text.strip_prefix('{').map(str::trim_start);
            name.is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        let mut pieces = Vec::new();
        let mut rest = given.get_ref().as_str();
        while let Some((at, _)) = rest
            .match_indices('{')
            .find(|&(at, _)| opens_field(&rest[at..]))
        {
            let (text, after) = rest.split_at(at);
            let word = after.split_inclusive('}').next().unwrap_or(after);
            let Some(&field) = fields.iter().find(|field| field.written() == word) else {
                let names = fields.iter().map(|field| field.written());
                return Err(Flaw::unknown(given, word, "field of this output", names));
            };
            pieces.extend((at > 0).then(|| OutputPiece::Text(text.into())));
            pieces.push(OutputPiece::Field(field));
            rest = &after[word.len()..];
        }
        pieces.extend((!rest.is_empty()).then(|| OutputPiece::Text(rest.into())));
        Ok(Self(pieces))
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = OutputField> {
        self.0.iter().filter_map(|piece| match piece {
            OutputPiece::Field(field) => Some(*field),
            OutputPiece::Text(_) => None,
        })
    }
}
