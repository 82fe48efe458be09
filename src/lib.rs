//! A grid-maze solver that answers two questions, and shows why the answer is right:
//!
//! 1. What is the fastest way out, picking up keys on the way? See [`route`].
//! 2. Is there a way out of exactly T steps that never revisits a cell? See [`exact`].
//!
//! A plain move goes up, down, left or right and takes one step; a route also takes
//! costs, diagonals, arrows, portals and spent keys. [`route::audit`] tells whether a player can
//! get stuck, [`grade`] judges a given path, and [`puzzle`] solves and makes puzzles of one line through every cell.
//!
//! Every path handed out was first replayed by [`verify`]; [`Answer::Impossible`] is a proof; and a
//! search that gave up says [`Answer::Unknown`].
//!
//! ```
//! use mazewise::route::{self, Rules};
//! use mazewise::{Maze, Options, exact};
//!
//! let maze: Maze = "S..\n.#.\n..E".parse()?;
//! let way_out = route::shortest(&maze, Rules::default(), &Options::default())?;
//! assert_eq!(way_out.found().unwrap().steps(), 4);
//!
//! let longer = exact::path(&maze, 6, &Options::default())?;
//! assert_eq!(longer.reason().unwrap().to_string(), "the longest path has 4 steps");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Mazes come from [`read`], [`generate`] or [`Maze::new`], and [`draw`] makes pictures of answers.
//! The default feature `cli` builds the `mazewise` command; a library user can turn it off, and
//! keep `png` to read and write PNG pictures, `images` for the other picture formats too, or `tiled`
//! for the maps of the Tiled editor.
//!
//! # The feature `fronts`
//!
//! The modules `ask`, `report`, `write`, `contest`, `explain` and `stored` hold what the fronts share, as do a few
//! items of `read` and `draw`. The JSON that they make is stable. The Rust interface of
//! whatever needs this feature, unlike the rest, may change in any version.

#[cfg(feature = "fronts")]
pub mod ask;
mod budget;
#[cfg(feature = "fronts")]
pub mod contest;
mod cpu;
pub mod draw;
mod evidence;
pub mod exact;
#[cfg(feature = "fronts")]
pub mod explain;
pub mod generate;
pub mod grade;
mod graph;
#[cfg_attr(not(feature = "fronts"), expect(unreachable_pub))]
mod judge;
mod model;
mod options;
pub mod puzzle;
mod random;
pub mod read;
#[cfg(feature = "fronts")]
pub mod report;
pub mod route;
#[cfg(feature = "fronts")]
pub mod stored;
#[cfg(test)]
mod testing;
pub mod verify;
mod words;
#[cfg(feature = "fronts")]
pub mod write;

pub use evidence::evidence;
pub use model::{
    Answer, Cell, Costs, Direction, Evidence, GaveUp, Grid, Letter, Mark, Maze, MazeError, Move,
    Path, Reason,
};
pub use options::{Options, Progress};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
