//! Breadth-first search from room to room, in a maze that is drawn on a lattice.
//!
//! Most corridor mazes have a pillar at every other cell of every other row. The floor is then
//! rooms, `o`, and passages that join two rooms each:
//!
//! ```text
//!   o - o - o
//!   | # # # |
//!   o - o # o
//! ```
//!
//! So a search can go two steps at a time. A room is a byte of its open sides, which picks from a
//! table all that is to be queued. The byte is cleared when the room is left, so whoever comes
//! later finds no way on, and nothing needs to ask whether a neighbour has been seen.

use crate::model::tile::{self, SIDE, Tile};
use crate::{Cell, Direction, Grid};

/// The cells of a tile whose row and column are both even.
const EVEN_CELLS: Tile = 0x0055_0055_0055_0055;
const ROOMS_A_SIDE: usize = SIDE / 2;

/// A room's byte has a bit for each open side, in this order. Opposite sides are neighbours.
const SIDES: [Direction; 4] = [
    Direction::Left,
    Direction::Right,
    Direction::Up,
    Direction::Down,
];
const ALL_SIDES: u8 = 0xf;
/// The bit of a room that is a target, or next to one.
const WATCHED: u8 = 0x10;

/// From the low end: a byte that masks off the side of entry, a room's index in three bytes, and
/// the steps so far.
type PackedRoom = u64;
const ONE_ROOM: PackedRoom = 1 << 8;
const ONE_STEP: PackedRoom = 1 << 32;
const MOST_ROOMS: usize = 1 << 24;
const FIRST_QUEUE_LENGTH: usize = 512;

/// What to add to an entry to get those of the rooms beyond its open sides.
#[derive(Clone, Copy, Default)]
struct Onward {
    changes: [PackedRoom; 4],
    count: usize,
}

pub(crate) struct RoomLattice<'a> {
    grid: &'a Grid,
    /// The top left room, which lies in the first two rows and columns.
    origin: Cell,
    /// How far apart a room and the one below it are.
    width: usize,
}

impl<'a> RoomLattice<'a> {
    /// A smaller grid is searched cell by cell before the tables here are made.
    pub(crate) const LEAST_AREA: usize = 20 * 20;

    /// The lattice of `grid`, if it has all the pillars of one.
    pub(crate) fn of(grid: &'a Grid) -> Option<Self> {
        let anywhere = grid.tiles().iter().fold(0, |all, cells| all | cells);
        let has_pillars = |origin: &Cell| {
            let pillars = EVEN_CELLS * tile::bit(Cell::new(1 - origin.row, 1 - origin.column));
            anywhere & pillars == 0
        };
        let origins = [0, 1, 2, 3].map(|corner| Cell::new(corner / 2, corner % 2));
        let lattice = Self {
            grid,
            origin: origins.into_iter().find(has_pillars)?,
            width: grid.stride() * ROOMS_A_SIDE,
        };
        (lattice.room_count() <= MOST_ROOMS).then_some(lattice)
    }

    fn room_count(&self) -> usize {
        self.grid.tiles().len() * ROOMS_A_SIDE * ROOMS_A_SIDE
    }

    /// The open sides of every room. A room that is wall has none, but a passage may lead into it.
    fn rooms(&self) -> Vec<u8> {
        /// Four pairs of bits, each moved to a byte of its own.
        static SPREAD: [u32; 256] = {
            let mut table = [0; 256];
            let mut pairs = 0;
            while pairs < 256 {
                table[pairs as usize] =
                    (pairs | pairs << 6 | pairs << 12 | pairs << 18) & 0x0303_0303;
                pairs += 1;
            }
            table
        };
        let tiles = self.grid.tiles();
        let stride = self.grid.stride();
        let shift = tile::bit(self.origin).trailing_zeros();
        let mut rooms = vec![0; self.room_count()];
        let fours = rooms.as_chunks_mut::<ROOMS_A_SIDE>().0;
        for first in (stride..tiles.len() - stride).step_by(stride) {
            for column in 0..stride - 1 {
                let index = first + column;
                let floor = tiles[index];
                let open = |toward_us: usize, neighbour: usize| {
                    let beside =
                        tile::moved(floor)[toward_us] | tile::spilled(tiles[neighbour])[toward_us];
                    (floor & beside) >> shift & EVEN_CELLS
                };
                let across = open(1, index - 1) | open(3, index + 1) << 1;
                let along = open(2, index - stride) | open(0, index + stride) << 1;
                for row in 0..ROOMS_A_SIDE {
                    let spread = |pairs: Tile| SPREAD[usize::from((pairs >> (16 * row)) as u8)];
                    fours[first * ROOMS_A_SIDE + row * stride + column] =
                        (spread(across) | spread(along) << 2).to_le_bytes();
                }
            }
        }
        rooms
    }

    /// The room that `cell` is, or those at the ends of its passage, with the steps to each.
    fn rooms_at(&self, cell: Cell) -> impl Iterator<Item = (usize, u64)> {
        let is_room = |cell: &Cell| {
            Cell::new(cell.row % 2, cell.column % 2) == self.origin && self.grid.is_floor(*cell)
        };
        let near = SIDES.map(|side| cell.neighbour(side));
        let rooms = [cell].into_iter().chain(near).filter(is_room);
        rooms.map(move |room| {
            let index = (room.row / 2 + ROOMS_A_SIDE) * self.width + room.column / 2;
            (index, room.manhattan(cell))
        })
    }

    /// For each set of open sides.
    fn onward(&self) -> [Onward; 16] {
        let width = self.width as i64;
        let mut table = [Onward::default(); 16];
        for (sides, onward) in table.iter_mut().enumerate() {
            for side in tile::members(sides as Tile) {
                let shift = [-1, 1, -width, width][side] * ONE_ROOM as i64;
                let not_back = u8::MAX ^ 1 << (side ^ 1);
                onward.changes[onward.count] =
                    (2 * ONE_STEP + PackedRoom::from(not_back)).wrapping_add_signed(shift);
                onward.count += 1;
            }
        }
        table
    }

    /// The steps from `source` to each of `targets`, all of which must be floor.
    pub(crate) fn distances<const N: usize>(
        &self,
        source: Cell,
        targets: [Cell; N],
    ) -> [Option<u64>; N] {
        let mut found = targets.map(|target| (target == source).then_some(0));
        let mut rooms = self.rooms();
        for (room, _) in targets.iter().flat_map(|&target| self.rooms_at(target)) {
            rooms[room] |= WATCHED;
        }
        let mut queue = RoomQueue {
            entries: vec![0; FIRST_QUEUE_LENGTH],
            head: 0,
            tail: 0,
        };
        for (room, steps) in self.rooms_at(source) {
            queue.entries[queue.tail] = steps * ONE_STEP + room as PackedRoom * ONE_ROOM + 0xff;
            queue.tail += 1;
        }
        let onward = self.onward();
        while found.contains(&None)
            && let Some(entry) = queue.advance(&mut rooms, &onward)
        {
            for (found, &target) in found.iter_mut().zip(&targets) {
                let way_in = self
                    .rooms_at(target)
                    .find(|&(room, _)| room == room_of(entry));
                *found = found.or(way_in.map(|(_, steps)| entry / ONE_STEP + steps));
            }
        }
        found
    }
}

fn room_of(entry: PackedRoom) -> usize {
    (entry as u32 / ONE_ROOM as u32) as usize
}

/// The queue. It is short, to stay in the cache, and moves back to its front when it runs out.
struct RoomQueue {
    entries: Vec<PackedRoom>,
    head: usize,
    tail: usize,
}

impl RoomQueue {
    /// Searches on until a watched room is entered, and returns its entry.
    fn advance(&mut self, rooms: &mut [u8], onward: &[Onward; 16]) -> Option<PackedRoom> {
        loop {
            let entries = &mut self.entries[..];
            let mut head = self.head;
            let mut tail = self.tail;
            let mut watched = None;
            while head < tail && tail < entries.len().saturating_sub(4) {
                let entry = entries[head];
                head += 1;
                let room = &mut rooms[room_of(entry)];
                let sides = *room & entry as u8;
                let Onward { changes, count } = onward[usize::from(sides & ALL_SIDES)];
                *room = 0;
                // All four are written, and the spare ones are overwritten later.
                let further = changes.map(|change| (entry & !0xff).wrapping_add(change));
                entries[tail..tail + 4].copy_from_slice(&further);
                tail += count;
                if sides & WATCHED != 0 {
                    watched = Some(entry);
                    break;
                }
            }
            self.head = head;
            self.tail = tail;
            if watched.is_some() || head == tail {
                return watched;
            }
            self.make_room();
        }
    }

    fn make_room(&mut self) {
        self.entries.copy_within(self.head..self.tail, 0);
        self.tail -= std::mem::take(&mut self.head);
        if self.entries.len() < 2 * self.tail {
            self.entries.resize(2 * self.tail, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::{any_cell, distances};

    #[test]
    fn distances_are_those_of_a_plain_search() {
        let random = &mut Random::new(1);
        for round in 0..400 {
            // The large ones outgrow the queue.
            let side = if round < 2 {
                400
            } else {
                random.between(1, 40)
            };
            let columns = random.between(side.div_ceil(2), side + 9);
            let pillar = Cell::new(random.below(2), random.below(2));
            let rarity = if round < 2 { 50 } else { random.between(3, 12) };
            let is_floor = |cell: Cell| {
                Cell::new(cell.row % 2, cell.column % 2) != pillar && !random.one_in(rarity)
            };
            let grid = Grid::from_fn(side, columns, is_floor).unwrap();
            let mut any_floor = || grid.floor_nearest_to(any_cell(random, &grid));
            let Some(source) = any_floor() else { continue };
            let expected = distances(&grid, source);
            for _ in 0..10 {
                let targets = [any_floor().unwrap(), any_floor().unwrap()];
                assert_eq!(
                    RoomLattice::of(&grid).unwrap().distances(source, targets),
                    targets.map(|target| expected.get(&target).copied()),
                    "{source} {targets:?} {grid:?}"
                );
            }
        }
    }

    #[test]
    fn one_missing_pillar_is_no_lattice() {
        let is_floor = |cell: Cell| cell.row % 2 + cell.column % 2 < 2 || cell == Cell::new(9, 17);
        assert!(RoomLattice::of(&Grid::from_fn(21, 21, is_floor).unwrap()).is_none());
    }
}
