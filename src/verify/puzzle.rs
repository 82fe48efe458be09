//! Replays a line that must pass through every cell of the floor once.

use std::collections::BTreeMap;

use super::replay::{Violation, opened_loop, replay};
use crate::model::{Cell, Grid, Path};

/// An end that is `None` is free.
pub(crate) fn fill(
    grid: &Grid,
    start: Option<Cell>,
    exit: Option<Cell>,
    path: &Path,
) -> Result<(), Violation> {
    let end = cover(grid, start.unwrap_or(path.start()), path, |_| Ok(()))?;
    if exit.is_none_or(|exit| exit == end) {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}

pub(crate) fn closed_loop(grid: &Grid, path: &Path) -> Result<(), Violation> {
    fill(grid, None, None, &opened_loop(grid, path.start(), path)?)
}

pub(crate) fn zip(grid: &Grid, numbers: &[(Cell, u64)], path: &Path) -> Result<(), Violation> {
    let numbers: BTreeMap<Cell, u64> = numbers.iter().copied().collect();
    if !numbers.contains_key(&path.start()) {
        return Err(Violation::WrongStart(path.start()));
    }
    let mut passed = 0;
    let end = cover(grid, path.start(), path, |cell| {
        passed += u64::from(numbers.contains_key(&cell));
        is_in_turn(&numbers, cell, passed)
    })?;
    if numbers.contains_key(&end) {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}

pub(crate) fn numbrix(grid: &Grid, numbers: &[(Cell, u64)], path: &Path) -> Result<(), Violation> {
    let numbers: BTreeMap<Cell, u64> = numbers.iter().copied().collect();
    let mut passed = 0;
    let count = |cell| {
        passed += 1;
        is_in_turn(&numbers, cell, passed)
    };
    cover(grid, path.start(), path, count).map(drop)
}

fn is_in_turn(numbers: &BTreeMap<Cell, u64>, cell: Cell, turn: u64) -> Result<(), Violation> {
    if numbers.get(&cell).is_none_or(|&number| number == turn) {
        Ok(())
    } else {
        Err(Violation::OutOfTurn(cell))
    }
}

/// As `replay`, and each cell of the floor must be entered once.
fn cover(
    grid: &Grid,
    start: Cell,
    path: &Path,
    mut visit: impl FnMut(Cell) -> Result<(), Violation>,
) -> Result<Cell, Violation> {
    let index = |cell: Cell| cell.row * grid.columns() + cell.column;
    let mut entered = vec![false; grid.rows() * grid.columns()];
    let end = replay(grid, start, path, |cell| {
        if std::mem::replace(&mut entered[index(cell)], true) {
            return Err(Violation::Revisits(cell));
        }
        visit(cell)
    })?;
    let is_left_out = |&cell: &Cell| grid.is_floor(cell) && !entered[index(cell)];
    match grid.cells().find(is_left_out) {
        Some(cell) => Err(Violation::LeavesOut(cell)),
        None => Ok(end),
    }
}
