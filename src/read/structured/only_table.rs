//! The table of a document as it stands, for a reader that gives cells its own meanings.

use super::table::{Form, Repute, cells, folded, of_lists};
use super::{has_nested_lists, json, literal, survey};
use crate::read::diagnostic::clipped;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::structured::document::{Document, Item, Source, Value};
use crate::read::structured::layers;
use crate::read::text::rows::Notes;
use crate::read::{Diagnostic, Hints};

/// Strings such as `"10"` and `".."` are cells too.
const CELLS_IN_QUOTES: &str = "0..1e9=floor ..=floor --=floor __=floor ##=wall";

pub(in crate::read) enum Content<'a> {
    Cells(Sheet<'a>),
    Strings(Vec<Quoted>),
}

/// A string of one row or several.
pub(in crate::read) struct Quoted {
    line: u64,
    text: String,
}

impl Quoted {
    pub(in crate::read) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.text.lines().map(|row| Line::new(self.line, row))
    }
}

/// `None` if the text is neither JSON nor a literal. Of several tables none is chosen unasked: the
/// others may be a part of the same puzzle, such as its walls.
pub(in crate::read) fn only_table<'a>(
    source: Source<'a>,
    hints: &Hints,
    notes: &mut Notes,
) -> Option<Result<Content<'a>, Diagnostic>> {
    if !has_nested_lists(source) {
        return None;
    }
    let document = json::parse(source).map_or_else(|| literal::parse(source), Ok);
    Some(document.and_then(|document| content(&document, hints, notes)))
}

fn content<'a>(
    document: &Document<'a>,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Content<'a>, Diagnostic> {
    let tables = survey::of(document, &hints.clone().legend(CELLS_IN_QUOTES.parse()?)).tables;
    let paths: Vec<&str> = tables.iter().map(|table| table.path.as_str()).collect();
    let mut candidates = tables.iter().filter(|table| table.repute != Repute::NoMaze);
    let table = match (&hints.layer, candidates.next(), candidates.next()) {
        _ if tables.is_empty() => return Err(Diagnostic::new("the input has no table of cells")),
        (Some(wanted), ..) => &tables[layers::find(&paths, wanted, "table")?],
        (None, Some(only), None) => only,
        _ => return Err(layers::choice("the puzzle could be any of", &paths)),
    };
    if let Some(field) = unused_list(document, &table.path).filter(|_| hints.layer.is_none()) {
        let line = document.source.line(field.at);
        let warning = Diagnostic::new(format!("`{}` is not used", clipped(field.name())));
        notes.warnings.push(warning.at(line.place("on this line")));
    }
    let quoted = |item: &Item| Quoted {
        line: document.source.line(item.at).number,
        text: item.text().unwrap_or_default(),
    };
    Ok(match &table.form {
        Form::Strings(strings) => Content::Strings(strings.iter().copied().map(quoted).collect()),
        Form::Lines(string) => Content::Strings(vec![quoted(string)]),
        Form::Lists(lists, axis) => Content::Cells(of_lists(lists, *axis, document)?),
        Form::Flat(list, Some(size)) => {
            let width = size.width_for(cells(list, document).count())?;
            Content::Cells(folded(list, width, document))
        }
        Form::Flat(item, None) | Form::Broken(item) => {
            let line = document.source.line(item.at);
            return Err(Diagnostic::new("this is no list of rows").at(line.place("on this line")));
        }
    })
}

/// A field of the outermost object that holds a list, and does not lead to the table at `path`.
fn unused_list<'d>(document: &'d Document, path: &str) -> Option<&'d Item> {
    let fields = document
        .root
        .items()
        .iter()
        .filter(|top| top.name.is_none());
    fields.flat_map(Item::items).find(|field| {
        let is_list = matches!(field.value, Value::Cells(_)) || !field.items().is_empty();
        is_list && field.name.is_some() && !path.split('/').any(|step| step == field.name())
    })
}
