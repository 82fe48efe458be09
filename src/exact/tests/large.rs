//! Plain mazes beyond brute force: the techniques against each other, and under symmetry.

use super::*;

fn medium_maze(random: &mut Random) -> Maze {
    let rows = random.between(6, 9);
    let columns = random.between(6, 22);
    let grid = if random.one_in(3) {
        lay_out(Kind::Loops, 2 * rows + 1, columns + 8, random)
    } else {
        any_grid(random, rows, columns)
    };
    with_ends(random, grid)
}

#[test]
fn the_matching_proves_its_bound_after_any_decisions() {
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    for mut random in seeds(300) {
        let Some(graph) = graph_for(&medium_maze(&mut random), u64::MAX) else {
            continue;
        };
        let meter = &mut budget.meter();
        let niches = match random.one_in(2) {
            true => Niche::all(&graph, &Faces::new(&graph, meter).unwrap(), meter).unwrap(),
            false => Vec::new(),
        };
        let gadgets = Arc::new(Gadgets::new(&graph, niches));
        let mut tree = Tree::new(gadgets.nodes());
        let mut matching = Matching::new(&graph, gadgets);
        let mut from_one_root = matching.clone();
        from_one_root.solve(0, &mut tree, meter).unwrap();
        let solving = matching.solve_all_at_once(0, &mut tree, u64::MAX, meter);
        assert_eq!(solving, Ok(Solving::Optimal));
        assert_eq!(matching.most_steps(), from_one_root.most_steps());
        for _ in 0..30 {
            let solving = matching.solve(0, &mut tree, meter).unwrap();
            assert!(matching.is_proved());
            if solving != Solving::Optimal {
                break;
            }
            let cover = matching.cover();
            let mut steps = 0;
            for (edge, &is_used) in (0..).zip(&cover) {
                assert_ne!(
                    matching.use_of(edge),
                    if is_used { Use::Banned } else { Use::Forced }
                );
                steps += i64::from(is_used) * i64::from(graph.edge(edge).steps);
            }
            assert_eq!(steps, matching.most_steps());
            for vertex in 0..graph.vertices.len() as u32 {
                let degree = graph
                    .around(vertex)
                    .filter(|&(edge, _)| cover[edge as usize])
                    .count();
                assert!(if graph.is_terminal(vertex) {
                    degree == 1
                } else {
                    degree == 0 || degree == 2
                });
            }
            let edge = random.below(cover.len()) as u32;
            if matching.use_of(edge) == Use::Free && !matching.is_in_niche(edge) {
                matching.decide(edge, random.pick(&[Use::Forced, Use::Banned]));
            }
        }
    }
}

/// The maze mirrored, with rows for columns, and with its ends swapped.
fn turned(maze: &Maze) -> Maze {
    let old = maze.grid();
    let last = maze.grid().rows() - 1;
    let new_place = |cell: Cell| Cell::new(cell.column, last - cell.row);
    let mut grid = Grid::from_fn(old.columns(), old.rows(), |cell| {
        old.is_floor(Cell::new(last - cell.column, cell.row))
    })
    .unwrap();
    for (cell, side) in old
        .cells()
        .flat_map(|cell| (0..4).map(move |side| (cell, side)))
    {
        if old.is_floor(cell.neighbour(Direction::ALL[side]))
            && old.step(cell, Direction::ALL[side]).is_none()
        {
            grid.add_thin_wall(new_place(cell), Direction::ALL[(side + 1) % 4]);
        }
    }
    Maze::new(grid, new_place(exit(maze)))
        .unwrap()
        .with(new_place(maze.start()), Mark::Exit)
        .unwrap()
}

fn mirrored(maze: &Maze) -> Option<Maze> {
    let old = Some(maze.grid()).filter(|grid| !grid.has_thin_walls())?;
    let flip = |cell: Cell| Cell::new(cell.row, old.columns() - 1 - cell.column);
    let grid = Grid::from_fn(old.rows(), old.columns(), |cell| old.is_floor(flip(cell))).ok()?;
    Maze::new(grid, flip(maze.start()))
        .ok()?
        .with(flip(exit(maze)), Mark::Exit)
        .ok()
}

#[test]
fn beyond_brute_force_the_techniques_agree_under_symmetry() {
    for mut random in seeds(60) {
        let maze = medium_maze(&mut random);
        let Some(graph) = graph_for(&maze, u64::MAX) else {
            continue;
        };
        let lengths = possible(&alone(&graph, SearchGoal::Lengths, Method::Sweep, u64::MAX));
        let count = count_alone(&graph, None, None, Method::Sweep);
        for (other, threads) in [turned(&maze)]
            .into_iter()
            .chain(mirrored(&maze))
            .zip([1, 3])
        {
            let graph = graph_for(&other, u64::MAX).unwrap();
            let options = Options::unlimited().threads(threads);
            for aim in [Pursuit::Highest, Pursuit::Better] {
                let found = alone(&graph, SearchGoal::Longest, Method::Branch(aim), 3_000_000);
                assert!(
                    (found.longest.steps..=found.ceiling())
                        .contains(&(*lengths.last().unwrap() as u32)),
                    "{other:?}"
                );
            }
            assert!(
                exact::lengths(&other, &options)
                    .unwrap()
                    .found()
                    .unwrap()
                    .possible()
                    .eq(lengths.iter().copied()),
                "{other:?}"
            );
            assert_eq!(
                exact::count(&other, Counting::default(), &options)
                    .unwrap()
                    .found()
                    .unwrap()
                    .to_string(),
                count.to_string()
            );
            let steps = lengths[0] + 2 * random.below(graph.region.len() / 2) as u64;
            assert_eq!(
                exact::exists(&other, steps, &options).unwrap().decided(),
                Ok(lengths.contains(&steps)),
                "{other:?} {steps}"
            );
        }
    }
}

#[test]
fn the_dense_count_agrees_with_the_sweep() {
    let options = Options::unlimited();
    let mut compared = 0;
    for mut random in seeds(150) {
        let columns = random.between(4, 7);
        let rows = columns + random.pick(&[0, 1, 2, 9, 50]);
        let mut grid = lay_out(
            Kind::RandomWalls(random.pick(&[0, 3])),
            rows,
            columns,
            &mut random,
        );
        grid.add_thin_wall(any_cell(&mut random, &grid), random.pick(&Direction::ALL));
        let [start, end] = [0, rows - 1].map(|row| Cell::new(row, random.below(columns)));
        let Ok(maze) = Maze::new(grid, start).and_then(|maze| maze.with(end, Mark::Exit)) else {
            continue;
        };
        let Some(graph) = graph_for(
            &if random.one_in(2) {
                turned(&maze)
            } else {
                maze
            },
            u64::MAX,
        ) else {
            continue;
        };
        for (steps, visiting) in [
            (None, Visiting::AnyCells),
            (Some(graph.region.len() as u32 - 1), Visiting::EveryCell),
        ] {
            let Some(field) = UprightRegion::of(&graph.region, visiting) else {
                continue;
            };
            let expected = Ok(count_alone(&graph, steps, None, Method::Sweep));
            on_every_back_end(|| {
                assert_eq!(field.count(&mut Budget::new(&options).meter()), expected)
            });
            compared += 1;
        }
    }
    assert!(compared > 150);
}

#[test]
fn corner_to_corner_counts_are_the_published_ones() {
    let count = |side, counting| {
        exact::count(&open_square(side), counting, &Options::unlimited())
            .unwrap()
            .found()
            .unwrap()
            .to_string()
    };
    // OEIS A007764.
    for (side, paths) in [
        (1, "1"),
        (3, "12"),
        (5, "8512"),
        (8, "789360053252"),
        (10, "41044208702632496804"),
    ] {
        on_every_back_end(|| assert_eq!(count(side, Counting::default()), paths));
    }
    // OEIS A001184.
    for (side, paths) in [(3, "2"), (5, "104"), (7, "111712"), (9, "2688307514")] {
        let every_cell = Counting::default().steps((side * side) as u64 - 1);
        on_every_back_end(|| assert_eq!(count(side, every_cell), paths));
    }
    assert_eq!(
        count(31, Counting::default().steps(60)),
        "118264581564861424"
    );
    assert_eq!(count(31, Counting::default().steps(960).at_most(3)), "3");
}

#[test]
fn a_cancelled_search_gives_what_it_has() {
    let maze = crate::generate::maze(Kind::RandomWalls(20), 90, 90, 0, 1).unwrap();
    let flag = Arc::new(AtomicBool::new(false));
    let options = Options::unlimited()
        .cancel_on(Arc::clone(&flag))
        .on_progress(move |progress| {
            flag.store(
                progress.best > Some(2000.0),
                std::sync::atomic::Ordering::Relaxed,
            );
        });
    let Answer::Unknown {
        cause: GaveUp::Cancelled,
        best: Some(best),
    } = exact::longest(&maze, &options).unwrap()
    else {
        panic!()
    };
    assert!(
        verify::self_avoiding_to(&maze, Default::default(), &best.path).is_ok()
            && (2001..best.upper_bound).contains(&best.path.steps())
    );
}
