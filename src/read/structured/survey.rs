//! Walks a document for everything that is a table, and for the fields that name an end.

use super::flat::Size;
use super::keyed::{self, Axis, Labels};
use super::table::{Form, Repute, Table};
use crate::read::Hints;
use crate::read::diagnostic::clipped;
use crate::read::structured::document::{Document, Item, Value};
use crate::read::structured::layers;
use crate::read::structured::named_ends::NamedEnd;
use crate::read::structured::names::Name;
use crate::read::symbol::Symbol;

/// A flat list this short is a point, a colour or a rectangle, unless it is named as a maze.
const LONGEST_TUPLE: usize = 4;

#[derive(Default)]
pub(super) struct Survey<'d> {
    pub(super) tables: Vec<Table<'d>>,
    /// Each with the path of the list entry that it is in, such as `levels/2/`.
    pub(super) ends: Vec<(String, NamedEnd<'d>)>,
}

pub(super) fn of<'d>(document: &'d Document, hints: &Hints) -> Survey<'d> {
    let mut walk = Walk {
        document,
        hints,
        survey: Survey::default(),
    };
    let top = Context {
        path: String::new(),
        entry_length: 0,
        repute: Repute::Nameless,
        size: None,
    };
    walk.group(document.root.items(), &top, true);
    let mut survey = walk.survey;
    layers::tell_apart(survey.tables.iter_mut().map(|table| &mut table.path));
    survey
}

/// What is known of a value from the groups round it.
#[derive(Clone)]
struct Context {
    /// Each step ends in `/`.
    path: String,
    /// How much of the path leads to the innermost numbered entry.
    entry_length: usize,
    repute: Repute,
    size: Option<Size>,
}

impl Context {
    fn named(&self, name: &str) -> Self {
        let words = Name::new(name);
        let repute = if self.repute == Repute::NoMaze || words.says_no_maze() {
            Repute::NoMaze
        } else if words.has(&["walls", "obstacles", "blocked"]) {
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
        let path = format!("{}{number}/", self.path);
        Self {
            entry_length: path.len(),
            path,
            ..*self
        }
    }
}

struct Walk<'d, 'h> {
    document: &'d Document<'d>,
    hints: &'h Hints,
    survey: Survey<'d>,
}

impl<'d> Walk<'d, '_> {
    fn offer(&mut self, form: Form<'d>, context: &Context) {
        self.survey.tables.push(Table {
            path: context.path.strip_suffix('/').unwrap_or("top").into(),
            repute: context.repute,
            form,
        });
    }

    fn item(&mut self, item: &'d Item, context: &Context) {
        let length = match &item.value {
            Value::Cell(_) => return,
            Value::Text(text) if text.trim_end_matches('\n').contains('\n') => {
                return self.offer(Form::Lines(item), context);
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
            self.offer(Form::Flat(item, context.size), context);
        }
    }

    /// At the top of a literal, words of code stand between the values.
    fn group(&mut self, items: &'d [Item], outer: &Context, is_top: bool) {
        let context = Context {
            size: Size::among(items, self.document).or(outer.size),
            ..outer.clone()
        };
        if self.labelled(items, &context) {
            return;
        }
        for item in items.iter().filter(|item| item.name.is_some()) {
            self.note_end(item, &context);
            self.item(item, &context.named(item.name()));
        }
        let is_code = |item: &Item| is_top && matches!(item.value, Value::Cell(_));
        let entries: Vec<&Item> = items
            .iter()
            .filter(|item| item.name.is_none() && !is_code(item))
            .collect();
        let has_fields = items.iter().any(|item| item.name.is_some());
        match entries[..] {
            [] => {}
            // No brackets of its own stand round it to make it the one row of a table.
            [only] if is_top || has_fields => self.item(only, &context),
            _ => self.entries(&entries, &context, is_top),
        }
    }

    /// The unnamed values of a group: the rows of one table, or things to look into.
    fn entries(&mut self, entries: &[&'d Item], context: &Context, is_top: bool) {
        let strings: Option<Vec<&Item>> = entries.iter().map(|entry| row_string(entry)).collect();
        if let Some(strings) = strings {
            return self.offer(Form::Strings(strings), context);
        }
        let first_labels = entries.iter().find_map(|entry| self.row_labels(entry));
        let (rows, others): (Vec<&Item>, Vec<&Item>) = entries
            .iter()
            .partition(|entry| first_labels.is_some() && self.row_labels(entry) == first_labels);
        let is_table = rows.len() > others.len();
        match others.first() {
            Some(odd) if is_table && !is_top => self.offer(Form::Broken(odd), context),
            Some(odd) if is_table && !matches!(odd.value, Value::Text(_)) => {
                self.offer(Form::Broken(odd), context);
            }
            _ if is_table => self.offer(Form::Lists(rows, Axis::Rows), context),
            _ => {}
        }
        for (number, &entry) in (1..).zip(entries) {
            if !is_table || self.row_labels(entry) != first_labels {
                self.item(entry, &context.numbered(number));
            }
        }
    }

    /// Offers a group whose keys label its rows or columns, and says whether it is one.
    fn labelled(&mut self, items: &'d [Item], context: &Context) -> bool {
        let Some((outer, lists)) = keyed::in_order(items).filter(|(_, lists)| lists.len() > 1)
        else {
            return false;
        };
        let counts_rows =
            outer.axis().is_none() || outer.name_an_axis() && outer.axis() == Some(Axis::Rows);
        if counts_rows
            && lists
                .iter()
                .all(|list| matches!(list.value, Value::Text(_)))
        {
            let strings: Option<Vec<&Item>> = lists.iter().map(|list| row_string(list)).collect();
            let is_table = strings.is_some();
            if let Some(strings) = strings {
                self.offer(Form::Strings(strings), context);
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
        let axis = match inner.map(Labels::axis) {
            _ if outer.name_an_axis() => outer.axis(),
            Some(Some(Axis::Columns)) if outer.axis().is_none() => Some(Axis::Rows),
            Some(Some(Axis::Rows)) => Some(Axis::Columns),
            // In pandas, it is the rows that are numbered when the columns have names.
            Some(None) => outer.axis().map(|_| Axis::Columns),
            _ => None,
        };
        if let Some(axis) = axis {
            self.offer(Form::Lists(lists, axis), context);
            return true;
        }
        for (axis, name) in [
            (Axis::Columns, "keys-are-columns"),
            (Axis::Rows, "keys-are-rows"),
        ] {
            let context = Context {
                path: format!("{}{name}/", context.path),
                ..*context
            };
            self.offer(Form::Lists(lists.clone(), axis), &context);
        }
        true
    }

    /// If `item` can be a row of cells: its labels, or none for a plain list.
    fn row_labels(&self, item: &'d Item) -> Option<Option<Labels<'d>>> {
        match &item.value {
            Value::Cells(_) => Some(None),
            Value::Group(items) if items.is_empty() || self.is_words(items) => Some(None),
            Value::Group(items) if items.iter().all(|item| self.is_cell(item)) => {
                keyed::in_order(items).map(|(labels, _)| Some(labels))
            }
            _ => None,
        }
    }

    fn is_words(&self, items: &[Item]) -> bool {
        !items.is_empty()
            && items
                .iter()
                .all(|item| item.name.is_none() && self.is_cell(item))
    }

    /// Whether `item` is one cell, as `"wall"` and `"-1"` are, and not a row as `"0110"` is.
    fn is_cell(&self, item: &Item) -> bool {
        let Value::Text(text) = &item.value else {
            return matches!(item.value, Value::Cell(_));
        };
        let symbol = Symbol::parse(text.trim());
        match symbol {
            _ if self.hints.names(&symbol) && symbol.to_string() == **text => true,
            Symbol::Bool(_) => true,
            Symbol::Word(word) => {
                let known = [
                    "wall", "floor", "open", "empty", "path", "start", "end", "exit", "goal",
                ];
                known.iter().any(|known| known.eq_ignore_ascii_case(&word))
            }
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                text.len() <= 3 && !text.starts_with('0') && text.bytes().any(|digit| digit > b'1')
            }
            // `"1.0"` and `"-1"` are numbers, but `"1.."` and `".1"` are rows.
            _ => {
                symbol.as_number().is_some()
                    && !text.starts_with('.')
                    && !text.ends_with('.')
                    && !text.contains([' ', 'E'])
            }
        }
    }

    fn note_end(&mut self, item: &Item, context: &Context) {
        let Some(end) = Name::new(item.name()).end() else {
            return;
        };
        let is_place = match &item.value {
            Value::Cell(symbol) => symbol.as_number().is_some(),
            Value::Text(text) => text.split(',').count() == 2,
            Value::Cells(_) | Value::Group(_) => true,
        };
        let pair = match item.items() {
            [one, other] => one.count().zip(other.count()).map(<[u64; 2]>::from),
            _ => self.document.pair(item),
        };
        if is_place {
            let field = NamedEnd {
                end,
                name: item.name().into(),
                line: self.document.source.line(item.at),
                pair,
            };
            self.survey
                .ends
                .push((context.path[..context.entry_length].into(), field));
        }
    }
}

/// The string that `entry` is, or is a list of, if that is one line.
fn row_string(entry: &Item) -> Option<&Item> {
    match (&entry.value, entry.items()) {
        (Value::Text(text), _) => (!text.trim_end_matches('\n').contains('\n')).then_some(entry),
        (Value::Cell(Symbol::Char(_)), _) => Some(entry),
        (_, [only]) if only.name.is_none() && matches!(only.value, Value::Text(_)) => {
            row_string(only)
        }
        _ => None,
    }
}
