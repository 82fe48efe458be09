//! Maps from Tiled: in XML (`.tmx`), or in JSON, Lua or JavaScript. All are read as one [`MapPart`].

mod map;
mod packing;
mod projection;
mod tmj;
mod tmx;

use std::borrow::Cow;

pub(super) use self::tmj::read;
pub(super) use self::tmx::read as read_xml;
use super::layer::TileNumbers;
use super::shape::MapPoint;
use crate::read::Diagnostic;
use crate::read::lines::Line;

/// A part of a map, whichever way it is spelt.
trait MapPart<'a>: Copy {
    /// An attribute or a field.
    fn text(self, name: &str) -> Option<Cow<'a, str>>;
    fn line(self) -> Line<'a>;
    fn parts(self, kind: PartKind) -> Vec<Self>;
    fn is_of_tiles(self) -> bool;
    fn tiles(self) -> Result<TileNumbers<'a>, Diagnostic>;
    fn has_chunks(self) -> bool;
    /// The form of an object.
    fn form(self) -> ObjectForm;
    /// The names of its properties that are true.
    fn flags(self) -> Vec<String>;

    fn number(self, name: &str) -> Option<f64> {
        self.text(name)?
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    /// Two numbers, of which a missing one is 0.
    fn point(self, names: [&str; 2]) -> MapPoint {
        names.map(|name| self.number(name).unwrap_or(0.0))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PartKind {
    Layer,
    Object,
    Tileset,
    Tile,
}

enum ObjectForm {
    /// A rectangle, a tile or a point, as its fields say.
    Box,
    Ellipse,
    Polygon(Vec<MapPoint>),
    Polyline,
    Text,
}
