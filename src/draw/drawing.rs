//! What a picture shows of an answer, as data for a front that does its own drawing.

use super::Picture;
use super::legs::Leg;
use super::rings::RingRole;
use super::stretch::Hop;
use crate::Cell;

/// What a [`Picture`] shows of an answer. Each label is words for a legend. It is
/// [only for the fronts](crate#the-feature-fronts).
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The words under the heading.
    pub caption: String,
    /// The path.
    pub legs: Vec<DrawnLeg>,
    /// From where to where the move that loses goes. It follows the last leg.
    pub losing_move: Option<[Cell; 2]>,
    /// Whether each cell is tinted, in reading order, and the label.
    pub tint: Option<(Vec<bool>, &'static str)>,
    /// The shade of each cell in reading order, from 0 to 15, and the label.
    pub shading: Option<(Vec<u8>, String)>,
    /// The cells that a reason names.
    pub rings: Vec<Rings>,
}

/// The part of a path that ends at a key, a stop or the exit.
#[derive(Clone, Debug)]
pub struct DrawnLeg {
    /// Such as "12 steps to key a".
    pub label: String,
    /// Each is its first cell, every cell where it turns, and its last.
    pub stretches: Vec<Vec<Cell>>,
    /// From where to where each jump between them goes.
    pub jumps: Vec<[Cell; 2]>,
    /// [On a picture](Picture::on), a smooth line for each stretch. A point is the pixels across,
    /// the pixels down, and half the width of the line there.
    pub lines: Vec<Vec<[f64; 3]>>,
}

/// Cells that play the same part in a reason.
#[derive(Clone, Debug)]
pub struct Rings {
    /// Where they are.
    pub cells: Vec<Cell>,
    /// Whether the reason blames them. Otherwise they are what is lost.
    pub is_cause: bool,
    /// Such as "bars the way".
    pub label: &'static str,
}

impl From<&Picture<'_>> for Drawing {
    fn from(picture: &Picture) -> Self {
        let grid = picture.maze.grid();
        let is_tinted = |cell| grid.is_floor(cell) && picture.is_tinted(cell);
        let rings = picture.ringed.iter().map(|ringed| Rings {
            cells: ringed.cells.clone(),
            is_cause: ringed.role == RingRole::Cause,
            label: ringed.label,
        });
        let mut lines = smooth_lines(picture).into_iter();
        let legs = picture.legs.iter();
        Self {
            caption: picture.caption.clone(),
            legs: legs
                .map(|leg| DrawnLeg::new(leg, lines.next().unwrap_or_default()))
                .collect(),
            losing_move: picture.losing_move.map(ends),
            tint: (picture.tint.as_ref())
                .map(|&(_, label)| (grid.cells().map(is_tinted).collect(), label)),
            shading: (picture.shading.clone()).map(|shading| (shading.shades, shading.label)),
            rings: rings.collect(),
        }
    }
}

impl DrawnLeg {
    fn new(leg: &Leg, lines: Vec<Vec<[f64; 3]>>) -> Self {
        let stretches = leg.stretches();
        Self {
            label: leg.label.clone(),
            stretches: stretches
                .map(|stretch| stretch.corners().collect())
                .collect(),
            jumps: leg.jumps().map(ends).collect(),
            lines,
        }
    }
}

fn ends(step: Hop) -> [Cell; 2] {
    [step.from, step.to]
}

#[cfg(feature = "png")]
fn smooth_lines(picture: &Picture) -> Vec<Vec<Vec<[f64; 3]>>> {
    let backdrop = picture.backdrop.as_ref();
    backdrop.map_or(Vec::new(), |backdrop| {
        super::overlay::lines(picture, backdrop)
    })
}

#[cfg(not(feature = "png"))]
fn smooth_lines(_: &Picture) -> Vec<Vec<Vec<[f64; 3]>>> {
    Vec::new()
}
