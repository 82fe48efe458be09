//! Mazes that cannot be built, and questions that do not fit their maze.

use super::Cell;

/// A maze that cannot be built, or that does not suit the question asked about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The grid would have no cells, or more than [`Grid::MAX_CELLS`](super::Grid::MAX_CELLS).
    #[error("a maze of {rows}x{columns} cells is {}", if *rows == 0 || *columns == 0 { "empty" } else { "beyond the limit of 2^30 cells" })]
    #[non_exhaustive]
    Size {
        /// The height asked for.
        rows: u64,
        /// The width asked for.
        columns: u64,
    },
    /// A position lies outside the grid.
    #[error(
        "the {what} at {cell} is outside the maze, which has {rows} rows and {columns} columns"
    )]
    #[non_exhaustive]
    Outside {
        /// What was to be put there, such as "start".
        what: &'static str,
        /// The position.
        cell: Cell,
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        columns: usize,
    },
    /// A position lies in a wall.
    #[error("the {what} at {cell} is in a wall")]
    #[non_exhaustive]
    InWall {
        /// What was to be put there, such as "start".
        what: &'static str,
        /// The position.
        cell: Cell,
    },
    /// The maze has no exit, key or stop, so there is nowhere to go.
    #[error("the maze has no exit, key or stop to go to")]
    NoGoal,
    /// The question is about paths to one exit, and the maze has none or several.
    #[error("this question needs a maze with one exit, and this one has {exits}")]
    #[non_exhaustive]
    NotOneExit {
        /// How many exits there are.
        exits: usize,
    },
    /// A maze to be generated is too small or too full of walls for its marks.
    #[error("the maze has no room for its start and exit{}", if *keys == 0 { String::new() } else { format!(" and {keys} of at most 26 keys with their doors") })]
    #[non_exhaustive]
    NoRoom {
        /// The keys asked for.
        keys: usize,
    },
    /// A recipe gave no further maze in many tries.
    #[error("{}{} turned up", if *made == 0 { "no maze".into() } else { format!("only {made} different mazes") }, if *min_steps == 0 { " of this kind and size".into() } else { format!(" of this kind and size, with a way out of {min_steps} steps or more,") })]
    #[non_exhaustive]
    NoMoreMazes {
        /// How many it did give.
        made: u64,
        /// The least length that was asked for.
        min_steps: u64,
    },
    /// A recipe has thin walls, and what does not go with them.
    #[error(
        "thin walls are for corridors, of the kind uniform, perfect or loops, and without keys"
    )]
    NotThin,
    /// No case of a contest problem was found with this size.
    #[error(
        "no case of {rows}x{columns} cells has room for the problem's marks and keeps its bounds"
    )]
    #[non_exhaustive]
    NoCase {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        columns: usize,
    },
    /// A case would not be square, and its header has one size.
    #[error("a case of this problem is square, and {rows}x{columns} is not")]
    #[non_exhaustive]
    NotSquare {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        columns: usize,
    },
    /// There are more keys and stops than the search for their best order can hold.
    #[error(
        "the best order can be found for up to {limit} keys and stops, and this maze has {goals}"
    )]
    #[non_exhaustive]
    TooManyGoals {
        /// How many there are.
        goals: usize,
        /// How many there may be.
        limit: usize,
    },
    /// A cost is not a number above 0, or is too large to add up.
    #[error("the cost of {} is not a number above 0 and up to 1e140", cell.map_or("a diagonal".into(), |cell| format!("the cell at {cell}")))]
    #[non_exhaustive]
    BadCost {
        /// The cell, unless it is the cost of a diagonal.
        cell: Option<Cell>,
    },
    /// The cost of a turn is below 0, not a number, or too large to add up.
    #[error("the cost of a turn is not a number from 0 up to 1e140")]
    BadTurnCost,
    /// With a node for each heading, the maze has more than a search can number.
    #[error("a maze in which turning costs may have at most 2^28 cells")]
    TooLargeForTurns,
    /// A [flow](crate::route::Router::flow) is asked for, and turning has a cost.
    #[error("where turning costs, the best move depends on the one before, so there is no flow")]
    FlowWithTurns,
    /// A portal is the only one of its kind.
    #[error("the portal at {cell} has no partner")]
    #[non_exhaustive]
    LonePortal {
        /// Where it is.
        cell: Cell,
    },
    /// Queries pick up no keys, and the caller has not said which are [held](crate::route::Holding).
    #[error("there is a door at {door}, and which keys are held is not said")]
    #[non_exhaustive]
    KeysUnstated {
        /// The first door.
        door: Cell,
    },
    /// A path of an exact length is sought, and the caller has not said which.
    #[error("the number of steps is missing")]
    StepsUnstated,
    /// The question counts plain steps, and the maze or the rules have more than those.
    #[error("this question is about plain steps, and cannot honour {rule}{}", cell.map_or(String::new(), |cell| format!(", as at {cell}")))]
    #[non_exhaustive]
    UnsupportedRule {
        /// What it cannot honour, such as "costs".
        rule: &'static str,
        /// The first mark that brings it in, if one does.
        cell: Option<Cell>,
    },
}
