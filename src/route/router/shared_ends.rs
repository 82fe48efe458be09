//! The queries of a batch that share an end, and are so many that one field answers them sooner.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::random::Random;
use crate::verify::Board;

/// A field takes as long as searches that go over so many times its cells.
const AREAS_A_FIELD: u64 = 6;
/// A batch of over four times as many is first judged by so many of its queries.
const SAMPLES: usize = 1024;

/// A source, or a target if the ways lead `toward` it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SharedEnd {
    pub(super) cell: Cell,
    pub(super) toward: bool,
}

/// Some of a batch's pairs, by their numbers.
pub(super) type Runs = Vec<Range<usize>>;

fn ends_of(&(from, to): &(Cell, Cell)) -> [SharedEnd; 2] {
    [(from, false), (to, true)].map(|(cell, toward)| SharedEnd { cell, toward })
}

/// Each end that repays a field, with the pairs that it is to answer.
pub(super) fn groups(board: &Board, pairs: &[(Cell, Cell)]) -> Vec<(SharedEnd, Runs)> {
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

    // Most such batches have long runs of one end, and that side soon takes nearly all.
    let changes = |side: usize| {
        let differ = |two: &&[(Cell, Cell)]| ends_of(&two[0])[side] != ends_of(&two[1])[side];
        pairs[..pairs.len().min(SAMPLES)]
            .windows(2)
            .filter(differ)
            .count()
    };
    let first_side = usize::from(changes(1) < changes(0));
    let mut left: Runs = std::iter::once(0..pairs.len()).collect();
    let mut groups: FxHashMap<SharedEnd, Runs> = FxHashMap::default();
    for side in [first_side, 1 - first_side] {
        let end = |pair: &(Cell, Cell)| ends_of(pair)[side];
        let mut saved: FxHashMap<SharedEnd, u64> = FxHashMap::default();
        let mut runs = Runs::new();
        for part in std::mem::take(&mut left) {
            let mut first = part.start;
            for run in pairs[part].chunk_by(|one, next| end(one) == end(next)) {
                *saved.entry(end(&run[0])).or_default() += run.iter().map(work).sum::<u64>();
                runs.push(first..first + run.len());
                first += run.len();
            }
        }
        for run in runs {
            let end = end(&pairs[run.start]);
            match saved[&end] >= field && grid.is_floor(end.cell) {
                true => groups.entry(end).or_default().push(run),
                false => left.push(run),
            }
        }
    }
    groups.into_iter().collect()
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
