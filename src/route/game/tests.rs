//! Routes under every mix of rules, against a search of all states that makes the verifier's moves.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use pathfinding::prelude::dijkstra;

use super::cells::Cells;
use super::field::Field;
use super::play::Game;
use super::search::{Aim, best_route_on};
use crate::budget::Budget;
use crate::graph::{Graph, Node, Reversible};
use crate::random::Random;
use crate::route::moves::Moves;
use crate::route::{self, Corners, Rules};
use crate::testing::any_grid;
use crate::verify::{self, Board};
use crate::{
    Answer, Cell, Costs, Direction, Grid, Letter, Mark, Maze, MazeError, Options, Path, Reason,
};

/// The rows and columns of the last step, where turning costs.
pub(crate) type Heading = Option<[i8; 2]>;
/// The plain searches count in so many parts of 1.
pub(crate) const UNITS: f64 = 1e10;

/// A player's position and past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Player {
    pub(crate) cell: Cell,
    /// One bit for each mark that is used up, by its place among the marks.
    used: u32,
    /// The stops made in their turn.
    turn: usize,
    has_left: bool,
}

/// A maze played one move at a time.
pub(crate) struct PlainGame<'a> {
    maze: &'a Maze,
    rules: Rules,
    moves: BTreeMap<Cell, Vec<(Cell, f64)>>,
    board: Board<'a>,
}

impl<'a> PlainGame<'a> {
    pub(crate) fn new(maze: &'a Maze, rules: Rules) -> Self {
        let board = Board::of(maze, rules);
        let moves_from = |from| {
            maze.grid()
                .floor_cells()
                .filter_map(|to| Some((to, board.cost_of_move(from, to).ok()?)))
                .collect()
        };
        Self {
            maze,
            rules,
            moves: maze
                .grid()
                .floor_cells()
                .map(|from| (from, moves_from(from)))
                .collect(),
            board,
        }
    }

    fn used(&self, player: Player, wanted: Mark) -> usize {
        let marks = self.maze.marks().enumerate();
        marks
            .filter(|&(index, (_, mark))| mark == wanted && player.used >> index & 1 == 1)
            .count()
    }

    fn may_leave(&self, player: Player) -> bool {
        let has_exit = self.maze.exits().next().is_some();
        let is_settled = |(index, (_, mark)): (usize, (Cell, Mark))| match mark {
            Mark::Stop if !self.rules.any_order => {
                player.turn == self.maze.cells_marked(mark).count()
            }
            Mark::Stop | Mark::ExitKey => player.used >> index & 1 == 1,
            Mark::Key(_) => self.used(player, mark) > 0 || has_exit && !self.rules.all_keys,
            _ => true,
        };
        (!has_exit || self.maze.exits().any(|exit| exit == player.cell))
            && self.maze.marks().enumerate().all(is_settled)
    }

    fn enter(&self, mut player: Player, cell: Cell) -> Option<Player> {
        let here = || {
            self.maze
                .marks()
                .enumerate()
                .filter(|(_, (at, _))| *at == cell)
        };
        for (index, (_, mark)) in here() {
            if let Mark::Door(letter) = mark
                && cell != self.maze.start()
                && player.used >> index & 1 == 0
            {
                if self.used(player, Mark::Key(letter)) <= self.used(player, mark) {
                    return None;
                }
                player.used |= u32::from(self.rules.spend_keys) << index;
            }
        }
        for (index, (_, mark)) in here() {
            player.used |=
                u32::from(matches!(mark, Mark::Key(_) | Mark::Stop | Mark::ExitKey)) << index;
        }
        player.cell = cell;
        player.turn += self
            .maze
            .cells_marked(Mark::Stop)
            .skip(player.turn)
            .take_while(|&stop| stop == cell)
            .count();
        player.has_left |= self.may_leave(player);
        Some(player)
    }

    pub(crate) fn first(&self) -> Player {
        let cell = self.maze.start();
        self.enter(
            Player {
                cell,
                used: 0,
                turn: 0,
                has_left: false,
            },
            cell,
        )
        .unwrap()
    }

    pub(crate) fn next(&self, player: Player) -> Vec<(Player, f64)> {
        self.moves[&player.cell]
            .iter()
            .filter_map(|&(cell, cost)| Some((self.enter(player, cell)?, cost)))
            .collect()
    }

    pub(crate) fn has_won(&self, player: Player) -> bool {
        player.has_left && (!self.rules.round_trip || player.cell == self.maze.start())
    }

    /// Each move from `from`, with the heading after it and its cost.
    pub(crate) fn turning(&self, from: Cell, heading: Heading) -> Vec<(Cell, Heading, f64)> {
        let mut all = Vec::new();
        for &(to, _) in &self.moves[&from] {
            let [step, jump] = self.board.step_and_jump(from, to).unwrap();
            let down = to.row as i8 - from.row as i8;
            let across = to.column as i8 - from.column as i8;
            let onward = self.rules.right_angle().and(Some([down, across]));
            let angle = |[down, across]: [i8; 2]| f64::from(down).atan2(across.into());
            let turn = heading.zip(onward).map_or(0.0, |(before, after)| {
                let turn = (angle(before) - angle(after)).abs();
                turn.min(TAU - turn) / (TAU / 4.0) * self.rules.right_angle().unwrap()
            });
            all.extend(step.map(|cost| (to, onward, cost + turn)));
            all.extend(jump.map(|cost| (to, heading, cost)));
        }
        all
    }

    pub(crate) fn first_heading(&self) -> Heading {
        let facing = self.rules.facing;
        facing.map(|way| [[-1, 0], [0, 1], [1, 0], [0, -1]][way as usize])
    }

    pub(crate) fn least_cost(&self) -> Option<f64> {
        let next = |&(player, heading): &(Player, Heading)| {
            let moves = self.turning(player.cell, heading).into_iter();
            moves.filter_map(move |(cell, heading, cost)| {
                Some((
                    (self.enter(player, cell)?, heading),
                    (cost * UNITS).round() as u64,
                ))
            })
        };
        let first = (self.first(), self.first_heading());
        dijkstra(&first, next, |&(player, _)| self.has_won(player))
            .map(|(_, units)| units as f64 / UNITS)
    }
}

/// In one case of three, `rules` with a cost for turning.
pub(crate) fn any_turns(random: &mut Random, rules: Rules) -> Rules {
    if !random.one_in(3) {
        return rules;
    }
    let facing = random.one_in(2).then(|| random.pick(&Direction::ALL));
    let cost = random.pick(&[0.0, 0.01, 0.3, 1.0, 50.0]);
    rules.turn_cost(cost).facing(facing)
}

/// A small maze with any mix of marks and rules, or `None` if it happens to have no game in it.
pub(crate) fn any_level(random: &mut Random) -> Option<(Maze, Rules)> {
    let rows = random.between(1, 7);
    let columns = random.between(2, 9);
    let grid = any_grid(random, rows, columns);
    let floor: Vec<Cell> = grid.floor_cells().collect();
    floor.first()?;
    let mut maze = Maze::new(grid, random.pick(&floor)).unwrap();
    if random.one_in(3) {
        let costs =
            Costs::from_fn(maze.grid(), |_| random.pick(&[0.5, 1.0, 1.0, 2.5, 7.0])).unwrap();
        maze = maze.with_costs(costs);
    }
    for _ in 0..random.between(1, 11) {
        let letter = Letter::nth(random.below(2));
        let key = Mark::Key(letter);
        let door = Mark::Door(letter);
        let arrow = Mark::Arrow(random.pick(&Direction::ALL));
        let portal = Mark::Portal(random.below(2) as u32);
        let mark = random.pick(&[
            Mark::Exit,
            Mark::Exit,
            Mark::Stop,
            Mark::ExitKey,
            key,
            key,
            key,
            door,
            door,
            door,
            arrow,
            arrow,
            portal,
        ]);
        for _ in 0..1 + usize::from(mark == portal) {
            maze = maze.with(random.pick(&floor), mark).unwrap();
        }
    }
    let rules = Rules::default()
        .any_order(random.one_in(2))
        .round_trip(random.one_in(4))
        .all_keys(random.one_in(4))
        .spend_keys(random.one_in(2))
        .diagonal(random.one_in(2))
        .corners(random.pick(&[Corners::Never, Corners::Touch, Corners::Squeeze]))
        .diagonal_cost(random.pick(&[std::f64::consts::SQRT_2, 1.0, 0.5, 3.0]));
    let rules = any_turns(random, rules);
    super::check(&maze, rules).ok().map(|()| (maze, rules))
}

pub(crate) fn assert_same(
    found: Option<f64>,
    expected: Option<f64>,
    context: &dyn std::fmt::Debug,
) {
    let is_same = found
        .zip(expected)
        .map_or(found == expected, |(found, expected)| {
            (found - expected).abs() < 1e-6
        });
    assert!(is_same, "{found:?} for {expected:?} in {context:?}");
}

#[test]
fn moves_are_those_that_the_verifier_allows_both_ways() {
    for seed in 0..600 {
        let Some((maze, rules)) = any_level(&mut Random::new(seed)) else {
            continue;
        };
        let moves = Moves::new(maze.grid(), maze.costs(), maze.marks(), rules);
        let mut forward = BTreeSet::new();
        let mut backward = BTreeSet::new();
        for node in 0..moves.node_count() as Node {
            moves.moves_from(node, |to, cost| {
                _ = forward.insert((node, to, cost.to_bits()))
            });
            moves.moves_into(node, |from, cost| {
                _ = backward.insert((from, node, cost.to_bits()))
            });
        }
        assert_eq!(forward, backward, "{maze:?}");
        for (&from, expected) in &PlainGame::new(&maze, rules).moves {
            let mut cheapest = BTreeMap::new();
            let mut note = |to: Node, cost: f64| {
                if let Some(to) = moves.cell(to).filter(|&to| to != from) {
                    cheapest
                        .entry(to)
                        .and_modify(|known| *known = cost.min(*known))
                        .or_insert(cost);
                }
            };
            moves.moves_from(moves.node(from), |to, cost| match moves.cell(to) {
                Some(_) => note(to, cost),
                None => moves.moves_from(to, &mut note),
            });
            assert_eq!(
                cheapest,
                expected.iter().copied().collect(),
                "{from} {maze:?} {rules:?}"
            );
        }
    }
}

#[test]
fn a_route_costs_what_plain_search_says_on_either_graph() {
    let options = Options::default();

    let mut reasons = BTreeSet::new();
    for seed in 0..3000 {
        let Some(level) = any_level(&mut Random::new(seed)) else {
            continue;
        };
        let &(ref maze, rules) = &level;
        let expected = PlainGame::new(maze, rules).least_cost();
        let answer = route::shortest(maze, rules, &options).unwrap();
        assert!(!matches!(answer, Answer::Unknown { .. }), "{level:?}");
        reasons.extend(answer.reason().map(Reason::kind));
        assert_same(answer.found().map(|path| path.cost()), expected, &level);

        let budget = Budget::new(&options);
        let meter = &mut budget.meter();
        let game = Game::new(maze, rules);
        for field in [
            Field::Cells(Cells::new(maze, &game, meter).unwrap()),
            Field::of_links(maze, &game, meter).unwrap(),
        ] {
            for aim in [Aim::Cheapest, Aim::Any] {
                let (path, ending) = best_route_on(&field, maze, &game, aim, meter).unwrap();
                assert_eq!(
                    (ending, path.is_some()),
                    (Ok(()), expected.is_some()),
                    "{level:?}"
                );
                let is_sound = |path| verify::route(maze, rules, path).is_ok();
                assert!(path.iter().all(is_sound), "{level:?}");
                if aim == Aim::Cheapest {
                    assert_same(path.map(|path| path.cost()), expected, &level);
                }
            }
        }
    }
    assert_eq!(
        Vec::from_iter(reasons),
        [
            "locked-key",
            "missing-key",
            "one-way",
            "too-few-keys",
            "unreachable"
        ]
    );
}

#[test]
fn the_verifier_rejects_each_kind_of_cheating() {
    use crate::verify::Violation::{AgainstArrow, HitsWall, LockedDoor, WrongCost};
    let at = |column| Cell::new(0, column);
    let maze: Maze = "@aA.A^".parse().unwrap();
    let straight = Path::through(at(0), (1..6).map(at)).costing(5.0);
    let rules = Rules::default();
    assert_eq!(verify::route(&maze, rules, &straight), Ok(()));
    assert_eq!(
        verify::route(&maze, rules.spend_keys(true), &straight),
        Err(LockedDoor(at(4)))
    );
    assert_eq!(
        verify::route(
            &maze,
            rules,
            &Path::through(at(0), (1..6).map(at)).costing(4.0)
        ),
        Err(WrongCost)
    );
    assert_eq!(
        verify::route(&maze, rules, &Path::through(at(0), [at(5)]).costing(1.0)),
        Err(HitsWall(at(0)))
    );
    let one_way = maze.with(at(3), Mark::Arrow(Direction::Left)).unwrap();
    assert_eq!(
        verify::route(&one_way, rules, &straight),
        Err(AgainstArrow(at(3)))
    );
    assert!(verify::self_avoiding_to(&one_way, Default::default(), &straight).is_err());
}

#[test]
fn a_route_honours_any_rule_and_an_exact_path_refuses_costs() {
    let maze: Maze = "S.E".parse().unwrap();
    let costly = maze
        .clone()
        .with_costs(Costs::from_fn(maze.grid(), |_| 2.0).unwrap());
    let one_way = maze
        .clone()
        .with(Cell::new(0, 1), Mark::Arrow(Direction::Left))
        .unwrap();
    let options = Options::default();
    for (maze, rules, cost) in [
        (&costly, Rules::default(), Some(4.0)),
        (&one_way, Rules::default(), None),
        (&maze, Rules::default().diagonal(true), Some(2.0)),
    ] {
        let path = route::shortest(maze, rules, &options).unwrap().found();
        assert_eq!(path.map(|path| path.cost()), cost);
        let steps = route::steps(maze, rules, &options).unwrap().found();
        assert_eq!(steps, cost.map(|_| 2));
    }
    assert!(crate::exact::longest(&costly, &options).is_err());
    let lone = maze.with(Cell::new(0, 1), Mark::Portal(0)).unwrap();
    assert!(matches!(
        route::shortest(&lone, Rules::default(), &options),
        Err(MazeError::LonePortal { .. })
    ));
}

#[test]
fn thousands_of_marks_need_no_graph_between_them() {
    let open = Maze::new(Grid::from_fn(120, 120, |_| true).unwrap(), Cell::new(0, 0)).unwrap();
    let letter = Letter::nth(0);
    let scattered = |mark| {
        let cells =
            (1..40).flat_map(|row| (1..40).map(move |column| Cell::new(3 * row, 3 * column)));
        cells.fold(open.clone(), |maze, cell| maze.with(cell, mark).unwrap())
    };
    let corner = Cell::new(119, 119);
    let behind_a_door = |maze: Maze| {
        maze.with(corner, Mark::Door(letter))
            .unwrap()
            .with(corner, Mark::Exit)
            .unwrap()
    };
    let doors = behind_a_door(scattered(Mark::Door(letter)));
    // A graph between the marks would not fit this.
    let options = Options::default().memory_limit(8 << 20);
    for (maze, rules, expected) in [
        (
            doors
                .clone()
                .with(Cell::new(0, 119), Mark::Key(letter))
                .unwrap(),
            Rules::default(),
            Some(238),
        ),
        (doors, Rules::default(), None),
        (
            behind_a_door(scattered(Mark::Key(letter))),
            Rules::default(),
            Some(238),
        ),
        (
            scattered(Mark::Exit),
            Rules::default().round_trip(true),
            Some(12),
        ),
    ] {
        let answer = route::steps(&maze, rules, &options).unwrap();
        assert!(!matches!(answer, Answer::Unknown { .. }));
        assert_eq!(answer.found(), expected);
    }
}

/// An open room with `count` things to collect, and costs or arrows on some of its other cells.
fn errands(random: &mut Random, side: usize, count: usize) -> (Maze, Rules) {
    let grid = Grid::from_fn(side, side, |_| true).unwrap();
    let mut floor: Vec<Cell> = grid.floor_cells().collect();
    random.shuffle(&mut floor);
    let mut maze = Maze::new(grid, floor[0])
        .unwrap()
        .with(floor[1], Mark::Exit)
        .unwrap();
    for &cell in &floor[2..2 + count] {
        maze = maze.with(cell, Mark::ExitKey).unwrap();
    }
    for &cell in &floor[2 + count..][..random.pick(&[0, 0, 3])] {
        maze = maze
            .with(cell, Mark::Arrow(random.pick(&Direction::ALL)))
            .unwrap();
    }
    let spread = random.pick(&[&[1.0][..], &[1.0, 2.5, 4.0], &[0.3, 1.7, 9.1], &[1e-9, 1.0]]);
    if spread.len() > 1 {
        let costs = Costs::from_fn(maze.grid(), |_| random.pick(spread)).unwrap();
        maze = maze.with_costs(costs);
    }
    let rules = Rules::default().diagonal(random.one_in(2));
    let rules = rules.round_trip(random.one_in(4));
    (maze, any_turns(random, rules))
}

/// With so many goals the trees are the bounds that count, as they seldom are in [`any_level`].
#[test]
fn the_best_order_of_errands_is_that_of_plain_search() {
    for seed in 0..150 {
        let level = errands(&mut Random::new(seed), 5, 7);
        let answer = route::shortest(&level.0, level.1, &Options::default()).unwrap();
        assert!(!matches!(answer, Answer::Unknown { .. }), "{level:?}");
        let expected = PlainGame::new(&level.0, level.1).least_cost();
        assert_same(answer.found().map(|path| path.cost()), expected, &level);
    }
}

#[test]
fn a_search_under_any_rules_tells_of_progress_and_keeps_its_best() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    for seed in 0..8 {
        let (maze, rules) = errands(&mut Random::new(seed), 30, 100);
        let rules = rules.turning_freely();
        let has_route = std::sync::Arc::new(AtomicBool::new(false));
        let options = Options::unlimited().cancel_on(has_route.clone());
        let options = options.on_progress(move |progress| {
            if progress.best.is_some() {
                assert!(progress.bound.is_some() && progress.bound <= progress.best);
                has_route.store(true, Relaxed);
            }
        });
        let answer = route::shortest(&maze, rules, &options).unwrap();
        let cause = crate::GaveUp::Cancelled;
        assert!(
            matches!(answer, Answer::Unknown { cause: own, best: Some(_) } if own == cause),
            "{answer:?}"
        );
    }
}
