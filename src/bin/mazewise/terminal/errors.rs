//! Errors and warnings on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use mazewise::read::{Diagnostic, Place, Remedy, Units};

use super::offers::{self, UseOfEnds};

/// A place further than this from the fault is left out.
const FARTHEST_LINE: u64 = 100_000;

pub(crate) fn error(message: &str, help: Option<&str>) {
    show(Group::with_title(Level::ERROR.primary_title(message)), help);
}

pub(crate) fn warning(message: &str) {
    show(
        Group::with_title(Level::WARNING.primary_title(message)),
        None,
    );
}

pub(crate) fn input_error(name: &str, fault: &Diagnostic, ends: UseOfEnds) {
    show_in_source(Level::ERROR, name, fault);
    let _ = write!(std::io::stderr(), "{}", offers::lines(fault.offers(), ends));
}

pub(crate) fn input_warning(name: &str, guess: &Diagnostic) {
    show_in_source(Level::WARNING, name, guess);
}

fn show_in_source(level: Level, name: &str, diagnostic: &Diagnostic) {
    let Some(primary) = diagnostic.places().first() else {
        return show(
            Group::with_title(level.primary_title(format!("{name}: {}", diagnostic.message()))),
            help_for(diagnostic).as_deref(),
        );
    };
    let title = Group::with_title(level.primary_title(diagnostic.message()));
    let is_shown = |place: &&Place| place.line.abs_diff(primary.line) < FARTHEST_LINE;
    let mut places: Vec<&Place> = diagnostic.places().iter().filter(is_shown).collect();
    places.sort_by_key(|place| place.line);
    // The renderer works out lines and columns itself, so the excerpts are put where they stood.
    let mut source = String::new();
    let mut line = None;
    let mut marks = Vec::new();
    for place in places
        .iter()
        .filter(|place| place.line != primary.line || place.excerpt == primary.excerpt)
    {
        if line != Some(place.line) {
            source += &"\n".repeat((place.line - line.unwrap_or(place.line)) as usize);
            source += &" ".repeat(
                (place.column as usize - 1)
                    .saturating_sub(place.excerpt[..place.span.start].chars().count()),
            );
            source += &place.excerpt;
            line = Some(place.line);
        }
        let start = source.len().saturating_sub(place.excerpt.len());
        let kind = if *place == primary {
            AnnotationKind::Primary
        } else {
            AnnotationKind::Context
        };
        marks.push(
            kind.span(start + place.span.start..start + place.span.end)
                .label(&place.label),
        );
    }
    let snippet = Snippet::source(&source)
        .path(name)
        .line_start(places[0].line as usize)
        .annotations(marks);
    show(title.element(snippet), help_for(diagnostic).as_deref());
}

fn show(group: Group, help: Option<&str>) {
    let group = group.elements(help.map(|help| Level::HELP.message(help)));
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(
        anstream::stderr().lock(),
        "{}",
        Renderer::styled().render(&[group])
    );
}

/// The library's help, ended with the command's way to follow it.
fn help_for(diagnostic: &Diagnostic) -> Option<String> {
    let help = diagnostic.help()?;
    let way = match diagnostic.remedy() {
        Some(Remedy::Start) => "--from ROW,COLUMN",
        Some(Remedy::Exit) => "--to ROW,COLUMN",
        Some(Remedy::Legend) => "--legend 'SYMBOL=MEANING ...'",
        Some(Remedy::Ends) => "--from ROW,COLUMN --to ROW,COLUMN",
        Some(Remedy::Units(Units::Pixels)) => "--pixels",
        Some(Remedy::Units(Units::Rooms)) => "--rooms",
        Some(Remedy::Layer) => "--layer NAME",
        Some(Remedy::Origin) => "--origin LINE,COLUMN",
        Some(Remedy::Walls) => "--wall CHARS",
        Some(Remedy::Encoding) => "--encoding NAME",
        Some(Remedy::Case) => "--case N; `mazewise solve` answers a whole contest file",
        Some(Remedy::ReadAsMaze) => "`mazewise route` or `mazewise exact`",
        Some(Remedy::ReadAsQueries) => "`mazewise route MAP --queries SCENARIO`",
        _ => return Some(help.into()),
    };
    Some(format!("{help} with {way}"))
}
