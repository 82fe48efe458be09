//! The shapes that SVG and PNG both draw, in pixels.

use crate::Move;

/// Across and down.
pub(super) type Point = [f64; 2];

pub(super) fn distance(from: Point, to: Point) -> f64 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}

pub(super) fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// How far along the link from `from` to `to` it is nearest to `point`, from 0 to 1.
#[cfg(feature = "png")]
pub(super) fn nearest_share(from: Point, to: Point, point: Point) -> f64 {
    let [across, down] = [0, 1].map(|axis| to[axis] - from[axis]);
    let along = (point[0] - from[0]) * across + (point[1] - from[1]) * down;
    (along / (across * across + down * down).max(f64::EPSILON)).clamp(0.0, 1.0)
}

/// A place and a direction, from which other places are measured.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    from: Point,
    /// Of length 1.
    forward: Point,
}

impl Ray {
    pub(super) fn new(from: Point, heading: Move) -> Self {
        let [across, down] = heading.offset().map(|cells| cells as f64);
        Self::through(from, [from[0] + across, from[1] + down])
    }

    pub(super) fn through(from: Point, to: Point) -> Self {
        let length = distance(from, to).max(f64::EPSILON);
        Self {
            from,
            forward: [0, 1].map(|axis| (to[axis] - from[axis]) / length),
        }
    }

    pub(super) fn at(self, ahead: f64, aside: f64) -> Point {
        let [across, down] = self.forward;
        [
            self.from[0] + across * ahead - down * aside,
            self.from[1] + down * ahead + across * aside,
        ]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Font {
    Small,
    SmallBold,
    LargeBold,
    Print,
    Huge,
    HugeBold,
}

impl Font {
    /// The width and height of a character.
    pub(super) fn size(self) -> Point {
        match self {
            Self::Small | Self::SmallBold => [7.0, 16.0],
            Self::Print => [14.0, 32.0],
            Self::LargeBold => [11.0, 24.0],
            Self::Huge | Self::HugeBold => [28.0, 64.0],
        }
    }

    pub(super) fn is_bold(self) -> bool {
        matches!(self, Self::SmallBold | Self::LargeBold | Self::HugeBold)
    }
}

/// A rectangle with round corners, which makes discs too.
#[derive(Clone, Copy)]
pub(super) struct Plate {
    pub(super) centre: Point,
    pub(super) half: Point,
    pub(super) radius: f64,
    /// If given, only a band this wide is drawn.
    pub(super) rim: Option<f64>,
}

impl Plate {
    pub(super) fn square(centre: Point, half: f64, radius: f64) -> Self {
        Self {
            centre,
            half: [half; 2],
            radius,
            rim: None,
        }
    }

    pub(super) fn disc(centre: Point, radius: f64) -> Self {
        Self::square(centre, radius, radius)
    }

    pub(super) fn rim(self, width: f64) -> Self {
        Self {
            rim: Some(width),
            ..self
        }
    }
}

pub(super) enum Shape {
    Plate(Plate),
    /// Strokes with round ends.
    Line {
        points: Vec<Point>,
        width: f64,
    },
    /// The corners go clockwise.
    Triangle([Point; 3]),
    /// Text from the middle of its left edge.
    Text {
        at: Point,
        text: String,
        font: Font,
    },
}

impl From<Plate> for Shape {
    fn from(plate: Plate) -> Self {
        Self::Plate(plate)
    }
}

impl Shape {
    pub(super) fn stroke(from: Point, to: Point, width: f64) -> Self {
        let points = vec![from, to];
        Self::Line { points, width }
    }

    /// Its middle is `ahead` on `ray`, and its tip `size` farther.
    pub(super) fn arrowhead(ray: Ray, ahead: f64, size: f64) -> Self {
        let base = ahead - size * 0.7;
        Self::Triangle([
            ray.at(ahead + size, 0.0),
            ray.at(base, size),
            ray.at(base, -size),
        ])
    }

    /// Dashes that begin about every `pitch`, or less often on a very long way.
    pub(super) fn dashes(from: Point, to: Point, width: f64, pitch: f64) -> Vec<Self> {
        const MOST_DASHES: f64 = 100.0;
        const INKED: f64 = 0.45;
        let gaps = (distance(from, to) / pitch).clamp(1.0, MOST_DASHES) as u32;
        let at = |pitches: f64| between(from, to, pitches / (f64::from(gaps) + INKED));
        (0..=gaps)
            .map(f64::from)
            .map(|dash| Self::stroke(at(dash), at(dash + INKED), width))
            .collect()
    }
}
