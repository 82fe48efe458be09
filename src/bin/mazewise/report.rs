//! Errors and warnings on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use mazewise::read::{Diagnostic, Place};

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

pub(crate) fn input_error(name: &str, fault: &Diagnostic) {
    show_in_source(Level::ERROR, name, fault);
}

pub(crate) fn input_warning(name: &str, guess: &Diagnostic) {
    show_in_source(Level::WARNING, name, guess);
}

fn show_in_source(level: Level, name: &str, diagnostic: &Diagnostic) {
    let Some(primary) = diagnostic.places().first() else {
        return show(
            Group::with_title(level.primary_title(format!("{name}: {}", diagnostic.message()))),
            diagnostic.help(),
        );
    };
    let title = Group::with_title(level.primary_title(diagnostic.message()));
    let is_shown = |place: &&Place| place.line.abs_diff(primary.line) < FARTHEST_LINE;
    let mut places: Vec<&Place> = diagnostic.places().iter().filter(is_shown).collect();
    places.sort_by_key(|place| place.line);
    // The renderer works out lines and columns itself, so the excerpts are put where they stood.
    let (mut source, mut line, mut marks) = (String::new(), None, Vec::new());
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
    show(title.element(snippet), diagnostic.help());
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

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub(crate) fn inert(text: &str) -> String {
    text.chars()
        .map(|symbol| {
            if symbol.is_control() {
                symbol.escape_default().to_string()
            } else {
                symbol.to_string()
            }
        })
        .collect()
}
