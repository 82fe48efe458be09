//! Replays a route as a player would: with a bag of keys, and a list of what is left to do.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::board::Board;
use super::replay::Violation;
use crate::model::{Cell, Letter, Mark, Maze, Path, Rules};

/// Checks that `path` makes only moves that `rules` allow, opens doors only with their keys, does
/// all that is asked, and costs what it says.
///
/// # Errors
///
/// The first rule broken.
pub fn route(maze: &Maze, rules: Rules, path: &Path) -> Result<(), Violation> {
    let (player, end) = play(maze, rules, path)?;
    player.finish(maze, end)
}

/// As [`route`], but it may stop anywhere.
pub(crate) fn unfinished_route(maze: &Maze, rules: Rules, path: &Path) -> Result<(), Violation> {
    play(maze, rules, path).map(drop)
}

fn play(maze: &Maze, rules: Rules, path: &Path) -> Result<(Player, Cell), Violation> {
    let mut player = Player::new(maze, rules);
    let enter = |cell, marks: &[Mark]| player.enter(cell, marks);
    let end = Board::of(maze, rules).replay(maze.start(), path, enter)?;
    Ok((player, end))
}

struct Player {
    rules: Rules,
    start: Cell,
    /// How many keys of each letter are held.
    keys: BTreeMap<Letter, u64>,
    /// The cells whose keys are taken and whose doors are open.
    entered: BTreeSet<Cell>,
    /// The stops still to be made, in their order.
    stops: VecDeque<Cell>,
    /// The cells still to be visited, in any order.
    errands: BTreeSet<Cell>,
    /// The kinds of key still to be collected, each with a cell where one lies.
    keys_wanted: BTreeMap<Letter, Cell>,
    /// The exits entered with nothing left to do.
    exits_earned: BTreeSet<Cell>,
}

impl Player {
    fn new(maze: &Maze, rules: Rules) -> Self {
        let wants_keys = rules.all_keys || maze.exits().next().is_none();
        let mut player = Self {
            start: maze.start(),
            rules,
            keys: BTreeMap::new(),
            entered: BTreeSet::new(),
            stops: VecDeque::new(),
            errands: BTreeSet::new(),
            keys_wanted: BTreeMap::new(),
            exits_earned: BTreeSet::new(),
        };
        for (cell, mark) in maze.marks() {
            match mark {
                Mark::Stop if !rules.any_order => player.stops.push_back(cell),
                Mark::Stop | Mark::ExitKey => {
                    player.errands.insert(cell);
                }
                Mark::Key(letter) if wants_keys => {
                    player.keys_wanted.insert(letter, cell);
                }
                _ => {}
            }
        }
        player
    }

    /// Steps onto `cell`, which carries `marks`.
    fn enter(&mut self, cell: Cell, marks: &[Mark]) -> Result<(), Violation> {
        if !marks.is_empty() && self.entered.insert(cell) {
            self.open_and_take(cell, marks)?;
        }
        self.errands.remove(&cell);
        while self.stops.front() == Some(&cell) {
            self.stops.pop_front();
        }
        if marks.contains(&Mark::Exit) && self.still_to_visit().is_none() {
            self.exits_earned.insert(cell);
        }
        Ok(())
    }

    /// Doors come first: a key on the same cell lies behind them. One at the start stands open.
    fn open_and_take(&mut self, cell: Cell, marks: &[Mark]) -> Result<(), Violation> {
        for mark in marks.iter().filter(|_| cell != self.start) {
            if let Mark::Door(letter) = mark {
                let held = self.keys.get_mut(letter).filter(|held| **held > 0);
                *held.ok_or(Violation::LockedDoor(cell))? -= u64::from(self.rules.spend_keys);
            }
        }
        for mark in marks {
            if let Mark::Key(letter) = mark {
                *self.keys.entry(*letter).or_default() += 1;
                self.keys_wanted.remove(letter);
            }
        }
        Ok(())
    }

    /// Checks that the player, who stands at `end`, has done everything.
    fn finish(&self, maze: &Maze, end: Cell) -> Result<(), Violation> {
        if let Some(cell) = self.still_to_visit() {
            return Err(Violation::Misses(cell));
        }
        let has_no_exit = maze.exits().next().is_none();
        let ends_well = if self.rules.round_trip {
            end == self.start && (has_no_exit || !self.exits_earned.is_empty())
        } else {
            has_no_exit || self.exits_earned.contains(&end)
        };
        if ends_well {
            Ok(())
        } else {
            Err(Violation::WrongEnd(end))
        }
    }

    /// The cell of something that is left to do.
    fn still_to_visit(&self) -> Option<Cell> {
        let next_stop = self.stops.front();
        let key = self.keys_wanted.values().next();
        next_stop.or(self.errands.first()).or(key).copied()
    }
}
