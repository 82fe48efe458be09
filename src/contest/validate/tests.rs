use super::{Breach, breaches};
use crate::read::contest::Problem;

fn check(problem: Problem, text: &str, expected: &[(usize, usize, &str)]) {
    let found = breaches(text.as_bytes(), problem.statement());
    let is_expected = |(found, &(line, column, words)): (&Breach, &(usize, usize, &str))| {
        (found.line, found.column) == (line, column) && found.message.contains(words)
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_expected),
        "{text}: {found:?}"
    );
}

#[test]
fn the_largest_size_is_only_out_of_bounds() {
    let most = u64::MAX;
    for (problem, text) in [
        (Problem::Key, format!("1\n{most} 1 1 1 2 2 2\n0 0\n")),
        (Problem::Exact, format!("{most} {most} 2\nS.D\n0 0 0\n")),
    ] {
        let found = breaches(text.as_bytes(), problem.statement());
        assert!(found[0].message.contains("must be from 2"), "{found:?}");
    }
}

#[test]
fn a_key_file_is_held_to_each_rule() {
    let check = |text, expected: &[_]| check(Problem::Key, text, expected);
    check("1\n2 1 1 1 2 2 2\n0 0\n1 0\n", &[]);
    check(
        "1\r\n2 1 1  1 2 2 2\r\n0 0 \r\n\r\n1 0",
        &[
            (1, 2, "CRLF"),
            (2, 6, "single"),
            (3, 4, "ends the line"),
            (4, 1, "blank"),
            (5, 4, "line feed"),
        ],
    );
    check(
        "1\n2 1 1 1 1 2 1\n0 0\n1 0\n",
        &[(2, 7, "same cell"), (2, 11, "in a wall")],
    );
    check(
        "1\n3 1 1 1 2 3 3\n0 0 0\n1 1 1\n0 0 0\n",
        &[(2, 11, "no way from the key")],
    );
    check(
        "2\n2 1 1 1 3 2 2\n0 2\n",
        &[
            (2, 1, "has 1"),
            (2, 9, "from 1 to 2"),
            (3, 3, "`0` for floor or `1` for wall"),
            (4, 1, "file ends"),
        ],
    );
    check(
        "0\n2 1 1 1 2 2 2\n",
        &[(1, 1, "from 1 to 10"), (2, 1, "after the end")],
    );
}

#[test]
fn an_exact_file_is_held_to_each_rule() {
    let check = |text, expected: &[_]| check(Problem::Exact, text, expected);
    check("2 2 2\nS.\n.D\n0 0 0\n", &[]);
    check("2 2 2\nS.\n.D\n", &[(4, 1, "terminator")]);
    check(
        "1 2 50\nSD\n0 0 0\n\n",
        &[(1, 1, "rows is 1"), (1, 5, "steps is 50"), (4, 1, "blank")],
    );
    check(
        "2 2 02\nSS\n.x.\n0 0 0\n",
        &[
            (1, 1, "no door"),
            (1, 5, "leading zero"),
            (2, 2, "second start"),
            (3, 2, "`x`"),
            (3, 3, "3 cells"),
        ],
    );
}
