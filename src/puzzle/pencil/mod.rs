//! Solving as a player does, by named rules. Which of them a puzzle needs is its difficulty, and the
//! steps that they take are its hints.
//!
//! Every rule holds in every solution, so a puzzle that they finish has exactly one. They know nothing
//! of the [search](super::search), and the line that they find is replayed like any other.

mod joins;
mod places;
mod slate;
mod step;

use self::slate::Slate;
pub use self::step::{Difficulty, ForcedStep};
use super::{Kind, Puzzle, Solution, Uniqueness};
use crate::budget::{Budget, Meter};
use crate::{GaveUp, Options, Path};

/// A rating that takes more work than this is not worth the wait.
const MOST_TICKS_TO_RATE: u64 = 50_000_000;

/// Why the rules stopped short.
enum Snag {
    /// What is written down fits no solution.
    Contradiction,
    GaveUp(GaveUp),
}

impl From<GaveUp> for Snag {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
}

/// What a player writes down about one family of puzzles.
trait Jottings {
    /// One thing that can be supposed.
    type Guess: Copy;

    fn slate(&mut self) -> &mut Slate;

    /// Applies the easy rules until they give no more, and adds what they find to the slate's log.
    fn follow_rules(&mut self, meter: &mut Meter) -> Result<(), Snag>;

    /// The line, once it is complete.
    fn line(&self) -> Option<Path>;

    /// What is worth supposing, and is not so in `solution`.
    fn false_guesses(&self, solution: &Path) -> Vec<Self::Guess>;

    /// Writes down that `guess` is so, or is not. Says whether that was open.
    fn settle(&mut self, guess: Self::Guess, is_so: bool) -> Result<bool, Snag>;

    /// The step that rules `guess` out, since supposing it fails; or since a search says so.
    fn step_against(&self, guess: Self::Guess, is_searched: bool) -> ForcedStep;

    /// Something false whose denial is the most help, where no rule is.
    fn revealing_guess(&self, solution: &Path) -> Option<Self::Guess>;
}

/// How far to go.
#[derive(Clone, Copy)]
struct Effort<'a> {
    /// A solution. It only spares the trouble of supposing what cannot fail.
    solution: &'a Path,
    most: Difficulty,
    last_tick: u64,
    /// It stops after so many steps, which are then logged.
    steps: Option<usize>,
}

/// The difficulty of the hardest rule that was needed, or `None` if those allowed did not finish.
fn work_through<N: Jottings>(
    notes: &mut N,
    effort: Effort,
    meter: &mut Meter,
) -> Result<Option<Difficulty>, Snag> {
    notes.slate().is_logging = effort.steps.is_some();
    notes.follow_rules(meter)?;
    let has_enough = |notes: &mut N| {
        effort
            .steps
            .is_some_and(|steps| notes.slate().log.len() >= steps)
    };
    let mut needed = Difficulty::Easy;
    while notes.line().is_none() && !has_enough(notes) {
        let mut has_moved = false;
        for guess in (effort.most > Difficulty::Easy)
            .then(|| notes.false_guesses(effort.solution))
            .into_iter()
            .flatten()
        {
            if meter.ticks() > effort.last_tick {
                return Err(GaveUp::TimeLimit.into());
            } else if !has_enough(notes) && fails(notes, guess, meter)? {
                deny(notes, guess, false, meter)?;
                (has_moved, needed) = (true, needed.max(Difficulty::Medium));
            }
        }
        if !has_moved {
            let guess =
                (effort.most == Difficulty::Hard).then(|| notes.revealing_guess(effort.solution));
            let Some(guess) = guess.flatten() else {
                return Ok(None);
            };
            deny(notes, guess, true, meter)?;
            needed = Difficulty::Hard;
        }
    }
    Ok(Some(needed))
}

/// Whether `guess` is open, and the easy rules lead from it to a contradiction.
fn fails<N: Jottings>(notes: &mut N, guess: N::Guess, meter: &mut Meter) -> Result<bool, Snag> {
    notes.slate().suppose();
    let outcome = notes.settle(guess, true).and_then(|is_open| match is_open {
        true => notes.follow_rules(meter),
        false => Ok(()),
    });
    notes.slate().rub_out();
    match outcome {
        Err(Snag::Contradiction) => Ok(true),
        other => other.map(|()| false),
    }
}

fn deny<N: Jottings>(
    notes: &mut N,
    guess: N::Guess,
    is_searched: bool,
    meter: &mut Meter,
) -> Result<(), Snag> {
    let step = notes.step_against(guess, is_searched);
    notes.slate().note(|| step);
    notes.settle(guess, false)?;
    notes.follow_rules(meter)
}

/// What came of working through a puzzle.
struct Worked {
    needed: Option<Difficulty>,
    steps: Vec<ForcedStep>,
}

fn work(puzzle: &Puzzle, effort: Effort, meter: &mut Meter) -> Result<Worked, GaveUp> {
    fn with<N: Jottings>(
        notes: Result<N, Snag>,
        puzzle: &Puzzle,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<Worked, Snag> {
        let mut notes = notes?;
        let needed = work_through(&mut notes, effort, meter)?;
        if notes
            .line()
            .is_some_and(|line| puzzle.check(&line).is_err())
        {
            return Err(Snag::Contradiction);
        }
        let steps = std::mem::take(&mut notes.slate().log);
        Ok(Worked { needed, steps })
    }
    let worked = match puzzle.kind() {
        _ if puzzle.grid().floor_count() == 1 => Ok(Worked {
            needed: Some(Difficulty::Easy),
            steps: Vec::new(),
        }),
        Kind::Numbrix => with(places::Places::new(puzzle, meter), puzzle, effort, meter),
        _ => with(joins::Joins::new(puzzle, meter), puzzle, effort, meter),
    };
    worked.map_err(|snag| match snag {
        // The puzzle has a solution.
        Snag::Contradiction => GaveUp::Defect,
        Snag::GaveUp(cause) => cause,
    })
}

/// The difficulty of `puzzle`, which has this `solution`, if the rules up to `most` finish it.
pub(super) fn rating(
    puzzle: &Puzzle,
    solution: &Path,
    most: Difficulty,
    meter: &mut Meter,
) -> Result<Option<Difficulty>, GaveUp> {
    let effort = Effort {
        solution,
        most: most.min(Difficulty::Medium),
        last_tick: u64::MAX,
        steps: None,
    };
    Ok(work(puzzle, effort, meter)?.needed)
}

/// Which rules a player needs for `puzzle`, whose `solution` this is. `None` unless that is the only
/// one, and for a puzzle so large that rating it would take long.
///
/// ```
/// use mazewise::puzzle::{self, Difficulty, Kind, Puzzle};
///
/// let puzzle = Puzzle::read(Kind::Numbrix, "1 . 3\n. . .".as_bytes(), &Default::default())?.puzzle;
/// let solution = puzzle::solve(&puzzle, &Default::default()).found().unwrap();
/// assert_eq!(puzzle::difficulty(&puzzle, &solution, &Default::default()), Some(Difficulty::Easy));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn difficulty(puzzle: &Puzzle, solution: &Solution, options: &Options) -> Option<Difficulty> {
    (solution.uniqueness == Uniqueness::Unique).then_some(())?;
    let effort = Effort {
        solution: &solution.path,
        most: Difficulty::Medium,
        last_tick: MOST_TICKS_TO_RATE,
        steps: None,
    };
    let worked = work(puzzle, effort, &mut Budget::new(options).meter()).ok()?;
    Some(worked.needed.unwrap_or(Difficulty::Hard))
}

/// The first `count` steps toward `solution`, each by the easiest rule that gives one. There are fewer
/// if the puzzle is done sooner, or if it has another solution and no rule is left.
///
/// # Errors
///
/// If a limit of `options` was reached.
pub fn hints(
    puzzle: &Puzzle,
    solution: &Solution,
    count: usize,
    options: &Options,
) -> Result<Vec<ForcedStep>, GaveUp> {
    let effort = Effort {
        solution: &solution.path,
        most: match solution.uniqueness {
            Uniqueness::Unique => Difficulty::Hard,
            _ => Difficulty::Medium,
        },
        last_tick: u64::MAX,
        steps: Some(count),
    };
    let mut steps = work(puzzle, effort, &mut Budget::new(options).meter())?.steps;
    steps.truncate(count);
    Ok(steps)
}
