//! How many paths there are.

use std::fmt;

use num_bigint::BigUint;

use super::decide::{self, Refutation};
use super::question::Question;
use super::reduce::bounds;
use super::reduce::region::{CellId, Region};
use super::schedule::findings::Goal;
use super::techniques::dense::Field;
use crate::budget::Meter;
use crate::{Answer, GaveUp};

/// Which paths to count. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counting {
    steps: Option<u64>,
    at_most: Option<u64>,
}

impl Counting {
    /// Counts only the paths of exactly this many steps.
    #[must_use]
    pub fn steps(self, steps: u64) -> Self {
        Self {
            steps: Some(steps),
            ..self
        }
    }

    /// Stops at this many paths, or at one if it is 0. With 2, it tells whether a path is unique.
    #[must_use]
    pub fn at_most(self, paths: u64) -> Self {
        Self {
            at_most: Some(paths.max(1)),
            ..self
        }
    }
}

/// A number of paths, however large. It is displayed in decimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    paths: BigUint,
    is_at_least: bool,
}

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.paths).ok()
    }

    /// Whether counting stopped at [`Counting::at_most`], so that there may be more.
    pub fn is_at_least(&self) -> bool {
        self.is_at_least
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths.fmt(f)
    }
}

pub(super) fn count(question: &Question, counting: Counting) -> Result<Answer<Count>, GaveUp> {
    if let Some(reason) = counting
        .steps
        .and_then(|steps| decide::at_a_glance(question, steps))
    {
        return Ok(Answer::Impossible(reason));
    }
    let paths = if question.shortest.steps() == 0 {
        1_u8.into()
    } else {
        count_apart(question, counting)?
    };
    let cap = counting
        .at_most
        .map(BigUint::from)
        .filter(|cap| *cap <= paths);
    Ok(match counting.steps.filter(|_| paths == BigUint::ZERO) {
        Some(steps) => {
            Answer::Impossible(decide::explain(question, steps, Refutation::Searched(None)))
        }
        None => Answer::Found(Count {
            is_at_least: cap.is_some(),
            paths: cap.unwrap_or(paths),
        }),
    })
}

fn count_apart(
    question: &Question,
    Counting { steps, at_most }: Counting,
) -> Result<BigUint, GaveUp> {
    let (region, meter) = (
        question.region(steps.unwrap_or(u64::MAX))?,
        &mut question.budget.meter(),
    );
    if steps.is_some_and(|steps| bounds::too_few_cells(&region, steps).is_some()) {
        return Ok(BigUint::ZERO);
    } else if steps == Some(question.shortest.steps()) {
        return shortest_paths(&region, meter);
    }
    let is_cover = steps == Some(region.len() as u64 - 1);
    if let Some(field) = (at_most.is_none() && (steps.is_none() || is_cover))
        .then(|| Field::of(&region, is_cover))
        .flatten()
    {
        return field.count(meter);
    }
    let goal = Goal::Count {
        steps: steps.map(|steps| steps as u32),
        at_most,
    };
    let ending = question.run(&question.graph(region)?, goal, u64::MAX)?;
    ending
        .gave_up
        .map_or(Ok(ending.findings.count.unwrap_or_default()), Err)
}

/// A shortest path goes one deeper with each step, so the ways to a cell are those to its shallower neighbours.
fn shortest_paths(region: &Region, meter: &mut Meter) -> Result<BigUint, GaveUp> {
    let (mut before, mut current, mut first) = (Vec::new(), vec![BigUint::from(1_u8)], [0, 0]);
    let mut memory = meter.budget.reserve(0)?;
    for id in 1..=region.exit {
        let depth = |id: CellId| region.depth[id as usize];
        if depth(id) > depth(id - 1) {
            (before, first) = (std::mem::take(&mut current), [first[1], id]);
            memory.resize(
                (before
                    .iter()
                    .map(|ways| 64 + ways.bits() as usize / 4)
                    .sum::<usize>()) as u64,
            )?;
        }
        let ways: BigUint = region
            .neighbours(id)
            .filter(|&next| depth(next) < depth(id))
            .map(|next| &before[(next - first[0]) as usize])
            .sum();
        meter.tick(20 + ways.bits() as usize / 64)?;
        current.push(ways);
    }
    Ok(current.pop().unwrap_or_default())
}
