//! A Tiled map in JSON.

use super::map::{self, Layer, Map};
use super::tiles::{self, Data};
use crate::read::structured::document::{Document, Item, Value};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading};

pub(super) fn read(root: &Item, document: &Document, hints: &Hints) -> Result<Reading, Diagnostic> {
    let mut map = Map {
        orientation: text(root, "orientation"),
        is_infinite: root.field("infinite").and_then(Item::symbol) == Some(Symbol::Bool(true)),
        ..Map::default()
    };
    add_layers(&mut map, root, "", document);
    map.read(hints)
}

fn text(item: &Item, field: &str) -> Option<String> {
    // A document keeps an empty string as a space.
    Some(item.field(field)?.text()?.trim().into())
}

fn list<'d>(item: &'d Item, field: &str) -> &'d [Item] {
    item.field(field).map_or(&[], Item::items)
}

fn add_layers<'d>(map: &mut Map<'d>, group: &'d Item, outer: &str, document: &'d Document) {
    for layer in list(group, "layers") {
        let path = map::path(outer, &text(layer, "name").unwrap_or_default());
        add_layers(map, layer, &path, document);
        for object in list(layer, "objects") {
            for name in ["name", "type", "class"]
                .iter()
                .filter_map(|field| text(object, field))
            {
                map.object(&name, document.source.line(object.at));
            }
        }
        map.is_infinite |= layer.field("chunks").is_some();
        let count = |field: &str| layer.field(field)?.count();
        if let Some(tiles) = layer.field("data") {
            map.layers.push(Layer {
                path,
                line: document.source.line(layer.at),
                width: count("width"),
                height: count("height"),
                data: data(tiles, layer, document),
            });
        }
    }
}

fn data<'d>(tiles: &Item, layer: &Item, document: &'d Document) -> Data<'d> {
    let tile = |symbol: Symbol| {
        let number = symbol.as_count().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| tiles::no_tile(&symbol.to_string()))
    };
    match &tiles.value {
        Value::Cells(row) => Data::Listed(Box::new(document.cells.row_symbols(*row).map(tile))),
        Value::Text(packed) => Data::Base64 {
            text: packed.to_string(),
            compression: text(layer, "compression").unwrap_or_default(),
        },
        _ => Data::Faulty("its data is neither a list of tiles nor base64".into()),
    }
}
