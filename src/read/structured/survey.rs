//! Walks a document for everything that is a table, and for the fields that bear on one.

use super::cells::{is_cell, row_string};
use super::document::{Document, Item, Value};
use super::flat::StatedSize;
use super::keyed::{self, Dimension, LabelPattern};
use super::layers;
use super::names::{Name, NameRole};
use super::table::{Repute, Table, TableForm};
use super::touch::Touch;
use crate::budget::bytes_of;
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::{Diagnostic, Hints};

/// A flat list this short is a point, a colour or a rectangle, unless it is named as a maze.
const LONGEST_TUPLE: usize = 4;

#[derive(Default)]
pub(super) struct Inventory<'d> {
    pub(super) tables: Vec<Table<'d>>,
    pub(super) fields: Vec<NamedValue<'d>>,
}

/// A value whose name says that it is a part of a maze.
pub(super) struct NamedValue<'d> {
    pub(super) path: String,
    pub(super) role: NameRole,
    pub(super) item: &'d Item,
}

/// Whether `item` is an entry of a legend, such as `"0": "wall"`.
pub(super) fn is_called_wall(item: &Item) -> bool {
    matches!(&item.value, Value::Text(text) if text.eq_ignore_ascii_case("wall"))
}

pub(super) fn of<'d>(document: &'d Document, job: &Job) -> Result<Inventory<'d>, Diagnostic> {
    let mut walk = Walk {
        document,
        hints: job.hints,
        job,
        survey: Inventory::default(),
        uncharged_bytes: 0,
    };
    let top = Context {
        path: String::new(),
        touch: None,
        repute: Repute::Nameless,
        size: None,
    };
    walk.group(document.root.items(), &top, true)?;
    let mut survey = walk.survey;
    layers::tell_apart(survey.tables.iter_mut().map(|table| &mut table.path));
    Ok(survey)
}

/// What is known of a value from the groups round it.
#[derive(Clone)]
struct Context {
    /// Each step ends in `/`.
    path: String,
    touch: Option<Touch>,
    repute: Repute,
    size: Option<StatedSize>,
}

impl Context {
    fn named(&self, name: &str, words: &Name) -> Self {
        let repute = if self.repute == Repute::NoMaze || words.says_no_maze() {
            Repute::NoMaze
        } else if words.role() == Some(NameRole::Wall) {
            Repute::Walls
        } else if words.says_maze() || self.repute == Repute::Maze && words.has(&["data", "rows"]) {
            Repute::Maze
        } else {
            Repute::Neutral
        };
        Self {
            path: format!("{}{}/", self.path, clipped(name)),
            repute,
            ..*self
        }
    }

    fn numbered(&self, number: usize) -> Self {
        Self {
            path: format!("{}{number}/", self.path),
            ..*self
        }
    }
}

struct Walk<'d, 'h, 'j> {
    document: &'d Document<'d>,
    hints: &'h Hints,
    job: &'h Job<'j>,
    survey: Inventory<'d>,
    uncharged_bytes: u64,
}

impl<'d> Walk<'d, '_, '_> {
    fn offer(&mut self, form: TableForm<'d>, context: &Context) {
        self.uncharged_bytes += bytes_of::<Table>(1) + context.path.len() as u64;
        self.survey.tables.push(Table {
            path: context.path.strip_suffix('/').unwrap_or("top").into(),
            repute: context.repute,
            size: context.size,
            touch: context.touch,
            form,
        });
    }

    fn item(&mut self, item: &'d Item, context: Context) -> Result<(), Diagnostic> {
        let context = &Context {
            touch: context.touch.or(item.touch),
            ..context
        };
        let length = match &item.value {
            Value::Cell(_) => return Ok(()),
            Value::Text(_) if item.has_rows() => {
                self.offer(TableForm::Lines(item), context);
                return Ok(());
            }
            Value::Text(text) => text.chars().count(),
            Value::Cells(row) => self.document.cells.row(*row).count(),
            Value::Group(items) if context.size.is_some() && self.is_words(items) => items.len(),
            Value::Group(items) => return self.group(items, context, false),
        };
        let fits = context
            .size
            .is_some_and(|size| size.width_for(length).is_ok());
        let is_string = matches!(item.value, Value::Text(_));
        let is_likely = context.repute == Repute::Maze || Name::new(item.name()).has(&["data"]);
        if fits || length > LONGEST_TUPLE && !is_string || is_likely && length > 2 {
            self.offer(TableForm::Flat(item), context);
        }
        Ok(())
    }

    fn group(
        &mut self,
        items: &'d [Item],
        outer: &Context,
        is_top: bool,
    ) -> Result<(), Diagnostic> {
        self.job.work(items.len())?;
        self.job.charge(std::mem::take(&mut self.uncharged_bytes))?;
        let context = Context {
            size: self
                .hints
                .size
                .map(StatedSize::from)
                .or_else(|| StatedSize::among(items, self.document))
                .or(outer.size),
            ..outer.clone()
        };
        let is_labelled = self.labelled(items, &context);
        for item in items.iter().filter(|item| item.name.is_some()) {
            let name = Name::new(item.name());
            let inner = context.named(item.name(), &name);
            let role = name.end().or(name
                .role()
                .filter(|role| matches!(role, NameRole::Wall | NameRole::Door | NameRole::Portal)));
            if let Some(role) = role.or(is_called_wall(item).then_some(NameRole::Wall)) {
                let path = inner.path.trim_end_matches('/').into();
                self.survey.fields.push(NamedValue { path, role, item });
            }
            if !is_labelled {
                self.item(item, inner)?;
            }
        }
        if is_labelled {
            return Ok(());
        }
        let is_code = |item: &Item| is_top && matches!(item.value, Value::Cell(_));
        let entries: Vec<&Item> = items
            .iter()
            .filter(|item| item.name.is_none() && !is_code(item))
            .collect();
        let has_fields = items.iter().any(|item| item.name.is_some());
        match entries[..] {
            [] => Ok(()),
            // No brackets of its own stand round it to make it the one row of a table.
            [only] if is_top || has_fields => self.item(only, context),
            _ => self.entries(&entries, &context, is_top),
        }
    }

    /// The unnamed values of a group: the rows of one table, or things to look into.
    fn entries(
        &mut self,
        entries: &[&'d Item],
        context: &Context,
        is_top: bool,
    ) -> Result<(), Diagnostic> {
        let strings: Option<Vec<&Item>> = entries.iter().map(|entry| row_string(entry)).collect();
        if let Some(strings) = strings {
            self.offer(TableForm::Strings(strings), context);
            return Ok(());
        }
        let first_labels = entries.iter().find_map(|entry| self.row_labels(entry));
        let (rows, others): (Vec<&Item>, Vec<&Item>) = entries
            .iter()
            .partition(|entry| first_labels.is_some() && self.row_labels(entry) == first_labels);
        let is_table = rows.len() > others.len();
        match others.first() {
            Some(odd) if is_table && !is_top => self.offer(TableForm::Broken(odd), context),
            Some(odd) if is_table && !matches!(odd.value, Value::Text(_)) => {
                self.offer(TableForm::Broken(odd), context);
            }
            _ if is_table => self.offer(TableForm::Lists(rows, Dimension::Rows), context),
            _ => {}
        }
        for (number, &entry) in (1..).zip(entries) {
            if !is_table || self.row_labels(entry) != first_labels {
                self.item(entry, context.numbered(number))?;
            }
        }
        Ok(())
    }

    /// Offers a group whose keys label its rows or columns, and says whether it is one.
    fn labelled(&mut self, items: &'d [Item], context: &Context) -> bool {
        let Some((outer, lists)) = keyed::in_order(items).filter(|(_, lists)| lists.len() > 1)
        else {
            return false;
        };
        let counts_rows =
            outer.axis().is_none() || outer.name_an_axis() && outer.axis() == Some(Dimension::Rows);
        if counts_rows
            && lists.iter().all(|list| {
                list.tidy_text().chars().nth(1).is_some() && matches!(list.value, Value::Text(_))
            })
        {
            let strings: Option<Vec<&Item>> = lists.iter().map(|list| row_string(list)).collect();
            let is_table = strings.is_some();
            if let Some(strings) = strings {
                self.offer(TableForm::Strings(strings), context);
            }
            return is_table;
        }
        let Some(inner) = self.row_labels(lists[0]) else {
            return false;
        };
        let is_sized = inner.is_none() && context.size.is_some() && outer.axis().is_some();
        if is_sized && !outer.name_an_axis()
            || lists
                .iter()
                .any(|list| self.row_labels(list) != Some(inner))
        {
            return false;
        }
        let axis = match inner.map(LabelPattern::axis) {
            _ if outer.name_an_axis() => outer.axis(),
            Some(Some(Dimension::Columns)) if outer.axis().is_none() => Some(Dimension::Rows),
            Some(Some(Dimension::Rows)) => Some(Dimension::Columns),
            // In pandas, it is the rows that are numbered when the columns have names.
            Some(None) => outer.axis().map(|_| Dimension::Columns),
            _ => None,
        };
        if let Some(axis) = axis {
            self.offer(TableForm::Lists(lists, axis), context);
            return true;
        }
        for (axis, name) in [
            (Dimension::Columns, "keys-are-columns"),
            (Dimension::Rows, "keys-are-rows"),
        ] {
            let context = Context {
                path: format!("{}{name}/", context.path),
                ..*context
            };
            self.offer(TableForm::Lists(lists.clone(), axis), &context);
        }
        true
    }

    /// If `item` can be a row of cells: its labels, or none for a plain list.
    fn row_labels(&self, item: &'d Item) -> Option<Option<LabelPattern<'d>>> {
        match &item.value {
            Value::Cells(_) => Some(None),
            Value::Group(items) if items.is_empty() || self.is_words(items) => Some(None),
            Value::Group(items) if items.iter().all(|item| is_cell(item, self.hints)) => {
                keyed::in_order(items).map(|(labels, _)| Some(labels))
            }
            _ => None,
        }
    }

    fn is_words(&self, items: &[Item]) -> bool {
        !items.is_empty()
            && items
                .iter()
                .all(|item| item.name.is_none() && is_cell(item, self.hints))
    }
}
