//! Plain data: a maze, the rules, a question about it, and what is answered.

mod answer;
mod audit;
mod builder;
mod cell;
mod costs;
mod error;
mod evidence;
mod grid;
mod holding;
mod maze;
pub(crate) mod numbering;
mod path;
#[cfg_attr(not(feature = "fronts"), expect(unreachable_pub))]
mod question;
mod reason;
mod rules;
mod text;
pub(crate) mod tile;
mod waypoints;

pub use answer::{Answer, GaveUp};
pub use audit::{Audit, Safety};
pub(crate) use builder::GridBuilder;
pub use cell::{Cell, Direction};
pub use costs::Costs;
pub(crate) use costs::{CostTable, is_cost};
pub use error::MazeError;
pub use evidence::Evidence;
pub(crate) use evidence::Tint;
pub use grid::Grid;
pub use holding::{BadHolding, Holding};
pub use maze::{Letter, Mark, Maze};
pub use path::{Move, Path};
#[cfg_attr(not(feature = "fronts"), expect(unreachable_pub))]
pub use question::{Question, Sought};
pub use reason::Reason;
pub use rules::{Corners, Finish, Rules};
pub use waypoints::{Waypoint, waypoints};

pub(crate) fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}
