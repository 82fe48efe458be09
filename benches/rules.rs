//! Cheapest ways with diagonals and with costs on generated mazes, beside the `pathfinding` crate.

use std::f64::consts::SQRT_2;
use std::time::Duration;

use criterion::Criterion;
use mazewise::generate::{self, Kind};
use mazewise::route::{Router, Rules};
use mazewise::{Cell, Costs, Direction, Grid, Options};
use pathfinding::prelude::astar;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// `pathfinding` needs costs that can be ordered, so it counts them in these parts.
const PARTS: f64 = (1u64 << 32) as f64;
/// `pathfinding` is slow enough that it gets only the first of the queries.
const THEIR_SHARE: usize = 10;

struct Level {
    grid: Grid,
    costs: Option<Costs>,
    diagonal: bool,
}

impl Level {
    fn moves(&self, from: Cell) -> impl Iterator<Item = (Cell, u64)> {
        let price = |to: Cell, length: f64| {
            let entry = self.costs.as_ref().map_or(1.0, |costs| costs.of(to));
            (to, (entry * length * PARTS) as u64)
        };
        let straight = Direction::ALL
            .into_iter()
            .filter_map(move |way| Some(price(self.grid.step(from, way)?, 1.0)));
        let diagonal = (0..if self.diagonal { 4 } else { 0 }).filter_map(move |index| {
            let turn = Direction::ALL[(index + 1) % 4];
            self.grid.step(from, turn)?;
            let side = self.grid.step(from, Direction::ALL[index])?;
            Some(price(self.grid.step(side, turn)?, SQRT_2))
        });
        straight.chain(diagonal)
    }

    /// No cell costs less than 1.
    fn by_pathfinding(&self, from: Cell, to: Cell) -> Option<f64> {
        let diagonal = (if self.diagonal { SQRT_2 } else { 2.0 } * PARTS) as u64;
        let estimate = |cell: &Cell| {
            let rows = cell.row.abs_diff(to.row) as u64;
            let columns = cell.column.abs_diff(to.column) as u64;
            rows.min(columns) * diagonal + rows.abs_diff(columns) * PARTS as u64
        };
        astar(
            &from,
            |&cell| self.moves(cell),
            estimate,
            |&cell| cell == to,
        )
        .map(|(_, cost)| cost as f64 / PARTS)
    }

    fn by_mazewise(&self, pairs: &[(Cell, Cell)]) -> Vec<Option<f64>> {
        let rules = Rules::default().diagonal(self.diagonal);
        let router =
            Router::with_rules(self.grid.clone(), self.costs.clone(), [], rules, None).unwrap();
        router
            .prepare_within(pairs.len(), &Options::default())
            .unwrap();
        let cost = |&(from, to): &(Cell, Cell)| Some(router.path(from, to)?.cost());
        pairs.iter().map(cost).collect()
    }

    fn race(&self, criterion: &mut Criterion, name: &str, queries: usize) {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let cells = self.grid.cells();
        let floor: Vec<Cell> = cells.filter(|&cell| self.grid.is_floor(cell)).collect();
        let mut pick = || floor[random.next_u32() as usize % floor.len()];
        let pairs: Vec<_> = (0..queries).map(|_| (pick(), pick())).collect();
        let expected = self.by_mazewise(&pairs);
        let mut group = criterion.benchmark_group(name);
        group.bench_function(format!("mazewise, {queries} walks"), |timer| {
            timer.iter(|| assert_eq!(self.by_mazewise(&pairs), expected))
        });
        let few = queries / THEIR_SHARE;
        group.bench_function(format!("pathfinding, {few} walks"), |timer| {
            timer.iter(|| {
                for (&(from, to), ours) in pairs[..few].iter().zip(&expected) {
                    let theirs = self.by_pathfinding(from, to);
                    assert!((theirs.unwrap_or(-1.0) - ours.unwrap_or(-1.0)).abs() < 1e-5);
                }
            })
        });
    }
}

fn diagonals(criterion: &mut Criterion) {
    for kind in [Kind::RandomWalls(10), Kind::RandomWalls(35), Kind::Rooms] {
        let level = Level {
            grid: generate::grid(kind, 511, 511, 1).unwrap(),
            costs: None,
            diagonal: true,
        };
        level.race(criterion, &format!("511x511 {kind:?}, diagonals"), 500);
    }
}

fn costs(criterion: &mut Criterion) {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    let grid = Grid::from_fn(500, 500, |_| true).unwrap();
    let whole = Costs::from_fn(&grid, |_| f64::from(1 + random.next_u32() % 9)).unwrap();
    let real = Costs::from_fn(&grid, |_| 1.0 + 4.0 * f64::from(random.next_u32()) / PARTS).unwrap();
    for (name, costs, diagonal) in [
        ("500x500 whole costs", &whole, false),
        ("500x500 real costs", &real, false),
        ("500x500 real costs, diagonals", &real, true),
    ] {
        let level = Level {
            grid: grid.clone(),
            costs: Some(costs.clone()),
            diagonal,
        };
        level.race(criterion, name, 100);
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    diagonals(&mut criterion);
    costs(&mut criterion);
}
