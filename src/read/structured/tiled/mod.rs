//! Maps from the Tiled editor, in XML (`.tmx`) or JSON (`.tmj`).
//!
//! A map is layers of tile numbers. One layer is the maze, and its numbers are the symbols, so no
//! tileset is needed. Both spellings are brought to one [`map::Map`]. Even without the feature
//! `tiled` they are recognised, so that no tag is ever solved as a maze.

#[cfg(feature = "tiled")]
mod map;
#[cfg(all(test, feature = "tiled"))]
mod tests;
#[cfg(feature = "tiled")]
mod tiles;
#[cfg(feature = "tiled")]
mod tmj;
#[cfg(feature = "tiled")]
mod tmx;

use super::document::{Document, Source};
use crate::read::{Diagnostic, Hints, Reading};

/// `None` if the text is not XML.
#[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
pub(in crate::read) fn read_xml(
    source: Source,
    hints: &Hints,
) -> Option<Result<Reading, Diagnostic>> {
    if !is_xml(source.text.trim()) {
        return None;
    }
    #[cfg(feature = "tiled")]
    return Some(tmx::read(source, hints));
    #[cfg(not(feature = "tiled"))]
    Some(Err(Diagnostic::new(
        "the input is XML, of which only Tiled maps are read, and those need the feature `tiled`",
    )))
}

/// `None` if the document is no Tiled map.
#[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
pub(super) fn read_json(document: &Document, hints: &Hints) -> Option<Result<Reading, Diagnostic>> {
    let [map] = document.root.items() else {
        return None;
    };
    let layers = map.field("layers")?.items();
    let kind = |layer: &super::document::Item| layer.field("type")?.text();
    let is_tiled = ["orientation", "tiledversion"]
        .iter()
        .any(|name| map.field(name).is_some())
        || layers
            .iter()
            .any(|layer| kind(layer).is_some_and(|kind| kind == "tilelayer"));
    if !is_tiled {
        return None;
    }
    #[cfg(feature = "tiled")]
    return Some(tmj::read(map, document, hints));
    #[cfg(not(feature = "tiled"))]
    Some(Err(Diagnostic::new(
        "reading a Tiled map needs the feature `tiled`",
    )))
}

fn is_xml(text: &str) -> bool {
    let Some(tag) = text.strip_prefix('<') else {
        return false;
    };
    // A maze pasted from a web page, whose tags are skipped like a title and a note.
    if tag.starts_with("pre>") {
        return false;
    }
    ["?xml", "!--", "!DOCTYPE", "!doctype", "map "]
        .iter()
        .any(|opening| tag.starts_with(opening))
        || tag.starts_with(char::is_alphabetic) && (text.contains("</") || text.ends_with("/>"))
}
