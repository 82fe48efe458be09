//! All that can be chosen about a maze, and batches in which none is repeated.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::doors;
use super::ends::Ends;
use super::walls::{Kind, lay_out};
use crate::graph::tiles;
use crate::random::Random;
use crate::route::{self, Rules};
use crate::{Grid, Letter, Mark, Maze, MazeError, Options};

/// The tries in a row that may fail take time in proportion to this, whatever the size.
const CELLS_TRIED: usize = 20_000_000;
const CELLS_A_TRY: usize = 150;
const LEAST_TRIES: usize = 5;

/// How to make a maze that can be won.
///
/// ```
/// use mazewise::generate::{Ends, Kind, Recipe};
///
/// let recipe = Recipe::new(Kind::Uniform, 11, 11).ends(Ends::Random).min_steps(12);
/// let mazes: Vec<_> = recipe.mazes(7).take(100).collect::<Result<_, _>>()?;
/// assert!(mazes[0] != mazes[1] && mazes[0] == recipe.maze(7)?);
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    kind: Kind,
    rows: usize,
    columns: usize,
    keys: usize,
    ends: Ends,
    min_steps: u64,
    is_thin: bool,
}

impl Recipe {
    /// Walls of `kind`, with the ends in the corners and no keys.
    pub fn new(kind: Kind, rows: usize, columns: usize) -> Self {
        Self {
            kind,
            rows,
            columns,
            keys: 0,
            ends: Ends::default(),
            min_steps: 0,
            is_thin: false,
        }
    }

    /// So many keys, each with a door that the way out must pass.
    #[must_use]
    pub fn keys(self, keys: usize) -> Self {
        Self { keys, ..self }
    }

    /// Where the start and the exit are.
    #[must_use]
    pub fn ends(self, ends: Ends) -> Self {
        Self { ends, ..self }
    }

    /// No way out is shorter.
    #[must_use]
    pub fn min_steps(self, min_steps: u64) -> Self {
        Self { min_steps, ..self }
    }

    /// Whether the walls lie between the cells, and the ends on the border, as in a puzzle book.
    #[must_use]
    pub fn thin(self, is_thin: bool) -> Self {
        Self { is_thin, ..self }
    }

    /// The first of [`Self::mazes`].
    ///
    /// # Errors
    ///
    /// As those.
    pub fn maze(self, seed: u64) -> Result<Maze, MazeError> {
        self.next_maze(&mut Random::new(seed), 0, |_| true)
    }

    /// Mazes that all differ, in their walls or their marks.
    ///
    /// # Errors
    ///
    /// The last item is an error: the size is not one that a [`Grid`] can have, thin walls are wanted
    /// with keys or without corridors, or no further maze was found.
    pub fn mazes(self, seed: u64) -> impl Iterator<Item = Result<Maze, MazeError>> {
        let mut random = Some(Random::new(seed));
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let made = seen.len() as u64;
            // Two that only share their hash cost one try more.
            let is_new = |maze: &Maze| {
                seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(maze))
            };
            let maze = self.next_maze(random.as_mut()?, made, is_new);
            random.take_if(|_| maze.is_err());
            Some(maze)
        })
    }

    fn next_maze(
        self,
        random: &mut Random,
        made: u64,
        mut is_new: impl FnMut(&Maze) -> bool,
    ) -> Result<Maze, MazeError> {
        Grid::check_size(self.rows as u64, self.columns as u64)?;
        let mut failure = MazeError::NoRoom { keys: self.keys };
        let tries = LEAST_TRIES.max(CELLS_TRIED / (self.rows * self.columns + CELLS_A_TRY));
        for _ in 0..if self.keys > Letter::COUNT { 0 } else { tries } {
            let maze = self.attempt(random)?;
            if maze.is_some() || self.min_steps > 0 || made > 0 {
                failure = MazeError::NoMoreMazes {
                    made,
                    min_steps: self.min_steps,
                };
            }
            if let Some(maze) = maze.filter(|maze| self.is_long_enough(maze) && is_new(maze)) {
                return Ok(maze);
            }
        }
        Err(failure)
    }

    /// `None` if these walls leave no room.
    fn attempt(self, random: &mut Random) -> Result<Option<Maze>, MazeError> {
        let Self {
            rows,
            columns,
            keys,
            ..
        } = self;
        let (mut grid, places) = if self.is_thin {
            let growth = self
                .kind
                .growth()
                .filter(|_| keys == 0)
                .ok_or(MazeError::NotThin)?;
            let grid = super::corridors::with_thin_walls(rows, columns, growth, random);
            let (rows_twice, columns_twice) = (2 * rows as u64, 2 * columns as u64);
            let grid = grid.ok_or(MazeError::Size {
                rows: rows_twice,
                columns: columns_twice,
            })?;
            let border = Grid::from_fn(rows, columns, |cell| {
                grid.outer_sides(cell).next().is_some()
            })?;
            (grid, border)
        } else {
            let grid = lay_out(self.kind, rows, columns, random);
            let mainland = tiles::largest_part(&grid);
            (grid, mainland)
        };
        // Fetching keys may make up the steps.
        let apart = if keys == 0 { self.min_steps } else { 0 };
        let Some([start, exit]) = self.ends.among(&places, &grid, apart, random) else {
            return Ok(None);
        };
        let Some(marks) = doors::with_keys(&mut grid, [start, exit], keys, self.kind, random)
        else {
            return Ok(None);
        };
        let maze = Maze::new(grid, start)?.with(exit, Mark::Exit)?;
        marks
            .into_iter()
            .try_fold(maze, |maze, (cell, mark)| maze.with(cell, mark))
            .map(Some)
    }

    fn is_long_enough(self, maze: &Maze) -> bool {
        let steps = || {
            route::steps(maze, Rules::default(), &Options::unlimited())
                .ok()?
                .found()
        };
        self.min_steps <= 1 || steps() >= Some(self.min_steps)
    }
}

/// A maze with a start near the top left, an exit near the bottom right, and `keys` keys. The exit
/// can be reached, and only through the door of every key. A [`Recipe`] has more choices.
///
/// ```
/// use mazewise::generate::{self, Kind};
/// use mazewise::route::{self, Rules};
///
/// let maze = generate::maze(Kind::Rooms, 20, 30, 3, 7)?;
/// assert!(route::shortest(&maze, Rules::default(), &Default::default())?.found().is_some());
/// # Ok::<(), mazewise::MazeError>(())
/// ```
///
/// # Errors
///
/// If the size is not one that a [`Grid`] can have, or there is no room for the marks.
pub fn maze(
    kind: Kind,
    rows: usize,
    columns: usize,
    keys: usize,
    seed: u64,
) -> Result<Maze, MazeError> {
    Recipe::new(kind, rows, columns).keys(keys).maze(seed)
}
