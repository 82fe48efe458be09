//! A whole file: which reader it is for, and what is done with that reader's result.

use std::io::{Cursor, Read};

use super::hints::Genre;
use super::job::Job;
use super::{Diagnostic, Format, Hints, Reading, Units, ends, lines, structured, text, tryout};
use crate::Options;
use crate::budget::Budget;

/// Enough to tell a picture or an array by.
const SIGNATURE_BYTES: u64 = super::signature::HEAD_BYTES as u64;
const ARRAY_SIGNATURE: &[u8] = b"\x93NUMPY";

/// The mazes of a file, as far as it could be read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mazes {
    /// One maze; or several that each know their [case](Reading::case), unless the hints chose one.
    pub readings: Vec<Reading>,
    /// What stopped the reading after the last of them.
    pub fault: Option<Diagnostic>,
}

impl Mazes {
    pub(super) fn into_only(self) -> Result<Reading, Diagnostic> {
        Ok(self.into_all()?.swap_remove(0))
    }

    fn into_all(self) -> Result<Vec<Reading>, Diagnostic> {
        self.fault.map_or(Ok(self.readings), Err)
    }
}

/// What the caller can take.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Maze,
    Cases,
    /// One grid that passes this test.
    Puzzle(&'a dyn Fn(&Reading) -> Result<(), Diagnostic>),
}

/// A file that is held whole, so that it can be read again with other hints.
enum Content {
    Text(String),
    Array(Vec<u8>),
    #[cfg(feature = "png")]
    Picture(super::picture::DecodedPicture),
}

pub(super) fn read(input: impl Read, hints: &Hints, options: &Options, wanted: Wanted) -> Mazes {
    let budget = Budget::new(options);
    read_any(input, hints, &budget, wanted).unwrap_or_else(|fault| Mazes {
        readings: Vec::new(),
        fault: Some(fault),
    })
}

fn read_any(
    input: impl Read,
    hints: &Hints,
    budget: &Budget,
    wanted: Wanted,
) -> Result<Mazes, Diagnostic> {
    // This holds the content's share of the memory limit through every attempt.
    let loading = Job::new(hints, budget)?;
    let content = Content::load(input, &loading)?;
    let attempt = |hints: &Hints| {
        let mut readings = Vec::new();
        let fault = content.read(hints, budget, wanted, &mut readings).err();
        Mazes { readings, fault }
    };
    let mut mazes = attempt(hints);
    let try_out = |fault| tryout::try_out(fault, hints, |hints| attempt(hints).into_all());
    mazes.fault = mazes.fault.map(try_out);
    for reading in &mut mazes.readings {
        reading.warnings.extend(loading.take_waived());
        reading.doubt_about_ends = reading.doubt_about_ends.take().map(try_out);
    }
    Ok(mazes)
}

impl Content {
    fn load(input: impl Read, job: &Job) -> Result<Self, Diagnostic> {
        let (head, input) = peek(input)?;
        let bytes = |input| lines::read_bytes(input, job, |_| Ok(()));
        match Format::of_picture(&head) {
            Some(_) if job.hints.genre == Genre::Clues => {
                Err(Diagnostic::new("numbers cannot be read from a picture")
                    .with_help("type the rows, with `.` for an empty cell"))
            }
            #[cfg(feature = "png")]
            Some(_) => {
                super::picture::DecodedPicture::decode(bytes(input)?, job).map(Self::Picture)
            }
            #[cfg(not(feature = "png"))]
            Some(_) => Err(Diagnostic::new(
                "reading a picture needs the feature `png` or `images`",
            )),
            None if job.hints.units != Units::default() => Err(Diagnostic::new(
                "only a picture has pixels and rooms to count, and this is text",
            )),
            None if job.hints.threshold.is_some() => Err(Diagnostic::new(
                "only a picture has tones to part by a threshold, and this is text",
            )),
            None if head.starts_with(ARRAY_SIGNATURE) => bytes(input).map(Self::Array),
            None => lines::read_text(input, job).map(Self::Text),
        }
    }

    /// Adds its mazes to `readings`, up to the first fault.
    fn read(
        &self,
        hints: &Hints,
        budget: &Budget,
        wanted: Wanted,
        readings: &mut Vec<Reading>,
    ) -> Result<(), Diagnostic> {
        let job = Job::new(hints, budget)?;
        let mut take = |mut reading: Reading, hints: &Hints| {
            reading.warnings.extend(job.take_waived());
            reading.contents = job.contents.borrow().clone();
            readings.push(finish(reading, hints, wanted)?);
            Ok(())
        };
        let outcome = match self {
            Self::Array(bytes) => {
                structured::read_array(bytes, &job).and_then(|reading| take(reading, hints))
            }
            Self::Text(text) => {
                // An origin or a problem says that the text is plain rows.
                let may_have_grammar = hints.origin.is_none() && hints.problem.is_none();
                let parsed = may_have_grammar.then(|| structured::read(text, &job));
                match parsed.flatten() {
                    Some(reading) => reading.and_then(|reading| take(reading, hints)),
                    None => text::read(text, &job, matches!(wanted, Wanted::Cases), |reading| {
                        take(reading, hints)
                    }),
                }
            }
            #[cfg(feature = "png")]
            Self::Picture(picture) => picture
                .read(&job)
                .and_then(|(reading, hints)| take(reading, &hints)),
        };
        outcome.map_err(|fault| fault.with_contents(job.contents.take()))
    }
}

fn finish(mut reading: Reading, hints: &Hints, wanted: Wanted) -> Result<Reading, Diagnostic> {
    refuse_idle_hints(&reading, hints)?;
    ends::settle(&mut reading, hints)?;
    if let Wanted::Puzzle(check) = wanted {
        check(&reading)?;
    }
    Ok(reading)
}

/// The first bytes of `input`, and all of it again.
fn peek(mut input: impl Read) -> Result<(Vec<u8>, impl Read), Diagnostic> {
    let mut head = Vec::new();
    input
        .by_ref()
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut head)
        .map_err(Diagnostic::unreadable)?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

/// Refuses a choice that the file does not offer.
fn refuse_idle_hints(reading: &Reading, hints: &Hints) -> Result<(), Diagnostic> {
    let has_cases = reading.format == Format::Contest || reading.case.is_some();
    if hints.case.is_some_and(|case| case != 1) && !has_cases {
        return Err(Diagnostic::new(format!(
            "the file has no cases to choose from, but one {}",
            reading.format
        )));
    }
    let found = [reading.grid.rows(), reading.grid.columns()];
    if let Some([rows, columns]) = hints.size.filter(|&size| size != found) {
        return Err(Diagnostic::new(format!(
            "the grid has {} rows and {} columns, and not the {rows} by {columns} that were given",
            found[0], found[1]
        )));
    }
    if hints.layer.is_some() && !reading.took_layer {
        return Err(Diagnostic::new(format!(
            "this {} has no layers to choose from",
            reading.format
        )));
    }
    Ok(())
}
