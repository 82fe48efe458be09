//! Which of a picture's candidates are its ends, and what to offer where that is in doubt.

use super::enclosure::Enclosure;
use super::ends::PossibleEnd;
use super::mask::Mask;
use super::notes;
use super::survey::{Survey, View};
use crate::read::hints::NeededEnds;
use crate::read::{Diagnostic, Hints, Offer, Reading, Setting};
use crate::{Cell, Grid, Mark};

/// The start and the exit that are not `given`; or else the candidates, if those are in doubt.
pub(super) fn ends(
    survey: &Survey,
    given: [Option<Cell>; 2],
    hints: &Hints,
) -> Result<[Option<PossibleEnd>; 2], Vec<PossibleEnd>> {
    let all = &survey.ends.candidates;
    let is_free = |candidate: &&PossibleEnd| {
        let is_apart =
            |&pixel: &Cell| candidate.frame.gap_to(&pixel.into()) >= survey.enclosure.gauge.passage;
        given.iter().flatten().all(is_apart)
    };
    let likely: Vec<&PossibleEnd> = match survey.ends.pairs[..] {
        [pair] => pair.iter().map(|&at| &all[at]).filter(is_free).collect(),
        _ => all.iter().filter(is_free).collect(),
    };
    let needs_start = hints.from.is_none();
    let needs_exit = hints.to.is_empty() && (needs_start || hints.via.is_empty());
    let ends = match (needs_start, needs_exit, &likely[..]) {
        (false, false, _) => [None, None],
        (true, true, &[start, exit]) if survey.ends.pairs.len() == 1 => [Some(start), Some(exit)],
        (true, false, &[only]) => [Some(only), None],
        (true, true, &[only]) if hints.needed_ends != NeededEnds::Both => [Some(only), None],
        (false, true, &[only]) => [None, Some(only)],
        _ => return Err(likely.into_iter().cloned().collect()),
    };
    Ok(ends.map(Option::<&PossibleEnd>::cloned))
}

pub(super) fn place(
    reading: &mut Reading,
    [start, exit]: [Option<PossibleEnd>; 2],
    floor_at: impl Fn(Cell, &Grid) -> Cell,
) {
    if start.is_some() || exit.is_some() {
        reading.guess(
            "ends",
            "the picture has one likely opening or mark for each end that is not given",
        );
    }
    if let Some(start) = start {
        let cell = floor_at(start.pixel, &reading.grid);
        reading.explain(format!("{} at {cell}", start.name()), "start");
        reading.start = Ok(cell);
    }
    if let Some(exit) = exit {
        let cell = floor_at(exit.pixel, &reading.grid);
        reading.explain(format!("{} at {cell}", exit.name()), "exit");
        reading.marks.push((cell, Mark::Exit));
    }
}

pub(super) fn doubt(
    view: &View,
    candidates: &[PossibleEnd],
    hints: &Hints,
    floor_at: impl Fn(Cell) -> Cell,
) -> Diagnostic {
    let cell_of = |candidate: &PossibleEnd| floor_at(candidate.pixel);
    let Enclosure { walls, lines, .. } = &view.survey.enclosure;
    let middle = lines
        .as_ref()
        .and_then(Mask::bounds)
        .unwrap_or(walls.frame())
        .centre();
    let names: Vec<String> = candidates
        .iter()
        .map(|candidate| format!("{} at {}", candidate.name(), cell_of(candidate)))
        .collect();
    let ends = &view.survey.ends;
    let pairs = ends.pairs.iter().map(|pair| {
        let [start, exit] = pair.map(|at| &ends.candidates[at]);
        let gist = format!(
            "from {} ({}) to {} ({})",
            start.name(),
            pair[0] + 1,
            exit.name(),
            pair[1] + 1
        );
        Offer::new(
            [Setting::From(cell_of(start)), Setting::To(cell_of(exit))],
            gist,
        )
    });
    let one = |candidate: &PossibleEnd| match hints.from {
        None => Offer::new(
            [Setting::From(cell_of(candidate))],
            format!("from {}", candidate.name()),
        ),
        Some(_) => Offer::new(
            [Setting::To(cell_of(candidate))],
            format!("to {}", candidate.name()),
        ),
    };
    let to_the_middle = |start: Cell| {
        Offer::new(
            [Setting::From(start), Setting::To(floor_at(middle))],
            "to the middle of the maze",
        )
    };
    let offers: Vec<Offer> = match (hints.from.is_none() && hints.to.is_empty(), candidates) {
        (true, [only]) => vec![to_the_middle(cell_of(only))],
        (true, _) => pairs.collect(),
        (false, _) => candidates.iter().map(one).collect(),
    };
    notes::doubt_about_ends(view, &names, hints.from.is_none()).offering(offers)
}
