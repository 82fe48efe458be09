//! Errors and warnings on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use mazewise::read::Diagnostic;

pub(crate) fn error(message: &str, help: Option<&str>) {
    show(Group::with_title(Level::ERROR.primary_title(message)), help);
}

pub(crate) fn warning(message: &str) {
    show(Group::with_title(Level::WARNING.primary_title(message)), None);
}

pub(crate) fn input_error(name: &str, fault: &Diagnostic) {
    show_in_source(Level::ERROR, name, fault);
}

pub(crate) fn input_warning(name: &str, guess: &Diagnostic) {
    show_in_source(Level::WARNING, name, guess);
}

fn show_in_source(level: Level, name: &str, diagnostic: &Diagnostic) {
    let mut origin = Origin::path(name);
    if let Some(place) = diagnostic.places().first() {
        origin = origin.line(place.line as usize).char_column(place.column as usize);
    }
    let mut places: Vec<_> = diagnostic.places().iter().enumerate().collect();
    places.sort_by_key(|(_, place)| (place.line, place.column));
    let snippets = places.into_iter().map(|(rank, place)| {
        let kind = if rank == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        Snippet::source(&place.excerpt)
            .line_start(place.line as usize)
            .annotation(kind.span(place.span.clone()).label(&place.label))
    });
    show(
        Group::with_title(level.primary_title(diagnostic.message())).element(origin).elements(snippets),
        diagnostic.help(),
    );
}

fn show(group: Group, help: Option<&str>) {
    let group = group.elements(help.map(|help| Level::HELP.message(help)));
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr().lock(), "{}", Renderer::styled().render(&[group]));
}

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub(crate) fn inert(text: &str) -> String {
    text.chars()
        .map(|symbol| if symbol.is_control() { symbol.escape_default().to_string() } else { symbol.to_string() })
        .collect()
}
