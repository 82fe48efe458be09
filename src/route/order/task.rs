//! What a route must do, as places and the bits that they set.

use rustc_hash::FxHashMap;

use crate::grid::tile;
use crate::verify::Rules;
use crate::{Cell, Letter, Mark, Maze, MazeError};

/// One bit for each kind of key, then one for each exit key and each stop whose turn is free.
pub(super) type Items = u128;
pub(super) const LETTERS: usize = Letter::COUNT;
const MOST_ERRANDS: usize = 100;
/// The place of the start.
pub(super) const START: usize = 0;

/// A cell where something happens.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) cell: Cell,
    /// The keys of the doors here.
    pub(super) needs: Items,
    pub(super) gives: Items,
    /// Whether it is an exit that a round trip may pass.
    pub(super) is_exit: bool,
}

impl Place {
    pub(super) fn opens_with(&self, keys: Items) -> bool {
        self.needs & !keys == 0
    }
}

pub(super) struct Task<'a> {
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

fn is_errand(mark: Mark, rules: Rules) -> bool {
    mark == Mark::ExitKey || mark == Mark::Stop && rules.any_order
}

/// Checks that there is somewhere to go, and not too many places to put in order.
pub(in crate::route) fn check(maze: &Maze, rules: Rules) -> Result<(), MazeError> {
    let goals = maze
        .marks()
        .filter(|&(_, mark)| is_errand(mark, rules))
        .count();
    if goals > MOST_ERRANDS {
        return Err(MazeError::TooManyGoals {
            goals,
            limit: MOST_ERRANDS,
        });
    }
    if maze.marks().any(|(_, mark)| mark.is_goal()) {
        Ok(())
    } else {
        Err(MazeError::NoGoal)
    }
}

impl<'a> Task<'a> {
    /// The maze must have passed [`check`].
    pub(super) fn new(maze: &'a Maze, rules: Rules) -> Self {
        let mut task = Self {
            maze,
            places: Vec::new(),
            place_at: FxHashMap::default(),
            wanted: 0,
            stops: Vec::new(),
            has_exit: maze.exits().next().is_some(),
            round_trip: rules.round_trip,
        };
        task.place(maze.start());
        let mut doors: Items = 0;
        for (_, mark) in maze.marks() {
            if let Mark::Door(letter) = mark {
                doors |= 1 << letter.index();
            }
        }
        let wants_keys = rules.all_keys || !task.has_exit;
        let mut next_errand: Items = 1 << LETTERS;
        for (cell, mark) in maze.marks() {
            match mark {
                Mark::Key(letter) if wants_keys || contains(doors, letter.index()) => {
                    task.place(cell).gives |= 1 << letter.index();
                    task.wanted |= Items::from(wants_keys) << letter.index();
                }
                Mark::Door(letter) if cell != maze.start() => {
                    task.place(cell).needs |= 1 << letter.index()
                }
                _ if is_errand(mark, rules) => {
                    task.place(cell).gives |= next_errand;
                    task.wanted |= next_errand;
                    next_errand <<= 1;
                }
                Mark::Stop => {
                    task.place(cell);
                    task.stops.push(task.place_at[&cell]);
                }
                // A route that ends at an exit takes the nearest, which needs no place of its own.
                Mark::Exit if rules.round_trip => task.place(cell).is_exit = true,
                _ => {}
            }
        }
        task
    }

    /// The place at `cell`, which is added if it is new.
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

    /// Adds a place that stands for a whole region, where nothing happens.
    pub(super) fn add_empty_place(&mut self) -> usize {
        self.places.push(Place {
            cell: self.maze.start(),
            needs: 0,
            gives: 0,
            is_exit: false,
        });
        self.places.len() - 1
    }

    /// The places that give `item`.
    pub(super) fn holders(&self, item: usize) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(move |&place| contains(self.places[place].gives, item))
    }

    /// Whether `held` is all that is wanted.
    pub(super) fn is_content_with(&self, held: Items) -> bool {
        self.wanted & !held == 0
    }

    /// Whether the route ends by walking to the nearest exit.
    pub(super) fn ends_at_exit(&self) -> bool {
        self.has_exit && !self.round_trip
    }
}

pub(super) fn contains(items: Items, item: usize) -> bool {
    items >> item & 1 == 1
}

/// The numbers of the bits that are set, lowest first.
pub(super) fn members(items: Items) -> impl Iterator<Item = usize> {
    let high = tile::members((items >> u64::BITS) as u64);
    tile::members(items as u64).chain(high.map(|bit| bit + u64::BITS as usize))
}
