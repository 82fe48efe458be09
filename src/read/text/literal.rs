//! A table written in JSON, Python or C: lists of numbers or characters, or a list of strings.
//!
//! The languages differ only in what is passed over here: the kind of bracket, commas, names and
//! comments. The largest table in the file is the maze.

use super::{labels, rows};
use crate::read::Diagnostic;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Hints, Reading};

const MOST_DEPTH: usize = 64;

/// `None` if the text holds no list of lists or strings.
pub(super) fn read(
    text: &str,
    lines: &[Line],
    hints: &Hints,
) -> Option<Result<Reading, Diagnostic>> {
    if hints
        .wall
        .as_ref()
        .is_some_and(|wall| wall.contains(['[', '{', '(']))
    {
        return None;
    }
    let opens_table = |(at, _): (usize, &str)| {
        let rest = text[at + 1..].trim_start();
        rest.starts_with(['[', '{', '(', '"', '\'', '/'])
            || rest.starts_with('#') && text[..at].trim_end().ends_with('=')
    };
    let is_list =
        |line: &&Line| line.text.trim_start().starts_with(['[', '{']) && line.text.contains(',');
    let has_bracket = ['[', '{', '(']
        .iter()
        .any(|&bracket| text.contains(bracket));
    (has_bracket
        && (text.match_indices(['[', '{', '(']).any(opens_table)
            || lines.iter().filter(is_list).count() > 1))
        .then(|| {
            Parser {
                text,
                lines,
                at: 0,
                line: 0,
            }
            .read(hints)
        })
}

/// A number, a name, or the inside of a string.
#[derive(Clone, Copy)]
struct Scalar<'a> {
    text: &'a str,
    is_quoted: bool,
}

/// An open bracket, and what it holds so far.
#[derive(Default)]
struct List<'a> {
    opened_on: usize,
    /// Its scalars, read as the cells of one row, and the first that is no cell.
    cells: Vec<Symbol>,
    misfit: Option<(Line<'a>, &'a str)>,
    scalars: usize,
    /// Its strings, read as rows.
    strings: Vec<Line<'a>>,
    /// Its flat lists, as rows.
    table: Table<'a>,
    has_lists: bool,
}

#[derive(Default)]
struct Table<'a> {
    sheet: Sheet<'a>,
    strings: Vec<Line<'a>>,
    cells: usize,
    misfit: Option<(Line<'a>, &'a str)>,
}

struct Parser<'a> {
    text: &'a str,
    lines: &'a [Line<'a>],
    at: usize,
    line: usize,
}

impl<'a> Parser<'a> {
    fn read(mut self, hints: &Hints) -> Result<Reading, Diagnostic> {
        let (table, others) = self.largest_table()?;
        let mut reading = match &table.strings[..] {
            [] => labels::read_table(table.sheet, hints)?,
            strings => rows::read_strings(strings, hints)?,
        };
        if others {
            reading.warnings.push(Diagnostic::new(
                "the file has several lists; the largest is taken for the maze",
            ));
        }
        Ok(reading)
    }

    /// The table with the most cells, and whether there are others.
    fn largest_table(&mut self) -> Result<(Table<'a>, bool), Diagnostic> {
        let (mut open, mut list, mut tables) = (Vec::new(), List::default(), (Table::default(), 0));
        let mut offer = |list: List<'a>| {
            let cells = list
                .strings
                .iter()
                .map(|string| string.untrimmed.len())
                .sum();
            for table in [
                list.table,
                Table {
                    strings: list.strings,
                    cells,
                    ..Table::default()
                },
            ] {
                tables.1 += usize::from(
                    table.sheet.height().max(table.strings.len()) > 1 && table.cells > 2,
                );
                if table.cells > tables.0.cells {
                    tables.0 = table;
                }
            }
        };
        while let Some(symbol) = self.text[self.at..].chars().next() {
            let (line, rest) = (self.here(), &self.text[self.at..]);
            match symbol {
                '[' | '{' | '(' if open.len() == MOST_DEPTH => {
                    let message = format!("the lists are nested more than {MOST_DEPTH} deep");
                    return Err(Diagnostic::new(message).at(line.place_of(&rest[..1], "too deep")));
                }
                '[' | '{' | '(' => {
                    open.push(std::mem::replace(
                        &mut list,
                        List {
                            opened_on: self.line,
                            ..List::default()
                        },
                    ));
                    self.advance(1);
                }
                ']' | '}' | ')' => {
                    let stray = || {
                        Diagnostic::new("this bracket closes nothing")
                            .at(line.place_of(&rest[..1], "here"))
                    };
                    let inner = std::mem::replace(&mut list, open.pop().ok_or_else(stray)?);
                    list.has_lists = true;
                    let is_row = !inner.has_lists
                        && inner.scalars > 0
                        && (inner.misfit.is_none() || inner.strings.is_empty());
                    if is_row || inner.scalars == 1 && !inner.strings.is_empty() && !open.is_empty()
                    {
                        list.table.add_row(&inner, self.lines[inner.opened_on]);
                    }
                    if !is_row {
                        offer(inner);
                    }
                    self.advance(1);
                }
                '#' => self.advance(rest.find('\n').unwrap_or(rest.len())),
                '/' if rest.starts_with("//") => {
                    self.advance(rest.find('\n').unwrap_or(rest.len()))
                }
                '/' if rest.starts_with("/*") => {
                    self.advance(rest.find("*/").map_or(rest.len(), |end| end + 2))
                }
                '"' | '\'' => {
                    let inside = rest[1..]
                        .find([symbol, '\n'])
                        .filter(|&end| rest[1 + end..].starts_with(symbol));
                    let unclosed = || {
                        Diagnostic::new("this string is never closed")
                            .at(line.place_of(&rest[..1], "here"))
                    };
                    let text = &rest[1..1 + inside.ok_or_else(unclosed)?];
                    self.advance(text.len() + 2);
                    self.take(
                        &mut list,
                        line,
                        Scalar {
                            text,
                            is_quoted: true,
                        },
                    );
                }
                _ if is_word(symbol) => {
                    let text = &rest[..rest.find(|symbol| !is_word(symbol)).unwrap_or(rest.len())];
                    self.advance(text.len());
                    self.take(
                        &mut list,
                        line,
                        Scalar {
                            text,
                            is_quoted: false,
                        },
                    );
                }
                _ => self.advance(symbol.len_utf8()),
            }
        }
        if !open.is_empty() {
            let place = self.lines[list.opened_on].place("opened on this line");
            return Err(Diagnostic::new("the input is cut off: a list is never closed").at(place));
        }
        offer(list);
        match tables {
            (table, _) if table.cells == 0 => {
                Err(Diagnostic::new("the lists in the input are empty"))
            }
            (table, count) => Ok((table, count > 1)),
        }
    }

    fn take(&self, list: &mut List<'a>, line: Line<'a>, Scalar { text, is_quoted }: Scalar<'a>) {
        let is_field_name = self.text[self.at..]
            .trim_start_matches(' ')
            .starts_with(':');
        if is_field_name {
            return;
        }
        list.scalars += 1;
        let symbol = Symbol::parse(text);
        if symbol.is_word() || is_quoted && text.len() > 1 {
            list.misfit = list.misfit.or(Some((line, text)));
        }
        list.cells.push(symbol);
        if is_quoted {
            list.strings.push(Line::new(line.number, text));
        }
    }

    fn here(&self) -> Line<'a> {
        self.lines[self.line.min(self.lines.len() - 1)]
    }

    fn advance(&mut self, bytes: usize) {
        self.line += self.text[self.at..self.at + bytes]
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count();
        self.at += bytes;
    }
}

impl<'a> Table<'a> {
    fn add_row(&mut self, row: &List<'a>, line: Line<'a>) {
        if let ([string], Some(_)) = (&row.strings[..], row.misfit) {
            self.strings.push(*string);
            self.cells += string.text.len();
            return;
        }
        for symbol in &row.cells {
            self.sheet.push(symbol.clone());
        }
        self.sheet.end_row(line);
        self.cells += row.scalars;
        self.misfit = self.misfit.or(row.misfit);
    }
}

fn is_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || "._-".contains(symbol)
}
