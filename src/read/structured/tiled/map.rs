//! A Tiled map, whichever way it was spelt, and the choice of its layer.

use super::tiles::{self, Data};
use crate::read::diagnostic::clipped;
use crate::read::legend::{self, Conventions};
use crate::read::lines::Line;
use crate::read::structured::layers;
use crate::read::structured::named_ends::{self, NamedEnd};
use crate::read::structured::names::Name;
use crate::read::{Diagnostic, Format, Hints, Reading};

#[derive(Default)]
pub(super) struct Map<'a> {
    pub(super) orientation: Option<String>,
    pub(super) is_infinite: bool,
    pub(super) layers: Vec<Layer<'a>>,
    /// The objects that are named as a start or an exit.
    pub(super) ends: Vec<NamedEnd<'a>>,
}

pub(super) struct Layer<'a> {
    /// Its name, after those of its groups: `level/walls`.
    pub(super) path: String,
    pub(super) line: Line<'a>,
    pub(super) width: Option<u64>,
    pub(super) height: Option<u64>,
    pub(super) data: Data<'a>,
}

/// The path of a layer or group called `name` within the group at `outer`.
pub(super) fn path(outer: &str, name: &str) -> String {
    if outer.is_empty() {
        name.into()
    } else {
        format!("{}/{name}", clipped(outer))
    }
}

impl<'a> Map<'a> {
    /// Takes note of an object that has `name` as its name or class.
    pub(super) fn object(&mut self, name: &str, line: Line<'a>) {
        if let Some(end) = Name::new(name).end() {
            self.ends.push(NamedEnd {
                end,
                name: name.into(),
                line,
                pair: None,
            });
        }
    }

    pub(super) fn read(mut self, hints: &Hints) -> Result<Reading, Diagnostic> {
        self.check_is_grid()?;
        layers::tell_apart(self.layers.iter_mut().map(|layer| &mut layer.path));
        let paths: Vec<&str> = self
            .layers
            .iter()
            .map(|layer| layer.path.as_str())
            .collect();
        let index = match (&hints.layer, paths.len()) {
            (_, 0) => return Err(Diagnostic::new("the Tiled map has no layer of tiles")),
            (Some(wanted), _) => layers::find(&paths, wanted, "layer of tiles")?,
            (None, 1) => 0,
            (None, _) => {
                return Err(layers::choice(
                    "the map has several layers of tiles:",
                    &paths,
                ));
            }
        };
        let layer = self.layers.swap_remove(index);
        let sheet = tiles::sheet(layer.data, layer.height, layer.width).map_err(|fault| {
            let message = format!("layer `{}`: {}", clipped(&layer.path), fault.message());
            Diagnostic::new(message).at(layer.line.place("this layer"))
        })?;
        let mut reading = legend::interpret(
            &sheet,
            Conventions::Tiles,
            &crate::read::job::Job::new(
                hints,
                &crate::budget::Budget::new(&crate::Options::unlimited()),
            )?,
        )?;
        reading.format = Format::Tiled;
        reading.took_layer = true;
        named_ends::heed(&self.ends, &mut reading, hints);
        Ok(reading)
    }

    fn check_is_grid(&self) -> Result<(), Diagnostic> {
        if self.is_infinite {
            return Err(Diagnostic::new(
                "the Tiled map is infinite, so it has no first row or column",
            )
            .with_help("turn off Infinite in the map's properties, and save it again"));
        }
        match self.orientation.as_deref() {
            None | Some("orthogonal" | "isometric") => Ok(()),
            Some(other) => Err(Diagnostic::new(format!(
                "the Tiled map is {}; only orthogonal and isometric maps are grids of four neighbours",
                clipped(other)
            ))),
        }
    }
}
