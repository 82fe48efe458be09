//! The layer that is the maze: its choice, and its numbers.

use super::objects::{self, Object};
use super::piece;
use crate::Grid;
use crate::budget::bytes_of;
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::structured::document::{Document, Item, Value};
use crate::read::structured::layers;
use crate::read::structured::names::{Name, NameRole};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Format, Reading};
use crate::words::counted;

/// A row costs far more memory than a cell, and a small packed file could claim 2^30 of them.
const MOST_ROWS: u64 = 1 << 20;

pub(super) type TileNumbers<'a> = Box<dyn Iterator<Item = Result<u32, Diagnostic>> + 'a>;

pub(super) struct MapLayer<'a> {
    pub(super) path: &'a str,
    pub(super) line: Line<'a>,
    pub(super) rows: Option<u64>,
    pub(super) columns: Option<u64>,
    pub(super) numbers: Result<TileNumbers<'a>, Diagnostic>,
}

/// The path of a layer or group called `name` within the group at `outer`.
pub(super) fn path(outer: &str, name: &str) -> String {
    if outer.is_empty() {
        name.into()
    } else {
        format!("{}/{name}", clipped(outer))
    }
}

/// The one of `found` that is asked for, or the only one. `noun` is what a message calls it.
pub(super) fn choose<T>(
    mut found: Vec<(String, T)>,
    noun: &str,
    job: &Job,
) -> Result<(String, T), Diagnostic> {
    layers::tell_apart(found.iter_mut().map(|(path, _)| path));
    job.contents.borrow_mut().layers = found.iter().map(|(path, _)| path.clone()).collect();
    let mut paths: Vec<&str> = found.iter().map(|(path, _)| path.as_str()).collect();
    let index = match (&job.hints.layer, paths.len()) {
        (_, 0) => return Err(Diagnostic::new(format!("the map has no {noun}"))),
        (Some(wanted), _) => layers::find(&paths, wanted, noun)?,
        (None, 1) => 0,
        (None, _) => {
            let fault = layers::choice(&format!("the map has more than one {noun}:"), &paths);
            paths.sort_by_cached_key(|path| {
                Name::new(path.rsplit('/').next().unwrap_or(path)).role() != Some(NameRole::Wall)
            });
            return Err(fault.offering(layers::offers(&paths)));
        }
    };
    Ok(found.swap_remove(index))
}

pub(super) fn no_tile(word: &str) -> Diagnostic {
    Diagnostic::new(format!("`{}` is not the number of a tile", clipped(word)))
}

/// The numbers of a list.
pub(super) fn listed<'d>(
    list: Option<&Item>,
    document: &'d Document,
) -> Result<TileNumbers<'d>, Diagnostic> {
    let Some(&Value::Cells(row)) = list.map(|list| &list.value) else {
        return Err(Diagnostic::new("it has no list of numbers"));
    };
    Ok(Box::new(document.cells.row_symbols(row).map(|symbol| {
        let number = symbol.as_count().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| no_tile(&symbol.to_string()))
    })))
}

impl MapLayer<'_> {
    pub(super) fn read(
        self,
        objects: &[Object],
        format: Format,
        job: &Job,
    ) -> Result<Reading, Diagnostic> {
        let (path, line) = (self.path, self.line);
        let tiles = self.sheet(job).map_err(|fault| match fault.gave_up() {
            Some(_) => fault,
            None => Diagnostic::new(format!("layer `{}`: {}", clipped(path), fault.message()))
                .at(line.place("this layer")),
        })?;
        let mut reading = piece::read(&tiles, objects::pieces(objects, job)?, job)?;
        reading.format = format;
        reading.took_layer = true;
        Ok(reading)
    }

    /// Its numbers, unpacked as far as its header allows and no further.
    fn sheet(self, job: &Job) -> Result<Sheet<'static>, Diagnostic> {
        let (Some(height), Some(width)) = (self.rows, self.columns) else {
            return Err(Diagnostic::new(
                "its width or height is missing, or is no whole number",
            ));
        };
        Grid::check_size(height, width)?;
        if height > MOST_ROWS {
            return Err(Diagnostic::new(format!(
                "it has {height} rows, and the limit is {MOST_ROWS}"
            )));
        }
        job.charge(2 * height * width + bytes_of::<Line>(height as usize))?;
        let misfit = |found: String| {
            Diagnostic::new(format!(
                "it has {found}, but its header says {width} wide and {height} high"
            ))
        };
        let mut sheet = Sheet::default();
        let mut count = 0;
        for tile in self.numbers? {
            job.work(1)?;
            if count == height * width {
                return Err(misfit(format!("more than {}", counted(count, "tile"))));
            }
            sheet.push(Symbol::number(tile?.into()));
            count += 1;
            if count.is_multiple_of(width) {
                sheet.end_row(None);
            }
        }
        if count < height * width {
            return Err(misfit(counted(count, "tile")));
        }
        Ok(sheet)
    }
}
