//! Finds a solution and a second, or the reason why there is none.

use super::plain_faults::plain_fault;
use super::search::{Halt, Solver};
use super::{Kind, Puzzle, Solution, Uniqueness};
use crate::budget::{Budget, Meter};
use crate::{Answer, Cell, GaveUp, Mark, Maze, Options, Path, Reason, exact};

/// A last tick that never comes.
pub(super) const NEVER: u64 = u64::MAX;
/// The ticks of the search before the first local one, and how many times as long that is.
const FIRST_TURN_A_CELL: u64 = 6_000;
const LUCK_TO_FIRST_TURN: u64 = 2;
const LONGEST_TURN: u64 = 1 << 28;
/// The ticks for narrowing down a clash, beyond as many as proving it took.
const NARROWING_TICKS: u64 = 3_000_000;
/// One attempt to do without some clues gets this part of them.
const NARROWING_SHARE: u64 = 8;
/// A longer list of numbers that clash would tell a player nothing.
const MOST_CLUES_NAMED: usize = 16;

/// Solves `puzzle`, and decides whether the solution is the only one.
///
/// If a limit is reached between the first solution and the second, the answer is still
/// [`Answer::Found`], with [`Uniqueness::Undecided`]. It uses one thread, and gives the same on every run.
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

    /// As [`Self::any`]. A Zip with few numbers has a great many solutions, among which the search may
    /// long go astray, so there it takes turns with a local search for one that is not `known`.
    fn any_with_luck(&mut self, known: Option<&Path>, meter: &mut Meter) -> Result<Path, Halt> {
        let Some(maze) = as_maze(self.puzzle) else {
            return self.any(meter, NEVER);
        };
        let first_turn = FIRST_TURN_A_CELL * maze.grid().floor_count();
        let mut turn = first_turn;
        loop {
            match self.any(meter, meter.ticks() + turn) {
                Err(Halt::Paused) => {}
                other => return other,
            }
            let mut options = meter.budget.options.clone().threads(1).seed(meter.ticks());
            options.on_progress = None;
            // It grows more slowly, since it is wasted on a puzzle that has one solution.
            let ticks = LUCK_TO_FIRST_TURN * turn.isqrt() * first_turn.isqrt();
            let found = exact::some_cover(&maze, ticks, &meter.budget.under(&options));
            if let Ok(Some(path)) = found
                && known != Some(&path)
            {
                self.puzzle.check(&path).map_err(|_| GaveUp::Defect)?;
                return Ok(path);
            }
            turn = (2 * turn).min(LONGEST_TURN);
        }
    }

    /// A solution that is not `known`, nor any that was known before.
    pub(super) fn other_than(&mut self, known: &Path, meter: &mut Meter) -> Result<Path, Halt> {
        self.other_by(known, |solutions| solutions.any(meter, NEVER))
    }

    /// The same, where `find` gives a solution that is not excluded.
    fn other_by(
        &mut self,
        known: &Path,
        find: impl FnOnce(&mut Self) -> Result<Path, Halt>,
    ) -> Result<Path, Halt> {
        // Without clues, the search tries only one way round.
        let backwards = reversed(known);
        let is_loop = self.puzzle.kind == Kind::Loop;
        if !is_loop && backwards != *known && self.puzzle.check(&backwards).is_ok() {
            return Ok(backwards);
        }
        self.search.exclude(known)?;
        let other = find(self)?;
        // Every loop that the search finds begins on the same cell.
        if other == *known || other == backwards {
            return Err(GaveUp::Defect.into());
        }
        Ok(other)
    }

    pub(super) fn decide(mut self, meter: &mut Meter) -> Result<Solution, Halt> {
        let path = self.any_with_luck(None, meter)?;
        let other = self.other_by(&path, |solutions| {
            solutions.any_with_luck(Some(&path), meter)
        });
        let uniqueness = match other {
            Ok(other) => Uniqueness::Other(other),
            Err(Halt::Exhausted) => Uniqueness::Unique,
            Err(halt @ (Halt::Paused | Halt::GaveUp(GaveUp::Defect))) => return Err(halt),
            Err(Halt::GaveUp(cause)) => Uniqueness::Undecided(cause),
        };
        Ok(Solution { path, uniqueness })
    }
}

/// A Zip as a maze with stops, if it has any between its ends.
fn as_maze(puzzle: &Puzzle) -> Option<Maze> {
    let [(start, _), stops @ .., (exit, _)] = &puzzle.numbers[..] else {
        return None;
    };
    (puzzle.kind == Kind::Zip && !stops.is_empty()).then_some(())?;
    let ends = Maze::new(puzzle.grid.clone(), *start).and_then(|maze| maze.with(*exit, Mark::Exit));
    stops.iter().try_fold(ends.ok()?, |maze, &(stop, _)| {
        maze.with(stop, Mark::Stop).ok()
    })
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
