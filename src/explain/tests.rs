use super::Lesson;
use crate::read::contest::{Problem, Statement};
use crate::route::Rules;
use crate::{Maze, Options, generate, verify};

fn may_miss(method: &str) -> bool {
    ["DFS with a visited set", "greedy best-first"].contains(&method)
}

#[test]
fn with_costs_and_keys_each_route_is_legal_and_each_miss_is_explained() {
    let mut misses = std::collections::BTreeSet::new();
    for seed in 0..200 {
        let problem = Statement::sample(["doors", "costs"][seed as usize % 2]).unwrap();
        let maze = generate::case_of(&problem, 4, 4, seed).unwrap().maze;
        let lesson = Lesson::new(&maze, None, &Options::default()).unwrap();
        let best = lesson.rows[6].answer.clone();
        for row in lesson.rows[..6].iter().filter(|row| row.answer.is_some()) {
            assert_eq!(row.route.is_some(), best.as_deref() != Some("no way"));
            assert!(
                row.route
                    .iter()
                    .all(|route| verify::route(&maze, Rules::default(), route).is_ok())
            );
            if row.answer != best {
                let said = format!("{} found", &row.method[1..]);
                assert!(
                    lesson.remarks.iter().any(|remark| remark.contains(&said)),
                    "{lesson:?}"
                );
                misses.insert((row.method, maze.costs().is_some()));
            }
        }
    }
    let expected = [
        ("BFS, leg by leg", true),
        ("DFS with a visited set", false),
        ("DFS with a visited set", true),
        ("greedy best-first", true),
    ];
    assert_eq!(misses, expected.into());
}

#[test]
fn every_method_agrees_with_the_engine() {
    for seed in 0..300 {
        let problem = if seed % 3 == 0 {
            Problem::Key
        } else {
            Problem::Exact
        };
        let case = generate::case(problem, 4, 4, seed).unwrap();
        let rows = Lesson::new(&case.maze, case.question.steps(), &Options::default())
            .unwrap()
            .rows;
        assert!(
            rows.iter().all(|row| row.answer.is_some()
                && (row.answer == rows[0].answer || may_miss(row.method))),
            "{case}"
        );
        for row in rows.iter().filter(|row| row.trace.is_some()) {
            let is_found = !matches!(row.answer.as_deref(), Some("NO" | "no way"));
            assert_eq!(row.route.is_some(), is_found, "{case}");
            let Some(route) = &row.route else { continue };
            let verdict = match case.question.steps() {
                Some(steps) => {
                    assert_eq!(route.steps(), steps, "{case}");
                    verify::self_avoiding_to(&case.maze, Default::default(), route)
                }
                None => verify::route(&case.maze, Rules::default(), route),
            };
            assert_eq!(verdict, Ok(()), "{case}");
        }
    }
}

#[test]
fn a_deep_search_needs_no_deep_stack() {
    let corridor: Maze = format!("S{}D", ".".repeat(59_999)).parse().unwrap();
    let teach = move || {
        let lesson = Lesson::new(&corridor, None, &Options::default()).unwrap();
        assert_eq!(lesson.rows[0].answer.as_deref(), Some("60000"));
        let lesson = Lesson::new(&corridor, Some(60_000), &Options::default()).unwrap();
        assert_eq!(lesson.rows[0].answer.as_deref(), Some("YES"));
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(teach)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_route_is_cut_into_the_stretches_that_the_window_shows() {
    // Out to the key, which lies beyond the window, and back past the start.
    let maze: Maze = format!("DS{}K", ".".repeat(300)).parse().unwrap();
    let page = Lesson::new(&maze, None, &Options::default())
        .unwrap()
        .page(&maze, "");
    let out = "R".repeat(198);
    let back = "L".repeat(199);
    let stretches = format!(r#""stretches":[[1,"{out}"],[199,"{back}"]]"#);
    assert_eq!(page.matches(&stretches).count(), 6);
}
