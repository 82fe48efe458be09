//! Errors and warnings as data.

use mazewise::MazeError;
use mazewise::explain::ExplainError;
use mazewise::puzzle::PuzzleError;
use mazewise::read::{self, Diagnostic, Units};
use mazewise::write::Unwritable;
use serde::Serialize;
use tsify::Tsify;

use super::contents::Contents;
use super::offer::Offer;
use crate::given::BadData;
use mazewise::Cell;

pub(super) type Outcome<T> = Result<T, Fault>;

/// An error or a warning. All its text may come from the user's file.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub(super) struct Fault {
    message: String,
    /// What to try next. It may have several lines.
    help: Option<String>,
    /// Where it is in the file, then other places that bear on it.
    #[tsify(type = "Place[]")]
    places: Box<[Place]>,
    /// The cell at fault in a puzzle that was given as data.
    cell: Option<Cell>,
    remedy: Option<Remedy>,
    /// Up to three ways to read the file after all, likeliest first.
    #[tsify(type = "Offer[]")]
    offers: Box<[Offer]>,
    /// What had been seen of a file when it was refused.
    contents: Box<Contents>,
}

/// Lines and columns count from 1.
#[derive(Serialize, Tsify)]
struct Place {
    line: u64,
    column: u64,
    /// The line, or a part of a long one, is `before + meant + after`.
    before: String,
    meant: String,
    after: String,
    label: String,
}

/// The hint that would settle a fault.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Remedy {
    Start,
    Exit,
    Ends,
    Walls,
    Layer,
    Case,
    Legend,
    Origin,
    Encoding,
    Units { units: Units },
    ReadAsMaze,
    ReadAsQueries,
    Shrink,
}

impl Fault {
    pub(super) fn new(message: impl ToString) -> Self {
        Self {
            message: message.to_string(),
            help: None,
            places: Box::default(),
            cell: None,
            remedy: None,
            offers: Box::default(),
            contents: Box::default(),
        }
    }

    pub(super) fn with_help(mut self, help: &str) -> Self {
        self.help = Some(help.into());
        self
    }

    /// It is about a picture that would lose nothing by being made smaller.
    pub(super) fn for_want_of_shrinking(mut self) -> Self {
        self.remedy = Some(Remedy::Shrink);
        self
    }

    pub(super) fn all(diagnostics: &[Diagnostic]) -> Vec<Self> {
        diagnostics.iter().cloned().map(Self::from).collect()
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            help: diagnostic.help().map(String::from),
            places: diagnostic.places().iter().map(Place::from).collect(),
            remedy: diagnostic.remedy().and_then(Remedy::of),
            offers: diagnostic.offers().iter().map(Offer::from).collect(),
            contents: Box::new(diagnostic.contents().into()),
            ..Self::new(diagnostic.message())
        }
    }
}

impl From<PuzzleError> for Fault {
    fn from(error: PuzzleError) -> Self {
        Self {
            cell: error.cell(),
            ..Self::new(error)
        }
    }
}

impl From<MazeError> for Fault {
    fn from(error: MazeError) -> Self {
        Self::new(error)
    }
}

impl From<ExplainError> for Fault {
    fn from(error: ExplainError) -> Self {
        Self::new(error)
    }
}

impl From<Unwritable> for Fault {
    fn from(error: Unwritable) -> Self {
        Self::new(error)
    }
}

impl From<BadData> for Fault {
    fn from(BadData(message): BadData) -> Self {
        Self::new(message)
    }
}

impl From<&read::Place> for Place {
    fn from(place: &read::Place) -> Self {
        Self {
            line: place.line,
            column: place.column,
            before: place.excerpt[..place.span.start].into(),
            meant: place.excerpt[place.span.clone()].into(),
            after: place.excerpt[place.span.end..].into(),
            label: place.label.clone(),
        }
    }
}

impl Remedy {
    fn of(remedy: &read::Remedy) -> Option<Self> {
        Some(match remedy {
            read::Remedy::Start => Self::Start,
            read::Remedy::Exit => Self::Exit,
            read::Remedy::Ends => Self::Ends,
            read::Remedy::Walls => Self::Walls,
            read::Remedy::Layer => Self::Layer,
            read::Remedy::Case => Self::Case,
            read::Remedy::Legend => Self::Legend,
            read::Remedy::Origin => Self::Origin,
            read::Remedy::Encoding => Self::Encoding,
            &read::Remedy::Units(units) => Self::Units { units },
            read::Remedy::ReadAsMaze => Self::ReadAsMaze,
            read::Remedy::ReadAsQueries => Self::ReadAsQueries,
            _ => return None,
        })
    }
}
