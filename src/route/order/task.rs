//! What a route must do, as places and the bits that they set.

use rustc_hash::FxHashMap;

use crate::verify::Rules;
use crate::{Cell, Mark, Maze, MazeError};

/// One bit for each kind of key, then one for each exit key and each stop whose turn is free.
pub(super) type Items = u128;
pub(super) const LETTERS: usize = 26;
const MOST_ERRANDS: usize = 100;

/// A cell where something happens. The first place is the start.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) cell: Cell,
    /// The keys of the doors here.
    pub(super) needs: Items,
    pub(super) gives: Items,
    pub(super) is_exit: bool,
}

pub(crate) struct Task<'a> {
    pub(super) maze: &'a Maze,
    pub(super) places: Vec<Place>,
    pub(super) place_at: FxHashMap<Cell, usize>,
    /// What must be held before leaving.
    pub(super) wanted: Items,
    /// The places of the stops that have a fixed order.
    pub(super) stops: Vec<usize>,
    pub(super) has_exit: bool,
    pub(super) round_trip: bool,
}

impl<'a> Task<'a> {
    pub(crate) fn new(maze: &'a Maze, rules: Rules) -> Result<Self, MazeError> {
        let is_errand = |mark| mark == Mark::ExitKey || mark == Mark::Stop && rules.any_order;
        let goals = maze.marks().filter(|&(_, mark)| is_errand(mark)).count();
        if goals > MOST_ERRANDS {
            return Err(MazeError::TooManyGoals {
                goals,
                limit: MOST_ERRANDS,
            });
        }
        if maze.marks().all(|(_, mark)| matches!(mark, Mark::Door(_))) {
            return Err(MazeError::NoGoal);
        }
        let (has_exit, round_trip) = (maze.exits().next().is_some(), rules.round_trip);
        let (places, place_at, stops) = Default::default();
        let mut task = Self {
            maze,
            places,
            place_at,
            wanted: 0,
            stops,
            has_exit,
            round_trip,
        };
        task.place(maze.start());
        let doors = maze.marks().fold(0, |doors: Items, (_, mark)| match mark {
            Mark::Door(letter) => doors | 1 << letter.index(),
            _ => doors,
        });
        let (wants_keys, mut errands) = (rules.all_keys || !has_exit, LETTERS..);
        for (cell, mark) in maze.marks() {
            match mark {
                Mark::Key(letter) if wants_keys || doors >> letter.index() & 1 == 1 => {
                    task.place(cell).gives |= 1 << letter.index();
                    task.wanted |= Items::from(wants_keys) << letter.index();
                }
                Mark::Door(letter) if cell != maze.start() => {
                    task.place(cell).needs |= 1 << letter.index()
                }
                _ if is_errand(mark) => {
                    let item = errands.next().map_or(0, |bit| 1 << bit);
                    task.place(cell).gives |= item;
                    task.wanted |= item;
                }
                Mark::Stop => {
                    task.place(cell);
                    task.stops.push(task.place_at[&cell]);
                }
                // A route that ends at an exit takes the nearest, which needs no place of its own.
                Mark::Exit if round_trip => task.place(cell).is_exit = true,
                _ => {}
            }
        }
        Ok(task)
    }

    fn place(&mut self, cell: Cell) -> &mut Place {
        let index = *self.place_at.entry(cell).or_insert_with(|| {
            self.places.push(Place {
                cell,
                needs: 0,
                gives: 0,
                is_exit: false,
            });
            self.places.len() - 1
        });
        &mut self.places[index]
    }

    /// Whether the route ends by walking to the nearest exit.
    pub(super) fn ends_at_exit(&self) -> bool {
        self.has_exit && !self.round_trip
    }
}

/// The numbers of the bits that are set, lowest first.
pub(super) fn members(items: Items) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(items), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}
