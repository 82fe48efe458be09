//! The table `[input]`.

use serde::Deserialize;
use toml::Spanned;

use super::Span;
use super::file::Flaw;
use super::question::QuestionTable;
use crate::Mark;
use crate::read::Legend;
use crate::read::contest::Problem;
use crate::read::contest::alphabet::{Alphabet, CellKind};
use crate::read::contest::layout::{Framing, HeaderName, InputLayout, Position, Role};

const FRAMINGS: [(&str, Framing); 3] = [
    ("one", Framing::One),
    ("counted", Framing::Counted),
    ("until-end", Framing::UntilEnd),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InputTable {
    cases: Spanned<String>,
    header: Spanned<Vec<Spanned<String>>>,
    #[serde(default)]
    cells: CellSpacing,
    legend: Option<Spanned<String>>,
    first: Option<Spanned<u64>>,
    start: Option<Spanned<Vec<i64>>>,
    exit: Option<Spanned<Vec<i64>>>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum CellSpacing {
    #[default]
    Joined,
    Spaced,
}

pub(super) fn layout(
    table: &Spanned<InputTable>,
    question: &QuestionTable,
    costs: Option<Span>,
    built_in: Option<Problem>,
) -> Result<InputLayout, Flaw> {
    let input = table.get_ref();
    let lines = header_lines(&input.header)?;
    let header = lines.concat();
    let alphabet = alphabet(table, question, costs)?;
    let index_of = |name| header.iter().position(|&named| named == name);
    let side = |name| index_of(name).or(index_of(HeaderName::Size));
    let (Some(rows_at), Some(columns_at)) = (side(HeaderName::Rows), side(HeaderName::Columns))
    else {
        return Err(
            Flaw::new(&input.header, "the header does not give the size")
                .help("it needs `rows` and `columns`, or `size`"),
        );
    };
    if let Some(first) = input.first.as_ref().filter(|first| *first.get_ref() > 1) {
        return Err(Flaw::new(first, "positions count from 0 or from 1"));
    }
    let layout = InputLayout {
        framing: framing(&input.cases)?,
        line_lengths: lines.iter().map(Vec::len).collect(),
        places: places(input, &header, &alphabet)?,
        first: input.first.as_ref().map_or(1, |first| *first.get_ref()),
        limit: header
            .iter()
            .enumerate()
            .find_map(|(at, name)| Some((name.as_limit()?, at))),
        size_at: [rows_at, columns_at],
        header,
        alphabet,
        built_in,
    };
    if !layout.has(Role::Start) {
        return Err(Flaw::new(table, "the input has no start").help(
            "give it a symbol in `legend`, names in `header`, or a cell as `start = [1, 1]`",
        ));
    }
    Ok(layout)
}

fn framing(cases: &Spanned<String>) -> Result<Framing, Flaw> {
    let words: Vec<&str> = cases.get_ref().split_whitespace().collect();
    let text = words.join(" ");
    match FRAMINGS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&text))
    {
        Some((_, framing)) => Ok(framing.clone()),
        // A last line is numbers, signs or capitals, so small letters are a slip.
        None if text.is_empty() || text.contains(char::is_lowercase) && text != "end" => {
            let names = FRAMINGS.iter().map(|(name, _)| *name);
            Err(Flaw::unknown(cases, &text, "way to tell the cases", names)
                .help("use `one`, `counted`, `until-end`, or the line that ends the file, such as `0 0`"))
        }
        None => Ok(Framing::EndedBy(text)),
    }
}

fn header_lines(lines: &Spanned<Vec<Spanned<String>>>) -> Result<Vec<Vec<HeaderName>>, Flaw> {
    let mut parsed = Vec::new();
    let mut earlier: Vec<HeaderName> = Vec::new();
    for line in lines.get_ref() {
        let first = earlier.len();
        for word in line.get_ref().split_whitespace() {
            let names = HeaderName::ALL.iter().map(|name| name.written());
            let name = HeaderName::parse(word);
            let name = name.ok_or_else(|| Flaw::unknown(line, word, "name in a header", names))?;
            if let Some(other) = earlier.iter().find(|other| name.excludes(**other)) {
                let other = other.written();
                return Err(
                    Flaw::new(line, format!("the header has `{word}` after `{other}`"))
                        .help("keep one of them, and write `_` for a number that does not matter"),
                );
            }
            earlier.push(name);
        }
        if earlier.len() == first {
            return Err(Flaw::new(line, "this line of the header has no names"));
        }
        parsed.push(earlier[first..].to_vec());
    }
    Ok(parsed)
}

fn alphabet(
    table: &Spanned<InputTable>,
    question: &QuestionTable,
    costs: Option<Span>,
) -> Result<Alphabet, Flaw> {
    let input = table.get_ref();
    let flaw = |message: String| match &input.legend {
        Some(legend) => Flaw::new(legend, message),
        None => Flaw::new(table, message),
    };
    let text = input.legend.as_ref().map_or("", |text| text.get_ref());
    let mut legend = Legend::parse(text).map_err(flaw)?;
    legend.numbers_are_costs = question.has_costs();
    if question.has_arrows() {
        legend.add_arrows();
    }
    Alphabet::new(legend, input.cells == CellSpacing::Spaced, costs).map_err(flaw)
}

/// The start, the stops in order, and the exit, as far as no symbol marks them.
fn places(
    input: &InputTable,
    header: &[HeaderName],
    alphabet: &Alphabet,
) -> Result<Vec<(Role, Position)>, Flaw> {
    let mut places = Vec::new();
    for (role, fixed, is_drawn) in [
        (
            Role::Start,
            input.start.as_ref(),
            alphabet.has(CellKind::Start),
        ),
        (Role::Stop, None, alphabet.has_mark(Mark::Stop)),
        (
            Role::Exit,
            input.exit.as_ref(),
            alphabet.has_mark(Mark::Exit),
        ),
    ] {
        let names = [HeaderName::Row(role), HeaderName::Column(role)];
        let [rows, columns] = names.map(|name| {
            let all = (0..header.len()).filter(|&at| header[at] == name);
            all.collect::<Vec<_>>()
        });
        if rows.len() != columns.len() {
            let [row, column] = names.map(HeaderName::written);
            let message = format!("`{row}` and `{column}` come in pairs");
            return Err(Flaw::new(&input.header, message));
        }
        let twice = format!("the {} is given in two ways", role.noun());
        match fixed {
            Some(fixed) if is_drawn || !rows.is_empty() => return Err(Flaw::new(fixed, twice)),
            None if is_drawn && !rows.is_empty() => return Err(Flaw::new(&input.header, twice)),
            Some(fixed) => match fixed.get_ref()[..] {
                [row, column] if row != 0 && column != 0 => {
                    places.push((role, Position::Fixed([row, column])));
                }
                _ => {
                    return Err(Flaw::new(fixed, "this is no cell")
                        .help("[1, 1] is the top left cell, and [-1, -1] the bottom right"));
                }
            },
            None => {
                let pairs = std::iter::zip(rows, columns);
                places.extend(pairs.map(|pair| (role, Position::InHeader(pair.into()))));
            }
        }
    }
    Ok(places)
}
