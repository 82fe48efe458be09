//! Why there is no path, as data.

mod words;

use crate::{Cell, Letter, Mark};

/// The proof behind a "no". It is displayed as a sentence that a person can check, and its
/// figures are true of the whole maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Walls cut a goal off from the start.
    #[non_exhaustive]
    Unreachable {
        /// What is cut off.
        mark: Mark,
        /// Where it lies.
        goal: Cell,
        /// The reachable cell that is nearest to it.
        nearest: Cell,
    },
    /// A door on the way has no key anywhere.
    #[non_exhaustive]
    MissingKey {
        /// The door's letter.
        letter: Letter,
        /// Where the door is.
        door: Cell,
    },
    /// Keys that are needed lie behind each other's doors, or one behind its own.
    #[non_exhaustive]
    LockedKeys {
        /// Each key lies behind the door of the next, and the last behind that of the first.
        keys: Vec<(Letter, Cell)>,
        /// Where one of those doors bars the way.
        door: Cell,
    },
    /// There is a route, but none within a contest case's limit.
    #[non_exhaustive]
    OverLimit {
        /// The limit on its cost.
        limit: u64,
        /// Whether a route may cost just that.
        is_inclusive: bool,
    },
    /// Even the shortest path is longer than the steps asked for.
    #[non_exhaustive]
    TooShort {
        /// The steps asked for.
        steps: u64,
        /// The steps of the shortest path.
        shortest: u64,
    },
    /// Each step changes the chessboard colour, so all paths are odd or all are even.
    #[non_exhaustive]
    Parity {
        /// The steps asked for.
        steps: u64,
    },
    /// The path would need more cells than can be reached.
    #[non_exhaustive]
    TooFewCells {
        /// The steps asked for.
        steps: u64,
        /// The cells that can be reached.
        cells: u64,
    },
    /// The path would need cells that can be entered and left only through one and the same cell.
    #[non_exhaustive]
    Bottleneck {
        /// The steps asked for.
        steps: u64,
        /// The cells that some path from the start to the exit can use.
        cells: u64,
        /// The cell behind which most of the others lie.
        at: Cell,
        /// How many more such cells there are.
        others: u64,
    },
    /// The path would need more cells of one chessboard colour than it can use.
    #[non_exhaustive]
    ColourCount {
        /// The steps asked for.
        steps: u64,
        /// Whether the colour is dark, that of the top left cell.
        dark: bool,
        /// The cells of that colour that the path would need.
        needed: u64,
        /// Those that can be used.
        usable: u64,
    },
    /// Every path is shorter than the steps asked for.
    #[non_exhaustive]
    TooLong {
        /// The steps asked for.
        steps: u64,
        /// No path has more steps than this.
        bound: u64,
        /// Whether some path is known to have exactly that many.
        attained: bool,
    },
    /// All lengths differ from the shortest by a multiple of `period`, and this one does not.
    #[non_exhaustive]
    Period {
        /// The steps asked for.
        steps: u64,
        /// The steps of the shortest path.
        shortest: u64,
        /// What the lengths go up by.
        period: u64,
    },
    /// There are shorter paths and longer ones, but none of this length.
    #[non_exhaustive]
    Gap {
        /// The steps asked for.
        steps: u64,
        /// The possible lengths just below and above, in order.
        nearby: Vec<u64>,
    },
    /// A complete search found nothing, and no simpler argument is known.
    #[non_exhaustive]
    SearchExhausted {
        /// The steps asked for.
        steps: u64,
    },
    /// Every self-avoiding path has more steps than were asked for.
    #[non_exhaustive]
    BelowBound {
        /// The steps asked for.
        steps: u64,
        /// No path has fewer steps than this.
        bound: u64,
    },
    /// Each step changes the chessboard colour, so a loop has an even number of them.
    #[non_exhaustive]
    OddLoop {
        /// The steps asked for.
        steps: u64,
    },
    /// A path that left the start could come back only by a cell that it has entered.
    #[non_exhaustive]
    NoLoop {
        /// Where the start is.
        start: Cell,
    },
    /// No step leads away from the start.
    #[non_exhaustive]
    WalledIn {
        /// Where the start is.
        start: Cell,
    },
    /// A stop or a key can be reached and left only through one and the same cell.
    #[non_exhaustive]
    Stranded {
        /// What it is.
        mark: Mark,
        /// Where it lies.
        cell: Cell,
    },
    /// The stops, with the start and the exit, name one cell at two different times.
    #[non_exhaustive]
    NeededTwice {
        /// That cell.
        cell: Cell,
    },
    /// A complete search found no self-avoiding path of any length that keeps the rules.
    #[non_exhaustive]
    NoPath {},
    /// The game could be won if keys were kept, but every way spends more than it finds.
    #[non_exhaustive]
    TooFewKeys {
        /// The kind of key that runs out on one such way.
        letter: Letter,
        /// The door at which it does.
        door: Cell,
    },
    /// The game could be won without the arrows, but every way goes against one.
    #[non_exhaustive]
    OneWay {
        /// The first arrow that one such way goes against.
        arrow: Cell,
    },
    /// A game that could still be won is lost by spending a key.
    #[non_exhaustive]
    WastedKey {
        /// The kind of key.
        letter: Letter,
        /// The door that it is spent on.
        door: Cell,
        /// A door that a way to win opens, and for which there will now never be a key.
        needed_at: Option<Cell>,
    },
    /// A game that could still be won is lost by stepping on an arrow, never to return.
    #[non_exhaustive]
    NoWayBack {
        /// Where the arrow is.
        arrow: Cell,
        /// A key or a stop that is wanted, and can no longer be reached.
        left_behind: Option<(Cell, Mark)>,
    },
    /// A game that could still be won is lost by a move, and no simpler account is known.
    #[non_exhaustive]
    LosingMove {
        /// Where the move ends.
        cell: Cell,
    },
    /// A puzzle's floor is in several parts.
    #[non_exhaustive]
    SplitFloor {
        /// A cell of one part.
        cell: Cell,
        /// A cell of another.
        other: Cell,
    },
    /// A puzzle has more dead ends than its line has free ends.
    #[non_exhaustive]
    DeadEnds {
        /// Cells with fewer than two neighbours, which are not given as ends: one too many.
        cells: Vec<Cell>,
    },
    /// A line alternates on a chessboard, and a puzzle's floor and ends do not allow that.
    #[non_exhaustive]
    ColourBalance {
        /// The cells with the colour of the top left one.
        dark: u64,
        /// The others.
        light: u64,
        /// An end or a number that lies on the wrong colour, unless the counts alone are wrong.
        cell: Option<Cell>,
    },
    /// Two numbers of a Numbrix are more steps apart than their difference.
    #[non_exhaustive]
    CluesTooFar {
        /// The numbers and their cells, the lower first.
        clues: [(Cell, u64); 2],
        /// The steps of the shortest way between them.
        shortest: u64,
    },
    /// Two numbers of a Numbrix differ by an odd number and are an even number of steps apart,
    /// or the reverse.
    #[non_exhaustive]
    CluesParity {
        /// The numbers and their cells, the lower first.
        clues: [(Cell, u64); 2],
    },
    /// Four numbers lie round the edge of a puzzle in such an order that the way from the first to
    /// the second must cross the way from the third to the fourth.
    #[non_exhaustive]
    CluesCross {
        /// The numbers and their cells, from the lowest up.
        clues: [(Cell, u64); 4],
    },
    /// No line through every cell agrees with these numbers, whatever the others are.
    #[non_exhaustive]
    CluesClash {
        /// The numbers and their cells, from the lowest up.
        clues: Vec<(Cell, u64)>,
    },
    /// A complete search found no solution to a puzzle, and no simpler argument is known.
    #[non_exhaustive]
    NoSolution,
}

impl Reason {
    /// The cells that the reason names, if it is about a [puzzle](crate::puzzle).
    pub(crate) fn puzzle_cells(&self) -> Vec<Cell> {
        let cells_of = |clues: &[(Cell, u64)]| clues.iter().map(|clue| clue.0).collect();
        match self {
            Self::SplitFloor { cell, other } => vec![*cell, *other],
            Self::DeadEnds { cells } => cells.clone(),
            Self::ColourBalance { cell, .. } => cell.iter().copied().collect(),
            Self::CluesTooFar { clues, .. } | Self::CluesParity { clues } => cells_of(clues),
            Self::CluesCross { clues } => cells_of(clues),
            Self::CluesClash { clues } => cells_of(clues),
            _ => Vec::new(),
        }
    }

    /// A name for programs, such as `parity`, which stays the same in later versions.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unreachable { .. } | Self::WalledIn { .. } => "unreachable",
            Self::MissingKey { .. } => "missing-key",
            Self::OverLimit { .. } => "over-limit",
            Self::LockedKeys { .. } => "locked-key",
            Self::TooShort { .. } | Self::BelowBound { .. } => "too-short",
            Self::Parity { .. } | Self::OddLoop { .. } => "parity",
            Self::TooFewCells { .. } => "too-few-cells",
            Self::Bottleneck { .. } => "bottleneck",
            Self::ColourCount { .. } => "colour-count",
            Self::TooLong { .. } => "too-long",
            Self::Period { .. } => "period",
            Self::Gap { .. } => "gap",
            Self::SearchExhausted { .. } | Self::NoPath { .. } => "search-exhausted",
            Self::NoLoop { .. } => "no-loop",
            Self::Stranded { .. } => "stranded",
            Self::NeededTwice { .. } => "needed-twice",
            Self::TooFewKeys { .. } => "too-few-keys",
            Self::OneWay { .. } => "one-way",
            Self::WastedKey { .. } => "wasted-key",
            Self::NoWayBack { .. } => "no-way-back",
            Self::LosingMove { .. } => "losing-move",
            Self::SplitFloor { .. } => "split-floor",
            Self::DeadEnds { .. } => "dead-ends",
            Self::ColourBalance { .. } => "colour-balance",
            Self::CluesTooFar { .. } => "clues-too-far",
            Self::CluesParity { .. } => "clues-parity",
            Self::CluesCross { .. } => "clues-cross",
            Self::CluesClash { .. } => "clues-clash",
            Self::NoSolution => "no-solution",
        }
    }
}
