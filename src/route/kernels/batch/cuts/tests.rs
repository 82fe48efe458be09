use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::*;
use crate::cpu::on_every_back_end;
use crate::generate::{Kind, walls::lay_out};
use crate::graph::tiles;
use crate::random::Random;
use crate::route::Router;
use crate::testing::{self, any_cell};
use crate::{Direction, Options};

/// Pairs of any cells, from a few sources, with the steps that a plain search finds.
fn questions(grid: &Grid, random: &mut Random) -> (Vec<(Cell, Cell)>, Vec<Steps>) {
    let mut all = Vec::new();
    for _ in 0..30 {
        let from = any_cell(random, grid);
        let steps = testing::distances(grid, from);
        for _ in 0..200 {
            let to = any_cell(random, grid);
            let expected = steps.get(&to).copied().filter(|_| grid.is_floor(from));
            let pair = random.pick(&[(from, to), (to, from)]);
            all.push((pair, Ok(expected)));
        }
    }
    random.shuffle(&mut all);
    all.into_iter().unzip()
}

#[test]
fn a_walk_finds_the_shortest_way_through_any_of_its_cells() {
    on_every_back_end(|| {
        let random = &mut Random::new(1);
        let options = Options::unlimited();
        let mut scratch = Scratch::default();
        for _ in 0..60 {
            let walls = random.below(40);
            let [rows, columns] = [(); 2].map(|()| random.between(2, 30));
            let grid = Grid::from_fn(rows, columns, |_| random.below(100) >= walls).unwrap();
            let grid = tiles::largest_part(&grid);
            let floor: Vec<_> = grid.floor_cells().collect();
            let mut tour = vec![random.pick(&floor)];
            for _ in 0..random.below(80) {
                let last = tour[tour.len() - 1];
                let next: Vec<_> = testing::neighbours(&grid, last).collect();
                let leaps = next.is_empty() || random.one_in(30);
                tour.push(random.pick(if leaps { &floor } else { &next }));
            }
            let query = |number| Query {
                ends: [(); 2].map(|()| BitPlace::of(&grid, random.pick(&floor))),
                best: Query::NO_WAY,
                number,
            };
            let queries = (0..50).map(query).collect();
            let region = CutRegion { grid, queries };
            let budget = Budget::new(&options);
            scratch
                .walk(&region, &region.ends(), &tour, &budget)
                .unwrap();

            let from_each: Vec<_> = (tour.iter())
                .map(|&cell| testing::distances(&region.grid, cell))
                .collect();
            let expected = region.queries.iter().map(|query| {
                let [from, to] = region.cells(query);
                let through = from_each.iter().map(|steps| steps[&from] + steps[&to]);
                through.min().unwrap() as u32
            });
            assert!(
                scratch.shortest().eq(expected),
                "{tour:?} {:?}",
                region.grid
            );
        }
    });
}

#[test]
fn a_batch_has_the_distances_of_a_plain_search() {
    let random = &mut Random::new(2);
    let kinds = [0, 10, 30, 42].map(Kind::RandomWalls);
    for kind in kinds
        .into_iter()
        .chain([Kind::Rooms, Kind::Loops, Kind::Perfect])
    {
        for has_thin_walls in [false, true] {
            let [rows, columns] = [(); 2].map(|()| random.between(30, 60));
            let mut grid = lay_out(kind, rows, columns, random);
            for _ in 0..200 * usize::from(has_thin_walls) {
                grid.add_thin_wall(any_cell(random, &grid), random.pick(&Direction::ALL));
            }
            let (pairs, expected) = questions(&grid, random);
            let options = Options::unlimited().threads(random.between(1, 3));
            let mut settled = pairs.len();
            let found = Router::new(&grid).all_at_once(&pairs, &options, |count| settled = count);
            assert!(found == Some(expected), "{kind:?} {grid:?}");
            assert_eq!(settled, pairs.len());
        }
    }
}

#[test]
fn every_method_settles_a_region_on_any_number_of_threads() {
    let random = &mut Random::new(3);
    let grid = tiles::largest_part(&lay_out(Kind::RandomWalls(20), 40, 50, random));
    let (pairs, expected) = questions(&grid, random);
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    for threads in [1, 2, 5] {
        let middle = (0..50).map(|column| Cell::new(20, column));
        let cut = Treatment::Cut(middle.filter(|&cell| grid.is_floor(cell)).collect());
        for method in [cut, Treatment::Search, Treatment::SearchByLandmarks] {
            let mut batch = OpenQueries {
                answers: Vec::new(),
                parts: Vec::new(),
                scratch: (0..threads).map(|_| Scratch::default()).collect(),
                room: u64::MAX,
                budget: &budget,
            };
            let on_floor = |&(from, to): &(Cell, Cell)| {
                (grid.is_floor(from) && grid.is_floor(to)).then_some([from, to])
            };
            let region = batch.pose(grid.clone(), None, pairs.iter().map(on_floor));
            let visits = u64::MAX;
            batch
                .carry_out(&CutPlan { method, visits }, region)
                .unwrap();
            assert!(batch.answer_all(false, |_| {}).as_ref() == Some(&expected));
        }
    }
}

#[test]
fn a_batch_that_is_cancelled_keeps_what_it_has_settled() {
    let random = &mut Random::new(4);
    let grid = lay_out(Kind::RandomWalls(20), 60, 60, random);
    let (pairs, expected) = questions(&grid, random);
    let flag = Arc::new(AtomicBool::new(false));
    let options = Options::unlimited().cancel_on(flag.clone());
    let mut settled = 0;
    let cancel = |count| {
        settled = count;
        flag.store(true, Relaxed);
    };
    let found = Router::new(&grid)
        .all_at_once(&pairs, &options, cancel)
        .unwrap();
    let right = found
        .iter()
        .zip(&expected)
        .filter(|(one, other)| one == other);
    let unknown = found
        .iter()
        .filter(|&&steps| steps == Err(GaveUp::Cancelled));
    assert!(0 < settled && settled < pairs.len());
    assert_eq!(
        [right.count(), unknown.count()],
        [settled, pairs.len() - settled]
    );
}

#[test]
fn a_batch_is_handed_back_if_it_is_easy_or_memory_is_short() {
    let random = &mut Random::new(5);
    let grid = lay_out(Kind::RandomWalls(20), 60, 60, random);
    let (pairs, _) = questions(&grid, random);
    let is_taken = |grid: &Grid, pairs: &[_], limit| {
        let options = Options::unlimited().memory_limit(limit);
        Router::new(grid)
            .all_at_once(pairs, &options, |_| {})
            .is_some()
    };
    assert!(is_taken(&grid, &pairs, 1 << 20));
    assert!(!is_taken(&grid, &pairs, 1 << 16));

    let open = Grid::from_fn(400, 400, |_| true).unwrap();
    let near = |from: Cell| (from, Cell::new(from.row ^ 3, from.column ^ 3));
    let short: Vec<_> = (0..5000).map(|_| near(any_cell(random, &open))).collect();
    assert!(!is_taken(&open, &short, u64::MAX));
}
