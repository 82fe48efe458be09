//! Errors and warnings about input, with their place.

use std::fmt;
use std::ops::Range;

use super::excerpt::{CONTEXT, clipped, push_escaped};
use super::{Contents, Offer};
use crate::model::numbering::first_number;
use crate::{Cell, GaveUp, Grid, MazeError};

/// A fault in the input, or a guess made while reading it. As an `Err` it is fatal; in a list of
/// warnings it is not.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Particulars>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Particulars {
    message: String,
    places: Vec<Place>,
    help: Option<String>,
    remedy: Option<Remedy>,
    offers: Vec<Offer>,
    contents: Contents,
    gave_up: Option<GaveUp>,
    #[cfg(feature = "png")]
    spots: Option<super::Spots>,
}

/// What a user can say or do to settle a matter. The library's messages name no flag, keyword or
/// button: each front ends [`Diagnostic::help`] with its own, as in "choose one *with --case N*".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give the start: [`Hints::from`](super::Hints::from).
    Start,
    /// Give the exit: [`Hints::to`](super::Hints::to).
    Exit,
    /// Name the walls: [`Hints::wall`](super::Hints::wall).
    Walls,
    /// Say what symbols mean: [`Hints::legend`](super::Hints::legend).
    Legend,
    /// Choose a layer or a table: [`Hints::layer`](super::Hints::layer).
    Layer,
    /// Say where the grid is: [`Hints::origin`](super::Hints::origin) and
    /// [`Hints::size`](super::Hints::size).
    Origin,
    /// Name the encoding: [`Hints::encoding`](super::Hints::encoding).
    Encoding,
    /// Give both the start and the exit.
    Ends,
    /// Measure a picture in these: [`Hints::units`](super::Hints::units).
    Units(super::Units),
    /// Choose a case: [`Hints::case`](super::Hints::case).
    Case,
    /// Read the file as one maze: [`maze`](super::maze).
    ReadAsMaze,
    /// Read the file as queries: [`Queries`](super::Queries).
    ReadAsQueries,
}

impl Diagnostic {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Particulars {
            message: message.to_string(),
            places: Vec::new(),
            help: None,
            remedy: None,
            offers: Vec::new(),
            contents: Contents::default(),
            gave_up: None,
            #[cfg(feature = "png")]
            spots: None,
        }))
    }

    pub(super) fn unreadable(error: impl fmt::Display) -> Self {
        Self::new(format!("the input cannot be read: {error}"))
    }

    /// `cell` is not on the floor of `grid`, as `error` says.
    pub(super) fn misplaced(error: MazeError, grid: &Grid, cell: Cell) -> Self {
        let swapped = Cell::new(cell.column, cell.row);
        let form = match first_number() {
            0 => "(row, column), counted from 0",
            _ => "ROW,COLUMN, counted from 1",
        };
        Self::new(error).with_help(match grid.is_floor(swapped) {
            true => format!("{swapped} is floor: are row and column swapped? A cell is {form}"),
            false => format!("a cell is {form}"),
        })
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.places.push(place);
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The same, with one more line of help. This is
    /// [only for the fronts](crate#the-feature-fronts).
    #[cfg(feature = "fronts")]
    #[must_use]
    pub fn with_more_help(self, more: &str) -> Self {
        let help = match (self.help(), self.remedy()) {
            // A front ends the last line with its name for the remedy.
            (Some(help), Some(_)) => format!("{more}\n{help}"),
            (Some(help), None) => format!("{help}\n{more}"),
            (None, _) => more.into(),
        };
        self.with_help(help)
    }

    /// `help` must read well both alone and followed by "with" and a front's name for `remedy`.
    pub(crate) fn with_remedy(mut self, help: impl Into<String>, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self.with_help(help)
    }

    /// Proposes readings, likeliest first. Each is tried before the caller sees it, and dropped
    /// unless it leads to a maze.
    pub(super) fn offering(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.0.offers.extend(offers);
        self
    }

    pub(super) fn take_offers(&mut self) -> Vec<Offer> {
        std::mem::take(&mut self.0.offers)
    }

    pub(super) fn with_contents(mut self, contents: Contents) -> Self {
        self.0.contents = contents;
        self
    }

    /// What had been seen of the file when it was refused.
    pub fn contents(&self) -> &Contents {
        &self.0.contents
    }

    /// Up to three ways to read the file after all, likeliest first.
    pub fn offers(&self) -> &[Offer] {
        &self.0.offers
    }

    #[cfg(feature = "png")]
    pub(super) fn with_spots(mut self, spots: Option<super::Spots>) -> Self {
        self.0.spots = spots;
        self
    }

    /// The places in a picture that it speaks of. It needs the feature `png`.
    #[cfg(feature = "png")]
    pub fn spots(&self) -> Option<&super::Spots> {
        self.0.spots.as_ref()
    }

    /// The limit that stopped the reading, if the input is not at fault.
    pub fn gave_up(&self) -> Option<GaveUp> {
        self.0.gave_up
    }

    /// What the help asks for, if a front may have its own way to offer that.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.remedy.as_ref()
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the fault is, then any other places that bear on it.
    pub fn places(&self) -> &[Place] {
        &self.0.places
    }

    /// What to try next.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.places().first() {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(self.message())
    }
}

/// As displayed, with the help, since this is what `?` in `main` prints.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Diagnostic {}

impl From<GaveUp> for Diagnostic {
    fn from(cause: GaveUp) -> Self {
        let mut stopped = Self::new(match cause {
            GaveUp::TimeLimit => "the time limit passed while the input was being read",
            GaveUp::MemoryLimit => "reading the input would pass the memory limit",
            _ => "the reading was interrupted",
        });
        stopped.0.gave_up = Some(cause);
        stopped
    }
}

impl From<MazeError> for Diagnostic {
    fn from(error: MazeError) -> Self {
        Self::new(error)
    }
}

/// A stretch of one line of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// The line, or the part of a long one around the place, with control characters escaped.
    pub excerpt: String,
    /// The bytes of `excerpt` that are meant.
    pub span: Range<usize>,
    /// A few words on them.
    pub label: String,
}

impl Place {
    /// The bytes `span` of `text`, which is line number `line`.
    pub(crate) fn new(line: u64, text: &str, span: Range<usize>, label: impl Into<String>) -> Self {
        let boundary = |at: usize| {
            (0..=at.min(text.len()))
                .rfind(|&at| text.is_char_boundary(at))
                .unwrap_or(0)
        };
        let (before, rest) = text.split_at(boundary(span.start));
        let (meant, after) = rest.split_at(boundary(span.end).saturating_sub(before.len()));
        let skipped = before.chars().count();
        let mut excerpt = String::from(if skipped > CONTEXT { "…" } else { "" });
        push_escaped(
            &mut excerpt,
            before.chars().skip(skipped.saturating_sub(CONTEXT)),
        );
        let start = excerpt.len();
        excerpt += &clipped(meant);
        let span = start..excerpt.len();
        excerpt += &clipped(after);
        Self {
            line,
            column: skipped as u64 + 1,
            excerpt,
            span,
            label: label.into(),
        }
    }
}
