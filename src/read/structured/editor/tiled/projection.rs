//! Where the objects of a map are among its cells.
//!
//! Tiled gives an object's place along the axes of the map, in pixels; on an isometric map both axes
//! count tile heights. Offsets, rotations and the pictures of tile objects are on the screen instead.
//! So everything is taken to the screen, and from there to cells.

use std::f64::consts::TAU;

use super::{MapPart, ObjectForm};
use crate::read::structured::editor::shape::{Footprint, MapPoint, rectangle};

const CORNERS_OF_AN_ELLIPSE: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// On the screen, one step to the next column, and one to the next row.
    across: MapPoint,
    down: MapPoint,
    /// The pixels that an object's place counts for each of those steps.
    units: MapPoint,
    is_isometric: bool,
}

impl Projection {
    pub(super) fn of<'a>(map: impl MapPart<'a>) -> Option<Self> {
        let [width, height] = map.point(["tilewidth", "tileheight"]);
        let (across, down, units) = match map.text("orientation").as_deref() {
            Some("isometric") => (
                [width / 2.0, height / 2.0],
                [-width / 2.0, height / 2.0],
                [height, height],
            ),
            Some("oblique") => {
                let [skew_x, skew_y] = map.point(["skewx", "skewy"]);
                ([width, skew_y], [skew_x, height], [width, height])
            }
            _ => ([width, 0.0], [0.0, height], [width, height]),
        };
        let is_isometric = map
            .text("orientation")
            .is_some_and(|name| name == "isometric");
        let projection = Self {
            across,
            down,
            units,
            is_isometric,
        };
        (width > 0.0 && height > 0.0 && projection.area() != 0.0).then_some(projection)
    }

    fn area(self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    fn on_screen(self, [x, y]: MapPoint) -> MapPoint {
        [0, 1]
            .map(|axis| x / self.units[0] * self.across[axis] + y / self.units[1] * self.down[axis])
    }

    fn in_cells(self, [x, y]: MapPoint) -> MapPoint {
        [
            x * self.down[1] - y * self.down[0],
            y * self.across[0] - x * self.across[1],
        ]
        .map(|at| at / self.area())
    }

    /// The shape of `object`, whose layer lies `offset` from the maze's. A tile object has the
    /// `alignment` of its tileset.
    pub(super) fn shape<'a>(
        self,
        object: impl MapPart<'a>,
        offset: MapPoint,
        alignment: Option<&str>,
    ) -> Result<Footprint, &'static str> {
        let size = object.point(["width", "height"]);
        let middle = size.map(|side| side / 2.0);
        let is_tile = object.text("gid").is_some();
        let (foot, outline) = match object.form() {
            _ if is_tile => self.picture(size, alignment.unwrap_or("")),
            ObjectForm::Box if object.text("template").is_some() => {
                return Err("has its shape in a template; export the map with templates detached");
            }
            ObjectForm::Polyline => return Err("is a line, which is on no cells"),
            ObjectForm::Polygon(corners) => {
                let mean = |axis: usize| {
                    corners.iter().map(|corner| corner[axis]).sum::<f64>() / corners.len() as f64
                };
                self.flat([mean(0), mean(1)], corners)
            }
            _ if size == [0.0; 2] => self.flat(middle, Vec::new()),
            ObjectForm::Box | ObjectForm::Text => self.flat(middle, rectangle([0.0; 2], size)),
            ObjectForm::Ellipse => {
                let angles = (0..CORNERS_OF_AN_ELLIPSE)
                    .map(|step| TAU * f64::from(step) / f64::from(CORNERS_OF_AN_ELLIPSE));
                self.flat(
                    middle,
                    angles
                        .map(|angle| {
                            [
                                middle[0] * (1.0 + angle.cos()),
                                middle[1] * (1.0 + angle.sin()),
                            ]
                        })
                        .collect(),
                )
            }
        };
        let anchor = self.on_screen(object.point(["x", "y"]));
        let (sine, cosine) = object
            .number("rotation")
            .unwrap_or(0.0)
            .to_radians()
            .sin_cos();
        let place = |[x, y]: MapPoint| {
            self.in_cells([
                anchor[0] + offset[0] + x * cosine - y * sine,
                anchor[1] + offset[1] + x * sine + y * cosine,
            ])
        };
        Ok(Footprint {
            foot: place(foot),
            outline: outline.into_iter().map(place).collect(),
        })
    }

    /// A shape that lies on the ground, on the screen.
    fn flat(self, foot: MapPoint, outline: Vec<MapPoint>) -> (MapPoint, Vec<MapPoint>) {
        (
            self.on_screen(foot),
            outline
                .into_iter()
                .map(|corner| self.on_screen(corner))
                .collect(),
        )
    }

    /// A picture stands on its lowest tile. Only seen from above does it cover cells.
    fn picture(self, size: MapPoint, alignment: &str) -> (MapPoint, Vec<MapPoint>) {
        let tile = [
            self.across[0] - self.down[0] * f64::from(self.is_isometric),
            self.units[1],
        ];
        let [width, height] = if size == [0.0; 2] { tile } else { size };
        let alignment = match alignment {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let share = |near, far| {
            if alignment.contains(near) {
                0.0
            } else if alignment.contains(far) {
                1.0
            } else {
                0.5
            }
        };
        let [left, top] = [
            -width * share("left", "right"),
            -height * share("top", "bottom"),
        ];
        let foot = [left + width / 2.0, top + height - height.min(tile[1]) / 2.0];
        (
            foot,
            if self.is_isometric {
                Vec::new()
            } else {
                rectangle([left, top], [width, height])
            },
        )
    }
}
