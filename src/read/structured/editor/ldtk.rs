//! A project of LDtk, or one level that it saved apart. The maze is an IntGrid layer.

use super::layer::{self, MapLayer};
use super::objects::Object;
use super::shape::{Footprint, MapPoint, rectangle};
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::structured::cells::cells;
use crate::read::structured::document::{Document, Item};
use crate::read::{Diagnostic, Format, Reading};

pub(super) fn is_project(item: &Item) -> bool {
    let has = |name| item.field(name).is_some();
    let holds_levels = |item: &Item| {
        item.list("levels")
            .iter()
            .any(|level| level.field("layerInstances").is_some())
    };
    has("layerInstances") || holds_levels(item) || item.list("worlds").iter().any(holds_levels)
}

fn text(item: &Item, field: &str) -> String {
    item.field(field)
        .and_then(Item::text)
        .unwrap_or_default()
        .into()
}

fn number(item: &Item, field: &str) -> Option<f64> {
    item.field(field)?.symbol()?.as_number()
}

fn point(item: &Item, field: &str, document: &Document) -> Option<MapPoint> {
    let mut numbers = cells(item.field(field)?, document).map(|cell| cell.as_number());
    Some([numbers.next()??, numbers.next()??])
}

fn offset(layer: &Item) -> MapPoint {
    ["__pxTotalOffsetX", "__pxTotalOffsetY"].map(|field| number(layer, field).unwrap_or(0.0))
}

pub(super) fn read(project: &Item, document: &Document, job: &Job) -> Result<Reading, Diagnostic> {
    let mut levels = vec![(String::new(), project)];
    levels.extend(
        project
            .list("levels")
            .iter()
            .map(|level| (String::new(), level)),
    );
    for world in project.list("worlds") {
        let name = clipped(&text(world, "identifier"));
        levels.extend(
            world
                .list("levels")
                .iter()
                .map(|level| (format!("{name}/"), level)),
        );
    }
    let mut found = Vec::new();
    for (world, level) in &levels {
        let name = clipped(&text(level, "identifier"));
        for grid in level
            .list("layerInstances")
            .iter()
            .filter(|layer| text(layer, "__type") == "IntGrid")
        {
            found.push((
                format!("{world}{}", layer::path(&name, &text(grid, "__identifier"))),
                (*level, grid),
            ));
        }
    }
    let mut files = levels
        .iter()
        .map(|(_, level)| text(level, "externalRelPath"));
    if found.is_empty()
        && let Some(file) = files.find(|file| file.ends_with(".ldtkl"))
    {
        let fault = Diagnostic::new(format!(
            "the project keeps its levels in files of their own, such as `{}`",
            clipped(file.rsplit('/').next().unwrap_or(&file))
        ));
        return Err(fault.with_help("read one of those"));
    }
    let (path, (level, grid)) = layer::choose(found, "IntGrid layer", job)?;

    let layers = level.list("layerInstances");
    let names: Vec<[String; 1]> = layers
        .iter()
        .map(|layer| [text(layer, "__identifier")])
        .collect();
    let mut objects = Vec::new();
    for (layer, layer_names) in layers.iter().zip(&names) {
        let (own, mazes) = (LayerPitch::of(layer), LayerPitch::of(grid));
        for entity in layer.list("entityInstances") {
            job.work(entity.items().len())?;
            let tags = entity
                .list("__tags")
                .iter()
                .filter_map(Item::text)
                .map(String::from);
            objects.push(Object {
                names: std::iter::once(text(entity, "__identifier"))
                    .chain(tags)
                    .collect(),
                layer_names,
                line: document.source.line(entity.at),
                is_bare_shape: false,
                shape: own
                    .zip(mazes)
                    .and_then(|(own, mazes)| shape(entity, own, mazes, document))
                    .ok_or("has no place"),
            });
        }
    }
    let count = |field| grid.field(field).and_then(Item::count);
    let layer = MapLayer {
        path: &path,
        line: document.source.line(grid.at),
        rows: count("__cHei"),
        columns: count("__cWid"),
        numbers: layer::listed(grid.field("intGridCsv"), document),
    };
    layer.read(&objects, Format::Ldtk, job)
}

/// Where the cells of a layer are, in pixels.
#[derive(Clone, Copy)]
struct LayerPitch {
    offset: MapPoint,
    side: f64,
}

impl LayerPitch {
    fn of(layer: &Item) -> Option<Self> {
        let side = number(layer, "__gridSize").filter(|&side| side > 0.0)?;
        Some(Self {
            offset: offset(layer),
            side,
        })
    }
}

/// `entity` lies on the lattice `own`, and is wanted on that of the maze.
fn shape(
    entity: &Item,
    own: LayerPitch,
    mazes: LayerPitch,
    document: &Document,
) -> Option<Footprint> {
    let in_cells = |pixel: MapPoint| {
        [0, 1].map(|axis| (pixel[axis] + own.offset[axis] - mazes.offset[axis]) / mazes.side)
    };
    // `px` is its pivot, which may be on the edge of the cell that the editor shows it in.
    let foot = point(entity, "__grid", document)?.map(|index| (index + 0.5) * own.side);
    let outline = || {
        let (anchor, pivot) = (
            point(entity, "px", document)?,
            point(entity, "__pivot", document)?,
        );
        let size = [number(entity, "width")?, number(entity, "height")?];
        Some(rectangle(
            [0, 1].map(|axis| anchor[axis] - pivot[axis] * size[axis]),
            size,
        ))
    };
    Some(Footprint {
        foot: in_cells(foot),
        outline: outline()
            .unwrap_or_default()
            .into_iter()
            .map(in_cells)
            .collect(),
    })
}
