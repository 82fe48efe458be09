//! Which table of a document is the maze.
//!
//! It is the one that the caller names; else the only one that can be a maze; else the only one of
//! those whose name says that it is. Size decides nothing: a solution may be larger than its maze.

use super::survey::Survey;
use super::table::{Form, Looks, Repute, Table};
use crate::read::diagnostic::clipped;
use crate::read::structured::document::{Document, Value};
use crate::read::structured::{layers, named_ends};
use crate::read::{Diagnostic, Hints, Reading, Remedy};

/// How strong a table's claim to be the maze is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    /// It will do if there is nothing else.
    Weak,
    Grid,
    /// Even if it is broken, which is then an error and no reason to solve another table.
    Named,
}

fn claim(table: &Table, document: &Document) -> Claim {
    let is_one_string =
        matches!(table.form, Form::Flat(item, _) if matches!(item.value, Value::Text(_)));
    match (table.repute, table.looks(document)) {
        (Repute::NoMaze, _) | (Repute::Walls, Looks::Coordinates) => Claim::None,
        (Repute::Nameless, Looks::Prose) => Claim::Weak,
        // A maze with many keys and doors is mostly letters.
        (Repute::Maze, Looks::Prose) if matches!(table.form, Form::Strings(_)) => Claim::Weak,
        (_, Looks::Prose) => Claim::None,
        (Repute::Maze | Repute::Walls, Looks::Grid) => Claim::Named,
        (Repute::Maze, Looks::Doubtful) if !is_one_string => Claim::Named,
        (_, Looks::Grid) => Claim::Grid,
        (_, Looks::Doubtful | Looks::Coordinates) => Claim::Weak,
    }
}

pub(super) fn read(
    survey: Survey,
    document: &Document,
    hints: &Hints,
) -> Result<Reading, Diagnostic> {
    let Survey { tables, ends } = survey;
    if tables.is_empty() {
        return Err(Diagnostic::new("the input has no table of cells").with_help(
            "a maze is a list of rows, a string of lines, or a flat list with a width and a height",
        ));
    }
    let paths: Vec<&str> = tables.iter().map(|table| table.path.as_str()).collect();
    let choice = match &hints.layer {
        Some(wanted) => Choice {
            index: layers::find(&paths, wanted, "table")?,
            rivals: Vec::new(),
        },
        None => strongest(&tables, &paths, document)?,
    };
    let table = &tables[choice.index];
    let mut reading = table.read(document, hints)?;
    reading.took_layer = true;

    let name = clipped(&table.path);
    if !choice.rivals.is_empty() {
        reading.guess(
            "named-table",
            format!("the name of `{name}` says that it is the maze"),
        );
        let rivals = layers::listed(&choice.rivals);
        let warning = Diagnostic::new(format!("`{name}` is taken for the maze, and not {rivals}"));
        reading
            .warnings
            .push(warning.with_remedy("choose a table", Remedy::Layer));
    } else if hints.layer.is_none() && tables.len() > 1 {
        reading.guess("only-table", format!("no table but `{name}` can be a maze"));
    }
    let path = format!("{}/", table.path);
    let its_ends = ends
        .into_iter()
        .filter(|(entry, _)| path.starts_with(entry));
    let its_ends: Vec<_> = its_ends.map(|(_, field)| field).collect();
    named_ends::heed(&its_ends, &mut reading, hints);
    Ok(reading)
}

struct Choice<'p> {
    index: usize,
    /// The other tables that could be mazes, but for their names.
    rivals: Vec<&'p str>,
}

fn strongest<'p>(
    tables: &[Table],
    paths: &[&'p str],
    document: &Document,
) -> Result<Choice<'p>, Diagnostic> {
    let claims: Vec<Claim> = tables.iter().map(|table| claim(table, document)).collect();
    let best = claims.iter().copied().max().unwrap_or(Claim::None);
    let with = |wanted: Claim| -> Vec<&str> {
        let pairs = paths.iter().zip(&claims);
        pairs
            .filter(|(_, claim)| **claim == wanted)
            .map(|(path, _)| *path)
            .collect()
    };
    match claims.iter().position(|&claim| claim == best) {
        Some(index) if best != Claim::None && with(best).len() == 1 => Ok(Choice {
            index,
            rivals: if best == Claim::Named {
                with(Claim::Grid)
            } else {
                Vec::new()
            },
        }),
        _ if best == Claim::None => Err(layers::choice(
            "no table looks like a maze; the file has",
            paths,
        )),
        _ => Err(layers::choice("the maze could be any of", &with(best))),
    }
}
