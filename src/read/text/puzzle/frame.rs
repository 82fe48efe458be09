//! What stands round the rows of a puzzle: a title, a size line, a note below.

use super::symbols::Spelling;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::text::rows::Notes;
use crate::read::text::size_line::{Size, misfit};
use crate::read::{Diagnostic, Hints};

pub(super) struct Frame<'l, 'a> {
    /// All between the title and the note. The first may be a size line.
    pub(super) lines: &'l [Line<'a>],
    /// What the first of them says, if it is one number or two.
    pub(super) size: Option<Size>,
}

impl<'l, 'a> Frame<'l, 'a> {
    pub(super) fn find(
        lines: &'l [Line<'a>],
        hints: &Hints,
        notes: &mut Notes,
    ) -> Result<Self, Diagnostic> {
        let skipped = hints.origin.map_or(0, |origin| origin.line);
        let lines = lines.get(skipped..).unwrap_or_default();
        let is_content = |line: &Line| has_cells(*line) && !is_prose(*line, hints);
        let first = match hints.origin {
            Some(_) => lines.iter().position(|&line| has_cells(line)),
            None => lines.iter().position(is_content),
        };
        let Some((first, last)) = first.zip(lines.iter().rposition(is_content)) else {
            return Err(match lines.iter().find(|line| !line.is_blank()) {
                Some(line) => {
                    Diagnostic::new("the input is not a puzzle").at(line.place("no row of cells"))
                }
                None => Diagnostic::new("the input is empty"),
            });
        };
        for (others, message) in [
            (
                &lines[..first],
                "the text above the puzzle is taken for a title",
            ),
            (&lines[last + 1..], "the text below the puzzle is ignored"),
        ] {
            if let Some(line) = others.iter().find(|line| !line.is_blank()) {
                let warning = Diagnostic::new(message).at(line.place("skipped"));
                notes.warnings.push(warning);
            }
        }
        let may_be_size = |size: &Size| {
            hints.origin.is_none() && first < last && size.0.len() <= 2 && !size.0.contains(&0)
        };
        Ok(Self {
            lines: &lines[first..=last],
            size: Size::of(lines[first]).filter(may_be_size),
        })
    }

    /// The lines as those of a drawing, which never begins with a number.
    pub(super) fn drawn_lines(&self, hints: &Hints) -> Vec<Line<'a>> {
        let column = hints.origin.map_or(0, |origin| origin.column);
        let lines = self.lines.iter().skip(usize::from(self.size.is_some()));
        let lines = lines.skip_while(|line| line.is_blank());
        lines.map(|line| line.after(column)).collect()
    }

    /// Whether the first line gives the size of `sheet`. One number is the side of a square.
    pub(super) fn measures(&self, sheet: &Sheet) -> bool {
        self.size.as_ref().is_some_and(|size| match size.0[..] {
            [side] => side == sheet.height() as u64 && side == sheet.width() as u64,
            _ => size.columns_beside(sheet.height()) == Some(sheet.width()),
        })
    }

    /// Checks `sheet` against the first line, which is known to be no row.
    pub(super) fn check_size(&self, sheet: &Sheet, notes: &mut Notes) -> Result<(), Diagnostic> {
        let Some(Size(numbers)) = &self.size else {
            return Ok(());
        };
        let line = self.lines[0];
        if self.measures(sheet) {
            let evidence = format!("line {} gives the size that the puzzle has", line.number);
            notes.guess("size-line", evidence);
            return Ok(());
        }
        let says = [numbers[0], numbers[numbers.len() - 1]];
        Err(misfit(
            line,
            "puzzle",
            [sheet.height(), sheet.width()],
            says,
        ))
    }
}

/// Whether `line` holds anything, if only empty fields.
pub(super) fn has_cells(line: Line) -> bool {
    !line.text.is_empty() || line.untrimmed.contains('\t')
}

/// Whether at least half of its words are mostly letters. A row with one bad cell is not, and so is
/// refused rather than skipped.
fn is_prose(line: Line, hints: &Hints) -> bool {
    let letters = |word: &str| word.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let is_text =
        |word: &&str| 2 * letters(word) > word.chars().count() && !Spelling::is_known(word, hints);
    let text: Vec<&str> = line.words().filter(is_text).collect();
    let is_code_fence = line.text.trim_start().starts_with("```");
    is_code_fence
        || text.iter().map(|word| letters(word)).sum::<usize>() > 1
            && 2 * text.len() >= line.words().count()
}
