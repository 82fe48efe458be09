//! The paths themselves: all in turn, a fair sample, or how many there are of each length.
//!
//! Backtracking lists them. A sweep counts them by length, and gives each a number by which it can be
//! drawn; where a sweep is too wide, the list must do for both. Shortest paths need neither.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use num_bigint::BigUint;

use super::counting::ShortestWays;
use super::question::Posed;
use super::reduce::graph::CorridorGraph;
use super::reduce::region::Region;
use super::techniques::backtrack::Backtrack;
use super::techniques::sweep::{Keeping, census};
use super::{decide, reasons};
use crate::budget::{Meter, bytes_of};
use crate::model::Finish;
use crate::random::Random;
use crate::{Answer, GaveUp, Path, Reason};

/// So many paths are drawn on one way back through a sweep.
const DRAWN_AT_ONCE: u64 = 1 << 14;

/// Takes a path, and says whether to go on.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(Path) -> ControlFlow<()>;

/// Where the paths of a question lie.
enum Ground {
    /// The only path has no steps.
    Start,
    Cells(Box<Region>),
    Nowhere(Reason),
}

fn ground(question: &Posed, steps: Option<u64>) -> Result<Ground, GaveUp> {
    if let Some(reason) = steps.and_then(|steps| decide::at_a_glance(question, steps)) {
        return Ok(Ground::Nowhere(reason));
    } else if question.least_steps == 0 {
        return Ok(Ground::Start);
    }
    let region = question.region(steps.unwrap_or(u64::MAX))?;
    let reason = match steps {
        Some(steps) => question
            .too_small(&region, steps)
            .map(|_| reasons::plainest(question, steps, None))
            .transpose()?,
        None => question.missing_from(&region),
    };
    Ok(reason.map_or(Ground::Cells(Box::new(region)), Ground::Nowhere))
}

/// Why there is no path, once a complete method has found none.
fn none<T>(question: &Posed, steps: Option<u64>) -> Result<Answer<T>, GaveUp> {
    super::counting::why_none(question, steps).map(Answer::Impossible)
}

/// The region has no fewer cells than `steps`, and numbers them in 32 bits.
fn narrowed(steps: Option<u64>) -> Option<u32> {
    steps.map(|steps| steps as u32)
}

fn each_in(
    graph: &CorridorGraph,
    steps: Option<u64>,
    meter: &mut Meter,
    visit: Visitor,
) -> Result<u64, GaveUp> {
    // A step out and back is no loop.
    let least = if graph.finish() == Finish::Start {
        4
    } else {
        1
    };
    let lengths = narrowed(steps).map_or(least..=u32::MAX - 1, |steps| steps..=steps);
    let mut count = 0;
    Backtrack::new(graph, meter)?.list(lengths, meter, |trail| {
        count += 1;
        visit(graph.path(&trail))
    })?;
    Ok(count)
}

/// Visits every path, and counts those visited.
pub(super) fn each(
    question: &Posed,
    steps: Option<u64>,
    visit: Visitor,
) -> Result<Answer<u64>, GaveUp> {
    let count = match ground(question, steps)? {
        Ground::Nowhere(reason) => return Ok(Answer::Impossible(reason)),
        Ground::Start => {
            _ = visit(Path::new(question.course.start, Vec::new()));
            1
        }
        Ground::Cells(region) => each_in(
            &question.graph(*region)?,
            steps,
            &mut question.budget.meter(),
            visit,
        )?,
    };
    if count == 0 {
        none(question, steps)
    } else {
        Ok(Answer::Found(count))
    }
}

pub(super) fn by_length(question: &Posed) -> Result<Answer<Vec<(u64, BigUint)>>, GaveUp> {
    let graph = match ground(question, None)? {
        Ground::Nowhere(reason) => return Ok(Answer::Impossible(reason)),
        Ground::Start => return Ok(Answer::Found(vec![(0, 1_u8.into())])),
        Ground::Cells(region) => question.graph(*region)?,
    };
    let meter = &mut question.budget.meter();
    let mut counts: BTreeMap<u64, BigUint> = BTreeMap::new();
    match census(&graph, Keeping::Lengths, meter)? {
        Some(census) => counts.extend(
            census
                .by_length()
                .into_iter()
                .map(|(steps, count)| (steps.into(), count)),
        ),
        None => {
            each_in(&graph, None, meter, &mut |path| {
                *counts.entry(path.steps()).or_default() += 1_u8;
                Continue(())
            })?;
        }
    }
    if counts.is_empty() {
        none(question, None)
    } else {
        Ok(Answer::Found(counts.into_iter().collect()))
    }
}

/// Any number below `bound`, which is not 0, and each as likely.
fn below(bound: &BigUint, random: &mut Random) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| random.word() as u32).collect());
        let number = number >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// Gives the paths that have these numbers.
type Finder<'a> = Box<dyn FnMut(Vec<BigUint>, &mut Meter) -> Result<Vec<Path>, GaveUp> + 'a>;

/// Visits `wanted` paths, each drawn from all of them, and counts those visited.
pub(super) fn sample(
    question: &Posed,
    steps: Option<u64>,
    wanted: u64,
    visit: Visitor,
) -> Result<Answer<u64>, GaveUp> {
    let meter = &mut question.budget.meter();
    let graph;
    let (total, mut find): (BigUint, Finder) = match ground(question, steps)? {
        Ground::Nowhere(reason) => return Ok(Answer::Impossible(reason)),
        Ground::Start => {
            let only = Path::new(question.course.start, Vec::new());
            (
                1_u8.into(),
                Box::new(move |numbers, _| Ok(vec![only.clone(); numbers.len()])),
            )
        }
        Ground::Cells(region)
            if question.course.is_plain() && steps == Some(question.least_steps) =>
        {
            let ways = ShortestWays::of(&region, true, meter)?;
            let total = ways.total();
            let find = move |numbers: Vec<BigUint>, meter: &mut Meter| {
                numbers
                    .into_iter()
                    .map(|number| ways.path(&region, number, meter))
                    .collect()
            };
            (total, Box::new(find))
        }
        Ground::Cells(region) => {
            graph = question.graph(*region)?;
            finder(&graph, steps, meter)?
        }
    };
    if total == BigUint::ZERO {
        return none(question, steps);
    }
    let random = &mut Random::new(question.budget.options.seed);
    let bytes_a_path = bytes_of::<u64>(question.maze.grid().floor_count() as usize);
    let at_once = (question.budget.options.memory_limit / 8 / bytes_a_path).clamp(1, DRAWN_AT_ONCE);
    let mut drawn = 0;
    while drawn < wanted {
        let numbers = (0..at_once.min(wanted - drawn)).map(|_| below(&total, random));
        for path in find(numbers.collect(), meter)? {
            drawn += 1;
            meter.tick(path.moves().len() + 1)?;
            if visit(path).is_break() {
                return Ok(Answer::Found(drawn));
            }
        }
    }
    Ok(Answer::Found(drawn))
}

fn finder<'a>(
    graph: &'a CorridorGraph,
    steps: Option<u64>,
    meter: &mut Meter,
) -> Result<(BigUint, Finder<'a>), GaveUp> {
    if let Some(census) = census(
        graph,
        Keeping::Layers {
            steps: narrowed(steps),
        },
        meter,
    )? {
        let total = census.total();
        let find = move |numbers, meter: &mut Meter| {
            Ok(census
                .trails(numbers, meter)?
                .iter()
                .map(|trail| graph.path(trail))
                .collect())
        };
        return Ok((total, Box::new(find)));
    }
    let total = each_in(graph, steps, meter, &mut |_| Continue(()))?;
    let find = move |numbers: Vec<BigUint>, meter: &mut Meter| {
        let mut found: BTreeMap<&BigUint, Option<Path>> =
            numbers.iter().map(|number| (number, None)).collect();
        let mut number = BigUint::ZERO;
        let mut wanted = found.iter_mut().peekable();
        each_in(graph, steps, meter, &mut |path| {
            if let Some((_, place)) = wanted.next_if(|(wanted, _)| ***wanted == number) {
                *place = Some(path);
            }
            number += 1_u8;
            if wanted.peek().is_some() {
                Continue(())
            } else {
                Break(())
            }
        })?;
        numbers
            .iter()
            .map(|number| found[number].clone().ok_or(GaveUp::Defect))
            .collect()
    };
    Ok((total.into(), Box::new(find)))
}
