//! The legend under the maze: a sample of each thing that the picture shows, with its words.

use super::marks::LEAST_HALF;
use super::{Layout, MARGIN};
use crate::Move;
use crate::draw::legs::Leg;
use crate::draw::palette::{self, INK, TINT};
use crate::draw::shading::DARKEST;
use crate::draw::shape::{Font, Plate, Point, Ray, Shape};
use crate::draw::{Picture, symbols};
use crate::model::Tint;

const LINE_HEIGHT: f64 = 24.0;
const GAP_ABOVE: f64 = 4.0;
const GAP_BETWEEN_ENTRIES: f64 = 16.0;
/// From the left of an entry to the middle of its sample, and to its words.
const SAMPLE_AT: f64 = 11.0;
const WORDS_AT: f64 = 28.0;
const HALF_OF_SWATCH: f64 = 8.0;
const MOST_LEGS: usize = 8;

struct LegendWriter<'a> {
    layout: &'a mut Layout,
    /// The middle of the left edge of the next entry.
    next: Point,
}

impl Layout {
    /// Lays the legend out in lines under `top`, and returns where it ends.
    pub(super) fn add_legend(&mut self, picture: &Picture, top: f64) -> f64 {
        let mut legend = LegendWriter {
            layout: self,
            next: [MARGIN as f64, top + LINE_HEIGHT + GAP_ABOVE],
        };
        legend.add_marks(picture);
        if let Some(shading) = &picture.shading {
            legend.add_shades(&shading.label);
        }
        legend.add_evidence(picture);
        legend.add_legs(&picture.legs);
        if picture.losing_move.is_some() {
            let ray = Ray::new(legend.entry("the losing move"), Move::Right);
            legend.layout.add_bold_arrow(ray, -7.0, 10.0, 5.5);
        }
        legend.next[1] + HALF_OF_SWATCH
    }
}

impl LegendWriter<'_> {
    /// Writes `label`, and returns the middle of the room for its sample.
    fn entry(&mut self, label: &str) -> Point {
        let font = Font::Small;
        let width = WORDS_AT + label.len() as f64 * font.size()[0];
        if self.next[0] + width > self.layout.right_margin() as f64 {
            self.next = [MARGIN as f64, self.next[1] + LINE_HEIGHT];
        }
        let [x, y] = self.next;
        let at = [x + WORDS_AT, y];
        let text = label.into();
        self.layout.add(Shape::Text { at, text, font }, INK);
        self.next[0] += width + GAP_BETWEEN_ENTRIES;
        [x + SAMPLE_AT, y]
    }

    fn add_marks(&mut self, picture: &Picture) {
        if picture.start.is_some() {
            let centre = self.entry("start");
            self.layout.add_start(centre, LEAST_HALF, picture.ends[0]);
        }
        let mut kinds: Vec<_> = symbols(picture.maze, picture.ends[1]).collect();
        kinds.sort_by_key(|&(_, mark, _)| mark);
        kinds.dedup_by_key(|(_, mark, _)| mark.noun());
        for (_, mark, symbol) in kinds {
            let centre = self.entry(mark.noun());
            self.layout.add_mark(centre, LEAST_HALF, mark, &symbol);
        }
    }

    fn add_shades(&mut self, label: &str) {
        const STRIPE: f64 = 6.0;
        let [x, y] = self.entry(label);
        for stripe in 0..4 {
            let plate = Plate {
                centre: [x + (f64::from(stripe) - 1.5) * STRIPE, y],
                half: [STRIPE / 2.0, HALF_OF_SWATCH],
                radius: 0.0,
                rim: None,
            };
            self.layout
                .add(plate, palette::of_floor(stripe * DARKEST / 3, false));
        }
    }

    fn add_evidence(&mut self, picture: &Picture) {
        if let Some((tint, label)) = &picture.tint {
            let radius = if matches!(tint, Tint::Chessboard) {
                0.0
            } else {
                2.0
            };
            let centre = self.entry(label);
            self.layout
                .add(Plate::square(centre, HALF_OF_SWATCH, radius), TINT);
        }
        for ringed in &picture.ringed {
            let centre = self.entry(ringed.label);
            self.layout.add_ring(centre, LEAST_HALF, ringed.role);
        }
    }

    fn add_legs(&mut self, legs: &[Leg]) {
        for (number, leg) in (1..=MOST_LEGS).zip(legs) {
            let stands_for_more = number == MOST_LEGS && legs.len() > MOST_LEGS;
            let label = if stands_for_more {
                "and so on"
            } else {
                &leg.label
            };
            let ray = Ray::new(self.entry(label), Move::Right);
            let shaft = Shape::stroke(ray.at(-9.0, 0.0), ray.at(4.0, 0.0), 3.5);
            self.layout.add(shaft, leg.colour);
            self.layout.add(Shape::arrowhead(ray, 6.0, 5.5), leg.colour);
        }
        if let Some(leg) = legs.iter().find(|leg| leg.jumps().next().is_some()) {
            let [x, y] = self.entry("a jump");
            for dash in Shape::dashes([x - 10.0, y], [x + 10.0, y], 2.5, 8.0) {
                self.layout.add(dash, leg.colour);
            }
        }
    }
}
