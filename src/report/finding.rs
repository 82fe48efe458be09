//! What each question finds. The fields are those of the JSON, in its order.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::model::numbering::first_number;
use crate::model::{Rules, waypoints};
use crate::words::{self, counted};
use crate::{Cell, Mark, Maze, Path, exact};

/// A cell that is written as `[row, column]`, counted as in words.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct Position(
    #[cfg_attr(feature = "typescript", tsify(type = "[row: number, column: number]"))]
    pub(super)  Cell,
);

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = first_number();
        [self.0.row + first, self.0.column + first].serialize(serializer)
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(
    feature = "typescript",
    derive(tsify::Tsify),
    tsify(missing_as_null, hashmap_as_object)
)]
pub(super) enum Finding {
    Path(PathFinding),
    Route {
        #[serde(flatten)]
        path: PathFinding,
        keys: Vec<KeyTaken>,
        stops: Vec<StopReached>,
    },
    Longest {
        #[serde(flatten)]
        path: PathFinding,
        upper_bound: u64,
    },
    Lengths {
        lengths: Vec<u64>,
        undecided: Vec<u64>,
    },
    Count {
        /// In decimal, since it may be too large for a JSON number.
        count: String,
        at_least: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        by_length: Option<BTreeMap<u64, String>>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub(super) struct PathFinding {
    steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
    start: Position,
    end: Position,
    #[serde(flatten)]
    way: Way,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) enum Way {
    Moves(String),
    /// For a way with a diagonal or a jump in it.
    Cells(Vec<Position>),
}

/// A cost that is written without a fraction if it has none, and in words to eight decimals.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct Cost(pub(super) f64);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 {
            whole.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::cost(self.0))
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct KeyTaken {
    key: char,
    cell: Position,
    step: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct StopReached {
    cell: Position,
    step: u64,
}

impl From<&Path> for PathFinding {
    fn from(path: &Path) -> Self {
        Self {
            steps: path.steps(),
            start: Position(path.start()),
            end: Position(path.end()),
            cost: None,
            way: path.into(),
        }
    }
}

impl From<&Path> for Way {
    fn from(path: &Path) -> Self {
        match path.is_straight() {
            true => Self::Moves(path.to_string()),
            false => Self::Cells(path.cells().map(Position).collect()),
        }
    }
}

impl Finding {
    pub(super) const NO_LENGTHS: Self = Self::Lengths {
        lengths: Vec::new(),
        undecided: Vec::new(),
    };

    pub(super) fn path(path: &Path) -> Self {
        Self::Path(path.into())
    }

    pub(super) fn route(maze: &Maze, rules: Rules, path: &Path) -> Self {
        let mut keys = Vec::new();
        let mut stops = Vec::new();
        for waypoint in waypoints(maze, rules, path) {
            let cell = Position(waypoint.cell);
            let step = waypoint.step;
            match waypoint.mark {
                Mark::Stop => stops.push(StopReached { cell, step }),
                Mark::Key(letter) => keys.push(KeyTaken {
                    key: letter.key(),
                    cell,
                    step,
                }),
                _ => keys.push(KeyTaken {
                    key: 'K',
                    cell,
                    step,
                }),
            }
        }
        let path = PathFinding {
            cost: rules.has_costs(maze).then_some(Cost(path.cost())),
            ..path.into()
        };
        Self::Route { path, keys, stops }
    }

    /// As a route, whose JSON has its cost even where that is its steps.
    pub(super) fn graded(maze: &Maze, rules: Rules, played: &Path) -> Self {
        let mut finding = Self::route(maze, rules, played);
        if let Self::Route { path, .. } = &mut finding {
            path.cost = Some(Cost(played.cost()));
        }
        finding
    }

    pub(super) fn longest(longest: &exact::Longest) -> Self {
        Self::Longest {
            path: (&longest.path).into(),
            upper_bound: longest.upper_bound,
        }
    }

    pub(super) fn lengths(lengths: &exact::Lengths) -> Self {
        Self::Lengths {
            lengths: lengths.possible().collect(),
            undecided: lengths.undecided().collect(),
        }
    }

    pub(super) fn count(count: &exact::Count) -> Self {
        Self::Count {
            count: count.to_string(),
            at_least: count.is_at_least(),
            by_length: None,
        }
    }

    pub(super) fn count_by_length(counts: &[(u64, exact::Count)]) -> Self {
        let total: exact::Count = counts.iter().map(|(_, count)| count).sum();
        let each = counts
            .iter()
            .map(|(steps, count)| (*steps, count.to_string()));
        Self::Count {
            count: total.to_string(),
            at_least: false,
            by_length: Some(each.collect()),
        }
    }

    pub(super) fn no_paths() -> Self {
        Self::Count {
            count: "0".into(),
            at_least: false,
            by_length: None,
        }
    }

    /// Whether it is there only to keep the JSON's shape.
    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Lengths { lengths, undecided } if lengths.is_empty() && undecided.is_empty())
    }
}

impl fmt::Display for PathFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// About the characters that a cell takes in a list.
        const CELL_WIDTH: usize = 6;
        write!(
            f,
            "{} from {} to {}",
            counted(self.steps, "step"),
            self.start.0,
            self.end.0
        )?;
        if let Some(cost) = self.cost {
            write!(f, ", at a cost of {cost}")?;
        }
        let room = f.precision().unwrap_or(usize::MAX);
        let (length, shown) = match &self.way {
            Way::Moves(moves) => {
                let shown = room.min(moves.len());
                write!(f, "\nmoves: {}", &moves[..shown])?;
                (moves.len(), shown)
            }
            Way::Cells(cells) => {
                let shown = (room / CELL_WIDTH).min(cells.len());
                f.write_str("\ncells:")?;
                cells[..shown]
                    .iter()
                    .try_for_each(|cell| write!(f, " {}", cell.0))?;
                (cells.len(), shown)
            }
        };
        if shown < length {
            write!(f, "… ({} more)", length - shown)?;
        }
        Ok(())
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(f),
            Self::Route { path, keys, stops } => {
                path.fmt(f)?;
                write_in_turn(
                    f,
                    "keys",
                    keys.iter()
                        .map(|taken| format!("{} at {}", taken.key, taken.cell.0)),
                )?;
                write_in_turn(f, "stops", stops.iter().map(|stop| stop.cell.0.to_string()))
            }
            Self::Longest { path, upper_bound } => {
                path.fmt(f)?;
                if *upper_bound == path.steps {
                    write!(f, "\nno path is longer")
                } else {
                    write!(
                        f,
                        "\nno path has more than {}",
                        counted(*upper_bound, "step")
                    )
                }
            }
            Self::Lengths { lengths, undecided } => {
                if lengths.is_empty() {
                    f.write_str("no path")?;
                }
                f.write_str(&as_ranges(lengths))?;
                if !undecided.is_empty() {
                    write!(f, "\nundecided: {}", as_ranges(undecided))?;
                }
                Ok(())
            }
            Self::Count {
                count,
                at_least: true,
                ..
            } => write!(f, "at least {count}"),
            Self::Count {
                count, by_length, ..
            } => {
                f.write_str(count)?;
                let mut lines = by_length.iter().flatten();
                lines.try_for_each(|(&steps, count)| {
                    write!(f, "\n{}: {count}", counted(steps, "step"))
                })
            }
        }
    }
}

/// A line such as `keys: a at 1,5, then b at 1,1`, unless there are no `items`.
fn write_in_turn(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        Ok(())
    } else {
        write!(f, "\n{name}: {}", items.join(", then "))
    }
}

/// Rising numbers, with each long run written as `8 to 20 by 4`.
fn as_ranges(mut numbers: &[u64]) -> String {
    const SHORTEST_RUN: usize = 4;
    let mut parts = Vec::new();
    while let Some(&first) = numbers.first() {
        let stride = numbers.get(1).map_or(0, |second| second - first);
        let run = 1 + numbers
            .windows(2)
            .take_while(|pair| pair[1] - pair[0] == stride)
            .count();
        if run < SHORTEST_RUN {
            parts.push(first.to_string());
            numbers = &numbers[1..];
        } else {
            parts.push(format!("{first} to {} by {stride}", numbers[run - 1]));
            numbers = &numbers[run..];
        }
    }
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction;

    #[test]
    fn long_runs_become_ranges() {
        assert_eq!(
            as_ranges(&[3, 7, 9, 11, 13, 17, 21]),
            "3, 7 to 13 by 2, 17, 21"
        );
    }

    #[test]
    fn a_precision_shortens_the_moves() {
        let finding = Finding::path(&Path::new(Cell::new(0, 0), vec![Direction::Right; 5]));
        assert_eq!(
            format!("{finding:.2}"),
            "5 steps from 1,1 to 1,6\nmoves: RR… (3 more)"
        );
        assert_eq!(format!("{finding:.5}"), finding.to_string());
    }
}
