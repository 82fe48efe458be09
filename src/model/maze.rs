//! A grid with a start and marks on it.

use std::fmt;

use super::{Cell, Costs, Direction, Grid, MazeError};

/// One of the 26 kinds of key, each of which opens the doors of the same letter.
/// It is displayed as the key, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// How many kinds there are.
    pub(crate) const COUNT: usize = 26;

    /// The kind named by an ASCII letter of either case.
    pub fn new(letter: char) -> Option<Self> {
        letter
            .is_ascii_alphabetic()
            .then(|| Self(letter.to_ascii_lowercase() as u8 - b'a'))
    }

    pub(crate) fn nth(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// The key's symbol, in lower case.
    pub fn key(self) -> char {
        char::from(b'a' + self.0)
    }

    /// The door's symbol, in upper case.
    pub fn door(self) -> char {
        char::from(b'A' + self.0)
    }

    /// The place in the alphabet, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key().fmt(f)
    }
}

/// Something that lies on a floor cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A way out. A route may cross it before it has done all else.
    Exit,
    /// A place to visit. Stops are visited in the order in which they were added.
    Stop,
    /// A key that must be fetched before leaving and opens no door, as in the contest's key maze.
    ExitKey,
    /// A key, which is taken by stepping on it. It is kept, unless the rules spend keys.
    Key(Letter),
    /// A door, which can be entered only with the key of its letter. One at the start stands open.
    Door(Letter),
    /// A cell that can be entered from any side, and left only this way.
    Arrow(Direction),
    /// A cell that is a neighbour of every other portal with this number.
    Portal(u32),
}

impl Mark {
    /// Whether it is something to go to.
    pub(crate) fn is_goal(self) -> bool {
        matches!(self, Self::Exit | Self::Stop | Self::ExitKey | Self::Key(_))
    }

    /// Whether it adds a move or takes one away.
    pub(crate) fn changes_moves(self) -> bool {
        matches!(self, Self::Arrow(_) | Self::Portal(_))
    }

    /// What a message calls it.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Stop => "stop",
            Self::ExitKey | Self::Key(_) => "key",
            Self::Door(_) => "door",
            Self::Arrow(_) => "arrow",
            Self::Portal(_) => "portal",
        }
    }
}

/// A grid, a start, and the exits, stops, keys and doors on it.
///
/// ```
/// use mazewise::{Cell, Grid, Mark, Maze};
///
/// let grid = Grid::from_fn(2, 3, |_| true)?;
/// let maze = Maze::new(grid, Cell::new(0, 0))?.with(Cell::new(1, 2), Mark::Exit)?;
/// assert_eq!(maze.exits().count(), 1);
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    grid: Grid,
    start: Cell,
    marks: Vec<(Cell, Mark)>,
    costs: Option<Costs>,
}

impl Maze {
    /// A maze with a start and no marks yet.
    ///
    /// # Errors
    ///
    /// If `start` is not a floor cell.
    pub fn new(grid: Grid, start: Cell) -> Result<Self, MazeError> {
        grid.check_floor("start", start)?;
        Ok(Self {
            grid,
            start,
            marks: Vec::new(),
            costs: None,
        })
    }

    /// The maze with one more mark. Marks may share a cell, with each other and with the start.
    ///
    /// # Errors
    ///
    /// If `cell` is not a floor cell.
    pub fn with(mut self, cell: Cell, mark: Mark) -> Result<Self, MazeError> {
        self.grid.check_floor(mark.noun(), cell)?;
        self.marks.push((cell, mark));
        Ok(self)
    }

    /// The maze with a cost for entering each cell, in place of 1. If `costs` were made for a grid
    /// of another size, each cell costs what [`Costs::of`] says.
    #[must_use]
    pub fn with_costs(self, costs: Costs) -> Self {
        Self {
            costs: Some(costs.fitted_to(&self.grid)),
            ..self
        }
    }

    /// The same maze with only the marks that `keeps`.
    pub(crate) fn with_only(&self, keeps: impl Fn(&(Cell, Mark)) -> bool) -> Self {
        let mut maze = self.clone();
        maze.marks.retain(keeps);
        maze
    }

    pub(crate) fn has_arrows(&self) -> bool {
        self.marks().any(|(_, mark)| matches!(mark, Mark::Arrow(_)))
    }

    /// What its cells cost, if that was given.
    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    /// The floor and walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where every path begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Every mark with its cell, in the order added.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + Clone + '_ {
        self.marks.iter().copied()
    }

    /// The cells that carry `mark`, in the order added.
    pub fn cells_marked(&self, mark: Mark) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.marks()
            .filter(move |&(_, other)| other == mark)
            .map(|(cell, _)| cell)
    }

    /// The exits, in the order added.
    pub fn exits(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.cells_marked(Mark::Exit)
    }
}
