//! Finds a solution and a second, or the reason why there is none.

use super::plain_faults::plain_fault;
use super::search::{Halt, Solver};
use super::{Kind, Puzzle, Solution, Uniqueness};
use crate::budget::{Budget, Meter};
use crate::{Answer, Cell, GaveUp, Options, Path, Reason};

/// A last tick that never comes.
pub(super) const NEVER: u64 = u64::MAX;
/// The ticks for narrowing down a clash, beyond as many as proving it took.
const NARROWING_TICKS: u64 = 3_000_000;
/// One attempt to do without some clues gets this part of them.
const NARROWING_SHARE: u64 = 8;
/// A longer list of numbers that clash would tell a player nothing.
const MOST_CLUES_NAMED: usize = 16;

/// Solves `puzzle`, and decides whether the solution is the only one.
///
/// If a limit is reached between the first solution and the second, the answer is still
/// [`Answer::Found`], with [`Uniqueness::Undecided`]. It uses one thread and no randomness.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Answer<Solution> {
    let budget = Budget::new(options);
    let meter = &mut budget.meter();
    match plain_fault(puzzle, meter) {
        Ok(None) => {}
        Ok(Some(reason)) => return Answer::Impossible(reason),
        Err(cause) => return Answer::gave_up(cause),
    }
    match Solutions::searched(puzzle, meter).and_then(|solutions| solutions.decide(meter)) {
        Ok(solution) => Answer::Found(solution),
        Err(Halt::Exhausted) => Answer::Impossible(clash(puzzle, meter)),
        Err(halt) => Answer::gave_up(halt.cause()),
    }
}

/// The solutions of a puzzle, each replayed by the verifier.
pub(super) struct Solutions<'a> {
    puzzle: &'a Puzzle,
    search: Solver,
}

impl<'a> Solutions<'a> {
    pub(super) fn of(puzzle: &'a Puzzle, meter: &mut Meter) -> Result<Self, Halt> {
        match plain_fault(puzzle, meter)? {
            Some(_) => Err(Halt::Exhausted),
            None => Self::searched(puzzle, meter),
        }
    }

    /// `puzzle` must have no plain fault.
    fn searched(puzzle: &'a Puzzle, meter: &mut Meter) -> Result<Self, Halt> {
        let search = Solver::new(puzzle, meter)?;
        Ok(Self { puzzle, search })
    }

    fn any(&mut self, meter: &mut Meter, last_tick: u64) -> Result<Path, Halt> {
        let path = self.search.next(meter, last_tick)?;
        self.puzzle.check(&path).map_err(|_| GaveUp::Defect)?;
        Ok(path)
    }

    /// A solution that is not `known`, nor any that was known before.
    pub(super) fn other_than(&mut self, known: &Path, meter: &mut Meter) -> Result<Path, Halt> {
        // Without clues, the search tries only one way round.
        let backwards = reversed(known);
        let is_loop = self.puzzle.kind == Kind::Loop;
        if !is_loop && backwards != *known && self.puzzle.check(&backwards).is_ok() {
            return Ok(backwards);
        }
        self.search.exclude(known)?;
        let other = self.any(meter, NEVER)?;
        // Every loop that the search finds begins on the same cell.
        if other == *known || other == backwards {
            return Err(GaveUp::Defect.into());
        }
        Ok(other)
    }

    pub(super) fn decide(mut self, meter: &mut Meter) -> Result<Solution, Halt> {
        let path = self.any(meter, NEVER)?;
        let uniqueness = match self.other_than(&path, meter) {
            Ok(other) => Uniqueness::Other(other),
            Err(Halt::Exhausted) => Uniqueness::Unique,
            Err(halt @ (Halt::Paused | Halt::GaveUp(GaveUp::Defect))) => return Err(halt),
            Err(Halt::GaveUp(cause)) => Uniqueness::Undecided(cause),
        };
        Ok(Solution { path, uniqueness })
    }
}

fn reversed(path: &Path) -> Path {
    let moves = path.directions().rev().map(|way| way.opposite());
    Path::new(path.end(), moves.collect())
}

/// `puzzle` with only `clues` for numbers. A Zip's are numbered afresh.
pub(super) fn with_clues(puzzle: &Puzzle, mut clues: Vec<(Cell, u64)>) -> Puzzle {
    if puzzle.kind == Kind::Zip {
        clues
            .iter_mut()
            .zip(1..)
            .for_each(|(clue, number)| clue.1 = number);
    }
    Puzzle::numbered(puzzle.kind, puzzle.grid.clone(), clues)
}

/// Narrows down the numbers of a puzzle that has no solution. Runs of them are left out, first
/// long and then short, wherever a search proves that the rest still clash. A Zip keeps its ends.
fn clash(puzzle: &Puzzle, meter: &mut Meter) -> Reason {
    let allowance = meter.ticks() + NARROWING_TICKS;
    let last_tick = meter.ticks() + allowance;
    let kept_at_ends = usize::from(puzzle.kind == Kind::Zip);
    let mut clues = puzzle.numbers.clone();
    let mut run = clues.len().div_ceil(2);
    'narrowing: while run > 0 {
        let mut first = kept_at_ends;
        while first + kept_at_ends < clues.len() {
            let mut fewer = clues.clone();
            fewer.drain(first..(first + run).min(clues.len() - kept_at_ends));
            let eased = with_clues(puzzle, fewer.clone());
            let pause = meter.ticks() + allowance / NARROWING_SHARE;
            match Solutions::of(&eased, meter).and_then(|mut all| all.any(meter, pause)) {
                Err(Halt::Exhausted) => clues = fewer,
                Err(Halt::GaveUp(_)) => break 'narrowing,
                Ok(_) | Err(Halt::Paused) => first += run,
            }
            if meter.ticks() >= last_tick {
                break 'narrowing;
            }
        }
        run /= 2;
    }
    if clues.is_empty() || clues.len() > MOST_CLUES_NAMED {
        Reason::NoSolution
    } else {
        Reason::CluesClash { clues }
    }
}
