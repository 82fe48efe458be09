//! The replay: one HTML page with its style, its script and the traces inside.

use mazewise::{Cell, Direction, Mark, Maze};
use serde_json::{Value, json};

use super::lesson::Lesson;
use super::trace::{CUT_NAMES, Window};

pub(super) fn html(title: &str, maze: &Maze, window: &Window, lesson: &Lesson) -> String {
    let grid = maze.grid();
    // One digit a cell: 1 for a wall, plus 2 and 4 for thin walls on its right and below it.
    let digit = |cell: Cell| {
        let is_fenced =
            |way| u32::from(grid.is_floor(cell.neighbour(way)) && grid.step(cell, way).is_none());
        char::from_digit(
            u32::from(!grid.is_floor(cell))
                + 2 * is_fenced(Direction::Right)
                + 4 * is_fenced(Direction::Down),
            8,
        )
    };
    let cells = window.rows.clone().flat_map(|row| {
        window
            .columns
            .clone()
            .map(move |column| Cell::new(row, column))
    });
    let marks = maze
        .marks()
        .map(|(cell, mark)| (cell, if mark == Mark::Exit { "D" } else { "K" }))
        .chain([(maze.start(), "S")]);
    let methods = lesson.rows.iter().filter_map(|row| {
        let trace = row.trace.as_ref()?;
        Some(json!({"name": row.method, "answer": row.answer, "visits": trace.visits, "cuts": trace.cuts, "shortened": trace.is_shortened, "events": trace.events}))
    });
    let data = json!({
        "title": title,
        "question": lesson.question,
        "corner": [window.rows.start, window.columns.start],
        "columns": window.columns.len(),
        "cropped": window.rows.len() < grid.rows() || window.columns.len() < grid.columns(),
        "cells": cells.filter_map(digit).collect::<String>(),
        "marks": marks.filter_map(|(cell, letter)| Some(json!([window.index(cell)?, letter]))).collect::<Value>(),
        "cutNames": CUT_NAMES,
        "table": lesson.rows.iter().map(|row| json!(row.cells())).collect::<Value>(),
        "remarks": lesson.remarks,
        "methods": methods.collect::<Value>(),
    });
    // With `<` escaped, no title can end the element that holds the data. The data goes in last,
    // so that nothing in it is taken for a placeholder.
    include_str!("replay.html")
        .replace("/* style */", include_str!("replay.css"))
        .replace("/* script */", include_str!("replay.js"))
        .replace("/* data */", &data.to_string().replace('<', "\\u003c"))
}
