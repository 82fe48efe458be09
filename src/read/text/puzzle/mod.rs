//! Puzzles in text.
//!
//! A fill or a loop is a maze with a few more [`symbols`]. A grid of numbers is not: the guesses
//! that find a maze would take a row such as `1 2 3` for a header, or `0 1 0` for walls. So it has
//! its own [`frame`] and its own way to [`cut`] rows. It makes few guesses, and refuses the rest.

mod boxed;
mod cut;
mod frame;
mod labels;
mod symbols;

use self::frame::Frame;
use super::rows::Notes;
use super::{margins, thin_walls};
use crate::read::legend::{self, Conventions};
use crate::read::lines::{Line, lines};
use crate::read::puzzle::Numbered;
use crate::read::structured::document::Source;
use crate::read::structured::{self, Content};
use crate::read::{Diagnostic, Hints, Reading};

pub(in crate::read) fn read_numbered<T>(
    text: &str,
    hints: &Hints,
    build: impl FnOnce(Numbered) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let lines: Vec<Line> = lines(text).collect();
    let source = Source {
        text,
        lines: &lines,
    };
    let mut notes = Notes::default();
    let content = match hints.origin {
        None => structured::only_table(source, hints, &mut notes).transpose()?,
        Some(_) => None,
    };
    let is_structured = content.is_some();
    let strings;
    let mut numbered = match content {
        Some(Content::Cells(sheet)) => {
            sheet.check_even(None)?;
            symbols::read(sheet, hints)?
        }
        Some(Content::Strings(content)) => {
            strings = content;
            let rows: Vec<Line> = strings.iter().flat_map(|string| string.lines()).collect();
            read_lines(&rows, hints, &mut notes)?
        }
        None => read_lines(&lines, hints, &mut notes)?,
    };
    numbered.reading = notes.add_to(numbered.reading);
    numbered.reading.took_layer = is_structured;
    build(numbered)
}

fn read_lines<'a>(
    lines: &[Line<'a>],
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Numbered<'a>, Diagnostic> {
    let frame = Frame::find(lines, hints, notes)?;
    let drawn = frame.drawn_lines(hints);
    let numbered = if let Some(sheet) = boxed::cut(&drawn, notes) {
        symbols::read(sheet?, hints)?
    } else if let Some(rows) = boxed::unframed(&drawn) {
        symbols::read(
            cut::cut(
                &rows,
                &Hints {
                    origin: None,
                    ..hints.clone()
                },
            )?,
            hints,
        )?
    } else if let Some(fenced) = thin_walls::cut(&drawn, hints) {
        let fenced = fenced?;
        let mut numbered = symbols::read(fenced.sheet, hints)?;
        fenced.walls.add_to(&mut numbered.reading);
        numbered
    } else {
        return symbols::read(cut::rows(&frame, hints, notes)?, hints);
    };
    frame.check_size(&numbered.sheet, notes)?;
    Ok(numbered)
}

pub(in crate::read) fn read_plain(
    text: &str,
    hints: &Hints,
    budget: &crate::budget::Budget,
) -> Result<Reading, Diagnostic> {
    let text = &crate::read::characters::tidied(text);
    let widened = symbols::with_those_of_puzzles(text, hints);
    let reading = match read_boxed(text, &widened) {
        Some(reading) => reading?,
        None => super::read(text, &crate::read::job::Job::new(&widened, budget)?)?,
    };
    symbols::refuse_two_floors(&reading, hints)?;
    Ok(reading)
}

/// `None` if the text is no boxed table.
fn read_boxed(text: &str, hints: &Hints) -> Option<Result<Reading, Diagnostic>> {
    if hints.wall.is_some() || !text.contains(thin_walls::is_bar) {
        return None;
    }
    let lines: Vec<Line> = lines(text).collect();
    let mut notes = Notes::default();
    let frame = Frame::find(&lines, hints, &mut notes).ok()?;
    let drawn = frame.drawn_lines(hints);
    if let Some(rows) = boxed::unframed(&drawn) {
        return Some(margins::read(&rows, hints).map(|reading| notes.add_to(reading)));
    }
    let sheet = boxed::cut(&drawn, &mut notes)?;
    Some(sheet.and_then(|sheet| {
        frame.check_size(&sheet, &mut notes)?;
        Ok(notes.add_to(legend::read(&sheet, Conventions::Drawing, hints)?))
    }))
}
