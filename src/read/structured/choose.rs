//! Which table of a document is the maze.
//!
//! It is the one that the caller names, or else the only one that can be a maze. A name such as
//! `solution` rules a table out, but a name such as `maze` only puts it first among the offers. Size
//! decides nothing: a solution may be larger than its maze.

use std::cmp::Reverse;

use super::document::{Document, Value};
use super::layers;
use super::survey::Inventory;
use super::table::{Looks, Repute, Table, TableForm};
use super::touch::Intrusion;
use crate::read::hints::Genre;
use crate::read::job::Job;
use crate::read::{Diagnostic, Hints};

/// How strong a table's claim to be the maze is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    None,
    /// It will do if there is nothing else.
    Weak,
    Grid,
    /// Even if it is broken, which is then an error and no reason to solve another table.
    Named,
}

pub(super) fn claim(table: &Table, document: &Document, hints: &Hints) -> Claim {
    let is_one_string =
        matches!(table.form, TableForm::Flat(item) if matches!(item.value, Value::Text(_)));
    match (table.repute, table.looks(document, hints)) {
        (Repute::NoMaze, _) | (Repute::Walls, Looks::Coordinates) => Claim::None,
        (Repute::Walls, _) if hints.genre == Genre::Clues => Claim::None,
        (Repute::Nameless, Looks::Prose) => Claim::Weak,
        (Repute::Maze, Looks::Prose) if matches!(table.form, TableForm::Strings(_)) => Claim::Weak,
        (_, Looks::Prose) => Claim::None,
        (Repute::Maze | Repute::Walls, Looks::Grid) | (Repute::Maze, Looks::Pairs) => Claim::Named,
        (Repute::Maze, Looks::Doubtful) if !is_one_string => Claim::Named,
        (Repute::Walls, _) => Claim::Weak,
        (_, Looks::Grid | Looks::Pairs) | (Repute::Maze, Looks::Coordinates) => Claim::Grid,
        (_, Looks::Coordinates) if hints.genre == Genre::Clues => Claim::Grid,
        (_, Looks::Doubtful | Looks::Coordinates) => Claim::Weak,
    }
}

/// The table that is the maze, if no code touches it.
pub(super) fn table<'s, 'd>(
    survey: &'s Inventory<'d>,
    document: &Document,
    job: &Job,
) -> Result<&'s Table<'d>, Diagnostic> {
    let tables = &survey.tables;
    if tables.is_empty() {
        if let Some(touch) = document.root.touch_within() {
            return Err(touch.fault(document.source));
        }
        return Err(Diagnostic::new("the input has no table of cells")
            .with_help("a maze is a list of rows, a string of lines, or a flat list with a width and a height"));
    }
    job.contents.borrow_mut().layers = tables.iter().map(|table| table.path.clone()).collect();
    let table = match &job.hints.layer {
        Some(wanted) => &tables[layers::find(&paths(tables), wanted, "table")?],
        None => strongest(tables, document, job)?,
    };
    // Whoever names the first of two tables called `maze` knows of the second.
    let is_settled = |cause| {
        cause == Intrusion::Redefinition && job.hints.layer.is_some() && table.path.contains('#')
    };
    if let Some(touch) = table.first_touch().filter(|touch| !is_settled(touch.cause)) {
        job.doubt(touch.fault(document.source))?;
    }
    Ok(table)
}

fn paths<'t, 'd: 't>(tables: impl IntoIterator<Item = &'t Table<'d>>) -> Vec<&'t str> {
    tables
        .into_iter()
        .map(|table| table.path.as_str())
        .collect()
}

fn strongest<'s, 'd>(
    tables: &'s [Table<'d>],
    document: &Document,
    job: &Job,
) -> Result<&'s Table<'d>, Diagnostic> {
    let mut ranked = Vec::new();
    for table in tables {
        job.work(table.path.len())?;
        ranked.push((claim(table, document, job.hints), table));
    }
    ranked.sort_by_key(|&(claim, _)| Reverse(claim));
    let (best, first) = ranked[0];
    if best == Claim::None {
        return Err(layers::choice(
            "no table looks like a maze; the file has",
            &paths(tables),
        ));
    }
    let is_rival = |&&(claim, table): &&(Claim, &Table)| {
        let is_directions =
            || job.hints.genre != Genre::Clues && table.looks(document, job.hints) == Looks::Pairs;
        (claim == best || claim == Claim::Grid && !is_directions())
            && !first.has_cells_of(table, document)
    };
    let mut candidates = vec![first];
    candidates.extend(ranked[1..].iter().filter(is_rival).map(|&(_, table)| table));
    // If all are touched, that is the fault to tell of.
    if candidates.len() > 1 && candidates.iter().any(|table| table.first_touch().is_none()) {
        // A slip in the likeliest is no reason to offer another.
        if best == Claim::Named
            && first.first_touch().is_none()
            && matches!(first.form, TableForm::Lists(..) | TableForm::Broken(_))
        {
            first.sheet(document, job)?.check_even(None)?;
        }
        let names = paths(candidates.iter().copied());
        let mut fault = layers::choice("the maze could be any of", &names);
        if let Some(touch) = first.first_touch() {
            fault = fault.at(document.source.place(touch.at));
        }
        // The likeliest is the last that a name is given.
        candidates.sort_by_key(|table| table.first_touch().is_some());
        job.doubt(fault.offering(layers::offers(&paths(candidates))))?;
    }
    Ok(first)
}
