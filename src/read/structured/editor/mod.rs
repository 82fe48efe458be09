//! Maps from the editors Tiled and LDtk.
//!
//! A map is layers of numbers, with objects on them. One layer is the maze and its numbers are the
//! symbols, so no tileset is needed. The name of an object is a symbol too, at the cell where it
//! stands. Even without the feature `tiled` its maps are recognised, so that none is misread.

mod layer;
mod ldtk;
mod objects;
mod piece;
mod shape;
#[cfg(all(test, feature = "tiled"))]
mod tests;
#[cfg(feature = "tiled")]
mod tiled;

use super::document::{Document, DocumentText, Item};
use crate::read::job::Job;
use crate::read::{Diagnostic, Reading};

#[cfg(not(feature = "tiled"))]
mod tiled {
    use super::{Diagnostic, Document, DocumentText, Item, Job, Reading};

    pub(super) fn read_xml(_: DocumentText, _: &Job) -> Result<Reading, Diagnostic> {
        Err(Diagnostic::new(
            "the input is XML, of which only Tiled maps are read, and those need the feature `tiled`",
        ))
    }

    pub(super) fn read(_: &Item, _: &Document, _: &Job) -> Result<Reading, Diagnostic> {
        Err(Diagnostic::new(
            "reading a Tiled map needs the feature `tiled`",
        ))
    }
}

pub(super) fn read_xml(source: DocumentText, job: &Job) -> Result<Reading, Diagnostic> {
    tiled::read_xml(source, job)
}

/// `None` if the document is no editor's map.
pub(super) fn read(document: &Document, job: &Job) -> Option<Result<Reading, Diagnostic>> {
    let mut maps = Vec::new();
    find_maps(&document.root, &mut maps);
    Some(match maps[..] {
        [] => return None,
        [map] if is_tiled(map) => tiled::read(map, document, job),
        [map] => check_untouched(map, document, job).and_then(|()| ldtk::read(map, document, job)),
        [_, second, ..] => Err(document
            .source
            .fault(second.at, "the file holds more than one map")
            .with_help("keep one map in the file")),
    })
}

/// A map may stand in a variable, in a call, or in a field of something larger.
fn find_maps<'d>(item: &'d Item, maps: &mut Vec<&'d Item>) {
    if is_tiled(item) || ldtk::is_project(item) {
        maps.push(item);
    } else {
        item.items().iter().for_each(|inner| find_maps(inner, maps));
    }
}

fn is_tiled(map: &Item) -> bool {
    let has = |name| map.field(name).is_some();
    let is_of_tiles = |layer: &Item| {
        layer
            .field("type")
            .and_then(Item::text)
            .is_some_and(|kind| kind == "tilelayer")
    };
    let orientation = map.field("orientation").and_then(Item::text);
    let is_oriented = orientation.is_some_and(|name| {
        [
            "orthogonal",
            "isometric",
            "oblique",
            "hexagonal",
            "staggered",
        ]
        .contains(&&*name)
    });
    has("layers")
        && (is_oriented || has("tiledversion") || map.list("layers").iter().any(is_of_tiles))
}

fn check_untouched(item: &Item, document: &Document, job: &Job) -> Result<(), Diagnostic> {
    item.touch_within()
        .map_or(Ok(()), |touch| job.doubt(touch.fault(document.source)))
}
