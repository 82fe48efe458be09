//! `puzzle` and `gen puzzle`.

use serde_json::json;

use crate::run;

const KINDS: [&str; 4] = ["fill", "loop", "zip", "numbrix"];

#[test]
fn what_is_made_has_one_solution_and_it_is_the_one_given() {
    for kind in KINDS {
        let make = ["gen", "puzzle", kind, "--size", "6x8", "--seed", "3"];
        let made = run(&make, "");
        assert_eq!(made.out.lines().count(), 6, "{made:?}");
        assert_eq!(run(&make, "").out, made.out);
        let solution = run(&[&make[..], &["--solution"]].concat(), "").out;
        let solved = run(&["puzzle", kind, "-"], &made.out);
        let unrated = solved.out.split_once("difficulty: ").unwrap().0;
        assert_eq!(unrated, solution + "\nthis is the only solution\n");
        assert_eq!((solved.code, solved.err.as_str()), (0, ""));
    }
}

#[test]
fn json_says_whether_the_solution_is_the_only_one() {
    let ask = |file| run(&["puzzle", "fill", "-", "--json"], file);
    let unique = json!({
        "status": "found", "steps": 3, "start": [1, 1], "end": [2, 1], "moves": "RDL", "unique": true,
        "difficulty": "easy"
    });
    assert_eq!(ask("S.\nE.").json(), [unique]);

    let two = ask("S.\n..").json().remove(0);
    let mut moves = [&two["moves"], &two["second"]["moves"]].map(|moves| moves.as_str().unwrap());
    moves.sort_unstable();
    assert_eq!(moves, ["DRU", "RDL"]);
    assert_eq!(two["unique"], false);
    assert_eq!(two["second"]["differs"], json!([[1, 1], [1, 2], [2, 1]]));

    let none = ask("S.\n.E");
    assert_eq!(none.code, 1);
    assert_eq!(none.json()[0]["status"], "none");
}

#[test]
fn a_second_solution_is_shown_where_it_differs() {
    let numbers = run(&["puzzle", "numbrix", "-"], "1 .\n. .").out;
    assert!(numbers.contains("differs in 2 cells"), "{numbers}");
    assert!(numbers.contains("*2") && numbers.contains("*4") && !numbers.contains("*3"));
    let line = run(&["puzzle", "loop", "-"], "....\n....\n....").out;
    let (first, second) = line.split_once("not unique").unwrap();
    assert!(!first.contains('━') && second.contains('━'), "{line}");
}

#[test]
fn thin_walls_are_obeyed_and_drawn() {
    let zip = "+--+--+--+\n|1 |     |\n+  +  +  +\n|      2 |\n+--+--+--+";
    let fenced = run(
        &["puzzle", "fill", "-"],
        "+--+--+\n|S |  |\n+  +  +\n|     |\n+--+--+",
    );
    assert_eq!(
        fenced.out,
        "S ║ ●\n│   │\n└───┘\n\nthis is the only solution\ndifficulty: easy\n"
    );
    let solved = run(&["puzzle", "zip", "-", "--json"], zip);
    assert_eq!(solved.json()[0]["moves"], "DRURD");
}

#[test]
fn utf_16_is_read() {
    let bytes: Vec<u8> = "\u{feff}1\t\r\n4\t\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert!(
        run(&["puzzle", "numbrix", "-"], bytes)
            .out
            .starts_with("1 2\n4 3\n")
    );
}

#[test]
fn a_bad_file_is_an_error_with_its_place() {
    let twice = run(&["puzzle", "zip", "-", "--json"], ". 2 1\n2 . .");
    assert_eq!((twice.code, twice.out.as_str()), (2, ""));
    assert!(twice.err.contains("<stdin>:2:1"), "{twice:?}");
}

#[test]
fn a_page_shows_the_solution_only_if_asked() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, flags: &[&str]| {
        let path = folder.path().join(name);
        let make = [
            "gen", "puzzle", "numbrix", "--size", "4", "--seed", "1", "--out",
        ];
        let made = run(&[&make[..], &[path.to_str().unwrap()], flags].concat(), "");
        assert_eq!((made.code, made.out.as_str()), (0, ""));
        std::fs::read(path).unwrap()
    };
    let numbers_on = |svg: Vec<u8>| {
        let svg = String::from_utf8(svg).unwrap();
        (1..=16)
            .filter(|number| svg.contains(&format!(">{number}</text>")))
            .count()
    };
    let text = String::from_utf8(write("puzzle.txt", &[])).unwrap();
    let clues = text.split_whitespace().filter(|&cell| cell != ".").count();
    assert_eq!(numbers_on(write("puzzle.svg", &[])), clues);
    assert_eq!(numbers_on(write("solved.svg", &["--solution"])), 16);
    assert!(write("puzzle.png", &[]).starts_with(b"\x89PNG"));
}

#[test]
fn a_limit_makes_no_puzzle() {
    let made = run(
        &[
            "gen",
            "puzzle",
            "zip",
            "--size",
            "30",
            "--time-limit",
            "0.000001",
        ],
        "",
    );
    assert_eq!((made.code, made.out.as_str()), (3, ""), "{made:?}");
    assert!(made.err.contains("--time-limit"));
}

#[test]
fn a_page_with_no_solution_frames_the_clues_that_clash() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("none.svg");
    let asked = ["puzzle", "numbrix", "-", "--out", path.to_str().unwrap()];
    assert_eq!(run(&asked, "1 . .\n. . .\n. . 3").code, 1);
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!(svg.matches(r##"stroke="#d55e00""##).count(), 2, "{svg}");
}
