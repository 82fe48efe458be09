//! The fields beside a table that would make another maze of it: `"walls": [...]`, `"wall": 0`.

use rustc_hash::FxHashSet;

use super::cells::cells;
use super::choose::{Claim, claim};
use super::document::{Document, Item, Value};
use super::layers;
use super::names::{Name, NameRole};
use super::survey::{Inventory, NamedValue, is_called_wall};
use super::table::{Repute, Table, TableForm};
use super::touch::Intrusion;
use crate::read::excerpt::clipped;
use crate::read::hints::Genre;
use crate::read::job::Job;
use crate::read::meaning::Meaning;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Offer, Remedy, Setting};

/// The groups that `path` is in: `a/` and `a/b/` for `a/b/c`.
fn groups(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..=at])
}

/// The fields that stand in no group with another maze, unless `table` is in it too.
pub(super) fn beside<'s, 'd>(
    table: &Table,
    survey: &'s Inventory<'d>,
    document: &Document,
    hints: &Hints,
) -> Vec<&'s NamedValue<'d>> {
    let mut foreign = FxHashSet::default();
    for other in survey
        .tables
        .iter()
        .filter(|other| other.repute != Repute::Walls && !survey.fields.is_empty())
    {
        if claim(other, document, hints) >= Claim::Grid {
            foreign.extend(groups(&other.path).filter(|group| !table.path.starts_with(group)));
        }
    }
    let leads_to = |outer: &str, inner: &str| {
        let rest = inner.strip_prefix(outer);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#']))
    };
    let is_of_table = |field: &NamedValue| {
        leads_to(&field.path, &table.path) || leads_to(&table.path, &field.path)
    };
    let is_beside = |field: &&NamedValue| {
        !is_of_table(field) && !groups(&field.path).any(|group| foreign.contains(group))
    };
    survey.fields.iter().filter(is_beside).collect()
}

/// Refuses `table` if one of `fields` says more of its walls.
pub(super) fn check_walls(
    table: &Table,
    fields: &[&NamedValue],
    document: &Document,
    job: &Job,
) -> Result<(), Diagnostic> {
    let hints = job.hints;
    let mut spellings = FxHashSet::default();
    for &&NamedValue { role, item, .. } in fields {
        let name = Symbol::parse(item.name());
        if matches!(role, NameRole::Start | NameRole::Exit)
            || hints.legend.named(&name) == Some(Meaning::Floor)
        {
            continue;
        }
        let place = || document.source.line(item.at).place("on this line");
        if lists_places(item, document, hints) {
            let fault = Diagnostic::new(format!(
                "`{}` may change the maze, and only the table `{}` is read",
                clipped(item.name()),
                clipped(&table.path)
            ));
            let help = "draw them in the table, or call them `floor` to leave them out";
            job.doubt(fault.at(place()).with_remedy(help, Remedy::Legend))?;
        } else if let Some(symbol) = spelling_of_wall(item)
            && spellings.insert(symbol.clone())
            && hints.wall.is_none()
            && hints.legend.meaning(&symbol).is_none()
            && !hints.may_be_wall(&symbol)
            && table.holds(&symbol, document)
        {
            let gist = format!("`{}` is the wall", symbol.name());
            let fault = Diagnostic::new(format!("the file says that {gist}, which is not usual"))
                .at(place());
            let offer = Offer::new([Setting::Wall(symbol.to_string())], gist);
            job.doubt(
                fault
                    .with_remedy("name the walls", Remedy::Walls)
                    .offering([offer]),
            )?;
        }
    }
    check_is_whole(table, document, job)
}

/// The symbol of `"wall": 0` or of `"0": "wall"`.
fn spelling_of_wall(item: &Item) -> Option<Symbol> {
    if is_called_wall(item) {
        return Some(Symbol::parse(item.name()));
    }
    item.symbol()
        .filter(|_| item.name().eq_ignore_ascii_case("wall") && item.touch.is_none())
}

/// Whether `item` says where things are, and not merely how they are spelt.
fn lists_places(item: &Item, document: &Document, hints: &Hints) -> bool {
    let is_spelling = |cell: Symbol| cell.as_number().is_none() && hints.may_be_wall(&cell);
    match &item.value {
        Value::Cell(_) => false,
        Value::Text(text) => {
            item.has_rows()
                || text
                    .split(|next: char| !next.is_ascii_digit())
                    .filter(|number| !number.is_empty())
                    .nth(1)
                    .is_some()
                    && !text.starts_with('#')
        }
        // A loop that gathers the walls of the table.
        _ if item
            .touch
            .is_some_and(|touch| touch.cause == Intrusion::Comprehension) =>
        {
            false
        }
        Value::Cells(_) => !cells(item, document).all(is_spelling),
        Value::Group(items) => items.iter().any(|inner| {
            let is_looks =
                Name::new(inner.name()).says_no_maze() && Name::new(inner.name()).end().is_none();
            !is_looks && !matches!(&inner.value, Value::Group(items) if items.is_empty())
        }),
    }
}

/// Refuses a list of walls that is taken for the grid, and a puzzle that has lists beside its grid.
fn check_is_whole(table: &Table, document: &Document, job: &Job) -> Result<(), Diagnostic> {
    if job.hints.layer.is_some() {
        return Ok(());
    }
    let offers = layers::offers(&[&table.path]);
    if let (Repute::Walls, TableForm::Lists(lists, _), Some(size)) =
        (table.repute, &table.form, table.size)
    {
        let width = cells(lists[0], document).count();
        if size.width_for(lists.len() * width).ok() != Some(width) {
            let fault = Diagnostic::new(format!(
                "`{}` has not the size of the maze, so it may list the places of walls",
                clipped(&table.path)
            ));
            return job.doubt(
                fault
                    .with_help("a maze is a table with a value for every cell")
                    .offering(offers),
            );
        }
    }
    let outermost = document
        .root
        .items()
        .iter()
        .filter(|top| top.name.is_none());
    let is_unused = |field: &&Item| {
        let name = Name::new(field.name());
        let is_list = matches!(field.value, Value::Cells(_)) || !field.items().is_empty();
        let is_known = name.says_no_maze()
            || name.measure().is_some()
            || name.role() == Some(NameRole::Wall)
            || name.describes();
        is_list
            && field.name.is_some()
            && !is_known
            && !table.path.split('/').any(|step| step == field.name())
    };
    if job.hints.genre == Genre::Clues
        && let Some(field) = outermost.flat_map(Item::items).find(is_unused)
    {
        let fault = Diagnostic::new(format!(
            "`{}` may be a part of the puzzle, and is not read",
            clipped(field.name())
        ));
        let fault = fault.at(document.source.line(field.at).place("on this line"));
        job.doubt(
            fault
                .with_remedy("if it does not matter, choose the table", Remedy::Layer)
                .offering(offers),
        )?;
    }
    Ok(())
}
