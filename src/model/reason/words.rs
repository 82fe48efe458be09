//! Each reason as a sentence that a person can check.

use std::fmt;

use super::Reason;
use crate::words::counted;
use crate::{Cell, Mark};

const CORNER: Cell = Cell::new(0, 0);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_steps = |steps: &u64| counted(*steps, "step");
        match self {
            Self::Unreachable {
                mark,
                goal,
                nearest,
            } => {
                match mark {
                    Mark::Exit => write!(f, "the exit")?,
                    Mark::Key(letter) => write!(f, "key {letter} at {goal}")?,
                    _ => write!(f, "the {} at {goal}", mark.noun())?,
                }
                write!(f, " is walled off; the nearest you get is {nearest}")
            }
            Self::MissingKey { letter, door } => {
                write!(
                    f,
                    "door {} has no key, and it bars the way at {door}",
                    letter.door()
                )
            }
            Self::LockedKeys { keys, .. } => {
                for (index, (letter, cell)) in keys.iter().enumerate() {
                    let lead = if index == 0 { "" } else { ", and " };
                    let own = if keys.len() == 1 { "its own " } else { "" };
                    write!(
                        f,
                        "{lead}key {letter} at {cell} lies behind {own}door {}",
                        keys[(index + 1) % keys.len()].0.door()
                    )?;
                }
                Ok(())
            }
            Self::TooShort { steps, shortest } => {
                write!(
                    f,
                    "the shortest way from the start to the exit takes {}, more than {steps}",
                    in_steps(shortest)
                )
            }
            Self::Parity { steps } => {
                let (every, asked) = if steps % 2 == 0 {
                    ("odd", "even")
                } else {
                    ("even", "odd")
                };
                write!(
                    f,
                    "every way from the start to the exit takes an {every} number of steps, and {steps} is {asked}"
                )
            }
            Self::TooFewCells { steps, cells } => {
                write!(
                    f,
                    "{} need {} cells, and only {cells} can be reached",
                    in_steps(steps),
                    u128::from(*steps) + 1
                )
            }
            Self::Bottleneck {
                steps,
                cells,
                at,
                others,
            } => {
                write!(
                    f,
                    "{} need {} cells, and only {cells} lie between the start and the exit; ",
                    in_steps(steps),
                    u128::from(*steps) + 1
                )?;
                write!(f, "the rest is behind the bottleneck at {at}")?;
                if *others == 0 {
                    Ok(())
                } else {
                    write!(f, " and {}", counted(*others, "other"))
                }
            }
            Self::ColourCount {
                steps,
                dark,
                needed,
                usable,
            } => {
                let colour = if *dark { "dark" } else { "light" };
                write!(
                    f,
                    "{} need {needed} {colour} cells, and {usable} can be used ",
                    in_steps(steps)
                )?;
                write!(
                    f,
                    "(a path alternates on a chessboard whose corner {CORNER} is dark)"
                )
            }
            Self::TooLong {
                bound,
                attained: true,
                ..
            } => write!(f, "the longest path has {}", in_steps(bound)),
            Self::TooLong { bound, .. } => write!(f, "no path has more than {}", in_steps(bound)),
            Self::Period {
                steps,
                shortest,
                period,
            } => {
                write!(
                    f,
                    "the corridors let lengths go up from {shortest} only by multiples of {period}: never {steps}"
                )
            }
            Self::Gap { steps, nearby } => {
                let lengths: Vec<String> = nearby.iter().map(u64::to_string).collect();
                write!(f, "lengths here go {}: never {steps}", lengths.join(", "))
            }
            Self::BelowBound { bound, .. } => {
                write!(f, "no path has fewer than {}", in_steps(bound))
            }
            Self::OddLoop { steps } => {
                write!(
                    f,
                    "every loop takes an even number of steps, and {steps} is odd"
                )
            }
            Self::NoLoop { start } => write!(f, "no loop passes through the start at {start}"),
            Self::WalledIn { start } => write!(f, "the start at {start} is walled in"),
            Self::Stranded { mark, cell } => write!(
                f,
                "the {} at {cell} lies behind a bottleneck, which a path would have to enter twice",
                mark.noun()
            ),
            Self::NeededTwice { cell } => {
                write!(
                    f,
                    "to pass everything in turn, a path would have to enter {cell} twice"
                )
            }
            Self::NoPath {} => write!(
                f,
                "a complete search found no path of any length that keeps the rules"
            ),
            Self::TooFewKeys { letter, door } => write!(
                f,
                "every way needs more keys than it finds: no key {letter} is left for the door at {door}"
            ),
            Self::OneWay { arrow } => write!(
                f,
                "every way goes against an arrow: the one at {arrow} bars the way"
            ),
            Self::WastedKey {
                letter,
                door,
                needed_at,
            } => {
                write!(f, "spending key {letter} on the door at {door} leaves ")?;
                match needed_at {
                    Some(other) => write!(f, "none for the door at {other}"),
                    None => write!(f, "too few keys to win"),
                }
            }
            Self::NoWayBack { arrow, left_behind } => {
                write!(f, "the arrow at {arrow} leads into a part with no way back")?;
                match left_behind {
                    Some((cell, Mark::Key(letter))) => write!(f, " to key {letter} at {cell}"),
                    Some((cell, mark)) => write!(f, " to the {} at {cell}", mark.noun()),
                    None => Ok(()),
                }
            }
            Self::LosingMove { cell } => {
                write!(f, "after the move to {cell}, no way to win is left")
            }
            Self::OverLimit {
                limit,
                is_inclusive: true,
            } => write!(f, "every route costs more than {limit}"),
            Self::OverLimit { limit, .. } => write!(f, "every route costs {limit} or more"),
            Self::SearchExhausted { steps } => {
                write!(f, "a complete search found no path of {}", in_steps(steps))
            }
            Self::SplitFloor { cell, other } => write!(f, "{cell} is walled off from {other}"),
            Self::DeadEnds { cells } => match cells.as_slice() {
                [cell] => write!(f, "{cell} is a dead end, and the line cannot end there"),
                _ => write!(
                    f,
                    "{} are dead ends, and the line can end in only {} of them",
                    listed(cells.iter().map(Cell::to_string)),
                    cells.len().saturating_sub(1)
                ),
            },
            Self::ColourBalance { dark, light, cell } => {
                write!(
                    f,
                    "the floor has {dark} dark and {}",
                    counted(*light, "light cell")
                )?;
                if let Some(cell) = cell {
                    write!(f, ", so the clue at {cell} is on the wrong colour")?;
                }
                write!(
                    f,
                    " (a line alternates on a chessboard whose corner {CORNER} is dark)"
                )
            }
            Self::CluesTooFar { clues, shortest } => write!(
                f,
                "{} must be {} apart, and the shortest way takes {shortest}",
                listed_clues(clues),
                in_steps(&clues[0].1.abs_diff(clues[1].1))
            ),
            Self::CluesParity { clues } => {
                let steps = clues[0].1.abs_diff(clues[1].1);
                write!(
                    f,
                    "{} must be {} apart, and every way between them takes an {} number",
                    listed_clues(clues),
                    in_steps(&steps),
                    if steps % 2 == 0 { "odd" } else { "even" }
                )
            }
            Self::CluesCross { clues } => write!(
                f,
                "the way between {} cuts the grid in two, and parts {}",
                listed_clues(&clues[..2]),
                listed_clues(&clues[2..])
            ),
            Self::CluesClash { clues } => {
                write!(f, "no line through every cell fits {}", listed_clues(clues))
            }
            Self::NoSolution => write!(f, "a complete search found no line through every cell"),
        }
    }
}

/// Such as "a, b and c".
fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

fn listed_clues(clues: &[(Cell, u64)]) -> String {
    listed(
        clues
            .iter()
            .map(|(cell, number)| format!("{number} at {cell}")),
    )
}
