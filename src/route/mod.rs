//! Shortest routes, on which cells may be revisited.
//!
//! ```
//! use mazewise::route::{self, Rules};
//! use mazewise::{Maze, Options};
//!
//! let maze: Maze = "a.@.A.^".parse()?;
//! let path = route::shortest(&maze, Rules::default(), &Options::default())?.found().unwrap();
//! assert_eq!(path.to_string(), "LLRRRRRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod field;
mod fixed_order;
mod game;
mod kernels;
mod moves;
mod poses;
mod router;
mod shortest;
#[cfg(test)]
mod tests;
mod walled_off;
mod ways;
mod window;

pub use self::audit::audit;
#[cfg(feature = "fronts")]
pub(crate) use self::field::Spread;
pub use self::field::{DistanceField, Spreading};
pub(crate) use self::game::reachable;
pub use self::router::Router;
#[cfg(feature = "fronts")]
pub(crate) use self::shortest::needs_squeeze;
pub use self::shortest::{shortest, steps};
pub(crate) use self::walled_off::walled_off;
pub use crate::model::{Audit, BadHolding, Corners, Holding, Rules, Safety, Waypoint, waypoints};
