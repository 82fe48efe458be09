//! Loops, free ends, stops, keys and arrows, alone and together.

use super::*;
use crate::exact::Paths;

/// A technique that needs more for so small a maze is going round in circles.
const AMPLE_TICKS: u64 = 1_000_000_000;
const FINISHES: [Finish; 3] = [Finish::Exit, Finish::Anywhere, Finish::Start];

/// How many paths there are of each length, by walking every one and asking the verifier.
pub(super) fn brute_force(maze: &Maze, finish: Finish) -> BTreeMap<u64, u64> {
    fn extend(maze: &Maze, cells: &mut Vec<Cell>, visit: &mut impl FnMut(&[Cell])) {
        visit(cells);
        let here = cells[cells.len() - 1];
        if cells.len() > 1 && here == maze.start() {
            return;
        }
        for next in neighbours(maze.grid(), here) {
            if !cells[1..].contains(&next) {
                cells.push(next);
                extend(maze, cells, visit);
                cells.pop();
            }
        }
    }
    let is_sound = |cells: &[Cell]| {
        let way = |pair: &[Cell]| {
            let mut ways = Direction::ALL.into_iter();
            ways.find(|&way| pair[0].neighbour(way) == pair[1]).unwrap()
        };
        let path = Path::new(cells[0], cells.windows(2).map(way).collect());
        verify::self_avoiding_to(maze, finish, &path).is_ok()
    };
    let end = match finish {
        Finish::Exit => Some(exit(maze)),
        Finish::Start => Some(maze.start()),
        Finish::Anywhere => None,
    };
    let mut counts = BTreeMap::new();
    extend(maze, &mut vec![maze.start()], &mut |cells| {
        if end.is_some_and(|end| cells[cells.len() - 1] != end) || !is_sound(cells) {
            return;
        }
        let backward: Vec<Cell> = cells.iter().rev().copied().collect();
        if finish != Finish::Start || *cells < *backward || !is_sound(&backward) {
            *counts.entry(cells.len() as u64 - 1).or_default() += 1;
        }
    });
    counts
}

/// `maze` with marks on any of its floor, even on the start, the exit and each other.
fn with_marks(mut maze: Maze, random: &mut Random) -> Maze {
    let mut floor: Vec<Cell> = maze.grid().floor_cells().collect();
    let stops = random.pick(&[0, 0, 1, 2, 2, 3, 4]);
    let keys = random.pick(&[0, 0, 0, 1, 3]);
    for mark in [vec![Mark::Stop; stops], vec![Mark::ExitKey; keys]].concat() {
        maze = maze.with(random.pick(&floor), mark).unwrap();
    }
    random.shuffle(&mut floor);
    for &cell in floor.iter().take(random.pick(&[0, 0, 1, 2, 4])) {
        let ways = Direction::ALL.into_iter();
        let mut ways: Vec<_> = ways
            .filter(|&way| maze.grid().step(cell, way).is_some())
            .collect();
        // A few point at a wall.
        ways.push(random.pick(&Direction::ALL));
        maze = maze.with(cell, Mark::Arrow(random.pick(&ways))).unwrap();
    }
    maze
}

pub(super) fn small_courses(count: u64) -> impl Iterator<Item = (Maze, Finish)> {
    seeds(count).map(|mut random| {
        let grid = if random.one_in(4) {
            lay_out(Kind::Loops, 7, 9, &mut random)
        } else {
            let rows = random.between(2, 4);
            let columns = random.between(2, 18 / rows);
            let mut grid = lay_out(
                Kind::RandomWalls(random.pick(&[0, 0, 15])),
                rows,
                columns,
                &mut random,
            );
            for _ in 0..random.pick(&[0, 0, 3]) {
                grid.add_thin_wall(any_cell(&mut random, &grid), random.pick(&Direction::ALL));
            }
            grid
        };
        let maze = with_ends(&mut random, grid);
        (with_marks(maze, &mut random), random.pick(&FINISHES))
    })
}

fn check_reason(counts: &BTreeMap<u64, u64>, reason: &Reason) -> bool {
    let shortest = counts.keys().next().copied();
    let longest = counts.keys().last().copied();
    match *reason {
        Reason::Unreachable { .. }
        | Reason::OneWay { .. }
        | Reason::NeededTwice { .. }
        | Reason::Stranded { .. }
        | Reason::NoLoop { .. }
        | Reason::WalledIn { .. }
        | Reason::NoPath { .. } => counts.is_empty(),
        Reason::TooShort { shortest: said, .. } => shortest == Some(said),
        Reason::BelowBound { steps, bound } => steps < bound && counts.keys().all(|&n| n >= bound),
        Reason::Parity { steps } | Reason::OddLoop { steps } => {
            counts.keys().all(|length| length % 2 != steps % 2)
        }
        Reason::TooFewCells { cells, .. } | Reason::Bottleneck { cells, .. } => {
            longest < Some(cells)
        }
        Reason::ColourCount { steps, .. } => longest < Some(steps),
        Reason::TooLong {
            bound, attained, ..
        } => longest == Some(bound) || !attained && longest < Some(bound),
        Reason::Period {
            shortest: said,
            period,
            ..
        } => shortest == Some(said) && counts.keys().all(|n| (n - said) % period == 0),
        Reason::Gap { ref nearby, .. } => {
            let between = counts.range(nearby[0]..=nearby[nearby.len() - 1]);
            between.map(|(steps, _)| steps).eq(nearby)
        }
        Reason::SearchExhausted { steps } => !counts.contains_key(&steps),
        _ => false,
    }
}

/// The result, or `None` for a NO whose reason is true.
fn decided<T>(answer: Answer<T>, counts: &BTreeMap<u64, u64>, case: &str) -> Option<T> {
    match answer {
        Answer::Found(found) => Some(found),
        Answer::Impossible(reason) => {
            assert!(check_reason(counts, &reason), "{reason}: {case}");
            None
        }
        Answer::Unknown { cause, .. } => panic!("{cause}: {case}"),
    }
}

#[test]
fn every_question_is_answered_like_brute_force() {
    let options = Options::unlimited();
    let mut with_paths = 0;
    for (maze, finish) in small_courses(1200) {
        let counts = &brute_force(&maze, finish);
        with_paths += usize::from(!counts.is_empty());
        let paths = Paths::new(&maze).finish(finish);
        let case = &format!("{finish:?} {maze:?}");
        let count = |counting| {
            let count = decided(paths.count(counting, &options).unwrap(), counts, case);
            count.map_or(0, |count| count.to_u128().unwrap() as u64)
        };
        for steps in 0..=maze.grid().floor_count() + 2 {
            let expected = counts.get(&steps).copied().unwrap_or(0);
            let path = decided(paths.path(steps, &options).unwrap(), counts, case);
            assert_eq!(path.is_some(), expected > 0, "{steps} {case}");
            let counting = Counting::default().steps(steps);
            let counted = [counting, counting.at_most(3)].map(count);
            assert_eq!(counted, [expected, expected.min(3)], "{steps} {case}");
        }
        let total: u64 = counts.values().sum();
        let counted = [Counting::default(), Counting::default().at_most(9)].map(count);
        assert_eq!(counted, [total, total.min(9)], "{case}");
        let longest = decided(paths.longest(&options).unwrap(), counts, case);
        let longest = longest.map(|longest| longest.path.steps());
        assert_eq!(longest, counts.keys().last().copied(), "{case}");
        let lengths = decided(paths.lengths(&options).unwrap(), counts, case);
        let lengths = lengths.iter().flat_map(|lengths| lengths.possible());
        assert!(lengths.eq(counts.keys().copied()), "{case}");
    }
    assert!(with_paths > 400);
}

/// `None` if the question is settled before there is a graph.
pub(super) fn whole_graph(maze: &Maze, finish: Finish) -> Option<CorridorGraph> {
    let graph = |question: &Posed| {
        let region = (question.least_steps > 0).then(|| question.region(u64::MAX).unwrap());
        let region = region.filter(|region| question.missing_from(region).is_none());
        Ok(Answer::Found(
            region.map(|region| question.graph(region).unwrap()),
        ))
    };
    ask(maze, finish, &Options::unlimited(), graph)
        .unwrap()
        .found()?
}

#[test]
fn each_technique_alone_agrees_with_brute_force() {
    for (maze, finish) in small_courses(500) {
        let Some(graph) = &whole_graph(&maze, finish) else {
            continue;
        };
        let counts = brute_force(&maze, finish);
        let case = format!("{finish:?} {maze:?}");
        let is_sound = |trail: &Trail| {
            let paths = Paths::new(&maze).finish(finish);
            paths.include(&graph.path(trail), trail.steps.into())
        };

        let seekers = [Method::Weaver, Method::Walker, Method::Mender];
        let sought = together(graph, SearchGoal::Lengths, &seekers, 30_000);
        let is_real = |steps| counts.contains_key(steps);
        assert!(possible(&sought).iter().all(is_real), "{case}");
        assert!(
            sought.longest.steps == 0 || is_sound(&sought.longest),
            "{case}"
        );

        let lengths: Vec<u64> = counts.keys().copied().collect();
        check_bounding(graph, &lengths, is_sound, &case);
        for method in COMPLETE {
            let found = alone(graph, SearchGoal::Longest, method, AMPLE_TICKS);
            let longest = counts.keys().last().map_or(0, |&steps| steps as u32);
            assert_eq!(
                (found.open(), found.longest.steps),
                (None, longest),
                "{case}"
            );
            assert!(longest == 0 || is_sound(&found.longest), "{case}");
            for steps in graph.region.fewest_steps()..=graph.region.len() as u32 {
                let expected = counts.get(&steps.into()).copied().unwrap_or(0);
                let found = alone(graph, SearchGoal::Exactly(steps), method, AMPLE_TICKS);
                assert_eq!(found.open(), None, "{steps} {case}");
                let witness = found
                    .witness
                    .map(|trail| is_sound(&trail) && trail.steps == steps);
                assert_eq!(witness, (expected > 0).then_some(true), "{steps} {case}");
                if counts
                    .range(u64::from(steps)..)
                    .map(|(_, n)| n)
                    .sum::<u64>()
                    < 60
                {
                    let counted = count_alone(graph, Some(steps), Some(1000), method);
                    assert_eq!(counted, expected.into(), "{steps} {case}");
                }
            }
        }
        for method in [Method::Backtrack, Method::Sweep] {
            let lengths = possible(&alone(graph, SearchGoal::Lengths, method, u64::MAX));
            assert!(lengths.iter().eq(counts.keys()), "{case}");
            let total: u64 = counts.values().sum();
            assert_eq!(
                count_alone(graph, None, None, method),
                total.into(),
                "{case}"
            );
        }
    }
}

#[test]
fn beyond_brute_force_the_techniques_agree_with_the_sweep() {
    let mut woven = 0;
    for mut random in seeds(150) {
        let walls = Kind::RandomWalls(random.pick(&[0, 15, 25]));
        let grid = lay_out(walls, 5, random.between(8, 14), &mut random);
        let maze = with_marks(with_ends(&mut random, grid), &mut random);
        let finish = random.pick(&FINISHES);
        let Some(graph) = &whole_graph(&maze, finish) else {
            continue;
        };
        let lengths = possible(&alone(graph, SearchGoal::Lengths, Method::Sweep, u64::MAX));
        let longest = lengths.last().map(|&steps| steps as u32);
        for methods in [
            &[Method::Weaver, Method::Walker][..],
            &[Method::Backtrack],
            &[Method::Branch(Pursuit::Highest)],
            &[Method::Branch(Pursuit::Better)],
        ] {
            let found = together(graph, SearchGoal::Lengths, methods, 400_000);
            let is_true = |(steps, status): (u32, _)| match status {
                LengthStatus::Open => true,
                known => (known == LengthStatus::Possible) == lengths.contains(&steps.into()),
            };
            assert!(found.statuses().all(is_true), "{finish:?} {maze:?}");
            assert!(longest <= Some(found.ceiling()), "{finish:?} {maze:?}");
            woven += usize::from(methods.len() == 2 && found.longest.steps > 0);
        }
    }
    assert!(woven > 40);
}

#[test]
fn loops_and_free_ends_give_the_published_counts() {
    let count = |side, finish, through_every_cell: bool| {
        let maze = open_square(side);
        let paths = Paths::new(&maze).finish(finish);
        let counting = match through_every_cell {
            true => Counting::default().steps(paths.steps_to_cover()),
            false => Counting::default(),
        };
        let count = paths.count(counting, &Options::unlimited()).unwrap();
        count.found().unwrap().to_u128().unwrap()
    };
    // OEIS A003763.
    assert_eq!(count(6, Finish::Start, true), 1072);
    assert_eq!(count(10, Finish::Start, true), 467_260_456_608);
    // OEIS A145157.
    assert_eq!(count(5, Finish::Anywhere, true), 824);
    assert_eq!(count(7, Finish::Anywhere, true), 1_510_446);
}

#[test]
fn a_path_through_many_stops_is_found_in_a_large_maze() {
    let maze = crate::generate::maze(Kind::RandomWalls(10), 60, 60, 0, 1).unwrap();
    let options = Options::unlimited();
    let steps = 1000 + maze.start().manhattan(exit(&maze)) % 2;
    let planted = crate::exact::path(&maze, steps, &options).unwrap();
    let planted = planted.found().unwrap();
    let mut stops = planted.cells().skip(50).step_by(120);
    let maze = stops
        .try_fold(maze, |maze, cell| maze.with(cell, Mark::Stop))
        .unwrap();
    let answer = Paths::new(&maze).path(planted.steps(), &options).unwrap();
    assert_eq!(answer.found().unwrap().steps(), planted.steps());
}

#[test]
fn the_period_of_corridors_outlasts_a_start_or_a_stop_within_one() {
    let lattice = "S....\n.#.#.\n.....\n.#.#.\n....E";
    let maze: Maze = lattice.parse().unwrap();
    let with_stop = maze.with(Cell::new(2, 1), Mark::Stop).unwrap();
    assert_eq!(period(&whole_graph(&with_stop, Finish::Exit).unwrap()), 4);
    let shifted: Maze = lattice.replace("S.", ".S").parse().unwrap();
    assert_eq!(period(&whole_graph(&shifted, Finish::Start).unwrap()), 4);
}
