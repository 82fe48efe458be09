//! A Tiled map in JSON, or exported to Lua or JavaScript.

use std::borrow::Cow;

use super::{MapPart, ObjectForm, PartKind, map, packing};
use crate::read::job::Job;
use crate::read::lines::Line;
use crate::read::structured::document::{Document, Item, Value};
use crate::read::structured::editor::check_untouched;
use crate::read::structured::editor::layer::{self, TileNumbers};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Reading};

pub(in crate::read::structured::editor) fn read(
    item: &Item,
    document: &Document,
    job: &Job,
) -> Result<Reading, Diagnostic> {
    // The export to JavaScript hands the map, as it is, to a function.
    let is_exported = document.source.text[..item.at].contains("onTileMapLoaded");
    for part in if is_exported {
        item.items()
    } else {
        std::slice::from_ref(item)
    } {
        check_untouched(part, document, job)?;
    }
    map::read(JsonPart { item, document }, job)
}

#[derive(Clone, Copy)]
struct JsonPart<'a> {
    item: &'a Item,
    document: &'a Document<'a>,
}

impl JsonPart<'_> {
    fn list(self, name: &str) -> Vec<Self> {
        self.item
            .list(name)
            .iter()
            .map(|item| Self { item, ..self })
            .collect()
    }
}

impl<'a> MapPart<'a> for JsonPart<'a> {
    fn text(self, name: &str) -> Option<Cow<'a, str>> {
        self.item.field(name)?.text()
    }

    fn line(self) -> Line<'a> {
        self.document.source.line(self.item.at)
    }

    fn parts(self, kind: PartKind) -> Vec<Self> {
        self.list(match kind {
            PartKind::Layer => "layers",
            PartKind::Object => "objects",
            PartKind::Tileset => "tilesets",
            PartKind::Tile => "tiles",
        })
    }

    fn is_of_tiles(self) -> bool {
        self.item.field("data").is_some()
    }

    fn tiles(self) -> Result<TileNumbers<'a>, Diagnostic> {
        let data = self.item.field("data");
        match data.map(|data| &data.value) {
            Some(Value::Text(packed)) => {
                packing::unpacked(packed, &self.text("compression").unwrap_or_default())
            }
            _ => layer::listed(data, self.document),
        }
    }

    fn has_chunks(self) -> bool {
        self.item.field("chunks").is_some()
    }

    fn form(self) -> ObjectForm {
        let shape = self.text("shape");
        let is = |name| {
            self.item
                .field(name)
                .is_some_and(|field| field.symbol() != Some(Symbol::Bool(false)))
                || shape.as_deref() == Some(name)
        };
        if is("polygon") {
            ObjectForm::Polygon(
                self.list("polygon")
                    .into_iter()
                    .map(|corner| corner.point(["x", "y"]))
                    .collect(),
            )
        } else if is("polyline") {
            ObjectForm::Polyline
        } else if is("ellipse") {
            ObjectForm::Ellipse
        } else if is("text") {
            ObjectForm::Text
        } else {
            ObjectForm::Box
        }
    }

    fn flags(self) -> Vec<String> {
        // Lua and early JSON give each property as a field.
        let flag = |property: Self| {
            let value = property.item.field("value").unwrap_or(property.item);
            let name = property.text("name").unwrap_or(property.item.name().into());
            (value.symbol()? == Symbol::Bool(true)).then(|| name.into())
        };
        self.list("properties")
            .into_iter()
            .filter_map(flag)
            .collect()
    }
}
