//! The maze reduced to its places, joined wherever a way leads from one to another past no third.
//!
//! A door is a place, so a short way through it and a long way round it are both kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::task::{Items, START, Task};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::grid::tile::{self, Tile};
use crate::{Cell, Direction, GaveUp, Grid};

/// Further than any route, and safe to add to.
pub(super) const FAR: u64 = u64::MAX / 1024;

/// The work of taking a place from a heap.
const TICKS_A_PLACE: usize = 8;
/// The work of looking at a cell's neighbours.
const TICKS_A_CELL: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) to: usize,
    pub(super) steps: u64,
}

pub(super) struct Network {
    /// For each place, the ways to the next places.
    pub(super) links: Vec<Vec<Link>>,
    /// For each place, the steps to the nearest exit past no other place.
    pub(super) to_exit: Vec<u64>,
    _memory: Reservation,
}

/// All that a walker can get to.
pub(super) struct Reach {
    /// For each place, whether it can be entered.
    pub(super) places: Vec<bool>,
    pub(super) held: Items,
}

/// A place in the heap of Dijkstra's search, from which the nearest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting(Reverse<(u64, u32)>);

impl Waiting {
    pub(super) fn new(steps: u64, place: usize) -> Self {
        Self(Reverse((steps, place as u32)))
    }

    pub(super) fn steps(&self) -> u64 {
        let Reverse((steps, _)) = self.0;
        steps
    }

    pub(super) fn place(&self) -> usize {
        let Reverse((_, place)) = self.0;
        place as usize
    }
}

impl Network {
    pub(super) fn survey(task: &Task, meter: &mut Meter) -> Result<Self, GaveUp> {
        let grid = task.maze.grid();
        // The places, the exits, and the wave's two lists are each the size of the grid. A place
        // has an entry in two lists, each of which may grow to twice its need.
        let count = 2 * task.places.len();
        let mut bytes = 4 * grid.bytes() + bytes_of::<Vec<Link>>(count) + bytes_of::<u64>(count);
        let mut memory = meter.budget.reserve(bytes)?;
        let mut places = Grid::solid(grid.rows(), grid.columns());
        let mut exits = places.clone();
        for place in &task.places {
            places.set_floor(place.cell, true);
        }
        for exit in task.maze.exits() {
            exits.set_floor(exit, true);
        }
        let mut wave = Wave {
            grid,
            open: grid.tiles().to_vec(),
            touched: Vec::new(),
        };
        let mut links = Vec::new();
        let mut to_exit = Vec::new();
        for place in &task.places {
            let mut onward = Vec::new();
            let mut nearest_exit = FAR;
            wave.spread(place.cell, meter, |spot, steps| {
                if steps > 0 && spot.is_in(&places) {
                    let to = task.place_at[&spot.cell];
                    onward.push(Link { to, steps });
                    return Flow::Stops;
                }
                if spot.is_in(&exits) {
                    nearest_exit = nearest_exit.min(steps);
                }
                Flow::GoesOn
            })?;
            bytes += bytes_of::<Link>(onward.capacity());
            memory.resize(bytes)?;
            links.push(onward);
            to_exit.push(nearest_exit);
        }
        Ok(Self {
            links,
            to_exit,
            _memory: memory,
        })
    }

    /// A network that says only what is joined to what, and whose steps mean nothing. Each region
    /// of floor between the places is added to `task` as a place where nothing happens.
    pub(super) fn of_regions(
        task: &mut Task,
        nodes: usize,
        neighbours: impl Fn(usize, &mut dyn FnMut(usize)),
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        const UNSEEN: u32 = u32::MAX;
        let memory = meter.budget.reserve(2 * bytes_of::<u32>(nodes))?;
        let columns = task.maze.grid().columns();
        let node_of = |cell: Cell| cell.row * columns + cell.column;
        let mut owners = vec![UNSEEN; nodes];
        for (id, place) in task.places.iter().enumerate() {
            owners[node_of(place.cell)] = id as u32;
        }
        let mut links = vec![Vec::new(); task.places.len()];
        for id in 0..task.places.len() {
            let mut beside = Vec::new();
            neighbours(node_of(task.places[id].cell), &mut |node| beside.push(node));
            for first in beside {
                if owners[first] == UNSEEN {
                    let region = task.add_empty_place() as u32;
                    links.push(Vec::new());
                    owners[first] = region;
                    let mut waiting = vec![first as u32];
                    while let Some(node) = waiting.pop() {
                        meter.tick(TICKS_A_CELL)?;
                        neighbours(node as usize, &mut |next| {
                            if owners[next] == UNSEEN {
                                owners[next] = region;
                                waiting.push(next as u32);
                            }
                        });
                    }
                }
                let other = owners[first] as usize;
                links[id].push(Link {
                    to: other,
                    steps: 1,
                });
                links[other].push(Link { to: id, steps: 1 });
            }
        }
        let mut to_exit = vec![FAR; links.len()];
        for exit in task.maze.exits() {
            if let Some(steps) = to_exit.get_mut(owners[node_of(exit)] as usize) {
                *steps = 0;
            }
        }
        Ok(Self {
            links,
            to_exit,
            _memory: memory,
        })
    }

    /// The work of one visit to `place` in Dijkstra's search.
    pub(super) fn ticks_at(&self, place: usize) -> usize {
        TICKS_A_PLACE + self.links[place].len()
    }

    /// The fewest steps to each place with every door open, from any of `seeds`. Each of those is
    /// a place, and the steps already taken there.
    pub(super) fn distances(
        &self,
        seeds: impl IntoIterator<Item = (usize, u64)>,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, GaveUp> {
        let mut steps_to = vec![FAR; self.links.len()];
        let mut waiting = BinaryHeap::new();
        for (place, steps) in seeds {
            if steps < steps_to[place] {
                steps_to[place] = steps;
                waiting.push(Waiting::new(steps, place));
            }
        }
        meter.tick(steps_to.len())?;
        while let Some(nearest) = waiting.pop() {
            let place = nearest.place();
            if nearest.steps() > steps_to[place] {
                continue;
            }
            meter.tick(self.ticks_at(place))?;
            for link in &self.links[place] {
                let steps = nearest.steps() + link.steps;
                if steps < steps_to[link.to] {
                    steps_to[link.to] = steps;
                    waiting.push(Waiting::new(steps, link.to));
                }
            }
        }
        Ok(steps_to)
    }

    /// What can be reached if the `shut` keys open nothing.
    pub(super) fn explore(&self, task: &Task, shut: Items) -> Reach {
        let mut reach = Reach {
            places: vec![false; self.links.len()],
            held: 0,
        };
        let mut seen = vec![false; self.links.len()];
        seen[START] = true;
        let mut waiting = vec![START];
        let mut locked = Vec::new();
        while let Some(index) = waiting.pop() {
            let place = &task.places[index];
            if !place.opens_with(reach.held & !shut) {
                locked.push(index);
                continue;
            }
            reach.places[index] = true;
            if place.gives & !reach.held != 0 {
                // With a new key, every locked door is worth another try.
                reach.held |= place.gives;
                waiting.append(&mut locked);
            }
            for link in &self.links[index] {
                if !seen[link.to] {
                    seen[link.to] = true;
                    waiting.push(link.to);
                }
            }
        }
        reach
    }

    /// Whether the task can be done if the `shut` keys open nothing. Every move can be undone, so
    /// it is enough that each goal can be reached in the end.
    pub(super) fn is_winnable(&self, task: &Task, shut: Items) -> bool {
        let reach = self.explore(task, shut);
        let leads_out = |place: usize| reach.places[place] && self.to_exit[place] < FAR;
        task.is_content_with(reach.held)
            && task.stops.iter().all(|&stop| reach.places[stop])
            && (!task.has_exit || (0..self.links.len()).any(leads_out))
    }
}

/// A cell, with its place among the tiles worked out.
#[derive(Clone, Copy)]
struct Spot {
    cell: Cell,
    index: usize,
    bit: Tile,
}

impl Spot {
    fn is_in(self, grid: &Grid) -> bool {
        grid.tiles()[self.index] & self.bit != 0
    }
}

/// What a wave does at a cell.
#[derive(PartialEq)]
enum Flow {
    GoesOn,
    Stops,
}

/// Breadth-first search that costs no more than the cells it reaches.
struct Wave<'a> {
    grid: &'a Grid,
    open: Vec<Tile>,
    touched: Vec<usize>,
}

impl Wave<'_> {
    /// Calls `enter` on each cell that the wave reaches, with its distance.
    fn spread(
        &mut self,
        from: Cell,
        meter: &mut Meter,
        mut enter: impl FnMut(Spot, u64) -> Flow,
    ) -> Result<(), GaveUp> {
        let Self {
            grid,
            open,
            touched,
        } = self;
        for index in touched.drain(..) {
            open[index] = grid.tiles()[index];
        }
        let mut visit = |cell: Cell, steps, front: &mut Vec<Cell>| {
            let index = grid.tile_index(cell);
            let bit = tile::bit(cell);
            if open[index] & bit != 0 {
                if open[index] == grid.tiles()[index] {
                    touched.push(index);
                }
                open[index] &= !bit;
                if enter(Spot { cell, index, bit }, steps) == Flow::GoesOn {
                    front.push(cell);
                }
            }
        };
        let mut front = Vec::new();
        let mut next = Vec::new();
        let mut steps = 0;
        visit(from, 0, &mut front);
        while !front.is_empty() {
            meter.tick(TICKS_A_CELL * front.len())?;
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
