//! Costs, diagonals, arrows, portals and spent keys, as the command takes and tells them.

use serde_json::{Value, json};

use crate::run;

fn route(maze: &str, flags: &[&str]) -> Value {
    run(&[&["route", "-", "--json"], flags].concat(), maze)
        .json()
        .remove(0)
}

#[test]
fn a_cost_is_given_beside_the_steps() {
    let ends = ["--costs", "--from", "1,1", "--to", "1,3"];
    for grid in [
        "1 9 1\n1 2.5 1\n",
        "1,inf,1\n1,2.5,1\n",
        "[[1,-1,1],[1,2.5,1]]",
        "2 3\n1 0 1\n1 2.5 1\n",
    ] {
        let answer = route(grid, &ends);
        assert_eq!(
            json!([answer["steps"], answer["cost"], answer["moves"]]),
            json!([4, 5.5, "DRRU"]),
            "{grid}"
        );
    }
    // A first row of costs is not dropped as a size line or a title.
    let like_a_size = "2 3 4\n9 9 9\n9 9 9\n";
    let doubted = run(&[&["route", "-"][..], &ends].concat(), like_a_size);
    assert_eq!(doubted.code, 2);
    let from_the_top = [&ends[..], &["--origin", "1,1"]].concat();
    assert_eq!(route(like_a_size, &from_the_top)["cost"], 7);
    assert_eq!(route("12 3 4\n1 1 1\n1 1 1\n", &ends)["cost"], 7);
    assert_eq!(route("131\n111\n", &ends)["cost"], 4);
}

#[test]
fn a_diagonal_or_a_jump_is_given_as_cells() {
    let answer = route(
        "S#\n#E",
        &[
            "--diagonal",
            "--corners",
            "squeeze",
            "--diagonal-cost",
            "1.5",
        ],
    );
    assert_eq!(
        json!([answer["cost"], answer["cells"], answer["moves"]]),
        json!([1.5, [[1, 1], [2, 2]], null])
    );
    assert_eq!(route("S#\n.E", &["--diagonal"])["moves"], "DR");
    let answer = route("SO#OE", &["--legend", "O=portal"]);
    assert_eq!(
        json!([answer["steps"], answer["cost"], answer["cells"][2]]),
        json!([3, null, [1, 4]])
    );
}

#[test]
fn each_rule_has_its_reason_for_no_way() {
    for (maze, flag, reason) in [
        (
            "@aA.A^",
            "--spend-keys",
            "every way needs more keys than it finds: no key a is left for the door at 1,5",
        ),
        (
            "S.<.E",
            "--arrows",
            "every way goes against an arrow: the one at 1,3 bars the way",
        ),
    ] {
        let done = run(&["route", "-", flag], maze);
        assert_eq!((done.code, done.out), (1, format!("none: {reason}\n")));
    }
}

#[test]
fn a_bad_cost_or_a_lone_portal_is_an_error_with_its_place() {
    for (maze, flags, place) in [
        ("S 1 1\n1 lava E\n", &["--costs"][..], "<stdin>:2:3"),
        ("S,1,1\n1,NaN,E\n", &["--costs"], "<stdin>:2:3"),
        ("S,1,1\n1,q,E\n", &["--costs"], "<stdin>:2:3"),
        ("S.O.E", &["--legend", "O=portal"], "<stdin>:1:3"),
        ("S.~.E", &["--legend", "~=cost:much"], "~=cost:much"),
        ("S.E", &["--diagonal", "--diagonal-cost", "0"], "diagonal"),
    ] {
        let done = run(&[&["route", "-"], flags].concat(), maze);
        assert!(
            done.code == 2 && done.err.contains(place),
            "{maze}: {}",
            done.err
        );
    }
}

#[test]
fn a_command_for_plain_steps_refuses_the_rules() {
    let code = |command, legend| run(&[command, "-", "--legend", legend], "S~.~E").code;
    for command in ["longest", "lengths", "count", "paths"] {
        for legend in ["~=cost:2", "~=portal"] {
            assert_eq!(code(command, legend), 2, "{command} {legend}");
        }
    }
    assert_eq!(code("explain", "~=portal"), 2);
    assert_eq!(code("explain", "~=left"), 2);
    assert_eq!(code("longest", "~=left"), 1);
}

#[test]
fn a_none_says_if_squeezing_between_corners_would_give_a_route() {
    for (maze, flags, says_so) in [
        ("S#\n#E", &["--diagonal"][..], true),
        ("S#\n#E", &["--diagonal", "--corners", "touch"], true),
        ("S#\n#E", &[], false),
        ("S#.\n##E", &["--diagonal"], false),
        ("@#.\n#A^", &["--diagonal"], false),
    ] {
        for command in ["route", "audit"] {
            let done = run(&[&[command, "-"], flags].concat(), maze);
            assert_eq!(
                (done.code, done.out.contains("squeeze")),
                (1, says_so),
                "{maze}"
            );
        }
    }
}
