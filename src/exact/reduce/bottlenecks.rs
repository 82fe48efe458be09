//! What lies behind a vertex that a path would have to enter twice.
//!
//! This is the search for biconnected blocks of J. Hopcroft and R. Tarjan (1973). A vertex is in
//! its parent's block if its subtree links to somewhere above that parent. Otherwise the parent is
//! the subtree's only way in and its only way out, and no path can use both.
//!
//! | A path that ends | Can use |
//! |---|---|
//! | At the exit | The block of an imaginary edge from the start to the exit, which closes it into a cycle |
//! | At the start | One block that hangs on the start, and is more than a bridge |
//! | Anywhere | One chain of blocks, each of which hangs on the one before |

use super::{NONE, START};
use crate::GaveUp;
use crate::budget::Meter;

const SIDES: u8 = 4;

/// A depth-first search from the start.
struct Descent {
    /// The vertices that it met. A parent comes before its children.
    order: Vec<u32>,
    parent: Vec<u32>,
    /// When each vertex was entered, and the earliest such time that its subtree links to.
    entered: Vec<u32>,
    lowest: Vec<u32>,
}

impl Descent {
    /// With an `exit`, it crosses the imaginary edge first, and ends when it comes back over that.
    #[inline]
    fn new(
        count: usize,
        exit: Option<u32>,
        link: impl Fn(u32, usize) -> u32,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut entered = vec![NONE; count];
        let mut lowest = vec![0; count];
        // These two stand in for a stack, which a long corridor would overflow.
        let mut parent = vec![NONE; count];
        let mut sides_tried = vec![0_u8; count];

        let mut order = Vec::with_capacity(count);
        order.push(START);
        entered[START as usize] = 0;
        if let Some(exit) = exit {
            order.push(exit);
            entered[exit as usize] = 1;
            lowest[exit as usize] = 1;
        }
        let mut at = exit.unwrap_or(START);
        loop {
            let here = at as usize;
            let mut child = NONE;
            while child == NONE && sides_tried[here] < SIDES {
                let next = link(at, sides_tried[here].into());
                sides_tried[here] += 1;
                match entered.get(next as usize) {
                    Some(&NONE) => child = next,
                    Some(&time) => lowest[here] = lowest[here].min(time),
                    // There is no neighbour on this side.
                    None => {}
                }
            }
            meter.tick(5)?;
            if child != NONE {
                let time = order.len() as u32;
                entered[child as usize] = time;
                lowest[child as usize] = time;
                parent[child as usize] = at;
                order.push(child);
                at = child;
                continue;
            }
            at = parent[here];
            if at == NONE {
                return Ok(Self {
                    order,
                    parent,
                    entered,
                    lowest,
                });
            }
            lowest[at as usize] = lowest[at as usize].min(lowest[here]);
        }
    }

    fn is_in_parents_block(&self, id: u32) -> bool {
        self.lowest[id as usize] < self.entered[self.parent[id as usize] as usize]
    }
}

/// For each of `count` vertices, the bottleneck that it lies behind, or [`NONE`] if a path from the
/// start to `exit` can use it. `link` gives the neighbour on each of four sides, or [`NONE`].
pub(crate) fn behind_bottlenecks(
    count: usize,
    exit: u32,
    link: impl Fn(u32, usize) -> u32,
    meter: &mut Meter,
) -> Result<Vec<u32>, GaveUp> {
    let descent = Descent::new(count, Some(exit), link, meter)?;
    // What the search never met lies behind the start.
    let mut behind = vec![START; count];
    behind[START as usize] = NONE;
    behind[exit as usize] = NONE;
    for &id in &descent.order[2..] {
        let parent = descent.parent[id as usize];
        behind[id as usize] = match behind[parent as usize] {
            NONE if descent.is_in_parents_block(id) => NONE,
            NONE => parent,
            bottleneck => bottleneck,
        };
    }
    Ok(behind)
}

pub(crate) type BlockId = u32;

/// The block that holds only the start.
const ROOT: BlockId = 0;

struct Block {
    /// The block of the vertex that it hangs on.
    parent: BlockId,
    /// Its vertices, without that one.
    size: u32,
}

/// All blocks, as a tree that grows from the start. A block has a higher number than its parent.
pub(crate) struct BlockTree {
    /// Of the blocks that a vertex joins, the one nearest to the start; [`NONE`] if it is cut off.
    /// So an edge is in the later block of its two ends.
    pub(crate) block_of: Vec<BlockId>,
    blocks: Vec<Block>,
}

impl BlockTree {
    pub(crate) fn new(
        count: usize,
        link: impl Fn(u32, usize) -> u32,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let descent = Descent::new(count, None, link, meter)?;
        let mut block_of = vec![NONE; count];
        block_of[START as usize] = ROOT;
        let mut blocks = vec![Block {
            parent: ROOT,
            size: 1,
        }];
        for &id in &descent.order[1..] {
            let mut block = block_of[descent.parent[id as usize] as usize];
            if !descent.is_in_parents_block(id) {
                blocks.push(Block {
                    parent: block,
                    size: 0,
                });
                block = blocks.len() as BlockId - 1;
            }
            block_of[id as usize] = block;
            blocks[block as usize].size += 1;
        }
        Ok(Self { block_of, blocks })
    }

    /// Whether a loop through the start can use each vertex. No two edges may join the start to
    /// one vertex.
    pub(crate) fn on_loops(&self) -> Vec<bool> {
        self.by_vertex(|id| {
            let block = &self.blocks[id as usize];
            id == ROOT || block.parent == ROOT && block.size > 1
        })
    }

    /// Whether a path from the start can use each vertex, if it passes the last block of `passed`.
    /// It goes through the blocks before that, and may go on into any that follow.
    pub(crate) fn on_chains_through(&self, passed: impl Iterator<Item = u32>) -> Vec<bool> {
        let blocks = passed.map(|vertex| self.block_of[vertex as usize]);
        let last = blocks.filter(|&block| block != NONE).max().unwrap_or(ROOT) as usize;
        let mut is_usable = vec![false; self.blocks.len()];
        is_usable[last] = true;
        for later in last + 1..self.blocks.len() {
            is_usable[later] = is_usable[self.blocks[later].parent as usize];
        }
        let mut earlier = last;
        while earlier != ROOT as usize {
            earlier = self.blocks[earlier].parent as usize;
            is_usable[earlier] = true;
        }
        self.by_vertex(|id| is_usable[id as usize])
    }

    fn by_vertex(&self, holds: impl Fn(BlockId) -> bool) -> Vec<bool> {
        let blocks = self.block_of.iter();
        blocks.map(|&block| block != NONE && holds(block)).collect()
    }
}
