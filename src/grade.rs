//! Whether somebody else's path is legal, and how far it is from the best.
//!
//! ```
//! use mazewise::grade::{self, Verdict};
//! use mazewise::route::Rules;
//! use mazewise::{Maze, Options, read};
//!
//! let maze: Maze = "S.#\n..E".parse()?;
//! let path = read::moves("right, right", maze.start(), Rules::default())?;
//! let grade = grade::route(&maze, Rules::default(), &path, &Options::default())?;
//! assert!(matches!(grade.verdict, Verdict::Illegal { step: 2, .. }));
//! assert_eq!(grade.least(), Some(3.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use crate::exact::{Finish, Paths};
use crate::model::Rules;
use crate::verify::{self, Board, Violation};
use crate::words::{self, counted};
use crate::{Answer, Cell, GaveUp, Maze, MazeError, Options, Path};

/// What is said of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It does all that is asked, and no path is better.
    Optimal,
    /// It does all that is asked, and another path costs less.
    Longer,
    /// Its moves are legal, and it leaves something undone.
    Unfinished(Violation),
    /// It does all that is asked, in other than the `wanted` steps.
    #[allow(missing_docs, reason = "the variant says what its fields are")]
    WrongLength { wanted: u64 },
    /// The move with this `step`, counted from 1, is the first to break a rule. It leads `to` a cell
    /// that may lie outside the grid.
    #[allow(missing_docs, reason = "the variant says what its fields are")]
    Illegal {
        step: u64,
        to: Cell,
        violation: Violation,
    },
    /// It does all that is asked, and the search for a better one stopped too soon.
    Unknown(GaveUp),
}

impl Verdict {
    /// A name for programs, such as `wrong-length`, which stays the same in later versions.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Unfinished(_) => "unfinished",
            Self::WrongLength { .. } => "wrong-length",
            Self::Illegal { .. } => "illegal",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// A verdict, with the two paths that it compares. It is displayed as the reason for the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What is said of the path.
    pub verdict: Verdict,
    /// The path as far as it is legal, with what that really costs.
    pub played: Path,
    /// The solver's own answer to the question.
    pub best: Answer,
}

impl Grade {
    /// The cost of the best path, if there is one and it is known.
    pub fn least(&self) -> Option<f64> {
        match &self.best {
            Answer::Found(best) => Some(best.cost()),
            _ => None,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cost = self.played.cost();
        match &self.verdict {
            Verdict::Optimal => f.write_str("no path is better"),
            Verdict::Longer => {
                let best = self.best.best().map_or(cost, Path::cost);
                let rival = self.least().map_or("another path", |_| "the best");
                let [cost, more] = [cost, cost - best].map(words::cost);
                write!(f, "it costs {cost}, which is {more} more than {rival}")
            }
            Verdict::Unfinished(violation) => violation.fmt(f),
            Verdict::WrongLength { wanted } => {
                let steps = counted(self.played.steps(), "step");
                write!(f, "it has {steps}, and should have {wanted}")
            }
            Verdict::Illegal {
                step, violation, ..
            } => write!(f, "at step {step}, {violation}"),
            Verdict::Unknown(cause) => {
                write!(f, "it is legal, and whether it is the best is {cause}")
            }
        }
    }
}

/// Grades `path` as a [route](crate::route::shortest) under `rules`. The cost that it claims is passed over.
///
/// # Errors
///
/// As [`route::shortest`](crate::route::shortest).
pub fn route(
    maze: &Maze,
    rules: Rules,
    path: &Path,
    options: &Options,
) -> Result<Grade, MazeError> {
    let best = crate::route::shortest(maze, rules, options)?;
    let board = Board::of(maze, rules);
    let (played, fault) = legal_part(maze, path, |part| {
        let cost = board.price(&part)?;
        let part = part.costing(cost);
        verify::unfinished_route(maze, rules, &part).map(|()| part)
    });
    let unfinished = || verify::route(maze, rules, &played).err();
    let verdict = fault.or_else(|| unfinished().map(Verdict::Unfinished));
    Ok(Grade {
        verdict: verdict.unwrap_or_else(|| compared(&played, &best)),
        played,
        best,
    })
}

/// Grades `path` as one of exactly so many `steps` that [enters no cell twice](Paths::path).
///
/// # Errors
///
/// As [`Paths::path`].
pub fn exact(
    maze: &Maze,
    finish: Finish,
    steps: u64,
    path: &Path,
    options: &Options,
) -> Result<Grade, MazeError> {
    let (played, fault) = legal_part(maze, path, |part| {
        verify::unfinished_self_avoiding(maze, finish, &part).map(|()| part)
    });
    let verdict = fault.unwrap_or_else(|| match verify::self_avoiding_to(maze, finish, &played) {
        Err(violation) => Verdict::Unfinished(violation),
        Ok(()) if played.steps() == steps => Verdict::Optimal,
        Ok(()) => Verdict::WrongLength { wanted: steps },
    });
    let paths = Paths::new(maze).finish(finish);
    let best = if verdict == Verdict::Optimal {
        // The search, which may be long, is cut short: it need only say whether the maze suits it.
        let at_once = options.clone().time_limit(std::time::Duration::ZERO);
        let _ = paths.path(steps, &at_once)?;
        Answer::Found(played.clone())
    } else {
        paths.path(steps, options)?
    };
    Ok(Grade {
        verdict,
        played,
        best,
    })
}

/// The longest beginning of `path` that `check` accepts, and what is wrong with the next move.
fn legal_part(
    maze: &Maze,
    path: &Path,
    check: impl Fn(Path) -> Result<Path, Violation>,
) -> (Path, Option<Verdict>) {
    let illegal = |step: usize, to, violation| Verdict::Illegal {
        step: step as u64,
        to,
        violation,
    };
    let mut played = Path::new(maze.start(), Vec::new());
    if path.start() != maze.start() {
        let violation = Violation::WrongStart(path.start());
        return (played, Some(illegal(1, path.start(), violation)));
    }
    let first = |steps| {
        check(Path::through(
            path.start(),
            path.cells().skip(1).take(steps),
        ))
    };
    let (mut legal, mut too_far) = (0, path.moves().len());
    let mut violation = match first(too_far) {
        Ok(whole) => return (whole, None),
        Err(violation) => violation,
    };
    // Every beginning of a legal path is legal, so the first fault is found by halving.
    while too_far - legal > 1 {
        let middle = legal.midpoint(too_far);
        match first(middle) {
            Ok(part) => (legal, played) = (middle, part),
            Err(earlier) => (too_far, violation) = (middle, earlier),
        }
    }
    let from = played.end();
    let to = path.cells().nth(too_far).unwrap_or(from);
    let is_a_step = path.moves()[legal].direction().is_some();
    if matches!(violation, Violation::HitsWall(_)) && !is_a_step && maze.grid().is_floor(to) {
        violation = Violation::NoSuchMove(from, to);
    }
    (played, Some(illegal(too_far, to, violation)))
}

/// The verdict on a route that does all that is asked.
fn compared(played: &Path, best: &Answer) -> Verdict {
    // Each addition may round, and the search itself takes costs this near for equal.
    let slack = 1e-12 + 2.0 * f64::EPSILON * played.steps() as f64;
    let is_below = |one: &Path, other: &Path| one.cost() < other.cost() * (1.0 - slack);
    match best {
        _ if best.best().is_some_and(|best| is_below(best, played)) => Verdict::Longer,
        Answer::Found(best) if !is_below(played, best) => Verdict::Optimal,
        Answer::Unknown { cause, .. } => Verdict::Unknown(*cause),
        _ => Verdict::Unknown(GaveUp::Defect),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read;

    fn said(grade: &Grade) -> String {
        format!("{}: {grade}", grade.verdict.kind())
    }

    #[test]
    fn a_route_is_graded_at_its_first_fault() {
        let maze: Maze = "a.@.A^\n.#..#.".parse().unwrap();
        let plain = Rules::default();
        for (moves, rules, expected) in [
            ("LLRRRRR", plain, "optimal: no path is better"),
            (
                "LLDURRRRR",
                plain,
                "longer: it costs 9, which is 2 more than the best",
            ),
            (
                "LLRR",
                plain,
                "unfinished: the path ends at 1,3, and should not",
            ),
            (
                "",
                plain,
                "unfinished: the path ends at 1,3, and should not",
            ),
            (
                "RRRUU",
                plain,
                "illegal: at step 2, the door at 1,5 is entered without its key",
            ),
            (
                "LDLL",
                plain,
                "illegal: at step 2, the move from 1,2 runs into a wall",
            ),
            (
                "U",
                plain,
                "illegal: at step 1, the move from 1,3 runs into a wall",
            ),
            (
                "downright",
                plain,
                "illegal: at step 1, no move leads from 1,3 to 2,4",
            ),
            (
                "LLRRRRR",
                plain.turn_cost(2.0),
                "optimal: no path is better",
            ),
            (
                "LLDURRRRR",
                plain.turn_cost(2.0),
                "longer: it costs 17, which is 6 more than the best",
            ),
        ] {
            let path = read::moves(moves, maze.start(), rules).unwrap();
            let grade = route(&maze, rules, &path, &Options::default()).unwrap();
            assert_eq!(said(&grade), expected);
        }
    }

    #[test]
    fn an_exact_path_is_graded_by_its_own_rules() {
        let maze: Maze = "S..\n...\n..E".parse().unwrap();
        for (moves, finish, steps, expected, least) in [
            (
                "RRDLDR",
                Finish::Exit,
                6,
                "optimal: no path is better",
                Some(6.0),
            ),
            (
                "RRDD",
                Finish::Exit,
                5,
                "wrong-length: it has 4 steps, and should have 5",
                None,
            ),
            (
                "RLRRDD",
                Finish::Exit,
                6,
                "illegal: at step 2, 1,1 is entered twice",
                Some(6.0),
            ),
            (
                "RDLU",
                Finish::Start,
                4,
                "optimal: no path is better",
                Some(4.0),
            ),
            (
                "RL",
                Finish::Start,
                4,
                "illegal: at step 2, 1,1 is entered twice",
                Some(4.0),
            ),
            (
                "RDLUR",
                Finish::Start,
                4,
                "illegal: at step 5, 1,1 is entered twice",
                Some(4.0),
            ),
            (
                "RD",
                Finish::Start,
                4,
                "unfinished: the path ends at 2,2, and should not",
                Some(4.0),
            ),
        ] {
            let path = read::moves(moves, maze.start(), Rules::default()).unwrap();
            let grade = exact(&maze, finish, steps, &path, &Options::default()).unwrap();
            assert_eq!((&*said(&grade), grade.least()), (expected, least));
        }
    }

    #[test]
    fn a_path_is_not_called_optimal_by_a_search_that_gave_up() {
        let maze: Maze = "a.@.A^".parse().unwrap();
        let path = read::moves("LLRRRRR", maze.start(), Rules::default()).unwrap();
        let starved = Options::default().memory_limit(0);
        let grade = route(&maze, Rules::default(), &path, &starved).unwrap();
        assert_eq!(grade.verdict, Verdict::Unknown(GaveUp::MemoryLimit));
    }
}
