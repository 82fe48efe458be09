//! The queries of a batch that share an end, and are so many that one field answers them sooner.

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::random::Random;
use crate::verify::Board;

/// A field takes as long as searches that go over so many times its cells.
const AREAS_A_FIELD: u64 = 6;
/// A batch of over four times as many is first judged by so many of its queries.
const SAMPLES: usize = 1024;

/// A source, or a target if the ways lead `toward` it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct SharedEnd {
    pub(super) cell: Cell,
    pub(super) toward: bool,
}

fn ends_of(&(from, to): &(Cell, Cell)) -> [SharedEnd; 2] {
    [(from, false), (to, true)].map(|(cell, toward)| SharedEnd { cell, toward })
}

/// Each end that repays a field, with the numbers of the pairs that it is to answer.
pub(super) fn groups(board: &Board, pairs: &[(Cell, Cell)]) -> Vec<(SharedEnd, Vec<usize>)> {
    let grid = board.grid();
    let area = (grid.rows() * grid.columns()) as u64;
    // The tuned kernels take many cells at once.
    let cells_at_once = match board.costs() {
        None if board.has_plain_steps() => 64,
        None if board.rules().right_angle().is_none() => 8,
        _ => 1,
    };
    let field = AREAS_A_FIELD * cells_at_once * area;
    let work = |&(from, to): &(Cell, Cell)| {
        let apart = from.manhattan(to).min(area);
        (2 * apart * apart).min(area)
    };
    if (pairs.len() as u64) * area < field || !may_repay(pairs, work, field) {
        return Vec::new();
    }

    let mut saved: FxHashMap<SharedEnd, u64> = FxHashMap::default();
    for side in 0..2 {
        // Most such batches have long runs of one end.
        for run in pairs.chunk_by(|one, next| ends_of(one)[side] == ends_of(next)[side]) {
            let all: u64 = run.iter().map(work).sum();
            *saved.entry(ends_of(&run[0])[side]).or_default() += all;
        }
    }
    saved.retain(|end, &mut saved| saved >= field && grid.is_floor(end.cell));
    let mut groups: FxHashMap<SharedEnd, Vec<usize>> = FxHashMap::default();
    for (index, pair) in pairs.iter().enumerate() {
        let repaying = ends_of(pair).map(|end| Some((saved.get(&end)?, end)));
        if let Some((_, end)) = repaying.into_iter().flatten().max() {
            groups.entry(end).or_default().push(index);
        }
    }
    let repays = |members: &[usize]| {
        let all: u64 = members.iter().map(|&index| work(&pairs[index])).sum();
        all >= field
    };
    let groups = groups.into_iter();
    groups.filter(|(_, members)| repays(members)).collect()
}

/// Whether a typical query of a large batch seems to share an end with nearly enough others.
fn may_repay(pairs: &[(Cell, Cell)], work: impl Fn(&(Cell, Cell)) -> u64, field: u64) -> bool {
    if pairs.len() <= 4 * SAMPLES {
        return true;
    }
    let random = &mut Random::new(0);
    let mut seen: FxHashMap<SharedEnd, u64> = FxHashMap::default();
    let mut shared = 0;
    for _ in 0..SAMPLES {
        let pair = &pairs[random.below(pairs.len())];
        for end in ends_of(pair) {
            let earlier = seen.entry(end).or_default();
            shared += *earlier;
            *earlier += work(pair);
        }
    }
    let typical = shared as f64 * 2.0 / SAMPLES.pow(2) as f64 * pairs.len() as f64;
    4.0 * typical >= field as f64
}
