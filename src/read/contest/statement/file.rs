//! The tables of a problem file, and faults with their place in it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::input::InputTable;
use super::question::QuestionTable;
use super::{InputBounds, OutputField, Span, Statement, Template};
use crate::Mark;
use crate::model::{Question, Sought};
use crate::read::contest::Problem;
use crate::read::contest::layout::{Framing, HeaderName, InputLayout};
use crate::read::excerpt::clipped;
use crate::read::{Diagnostic, Place};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    input: Spanned<InputTable>,
    question: QuestionTable,
    output: Spanned<OutputTable>,
    #[serde(default)]
    bounds: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OutputTable {
    found: Spanned<String>,
    none: Option<Spanned<String>>,
}

/// What is wrong, and at which bytes of the file.
pub(super) struct Flaw {
    span: Range<usize>,
    /// The part of the span that is meant, if it can be found there.
    word: Option<String>,
    message: String,
    help: Option<String>,
}

impl Flaw {
    pub(super) fn new<T>(at: &Spanned<T>, message: impl Display) -> Self {
        Self {
            span: at.span(),
            word: None,
            message: message.to_string(),
            help: None,
        }
    }

    /// `word` is no `kind` of name.
    pub(super) fn unknown<'a, T>(
        at: &Spanned<T>,
        word: &str,
        kind: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
        Self {
            word: Some(word.into()),
            ..Self::new(at, format!("`{}` is no {kind}", clipped(word)))
        }
        .help(format!("use one of {}", names.join(", ")))
    }

    pub(super) fn help(self, help: impl Display) -> Self {
        let help = Some(help.to_string());
        Self { help, ..self }
    }

    fn in_text(self, text: &str) -> Diagnostic {
        let whole = text.get(self.span.clone()).unwrap_or_default();
        let word = self
            .word
            .and_then(|word| Some((whole.find(&word)?, word.len())));
        let (skipped, length) = word.unwrap_or((0, whole.len()));
        let before = text.get(..self.span.start + skipped).unwrap_or(text);
        let first = before.rfind('\n').map_or(0, |end| end + 1);
        let line = text[first..].lines().next().unwrap_or_default();
        let (number, column) = (before.matches('\n').count() + 1, before.len() - first);
        let place = Place::new(number as u64, line, column..column + length, "here");
        let fault = Diagnostic::new(self.message).at(place);
        self.help.into_iter().fold(fault, Diagnostic::with_help)
    }
}

pub(super) fn parse(
    text: &str,
    name: &str,
    built_in: Option<Problem>,
) -> Result<Statement, Diagnostic> {
    let tables = toml::from_str(text).map_err(|error: toml::de::Error| {
        let at = Spanned::new(error.span().unwrap_or(0..0), ());
        Flaw::new(&at, error.message().replace(char::is_control, " "))
    });
    let statement = tables.and_then(|tables| statement(tables, text, name, built_in));
    statement.map_err(|flaw| flaw.in_text(text))
}

fn statement(
    tables: Tables,
    text: &str,
    name: &str,
    built_in: Option<Problem>,
) -> Result<Statement, Flaw> {
    let mut bounds = tables.bounds.iter();
    let costs = bounds.find(|(name, _)| name.get_ref() == "costs");
    let costs = costs.map(|(_, value)| span(value)).transpose()?;
    let layout = super::input::layout(&tables.input, &tables.question, costs, built_in)?;
    let question = tables.question.for_layout(&layout)?;
    let bounds = input_bounds(&tables.bounds, &layout)?;
    let [found, none] = templates(&tables.output, &question, &layout, &bounds)?;
    Ok(Statement {
        name: name.into(),
        text: text.into(),
        layout: Arc::new(layout),
        question,
        found,
        none,
        bounds,
    })
}

fn span(value: &Spanned<toml::Value>) -> Result<Span, Flaw> {
    match value.get_ref().clone().try_into::<Vec<u64>>().as_deref() {
        Ok(&[least, most]) if least <= most => Ok(least..=most),
        _ => Err(Flaw::new(value, "this is no range of whole numbers")
            .help("write the least and then the most, as in [1, 100]")),
    }
}

fn input_bounds(
    table: &BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    layout: &InputLayout,
) -> Result<InputBounds, Flaw> {
    let mut names = vec!["cases", "always-found"];
    names.extend(layout.alphabet.numbers_are_costs().then_some("costs"));
    let marks = [("stops", Mark::Stop), ("collect", Mark::ExitKey)];
    let marks = marks
        .iter()
        .filter(|(_, mark)| layout.alphabet.has_mark(*mark));
    names.extend(marks.clone().map(|(name, _)| *name));
    names.extend(layout.header.iter().map(|name| name.written()));

    let mut bounds = InputBounds::default();
    for (key, value) in table {
        let mark = marks.clone().find(|(name, _)| name == key.get_ref());
        match (key.get_ref().as_str(), mark) {
            (name, _) if !names.contains(&name) => {
                return Err(Flaw::unknown(
                    key,
                    name,
                    "bound of this problem",
                    names.into_iter(),
                ));
            }
            ("always-found", _) => {
                let flag = value.get_ref().as_bool();
                bounds.always_found =
                    flag.ok_or_else(|| Flaw::new(value, "write true or false"))?;
            }
            ("cases", _) => bounds.cases = Some(span(value)?),
            ("costs", _) => bounds.costs = Some(span(value)?),
            (_, Some(&(_, mark))) => bounds.marks.push((mark, span(value)?)),
            (name, None) => bounds
                .header
                .extend(HeaderName::parse(name).zip(Some(span(value)?))),
        }
    }
    if layout.framing == Framing::One {
        bounds.cases = Some(1..=1);
    }
    Ok(bounds)
}

fn templates(
    output: &Spanned<OutputTable>,
    question: &Question,
    layout: &InputLayout,
    bounds: &InputBounds,
) -> Result<[Template; 2], Flaw> {
    use OutputField::{Case, Cells, Cost, CostWithStart, Count, Moves, Steps};
    let OutputTable { found, none } = output.get_ref();
    let is_count = question.kind == Sought::Count;
    let (of_found, of_none): (&[_], &[_]) = match is_count {
        true => (&[Case, Count], &[Case, Count]),
        false => (&[Case, Steps, Cells, Cost, CostWithStart, Moves], &[Case]),
    };
    let template = Template::parse(found, of_found)?;
    let prints = |field| template.fields().any(|printed| printed == field);

    let rules = question.rules;
    if prints(Moves) && (rules.diagonal || layout.alphabet.has_portals()) {
        return Err(Flaw::new(
            found,
            "{moves} has no letter for a diagonal or a jump",
        ));
    }
    // With the square root of 2, the cost tells how many moves are diagonal.
    let cost_tells_steps = !layout.alphabet.has_costs
        && rules.right_angle().is_none()
        && [1.0, std::f64::consts::SQRT_2].contains(&rules.diagonal_length());
    if (prints(Steps) || prints(Cells)) && !prints(Moves) && !cost_tells_steps {
        let message = "the cheapest routes may differ in their steps, so this has no one answer";
        return Err(Flaw::new(found, message).help("print {cost} or {cost-with-start}"));
    }

    let none = match none {
        Some(none) => Template::parse(none, of_none)?,
        None if is_count => template.clone(),
        None if bounds.always_found => Template::of_text("-1"),
        None => {
            return Err(Flaw::new(output, "the output has no `none`")
                .help("say what is printed for no way, or add `always-found = true` to [bounds]"));
        }
    };
    Ok([template, none])
}
