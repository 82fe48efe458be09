//! Costs on the cells: Dijkstra's search from both ends, with buckets in place of a heap.
//!
//! A bucket is narrower than the cheapest move, so no cell in it can better another, and they are
//! taken in any order (Dinitz, 1978). That holds for fractional costs too, and nothing is rounded.
//! A bucket is taken in three passes. The first prices every move without a branch, since whether
//! one betters a cell cannot be predicted, and changes no label, so its cache misses overlap. The
//! second keeps the better offers, and the third files them.

use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::budget::Meter;
use crate::route::leg::queue::ByteGrid;
use crate::route::rules::graph::Node;
use crate::verify::{Corners, Rules};
use crate::{Cell, Costs, GaveUp, Grid};

/// If the dearest move costs more than this many of the cheapest, too many buckets are empty.
const MOST_SPREAD: f64 = 1000.0;
/// The width of a bucket, as a part of the cheapest move. The rest absorbs rounding.
const WIDTH: f64 = 0.99;
/// Wiping one label by its index takes as long as wiping this many in a row.
const WIPES_A_LABEL: usize = 8;
/// So few cells of a bucket are taken at once that all they touch stays in the nearest cache.
const CELLS_A_ROUND: usize = 32;
/// A side takes this many buckets in a row, while its front is in the cache.
const BUCKETS_A_TURN: u64 = 32;
const STRAIGHT: usize = 4;
const ALL_WAYS: usize = 8;

/// A cost with its bits inverted: more is better, and fresh memory is all unreached.
type Label = u64;
const UNREACHED: Label = 0;

fn label_of(cost: f64) -> Label {
    !cost.to_bits()
}

fn cost_of(label: Label) -> f64 {
    f64::from_bits(!label)
}

/// Moves that can all be made backward too.
struct Terrain {
    columns: usize,
    /// For each cell, a bit for each way that is open, in the order of `offsets`.
    ways: Vec<u8>,
    offsets: [Node; ALL_WAYS],
    diagonal: Option<f64>,
    costs: Costs,
    buckets_a_cost: f64,
}

impl Terrain {
    #[inline]
    fn bucket(&self, cost: f64) -> i64 {
        (cost * self.buckets_a_cost) as i64
    }

    #[inline]
    fn length(&self, way: usize) -> f64 {
        self.diagonal.filter(|_| way >= STRAIGHT).unwrap_or(1.0)
    }
}

/// The search from one end. Its labels are costs from the start, or to the goal.
#[derive(Clone)]
struct Side {
    labels: Vec<Label>,
    /// Each bucket is at its number modulo the length, which is a power of two.
    ring: Vec<Vec<Node>>,
    /// The first bucket that is not yet taken.
    next: i64,
    waiting: usize,
    /// No cell outside these is labelled, which spares the other side a cache miss.
    lowest: Node,
    highest: Node,
    /// The cells that were labelled, until they are so many that all will be wiped.
    touched: Vec<Node>,
}

/// The label that one move would give a cell.
#[derive(Clone, Copy, Default)]
struct Offer {
    label: Label,
    node: Node,
    /// 1 or 0, to be counted without a branch.
    is_better: u32,
}

/// The cheapest way so far, and a cell on it that both sides have labelled.
#[derive(Clone, Copy)]
struct Meeting {
    cost: f64,
    node: Node,
}

#[derive(Clone)]
pub(super) struct BucketSearch {
    terrain: Arc<Terrain>,
    forward: Side,
    backward: Side,
    offers: Box<[Offer; CELLS_A_ROUND * ALL_WAYS]>,
    /// Where the sides met in the last search.
    middle: Node,
}

impl BucketSearch {
    /// For a grid without thin walls. `None` if its costs lie too far apart.
    pub(super) fn new(grid: &Grid, costs: Option<&Costs>, rules: Rules) -> Option<Self> {
        let costs = match costs {
            Some(costs) => costs.clone(),
            None => Costs::from_fn(grid, |_| 1.0).ok()?,
        };
        let cells = grid.rows() * grid.columns();
        if costs.bits().len() != cells {
            return None;
        }
        let ways = ways(grid, rules);
        let mut least = f64::INFINITY;
        let mut most = 0.0;
        for (&bits, _) in costs
            .bits()
            .iter()
            .zip(&ways)
            .filter(|&(_, &ways)| ways != 0)
        {
            let cost = f64::from_bits(bits);
            least = if cost < least { cost } else { least };
            most = if cost > most { cost } else { most };
        }
        let diagonal = rules.diagonal.then(|| rules.diagonal_length());
        least *= diagonal.map_or(1.0, |length| length.min(1.0));
        most *= diagonal.map_or(1.0, |length| length.max(1.0));
        let buckets_a_cost = 1.0 / (least * WIDTH);
        if !buckets_a_cost.is_normal() || most > least * MOST_SPREAD {
            return None;
        }
        let side = || Side {
            labels: vec![UNREACHED; cells],
            ring: vec![Vec::new(); ((most * buckets_a_cost) as usize + 3).next_power_of_two()],
            next: 0,
            waiting: 0,
            lowest: 0,
            highest: 0,
            touched: Vec::new(),
        };
        Some(Self {
            forward: side(),
            backward: side(),
            terrain: Arc::new(Terrain {
                columns: grid.columns(),
                ways,
                offsets: offsets(grid.columns()).map(|offset| offset as Node),
                diagonal,
                costs,
                buckets_a_cost,
            }),
            offers: Box::new([Offer::default(); CELLS_A_ROUND * ALL_WAYS]),
            middle: 0,
        })
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        let node = |cell: Cell| (cell.row * self.terrain.columns + cell.column) as Node;
        self.forward.begin_at(node(from));
        self.backward.begin_at(node(to));
        let mut meeting = Meeting {
            cost: if from == to { 0.0 } else { f64::INFINITY },
            node: node(from),
        };
        let mut goes_forward = true;
        let mut taken = 0;
        // A cheaper way would have a cell that neither side has taken, and so cost too much.
        while self.forward.waiting > 0
            && self.backward.waiting > 0
            && (self.forward.next + self.backward.next) as f64
                <= meeting.cost * self.terrain.buckets_a_cost
        {
            if taken % BUCKETS_A_TURN == 0 {
                goes_forward = self.forward.waiting <= self.backward.waiting;
            }
            taken += 1;
            let moves = match (goes_forward, self.terrain.diagonal) {
                (true, None) => self.take_bucket::<true, STRAIGHT>(&mut meeting),
                (true, Some(_)) => self.take_bucket::<true, ALL_WAYS>(&mut meeting),
                (false, None) => self.take_bucket::<false, STRAIGHT>(&mut meeting),
                (false, Some(_)) => self.take_bucket::<false, ALL_WAYS>(&mut meeting),
            };
            meter.tick(moves)?;
        }
        self.middle = meeting.node;
        Ok(meeting.cost.is_finite().then_some(meeting.cost))
    }

    /// Takes the next bucket that holds a cell, and returns how many moves it tried.
    fn take_bucket<const FORWARD: bool, const WAYS: usize>(
        &mut self,
        meeting: &mut Meeting,
    ) -> usize {
        let terrain = &*self.terrain;
        let (side, other) = if FORWARD {
            (&mut self.forward, &self.backward)
        } else {
            (&mut self.backward, &self.forward)
        };
        let mask = side.ring.len() - 1;
        while side.ring[side.next as usize & mask].is_empty() {
            side.next += 1;
        }
        let bucket = &mut side.ring[side.next as usize & mask];
        let labels = &mut side.labels[..];
        side.waiting -= bucket.len();
        if WAYS == ALL_WAYS {
            // With diagonals many cells were bettered after they were filed, and are taken already.
            let mut kept = 0;
            for index in 0..bucket.len() {
                let node = bucket[index];
                bucket[kept] = node;
                kept += usize::from(terrain.bucket(cost_of(labels[node as usize])) == side.next);
            }
            bucket.truncate(kept);
        }
        let moves = bucket.len() * WAYS;
        let costs = &terrain.costs.bits()[..labels.len()];
        let offsets = terrain.offsets;
        let lengths: [f64; WAYS] = std::array::from_fn(|way| terrain.length(way));
        let taken = std::mem::take(bucket);
        let offers = &mut *self.offers;
        for nodes in taken.chunks(CELLS_A_ROUND) {
            for (&node, offers) in nodes.iter().zip(offers.as_chunks_mut::<WAYS>().0) {
                let cost = cost_of(labels[node as usize]);
                let ways = terrain.ways[node as usize];
                for way in 0..WAYS {
                    // A shut way leads back to the cell itself, which it cannot better.
                    let offset = select_unpredictable(ways >> way & 1 == 1, offsets[way], 0);
                    let next = node.wrapping_add(offset);
                    let entry = f64::from_bits(costs[if FORWARD { next } else { node } as usize]);
                    let price = if way < STRAIGHT {
                        entry
                    } else {
                        entry * lengths[way]
                    };
                    let label = label_of(cost + price);
                    offers[way] = Offer {
                        label,
                        node: next,
                        is_better: u32::from(label > labels[next as usize]),
                    };
                }
            }
            let mut count = 0;
            for index in 0..nodes.len() * WAYS {
                let offer = offers[index];
                offers[count % offers.len()] = offer;
                count += offer.is_better as usize;
            }
            for &Offer { label, node, .. } in &offers[..count] {
                if label <= labels[node as usize] {
                    continue;
                }
                labels[node as usize] = label;
                let cost = cost_of(label);
                side.ring[terrain.bucket(cost) as usize & mask].push(node);
                side.waiting += 1;
                side.lowest = side.lowest.min(node);
                side.highest = side.highest.max(node);
                let is_in_reach = node.wrapping_sub(other.lowest) <= other.highest - other.lowest;
                let rest =
                    other.labels[select_unpredictable(is_in_reach, node, other.lowest) as usize];
                if is_in_reach & (rest != UNREACHED) && cost + cost_of(rest) < meeting.cost {
                    meeting.cost = cost + cost_of(rest);
                    meeting.node = node;
                }
            }
            if side.touched.len() <= labels.len() / WIPES_A_LABEL {
                side.touched
                    .extend(offers[..count].iter().map(|offer| offer.node));
            }
        }
        let bucket = &mut side.ring[side.next as usize & mask];
        *bucket = taken;
        bucket.clear();
        side.next += 1;
        moves
    }

    /// The cells after the start on the way last found.
    pub(super) fn way(&self) -> Vec<Cell> {
        let terrain = &*self.terrain;
        let mut nodes = self.forward.way_back(terrain, self.middle, |from, _| from);
        nodes.reverse();
        nodes.pop();
        nodes.extend(self.backward.way_back(terrain, self.middle, |_, to| to));
        let cell = |index: usize| Cell::new(index / terrain.columns, index % terrain.columns);
        nodes[1..].iter().map(|&node| cell(node as usize)).collect()
    }
}

impl Side {
    fn wipes_all(&self) -> bool {
        self.touched.len() > self.labels.len() / WIPES_A_LABEL
    }

    fn begin_at(&mut self, seed: Node) {
        if self.wipes_all() {
            self.labels.fill(UNREACHED);
        } else {
            for &node in &self.touched {
                self.labels[node as usize] = UNREACHED;
            }
        }
        self.touched.clear();
        self.ring.iter_mut().for_each(Vec::clear);
        self.labels[seed as usize] = label_of(0.0);
        self.touched.push(seed);
        self.ring[0].push(seed);
        self.next = 0;
        self.waiting = 1;
        self.lowest = seed;
        self.highest = seed;
    }

    /// The cells from `node` to the seed. Of a step on that way, `paid` picks the cell to pay for.
    fn way_back(
        &self,
        terrain: &Terrain,
        mut node: Node,
        paid: impl Fn(Node, Node) -> Node,
    ) -> Vec<Node> {
        let mut nodes = vec![node];
        while self.labels[node as usize] != label_of(0.0) {
            let here = node;
            let mut least = f64::INFINITY;
            for way in crate::grid::tile::members(terrain.ways[here as usize].into()) {
                let next = here.wrapping_add(terrain.offsets[way]);
                let label = self.labels[next as usize];
                let price = terrain.costs.at(paid(here, next) as usize) * terrain.length(way);
                if label != UNREACHED && cost_of(label) + price < least {
                    least = cost_of(label) + price;
                    node = next;
                }
            }
            nodes.push(node);
        }
        nodes
    }
}

/// Up, right, down and left, and then the diagonal clockwise from each.
fn offsets(stride: usize) -> [isize; ALL_WAYS] {
    let down = stride as isize;
    [-down, 1, down, -1, 1 - down, down + 1, down - 1, -down - 1]
}

/// The open ways of each cell, a row at a time so that the loops become vector code.
fn ways(grid: &Grid, rules: Rules) -> Vec<u8> {
    let floor = ByteGrid::new(grid);
    let columns = grid.columns();
    // With one wall before them all, the first cell too has a neighbour up and to the left.
    let cells = [&[0], &floor.cells[..]].concat();
    let offsets = offsets(floor.stride);
    let fewest_clear = match rules.corners {
        Corners::Never => 2,
        Corners::Touch => 1,
        Corners::Squeeze => 0,
    };
    let mut ways = vec![0; grid.rows() * columns];
    for (row, ways) in ways.chunks_exact_mut(columns).enumerate() {
        let first = floor.index(Cell::new(row, 0)) + 1;
        let beside = |way: usize| &cells[first.wrapping_add_signed(offsets[way])..][..columns];
        let here = &cells[first..][..columns];
        for way in 0..STRAIGHT {
            let one_side = beside(way);
            for column in 0..columns {
                ways[column] |= (here[column] & one_side[column]) << way;
            }
            if rules.diagonal {
                let other_side = beside((way + 1) % STRAIGHT);
                let across = beside(STRAIGHT + way);
                for column in 0..columns {
                    let is_clear = u8::from(one_side[column] + other_side[column] >= fewest_clear);
                    ways[column] |= (here[column] & across[column] & is_clear) << (STRAIGHT + way);
                }
            }
        }
    }
    ways
}
