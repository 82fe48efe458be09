//! The start and the exit of a picture: its coloured marks, or the openings in its outer wall.

use std::cmp::Reverse;

use super::arrow;
use super::enclosure::{Enclosure, Opening};
use super::frame::Frame;
use super::marks::{Hue, Patch};
use super::parts::Part;
use crate::Cell;

/// With this many marks, they are ornaments.
const ORNAMENTS: usize = 5;
/// Of more candidates than this, not every two are listed.
const MOST_PAIRED: usize = 6;
/// Places are side by side if they are within this part of the picture.
const NEAR_SHARE: usize = 5;

/// A place that may be an end.
#[derive(Clone, Debug)]
pub(super) struct PossibleEnd {
    pub(super) pixel: Cell,
    pub(super) frame: Frame,
    /// The colour of the mark, or of a mark beside the opening.
    hue: Option<Hue>,
    is_mark: bool,
    /// Whether an arrow leads in by it, or out.
    leads_in: Option<bool>,
}

impl PossibleEnd {
    pub(super) fn name(&self) -> String {
        match self.hue.filter(|_| self.is_mark) {
            Some(hue) => format!("the {} mark", hue.name()),
            None => "the opening".into(),
        }
    }
}

#[derive(Clone)]
pub(super) struct LikelyEnds {
    /// In reading order.
    pub(super) candidates: Vec<PossibleEnd>,
    /// The likely starts with their exits, the likeliest first.
    pub(super) pairs: Vec<[usize; 2]>,
}

impl LikelyEnds {
    pub(super) fn of(enclosure: &Enclosure, marks: &[Patch], is_rough: bool) -> Self {
        let candidates = candidates(enclosure, marks);
        let those = |is_so: &dyn Fn(&PossibleEnd) -> bool| -> Vec<usize> {
            (0..candidates.len())
                .filter(|&at| is_so(&candidates[at]))
                .collect()
        };
        let pair = |places: Vec<usize>| <[usize; 2]>::try_from(places).ok();
        let marked = |hue| those(&|candidate| candidate.is_mark && candidate.hue == Some(hue));
        let green_and_red = match (&marked(Hue::Green)[..], &marked(Hue::Red)[..]) {
            (&[green], &[red]) => Some([green.min(red), green.max(red)]),
            _ => None,
        };
        let marks = pair(those(&|candidate| candidate.is_mark));
        let arrows = pair(those(&|candidate| candidate.leads_in.is_some()))
            .filter(|&[one, other]| candidates[one].leads_in != candidates[other].leads_in);
        let all_openings = those(&|candidate| !candidate.is_mark);
        // Two patches of no clear hue may be stained pieces of wall, so they yield to any two ways in.
        let are_marks_sure = match all_openings.len() {
            0 | 1 => true,
            2 => false,
            _ => marked(Hue::Other).len() < 2,
        };
        let openings = pair(all_openings);
        let mut pairs: Vec<[usize; 2]> = match (arrows, marks) {
            (Some(arrows), _) => vec![arrows],
            (_, Some(marks)) if green_and_red.is_some() || are_marks_sure => vec![marks],
            _ => {
                let count = candidates.len().min(MOST_PAIRED);
                let mut any: Vec<_> = (0..count)
                    .flat_map(|one| (one + 1..count).map(move |other| [one, other]))
                    .collect();
                any.sort_by_key(|&[one, other]| {
                    Reverse(candidates[one].pixel.manhattan(candidates[other].pixel))
                });
                [green_and_red, marks, openings]
                    .into_iter()
                    .flatten()
                    .chain(any)
                    .collect()
            }
        };
        let mut seen = Vec::new();
        pairs.retain(|pair| {
            !seen.contains(pair) && {
                seen.push(*pair);
                true
            }
        });
        for pair in &mut pairs {
            if starts_at_second(&candidates[pair[0]], &candidates[pair[1]]) {
                pair.reverse();
            }
        }
        // A pair in doubt is only offered, either way round.
        if let [[start, exit]] = pairs[..]
            && is_doubtful([&candidates[start], &candidates[exit]], enclosure, is_rough)
        {
            pairs.push([exit, start]);
        }
        Self { candidates, pairs }
    }
}

/// In a rough picture, two gaps side by side may be one ragged spot, and a mark that is far the
/// smaller may be a speck. The gaps of half a maze are inner doors.
fn is_doubtful([one, other]: [&PossibleEnd; 2], enclosure: &Enclosure, is_rough: bool) -> bool {
    if one.is_mark && other.is_mark {
        let extents = [one, other].map(|mark| mark.frame.extent());
        return is_rough && 3 * extents[0].min(extents[1]) < extents[0].max(extents[1]);
    }
    let apart = one.pixel.manhattan(other.pixel) as usize;
    enclosure.is_partial || is_rough && NEAR_SHARE * apart < enclosure.walls.frame().extent()
}

/// The marks on the floor, and the openings that have none in them, in reading order.
fn candidates(enclosure: &Enclosure, marks: &[Patch]) -> Vec<PossibleEnd> {
    let pitch = enclosure.gauge.pitch();
    let (mut inside, outside): (Vec<&Patch>, Vec<&Patch>) = marks
        .iter()
        .partition(|mark| !enclosure.walls.get(mark.middle));
    // In a maze with a way in and a way out, pale patches are a watermark, unless they are a pair.
    let is_pair = matches!(inside[..], [one, other] if one.hue != other.hue);
    if enclosure.openings.len() == 2 && !is_pair {
        let are_ornaments = inside.len() >= ORNAMENTS;
        inside.retain(|mark| !mark.is_pale && !are_ornaments);
    }
    let shapes = || {
        marks
            .iter()
            .map(|mark| &mark.shape)
            .chain(&enclosure.labels)
    };
    let leads_in = |opening: &Opening| {
        let arrows = shapes().filter_map(|shape| {
            let apart = shape.frame.centre().manhattan(opening.middle);
            Some((apart, leads_in(shape, opening, enclosure)?))
        });
        arrows.min().map(|(_, leads_in)| leads_in)
    };
    let is_in = |mark: &Patch, opening: &Opening| mark.frame.gap_to(&opening.frame) < pitch;
    let of_mark = |mark: &&Patch| PossibleEnd {
        pixel: mark.middle,
        frame: mark.frame.clone(),
        hue: Some(mark.hue),
        is_mark: true,
        leads_in: enclosure
            .openings
            .iter()
            .find(|opening| is_in(mark, opening))
            .and_then(leads_in),
    };
    let of_opening = |opening: &Opening| {
        let gap = |mark: &&&Patch| mark.frame.gap_to(&opening.frame);
        let label = outside
            .iter()
            .min_by_key(gap)
            .filter(|mark| gap(mark) <= 2 * pitch);
        PossibleEnd {
            pixel: opening.middle,
            frame: opening.frame.clone(),
            hue: label.map(|mark| mark.hue),
            is_mark: false,
            leads_in: leads_in(opening),
        }
    };
    let unmarked = enclosure
        .openings
        .iter()
        .filter(|opening| !inside.iter().any(|mark| is_in(mark, opening)));
    let mut candidates: Vec<PossibleEnd> = inside
        .iter()
        .map(of_mark)
        .chain(unmarked.map(of_opening))
        .collect();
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

/// Whether `shape` points into the maze or out of it, if it is an arrow at `opening`.
fn leads_in(shape: &Part, opening: &Opening, enclosure: &Enclosure) -> Option<bool> {
    let gauge = enclosure.gauge;
    if shape.frame.gap_to(&opening.frame) > 2 * gauge.pitch() {
        return None;
    }
    let way = arrow::direction(shape)?;
    // Just beyond an opening is the outside, which is wall.
    let is_floor = |way| {
        let pixel =
            (0..2 + gauge.passage / 4).fold(opening.middle, |pixel, _| pixel.neighbour(way));
        enclosure.walls.frame().contains(pixel) && !enclosure.walls.get(pixel)
    };
    let is_ahead_floor = is_floor(way);
    (is_ahead_floor != is_floor(way.opposite())).then_some(is_ahead_floor)
}

/// Whether the `second` of two candidates in reading order is the start.
fn starts_at_second(first: &PossibleEnd, second: &PossibleEnd) -> bool {
    match (first.leads_in, second.leads_in) {
        (one, other) if one == other => {}
        (Some(false), _) | (_, Some(true)) => return true,
        _ => return false,
    }
    match (first.hue, second.hue) {
        (one, other) if one == other => false,
        (Some(Hue::Green), _) | (Some(Hue::Red), Some(Hue::Blue)) => false,
        (_, Some(Hue::Green)) | (Some(Hue::Blue), Some(Hue::Red)) => true,
        // A red word outside the maze may as well say START.
        (Some(Hue::Red), _) => first.is_mark,
        _ => false,
    }
}
