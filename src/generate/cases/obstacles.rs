//! Doors with their keys, walls that leave no way, arrows and portals.
//!
//! Every way from the start to a goal crosses each *ring*, which is all the cells at one distance from
//! the start. So a ring of walls leaves no way, and one with a door in it needs that door's key.

use super::CaseSketch;
use crate::model::Sought;
use crate::route::{Router, Rules, Spreading};
use crate::{Cell, Letter, Mark, Options};

const MOST_DOORS_IN_THE_WAY: usize = 4;

/// The steps to each cell from the start, and a shortest way to a goal.
struct NestedWalls {
    steps: Vec<f64>,
    way: Vec<Cell>,
}

impl CaseSketch<'_> {
    pub(super) fn add_obstacles(&mut self) -> Option<()> {
        let alphabet = &self.statement.layout.alphabet;
        let mut marks: Vec<Mark> = alphabet.marks().collect();
        marks.sort();
        marks.dedup();
        self.random.shuffle(&mut marks);
        let has_key = |letter: &Letter| alphabet.has_mark(Mark::Key(*letter));
        let doors = marks.iter().filter_map(|&mark| match mark {
            Mark::Door(letter) => Some(letter).filter(has_key),
            _ => None,
        });
        let locks = self
            .random
            .between(0, 2 * MOST_DOORS_IN_THE_WAY)
            .div_ceil(2);
        let locks: Vec<Letter> = doors.take(locks).collect();

        // Paths of an exact length mostly fail for subtler reasons.
        let odds = if self.statement.question.kind == Sought::Exact {
            7
        } else {
            1
        };
        let is_barred = !self.wants_way && self.random.one_in(odds);
        if (is_barred || !locks.is_empty())
            && let Some(rings) = self.rings()
        {
            let loses_a_key = is_barred && !locks.is_empty() && self.random.one_in(2);
            self.lock(&rings, &locks, loses_a_key);
            if is_barred && !loses_a_key && rings.way.len() > 2 {
                let ring = self.random.between(1, rings.way.len() - 2);
                self.close_ring(&rings, ring);
            }
        }
        marks
            .into_iter()
            .for_each(|mark| _ = self.scatter(mark, &locks));
        let needs_goal = self.statement.question.kind == Sought::Route;
        (!needs_goal || self.parts.marks.iter().any(|(_, mark)| mark.is_goal())).then_some(())
    }

    fn rings(&mut self) -> Option<NestedWalls> {
        let rules = self.statement.question.rules;
        let rules = Rules::default()
            .diagonal(rules.diagonal)
            .corners(rules.corners)
            .diagonal_cost(1.0);
        let router = Router::with_rules(self.parts.grid.clone(), None, [], rules, None).ok()?;
        let field = router
            .field(
                &[self.parts.start],
                Spreading::default(),
                &Options::default(),
            )
            .ok()?;
        let goal = match self.parts.marks.len() {
            0 => {
                field
                    .reached()
                    .max_by(|one, other| one.1.total_cmp(&other.1))?
                    .0
            }
            count => self.parts.marks[self.random.below(count)].0,
        };
        Some(NestedWalls {
            way: router.path(self.parts.start, goal)?.cells().collect(),
            steps: field.into_vec(),
        })
    }

    fn close_ring(&mut self, rings: &NestedWalls, ring: usize) {
        for (cell, &steps) in self.parts.grid.cells().zip(&rings.steps) {
            if steps == ring as f64 {
                self.wall_up(cell);
            }
        }
    }

    /// Puts a door of each letter across the way, and its key before it and off the way. If a key is
    /// to be lost, one lies behind its own door, or nowhere.
    fn lock(&mut self, rings: &NestedWalls, letters: &[Letter], loses_a_key: bool) {
        let mut places: Vec<usize> = (1..rings.way.len())
            .filter(|&ring| self.free.is_floor(rings.way[ring]))
            .collect();
        self.random.shuffle(&mut places);
        places.truncate(letters.len());
        places.sort_unstable();
        let lost = loses_a_key.then(|| self.random.below(places.len()));
        let mut aside = self.free.clone();
        rings
            .way
            .iter()
            .for_each(|&cell| aside.set_floor(cell, false));
        for (index, (&ring, &letter)) in places.iter().zip(letters).enumerate() {
            let door = rings.way[ring];
            let cells = self.parts.grid.cells().zip(&rings.steps);
            let is_on_its_side = |steps: f64| (steps <= ring as f64) != (lost == Some(index));
            let cells = cells.filter(|&(cell, &steps)| {
                is_on_its_side(steps) && aside.is_floor(cell) && self.free.is_floor(cell)
            });
            let cells: Vec<Cell> = cells.map(|(cell, _)| cell).collect();
            // The farthest from the door is behind the start.
            let key = match self.random.one_in(2) {
                true => cells.iter().max_by_key(|cell| cell.manhattan(door)),
                false => cells.get(self.random.below(cells.len())),
            };
            if key.is_some() || lost == Some(index) {
                self.put(door, Mark::Door(letter));
                key.into_iter()
                    .for_each(|&key| self.put(key, Mark::Key(letter)));
                self.close_ring(rings, ring);
            }
        }
    }

    /// Decoys: keys that no door in the way needs, and doors that bar little or nothing.
    fn scatter(&mut self, mark: Mark, locks: &[Letter]) -> Option<()> {
        let room = self.free.floor_count() as usize;
        let is_there = self.parts.marks.iter().any(|&(_, own)| own == mark);
        let count = match mark {
            Mark::Key(letter) if is_there || locks.contains(&letter) && !self.wants_way => 0,
            Mark::Key(_) => self.random.below(2),
            Mark::Door(_) => usize::from(self.random.one_in(3)),
            Mark::Portal(_) if room >= 2 => 2 * self.random.below(2),
            Mark::Arrow(_) => self.random.below(room / 24 + 2),
            _ => 0,
        };
        for _ in 0..count {
            let cell = self.take_place()?;
            self.put(cell, mark);
        }
        Some(())
    }

    fn put(&mut self, cell: Cell, mark: Mark) {
        self.free.set_floor(cell, false);
        self.parts.marks.push((cell, mark));
    }
}
