//! The layers and the objects of a Tiled map.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::projection::Projection;
use super::{MapPart, ObjectForm, PartKind};
use crate::budget::bytes_of;
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::structured::editor::layer::{self, MapLayer, TileNumbers};
use crate::read::structured::editor::objects::Object;
use crate::read::structured::editor::shape::MapPoint;
use crate::read::{Diagnostic, Format, Reading};

/// The four bits above these say how a tile is flipped or turned.
const TILE_BITS: u32 = 0x0fff_ffff;
/// No more names of a layer and of the groups round it are kept.
const MOST_NAMES: usize = 16;

/// A layer, with what it has from the groups round it.
#[derive(Clone)]
struct Nested<N> {
    node: N,
    path: String,
    names: Vec<String>,
    offset: MapPoint,
}

pub(super) fn read<'a, N: MapPart<'a>>(map: N, job: &Job) -> Result<Reading, Diagnostic> {
    let mut layers = Vec::new();
    gather(
        &Nested {
            node: map,
            path: String::new(),
            names: Vec::new(),
            offset: [0.0; 2],
        },
        &mut layers,
        job,
    )?;
    check_is_grid(map, &layers)?;
    let of_tiles = layers.iter().filter(|layer| layer.node.is_of_tiles());
    let (path, chosen) = layer::choose(
        of_tiles.map(|layer| (layer.path.clone(), layer)).collect(),
        "layer of tiles",
        job,
    )?;

    let (projection, tilesets) = (Projection::of(map), Tilesets::of(map));
    let mut objects = Vec::new();
    for layer in &layers {
        let offset = [0, 1].map(|axis| layer.offset[axis] - chosen.offset[axis]);
        for object in layer.node.parts(PartKind::Object) {
            job.work(MOST_NAMES)?;
            job.charge(bytes_of::<Object>(2))?;
            let tile = object.number("gid").map(|gid| gid as u32 & TILE_BITS);
            let mut names = names(object);
            names.extend(object.text("template").map(|file| stem(&file).into()));
            names.extend(tile.and_then(|tile| tilesets.classes.get(&tile)).cloned());
            let has_area = !matches!(object.form(), ObjectForm::Box)
                || object.point(["width", "height"]) != [0.0; 2];
            let alignment = tile.and_then(|tile| tilesets.alignment(tile));
            objects.push(Object {
                names,
                layer_names: &layer.names,
                line: object.line(),
                is_bare_shape: tile.is_none()
                    && has_area
                    && !matches!(object.form(), ObjectForm::Text),
                shape: projection
                    .ok_or("has no place, since the map gives no size for its tiles")
                    .and_then(|projection| projection.shape(object, offset, alignment)),
            });
        }
    }
    let count = |name| chosen.node.text(name)?.parse().ok();
    let unflipped = |numbers: TileNumbers<'a>| -> TileNumbers<'a> {
        Box::new(numbers.map(|tile| Ok(tile? & TILE_BITS)))
    };
    let layer = MapLayer {
        path: &path,
        line: chosen.node.line(),
        rows: count("height"),
        columns: count("width"),
        numbers: chosen.node.tiles().map(unflipped),
    };
    layer.read(&objects, Format::Tiled, job)
}

fn names<'a>(node: impl MapPart<'a>) -> Vec<String> {
    // An object's class was once its type. A layer's type is only its kind.
    let names = ["name", "class", "type"]
        .into_iter()
        .filter_map(|field| node.text(field));
    let names = names.filter(|name| !["objectgroup", "group", "tilelayer"].contains(&&**name));
    names.map(String::from).chain(node.flags()).collect()
}

fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.split('.').next().unwrap_or(name)
}

fn gather<'a, N: MapPart<'a>>(
    group: &Nested<N>,
    layers: &mut Vec<Nested<N>>,
    job: &Job,
) -> Result<(), Diagnostic> {
    for node in group.node.parts(PartKind::Layer) {
        let own = node.point(["offsetx", "offsety"]);
        let layer = Nested {
            node,
            path: layer::path(&group.path, &node.text("name").unwrap_or_default()),
            names: names(node)
                .into_iter()
                .chain(group.names.iter().cloned())
                .take(MOST_NAMES)
                .collect(),
            offset: [0, 1].map(|axis| group.offset[axis] + own[axis]),
        };
        let bytes = layer.names.iter().map(String::len).sum::<usize>() + size_of::<Nested<N>>();
        job.work(bytes)?;
        job.charge(bytes as u64)?;
        let is_group = !node.parts(PartKind::Layer).is_empty();
        if is_group {
            gather(&layer, layers, job)?;
        } else {
            layers.push(layer);
        }
    }
    Ok(())
}

fn check_is_grid<'a, N: MapPart<'a>>(map: N, layers: &[Nested<N>]) -> Result<(), Diagnostic> {
    if matches!(map.text("infinite").as_deref(), Some("1" | "true"))
        || layers.iter().any(|layer| layer.node.has_chunks())
    {
        return Err(
            Diagnostic::new("the Tiled map is infinite, so it has no first row or column")
                .with_help("turn off Infinite in the map's properties, and save it again"),
        );
    }
    match map.text("orientation").as_deref() {
        None | Some("orthogonal" | "isometric" | "oblique") => Ok(()),
        Some(other) => Err(Diagnostic::new(format!(
            "the Tiled map is {}; only orthogonal, isometric and oblique maps are grids of four neighbours",
            clipped(other)
        ))),
    }
}

/// What the tilesets that are kept in the map say of tile objects.
struct Tilesets<'a> {
    /// The first tile of each, in order, and its alignment.
    alignments: Vec<(u32, Cow<'a, str>)>,
    classes: FxHashMap<u32, String>,
}

impl<'a> Tilesets<'a> {
    fn of(map: impl MapPart<'a>) -> Self {
        let (mut alignments, mut classes) = (Vec::new(), FxHashMap::default());
        for tileset in map.parts(PartKind::Tileset) {
            let first = tileset.number("firstgid").unwrap_or(1.0);
            alignments.push((
                first as u32,
                tileset.text("objectalignment").unwrap_or_default(),
            ));
            for tile in tileset.parts(PartKind::Tile) {
                let class = tile.text("class").or_else(|| tile.text("type"));
                classes.extend(
                    tile.number("id")
                        .zip(class)
                        .map(|(id, class)| ((first + id) as u32, class.into())),
                );
            }
        }
        alignments.sort();
        Self {
            alignments,
            classes,
        }
    }

    fn alignment(&self, tile: u32) -> Option<&str> {
        let begun = self.alignments.partition_point(|&(first, _)| first <= tile);
        Some(&self.alignments[..begun].last()?.1)
    }
}
