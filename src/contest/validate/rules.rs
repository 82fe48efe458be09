//! Holds each part of a file to the bounds and guarantees of its problem.

use super::cells::{CheckedCells, check_rows};
use super::layout::{Breach, LineReader, Word};
use crate::judge::Judgement;
use crate::read::contest::alphabet::CellKind;
use crate::read::contest::layout::{Framing, HeaderName, InputLayout, Position, Role};
use crate::read::contest::statement::Span;
use crate::read::contest::{Reader, Statement};
use crate::words::counted;
use crate::{Cell, Mark, Options, Reason};

const ANY: Span = 0..=u64::MAX;

/// Every breach of the rules, in order, as far as the file's structure can be followed.
pub fn breaches(bytes: &[u8], statement: &Statement) -> Vec<Breach> {
    let mut lines = LineReader::new(bytes);
    if let Some(words) = cases(&mut lines, statement).and_then(|()| lines.take()) {
        lines.note_here(words[0].column, "there is data after the end");
    }
    lines
        .breaches
        .sort_by_key(|breach| (breach.line, breach.column));
    lines.breaches
}

/// `None` if the file cannot be followed to the end of its cases.
fn cases(lines: &mut LineReader, statement: &Statement) -> Option<()> {
    const COUNT: &str = "the number of cases";
    let allowed = statement.bounds.cases.as_ref().unwrap_or(&(1..=u64::MAX));
    let count = match &statement.layout.framing {
        Framing::One => 1,
        Framing::Counted => {
            let count = line_of(lines, 1, COUNT)?[0];
            lines.number(count, COUNT, allowed)?
        }
        framing => {
            let mut count = 0;
            while !lines.is_at_end(framing) {
                count += 1;
                case(lines, statement, count)?;
            }
            if matches!(framing, Framing::EndedBy(_)) {
                lines.take();
            }
            if let Some(span) = statement
                .bounds
                .cases
                .as_ref()
                .filter(|span| !span.contains(&count))
            {
                let (cases, least, most) = (counted(count, "case"), span.start(), span.end());
                lines.note(
                    1,
                    1,
                    format!("the file has {cases}, and must have from {least} to {most}"),
                );
            }
            return Some(());
        }
    };
    (1..=count).try_for_each(|number| case(lines, statement, number))
}

/// A line of `count` words. Without one, the rest of the file cannot be followed.
fn line_of<'a>(lines: &mut LineReader<'a>, count: usize, what: &str) -> Option<Vec<Word<'a>>> {
    let Some(words) = lines.take() else {
        lines.note(
            lines.number + 1,
            1,
            format!("the file ends where {what} belongs"),
        );
        return None;
    };
    if words.len() != count {
        let (column, found) = (
            words[count.min(words.len() - 1)].column,
            counted(words.len() as u64, "word"),
        );
        lines.note_here(column, format!("expected {what}, and the line has {found}"));
        return None;
    }
    Some(words)
}

/// A number of a header, with its line and its column.
#[derive(Clone, Copy)]
struct HeaderNumber {
    value: Option<u64>,
    at: (usize, usize),
}

fn header(lines: &mut LineReader, statement: &Statement, case: u64) -> Option<Vec<HeaderNumber>> {
    let Statement { layout, bounds, .. } = statement;
    let mut numbers: Vec<HeaderNumber> = Vec::new();
    for &length in &layout.line_lengths {
        let names = &layout.header[numbers.len()..][..length];
        let written: Vec<_> = names.iter().map(|name| name.written()).collect();
        let mut what = format!("case {case}'s header `{}`", written.join(" "));
        if let (Framing::EndedBy(last), true) = (&layout.framing, numbers.is_empty()) {
            what += &format!(" or the terminator `{}`", last.escape_debug());
        }
        for (word, &name) in line_of(lines, length, &what)?.into_iter().zip(names) {
            let usual = match name {
                HeaderName::Rows | HeaderName::Columns | HeaderName::Size => 1..=u64::MAX,
                _ => ANY,
            };
            let span = bounds.of(name).unwrap_or(&usual);
            numbers.push(HeaderNumber {
                value: lines.number(word, &format!("the {}", layout.describe(name)), span),
                at: (lines.number, word.column),
            });
        }
    }
    Some(numbers)
}

fn case(lines: &mut LineReader, statement: &Statement, number: u64) -> Option<()> {
    let (text, earlier) = (lines.rest, lines.breaches.len());
    let header = header(lines, statement, number)?;
    let layout = &statement.layout;
    let size = layout
        .size_at
        .map(|at| usize::try_from(header[at].value?).ok());
    let cells = check_rows(
        lines,
        statement,
        size[0].zip(size[1])?.into(),
        header[0].at.0,
    );
    check_places(lines, layout, &header, &cells);
    if lines.breaches.len() == earlier {
        let text = &text[..text.len() - lines.rest.len()];
        if let Some((mark, message)) = fault_of_answer(statement, text) {
            let own = layout
                .places
                .iter()
                .find(|&&(role, _)| mark.is_some() && layout.mark_of(role) == mark);
            let (line, column) = match own {
                Some((_, Position::InHeader([row, _]))) => header[*row].at,
                _ => header[0].at,
            };
            lines.note(line, column, message);
        }
    }
    Some(())
}

/// The places that no symbol marks must be different floor cells.
fn check_places(
    lines: &mut LineReader,
    layout: &InputLayout,
    header: &[HeaderNumber],
    cells: &CheckedCells,
) {
    let [rows, columns] = cells.size;
    let mut earlier: Vec<(Cell, Role)> = Vec::new();
    for &(role, position) in &layout.places {
        let noun = layout.noun(role);
        let (cell, (line, column)) = match position {
            Position::Fixed(_) => (position.fixed_in(rows, columns), header[0].at),
            Position::InHeader(at) => {
                let [row, column] = [(at[0], rows), (at[1], columns)].map(|(at, length)| {
                    let HeaderNumber {
                        value,
                        at: (line, column),
                    } = header[at];
                    let from_zero = value?
                        .checked_sub(layout.first)
                        .filter(|&at| at < length as u64);
                    if from_zero.is_none() {
                        let (name, first) = (layout.describe(layout.header[at]), layout.first);
                        let last = (length as u64).saturating_sub(1 - first);
                        lines.note(
                            line,
                            column,
                            format!(
                                "the {name} is {}, and must be from {first} to {last}",
                                value?
                            ),
                        );
                    }
                    from_zero.map(|at| at as usize)
                });
                (
                    row.zip(column).map(|(row, column)| Cell::new(row, column)),
                    header[at[0]].at,
                )
            }
        };
        let Some(cell) = cell else { continue };
        let drawn = match cells.kind(cell) {
            Some(CellKind::Start) => Some(Role::Start),
            Some(CellKind::EXIT) => Some(Role::Exit),
            _ => None,
        };
        let same = earlier
            .iter()
            .find(|&&(other, _)| other == cell)
            .map(|&(_, role)| role);
        if let Some(other) = same.or(drawn) {
            lines.note(
                line,
                column,
                format!(
                    "the {noun} and the {} are the same cell",
                    layout.noun(other)
                ),
            );
        }
        if cell.row >= rows || cell.column >= columns {
            lines.note(line, column, format!("the {noun} is outside the grid"));
        } else if cells.kind(cell) == Some(CellKind::Wall) {
            lines.note(line, column, format!("the {noun} at {cell} is in a wall"));
        }
        earlier.push((cell, role));
    }
}

/// What is wrong with the answer to the one case in `text`, and the mark that has no way to it.
fn fault_of_answer(statement: &Statement, text: &[u8]) -> Option<(Option<Mark>, String)> {
    let may_lack_a_goal = !statement.layout.has(Role::Exit);
    if !statement.bounds.always_found
        && !may_lack_a_goal
        && !statement.layout.alphabet.has_portals()
    {
        return None;
    }
    let [opening, _] = statement.framing(1);
    let file = [opening.as_bytes(), text].concat();
    let case = match Reader::new(&file[..]).statement(Some(statement)).next()? {
        Ok(case) => case,
        Err(fault) => return Some((None, fault.message().into())),
    };
    match Judgement::of(statement, &case, &Options::default()) {
        Err(error) => Some((None, error.to_string())),
        Ok(Judgement::NoWay(reason)) if statement.bounds.always_found => {
            let mark = match reason {
                Some(Reason::Unreachable { mark, .. }) => Some(mark),
                _ => None,
            };
            Some((
                mark,
                format!("there is {}", missing_way(statement, reason.as_ref())),
            ))
        }
        Ok(Judgement::Unknown(cause)) if statement.bounds.always_found => {
            Some((None, format!("whether there is a way is {cause}")))
        }
        Ok(_) => None,
    }
}

/// Says which way is missing, in a problem that promises one.
pub(crate) fn missing_way(statement: &Statement, reason: Option<&Reason>) -> String {
    let layout = &statement.layout;
    let stops = layout
        .places
        .iter()
        .filter(|(role, _)| *role == Role::Stop)
        .count();
    let stop = layout.noun(Role::Stop);
    match reason {
        Some(Reason::Unreachable {
            mark: Mark::Exit, ..
        }) if stops == 1 => format!("no way from the {stop} to the exit"),
        Some(Reason::Unreachable { .. }) if stops == 1 => {
            format!("no way from the start to the {stop}")
        }
        _ => "no way, though the problem promises one".into(),
    }
}
