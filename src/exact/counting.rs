//! How many paths there are.
//!
//! Three methods each count every path once, and the first that applies is used:
//!
//! 1. Shortest paths are added up depth by depth, as none of them can meet itself.
//! 2. Open ground with its ends on opposite sides goes to the dense count.
//! 3. Anything else goes to the techniques, which count the graph's trails.
//!
//! The first two know only plain mazes.
//!
//! A count cannot be replayed as a path can. But none at all is a NO, so it is withheld as a defect
//! if a path that it should have counted is known.

use std::fmt;

use num_bigint::BigUint;

use super::question::Posed;
use super::reduce::START;
use super::reduce::region::{CellId, Region};
use super::schedule::findings::{LengthStatus, SearchGoal};
use super::techniques::dense::{UprightRegion, Visiting};
use super::{decide, reasons};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::{Answer, GaveUp, Path, Reason};

const TICKS_A_CELL: usize = 20;

/// Which paths to count. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counting {
    pub(super) steps: Option<u64>,
    pub(super) at_most: Option<u64>,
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
    pub(super) fn exactly(paths: BigUint) -> Self {
        let is_at_least = false;
        Self { paths, is_at_least }
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.paths).ok()
    }

    /// Whether counting stopped at [`Counting::at_most`], so that there may be more.
    pub fn is_at_least(&self) -> bool {
        self.is_at_least
    }
}

/// The sum is at least so much if any of its parts is.
impl<'a> std::iter::Sum<&'a Self> for Count {
    fn sum<Parts: Iterator<Item = &'a Self>>(parts: Parts) -> Self {
        parts.fold(Self::exactly(BigUint::ZERO), |sum, part| Self {
            paths: sum.paths + &part.paths,
            is_at_least: sum.is_at_least || part.is_at_least,
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths.fmt(f)
    }
}

pub(super) fn count(question: &Posed, counting: Counting) -> Result<Answer<Count>, GaveUp> {
    if let Some(steps) = counting.steps
        && let Some(reason) = decide::at_a_glance(question, steps)
    {
        return Ok(Answer::Impossible(reason));
    }
    let paths = if question.least_steps == 0 {
        BigUint::from(1_u8)
    } else {
        let region = question.region(counting.steps.unwrap_or(u64::MAX))?;
        if counting.steps.is_none()
            && let Some(reason) = question.missing_from(&region)
        {
            return Ok(Answer::Impossible(reason));
        }
        match counting.steps {
            Some(steps) if question.too_small(&region, steps).is_some() => BigUint::ZERO,
            _ => count_in(region, question, counting)?,
        }
    };
    if paths == BigUint::ZERO {
        return why_none(question, counting.steps).map(Answer::Impossible);
    }
    Ok(Answer::Found(match counting.at_most.map(BigUint::from) {
        Some(cap) if cap <= paths => Count {
            paths: cap,
            is_at_least: true,
        },
        _ => Count {
            paths,
            is_at_least: false,
        },
    }))
}

/// Why no path of these `steps`, or of any, was counted.
pub(super) fn why_none(question: &Posed, steps: Option<u64>) -> Result<Reason, GaveUp> {
    let in_hand = question.shortest.as_ref().map(Path::steps);
    match steps {
        Some(steps) if Some(steps) != in_hand => reasons::plainest(question, steps, None),
        None if in_hand.is_none() => Ok(Reason::NoPath {}),
        // The shortest path is in hand, and should have been counted.
        _ => Err(GaveUp::Defect),
    }
}

fn count_in(region: Region, question: &Posed, counting: Counting) -> Result<BigUint, GaveUp> {
    let Counting { steps, at_most } = counting;
    let meter = &mut question.budget.meter();
    if question.course.is_plain() {
        if steps == Some(question.least_steps) {
            return Ok(ShortestWays::of(&region, false, meter)?.total());
        }
        if let Some(field) = dense_field(&region, counting) {
            return field.count(meter);
        }
    }

    // The region has no fewer cells than `steps`, and numbers them in 32 bits.
    let steps = steps.map(|steps| steps as u32);
    let graph = question.graph(region)?;
    let ending = question.run(&graph, SearchGoal::Count { steps, at_most }, u64::MAX)?;
    if let Some(cause) = ending.gave_up {
        return Err(cause);
    }
    let has_met_a_path =
        steps.is_some_and(|steps| ending.findings.status(steps) == LengthStatus::Possible);
    // A run that is settled without a count has refuted the length.
    let paths = ending.findings.count.unwrap_or_default();
    if has_met_a_path && paths == BigUint::ZERO {
        return Err(GaveUp::Defect);
    }
    Ok(paths)
}

/// The region as open ground, if the dense count suits both it and the question. That count cannot
/// stop at a cap, and knows no length but that of a path through every cell.
fn dense_field(region: &Region, counting: Counting) -> Option<UprightRegion> {
    if counting.at_most.is_some() {
        return None;
    }
    match counting.steps {
        None => UprightRegion::of(region, Visiting::AnyCells),
        Some(steps) if steps + 1 == region.len() as u64 => {
            UprightRegion::of(region, Visiting::EveryCell)
        }
        Some(_) => None,
    }
}

/// How many shortest ways lead to each cell, up to the exit. Such a way goes one deeper with each
/// step, so those to a cell are the sum of those to its shallower neighbours.
pub(super) struct ShortestWays {
    ways: Vec<BigUint>,
    _memory: Reservation,
}

fn shallower(region: &Region, id: CellId) -> impl Iterator<Item = CellId> {
    let depth = |id: CellId| region.depth[id as usize];
    region
        .neighbours(id)
        .filter(move |&next| depth(next) < depth(id))
}

impl ShortestWays {
    /// Unless it `keeps_all`, only the total is left.
    pub(super) fn of(region: &Region, keeps_all: bool, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut bytes = bytes_of::<BigUint>(region.exit as usize + 1);
        let mut memory = meter.budget.reserve(bytes)?;
        let size = |number: &BigUint| number.bits() / 8;
        let mut ways = vec![BigUint::from(1_u8)];
        let mut oldest = 0;
        for id in START + 1..=region.exit {
            // Cells are numbered in order of their depth.
            while !keeps_all && region.depth[oldest] + 1 < region.depth[id as usize] {
                bytes -= size(&std::mem::take(&mut ways[oldest]));
                oldest += 1;
            }
            let sum: BigUint = shallower(region, id).map(|next| &ways[next as usize]).sum();
            meter.tick(TICKS_A_CELL + (sum.bits() / 64) as usize)?;
            bytes += size(&sum);
            memory.resize(bytes)?;
            ways.push(sum);
        }
        Ok(Self {
            ways,
            _memory: memory,
        })
    }

    pub(super) fn total(&self) -> BigUint {
        self.ways.last().cloned().unwrap_or_default()
    }

    /// The one with this `number`, which is below the total.
    pub(super) fn path(
        &self,
        region: &Region,
        mut number: BigUint,
        meter: &mut Meter,
    ) -> Result<Path, GaveUp> {
        let mut ids = vec![region.exit];
        while let Some(&id) = ids.last().filter(|&&id| id != START) {
            meter.tick(TICKS_A_CELL)?;
            let holds_it = |&next: &CellId| {
                let lot = &self.ways[next as usize];
                let holds_it = number < *lot;
                if !holds_it {
                    number -= lot;
                }
                holds_it
            };
            ids.push(shallower(region, id).find(holds_it).ok_or(GaveUp::Defect)?);
        }
        let later = ids.iter().rev().skip(1).map(|&id| region.cell(id));
        Ok(Path::through(region.cell(START), later))
    }
}
