//! `exact`, `longest`, `lengths` and `count` with loops, free ends, stops, keys and arrows.

use crate::run;

fn answer(command: &str, maze: &str) -> String {
    let (name, flags) = command.split_once(' ').unwrap_or((command, ""));
    let arguments: Vec<&str> = [name, "-"]
        .into_iter()
        .chain(flags.split_whitespace())
        .collect();
    let done = run(&arguments, maze.replace('/', "\n"));
    assert!(done.code < 2, "{done:?}");
    done.out.trim_end().into()
}

#[test]
fn each_rule_reaches_the_engine() {
    for (command, maze, expected) in [
        ("count --loop", "S../...", "2"),
        ("count --loop", "S../..E", "2"),
        ("count --loop --cover", "..../..../..../....", "6"),
        (
            "count --loop --cover",
            " ##### / #S.## / #..## / ##### ",
            "1",
        ),
        ("count --loop --arrows", "S>./.>.", "0"),
        ("count --free-end", "S./..", "6"),
        ("count --free-end", "#.##/#..#/####", "2"),
        ("lengths --free-end", "S.1..", "2, 3, 4"),
        ("lengths", "S2./.1./..E", "6, 8"),
        ("lengths --via 2,2 --via 1,2", "S../.../..E", "6, 8"),
        ("lengths", "S.K/.../K.E", "8"),
        ("count --arrows", "S<./..E", "1"),
    ] {
        let said = answer(command, maze);
        let said = if said.starts_with("none") { "0" } else { &said };
        assert_eq!(said, expected, "{command} on {maze}");
    }
}

#[test]
fn each_new_reason_is_put_in_words() {
    for (command, maze, words) in [
        (
            "longest --loop",
            "S..",
            "no loop passes through the start at 1,1",
        ),
        (
            "exact --loop --steps 5",
            "S../...",
            "even number of steps, and 5 is odd",
        ),
        (
            "exact --loop --steps 2",
            "S../...",
            "no path has fewer than 4 steps",
        ),
        (
            "longest",
            "S.E/#1#",
            "the stop at 2,2 lies behind a bottleneck",
        ),
        ("longest --free-end", "S#.", "the start at 1,1 is walled in"),
        ("longest --arrows", "S<E", "goes against an arrow"),
        ("longest", "S.2.1.E", "no path of any length"),
        (
            "longest --via 1,3 --via 1,2",
            "S.E",
            "would have to enter 1,3 twice",
        ),
    ] {
        let said = answer(command, maze);
        assert!(said.starts_with("none: ") && said.contains(words), "{said}");
    }
}

#[test]
fn a_start_that_is_the_exit_offers_a_loop() {
    let done = run(&["exact", "-", "--steps", "4", "--to", "1,1"], "S.\n..");
    assert_eq!(done.code, 1);
    assert!(done.err.contains("--loop"), "{done:?}");
}

#[test]
fn explain_refuses_what_its_methods_cannot_honour() {
    for maze in ["S.1.E", "S.K.E", "S.>.E"] {
        let done = run(&["explain", "-", "--steps", "2", "--arrows"], maze);
        assert_eq!(done.code, 2, "{done:?}");
    }
}

#[test]
fn blanks_that_may_be_a_margin_need_a_start() {
    let pocket = "......\n.####.\n.#  #.\n.#  #.\n.####.\n......";
    let done = run(&["count", "-", "--loop", "--cover"], pocket);
    assert!(done.code == 2 && done.err.contains("--from"), "{done:?}");
}

#[test]
fn an_exit_cannot_be_given_with_another_ending() {
    for ending in ["--loop", "--free-end"] {
        let done = run(&["longest", "-", ending, "--to", "2,2"], "S.\n..");
        assert_eq!(done.code, 2, "{done:?}");
    }
}
