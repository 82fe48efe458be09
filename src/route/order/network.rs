//! The maze reduced to its places, joined wherever a way leads from one to another past no third.
//!
//! A door is a place, so a short way through it and a long way round it are both kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::task::{Items, Task};
use crate::budget::{Meter, Reservation};
use crate::grid::tile::{self, Tile};
use crate::{Cell, Direction, GaveUp, Grid};

/// Further than any route, and safe to add to.
pub(super) const FAR: u64 = u64::MAX / 1024;

pub(super) struct Network {
    /// For each place, the next places and the steps to them.
    pub(super) links: Vec<Vec<(usize, u64)>>,
    /// For each place, the steps to the nearest exit past no other place.
    pub(super) to_exit: Vec<u64>,
    _memory: Reservation,
}

impl Network {
    pub(super) fn survey(task: &Task, meter: &mut Meter) -> Result<Self, GaveUp> {
        let grid = task.maze.grid();
        let mut bytes = 4 * size_of_val(grid.tiles()) + 64 * task.places.len();
        let mut memory = meter.budget.reserve(bytes as u64)?;
        let [mut places, mut exits] = [(); 2].map(|()| Grid::solid(grid.rows(), grid.columns()));
        task.places
            .iter()
            .for_each(|place| places.set_floor(place.cell, true));
        task.maze
            .exits()
            .for_each(|exit| exits.set_floor(exit, true));
        let mut wave = Wave {
            grid,
            open: grid.tiles().to_vec(),
            touched: Vec::new(),
        };
        let (mut links, mut to_exit) = (Vec::new(), Vec::new());
        for place in &task.places {
            let (mut next, mut exit) = (Vec::new(), FAR);
            wave.spread(place.cell, meter, |cell, (index, bit), steps| {
                if steps > 0 && places.tiles()[index] & bit != 0 {
                    next.push((task.place_at[&cell], steps));
                    return false;
                }
                if exits.tiles()[index] & bit != 0 {
                    exit = exit.min(steps);
                }
                true
            })?;
            bytes += next.capacity() * size_of::<(usize, u64)>();
            memory.resize(bytes as u64)?;
            links.push(next);
            to_exit.push(exit);
        }
        Ok(Self {
            links,
            to_exit,
            _memory: memory,
        })
    }

    /// For each place, the least of `seeds[other] + steps to other`, with every door open.
    pub(super) fn distances(
        &self,
        mut seeds: Vec<u64>,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, GaveUp> {
        let mut waiting: BinaryHeap<_> = seeds
            .iter()
            .enumerate()
            .filter(|&(_, &steps)| steps < FAR)
            .map(|(place, &steps)| Reverse((steps, place)))
            .collect();
        meter.tick(seeds.len())?;
        while let Some(Reverse((steps, place))) = waiting.pop() {
            if steps > seeds[place] {
                continue;
            }
            meter.tick(8 + self.links[place].len())?;
            for &(next, more) in &self.links[place] {
                if steps + more < seeds[next] {
                    seeds[next] = steps + more;
                    waiting.push(Reverse((steps + more, next)));
                }
            }
        }
        Ok(seeds)
    }

    /// The places that can be reached, and what is then held, if the `shut` keys open nothing.
    pub(super) fn explore(&self, task: &Task, shut: Items) -> (Vec<bool>, Items) {
        let (mut seen, mut reached) =
            (vec![false; self.links.len()], vec![false; self.links.len()]);
        let (mut waiting, mut locked, mut held) = (vec![0], Vec::new(), 0);
        seen[0] = true;
        while let Some(place) = waiting.pop() {
            if task.places[place].needs & !(held & !shut) != 0 {
                locked.push(place);
                continue;
            }
            reached[place] = true;
            if task.places[place].gives & !held != 0 {
                held |= task.places[place].gives;
                waiting.append(&mut locked);
            }
            waiting.extend(
                self.links[place]
                    .iter()
                    .map(|link| link.0)
                    .filter(|&next| !std::mem::replace(&mut seen[next], true)),
            );
        }
        (reached, held)
    }

    /// Whether the task can be done if the `shut` keys open nothing. Every move can be undone, so
    /// it is enough that each goal can be reached in the end.
    pub(super) fn is_winnable(&self, task: &Task, shut: Items) -> bool {
        let (reached, held) = self.explore(task, shut);
        task.wanted & !held == 0
            && task.stops.iter().all(|&stop| reached[stop])
            && (!task.has_exit
                || reached
                    .iter()
                    .zip(&self.to_exit)
                    .any(|(&reached, &steps)| reached && steps < FAR))
    }
}

/// Breadth-first search that costs no more than the cells it reaches.
struct Wave<'a> {
    grid: &'a Grid,
    open: Vec<Tile>,
    touched: Vec<usize>,
}

impl Wave<'_> {
    /// Calls `enter` on each cell, its tile and bit, and its distance, and goes on where that says so.
    fn spread(
        &mut self,
        from: Cell,
        meter: &mut Meter,
        mut enter: impl FnMut(Cell, (usize, Tile), u64) -> bool,
    ) -> Result<(), GaveUp> {
        let Self {
            grid,
            open,
            touched,
        } = self;
        touched
            .drain(..)
            .for_each(|index| open[index] = grid.tiles()[index]);
        let mut visit = |cell: Cell, steps, front: &mut Vec<Cell>| {
            let (index, bit) = (grid.tile_index(cell), tile::bit(cell));
            if open[index] & bit != 0 {
                if open[index] == grid.tiles()[index] {
                    touched.push(index);
                }
                open[index] &= !bit;
                if enter(cell, (index, bit), steps) {
                    front.push(cell);
                }
            }
        };
        let (mut front, mut next, mut steps) = (Vec::new(), Vec::new(), 0);
        visit(from, 0, &mut front);
        while !front.is_empty() {
            meter.tick(4 * front.len())?;
            steps += 1;
            for cell in front.drain(..) {
                for way in Direction::ALL {
                    if let Some(further) = grid.step(cell, way) {
                        visit(further, steps, &mut next);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
        Ok(())
    }
}
