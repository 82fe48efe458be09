//! The start and the exit of a picture: its coloured marks, or the openings in its outer wall.

use super::enclosure::Enclosure;
use super::marks::{Hue, Patch};
use super::mask::Frame;
use crate::Cell;

/// A place that may be an end.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) pixel: Cell,
    pub(super) frame: Frame,
    /// The colour of the mark, or of a mark beside the opening.
    hue: Option<Hue>,
    is_mark: bool,
}

impl Candidate {
    pub(super) fn name(&self) -> String {
        match self.hue.filter(|_| self.is_mark) {
            Some(hue) => format!("the {} mark", hue.name()),
            None => "the opening".into(),
        }
    }
}

/// The marks on the floor, and the openings that have none in them, in reading order. Two marks go
/// before any openings.
pub(super) fn candidates(enclosure: &Enclosure, marks: &[Patch]) -> Vec<Candidate> {
    let pitch = enclosure.gauge.pitch();
    let (mut inside, outside): (Vec<&Patch>, Vec<&Patch>) = marks
        .iter()
        .partition(|mark| !enclosure.walls.get(mark.middle));
    // Pale patches in a maze with a way in and a way out are a watermark, unless they are a pair.
    let is_pair = matches!(inside[..], [one, other] if one.hue != other.hue);
    if enclosure.openings.len() == 2 && !is_pair {
        inside.retain(|mark| !mark.is_pale);
    }
    let mut candidates: Vec<Candidate> = inside
        .iter()
        .map(|mark| Candidate {
            pixel: mark.middle,
            frame: mark.frame.clone(),
            hue: Some(mark.hue),
            is_mark: true,
        })
        .collect();
    if inside.len() != 2 {
        for opening in &enclosure.openings {
            let gap = |mark: &&&Patch| mark.frame.gap_to(&opening.frame);
            if inside.iter().all(|mark| gap(&mark) >= pitch) {
                let label = outside
                    .iter()
                    .min_by_key(gap)
                    .filter(|mark| gap(mark) <= 2 * pitch);
                let hue = label.map(|mark| mark.hue);
                candidates.push(Candidate {
                    pixel: opening.middle,
                    frame: opening.frame.clone(),
                    hue,
                    is_mark: false,
                });
            }
        }
    }
    candidates.sort_by_key(|candidate| {
        if candidate.is_mark {
            candidate.pixel
        } else {
            candidate.frame.corner()
        }
    });
    // Two marks side by side are read from the left, even if the right one is a pixel higher.
    if let [first, second] = &mut candidates[..]
        && first.frame.rows.end > second.frame.rows.start
        && first.frame.columns.start > second.frame.columns.start
        && first.frame.rows.start.abs_diff(second.frame.rows.start) < pitch / 4
    {
        std::mem::swap(first, second);
    }
    candidates
}

/// Whether the `second` of two candidates in reading order is the start.
pub(super) fn starts_at_second(first: &Candidate, second: &Candidate) -> bool {
    match (first.hue, second.hue) {
        (one, other) if one == other => false,
        (Some(Hue::Green), _) | (Some(Hue::Red), Some(Hue::Blue)) => false,
        (_, Some(Hue::Green)) | (Some(Hue::Blue), Some(Hue::Red)) => true,
        // A red word outside the maze may as well say START.
        (Some(Hue::Red), _) => first.is_mark,
        _ => false,
    }
}
