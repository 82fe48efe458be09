//! Files that can be misread, each with its right answer or its refusal.

use crate::read::{self, Diagnostic, Hints, Reading, Remedy};
use crate::route::{self, Rules};
use crate::{Cell, Mark, Options};

fn read(text: &str, hints: &Hints) -> Result<Reading, Diagnostic> {
    read::maze(text.as_bytes(), hints)
}

fn steps(text: &str, hints: &Hints) -> Option<u64> {
    let maze = read(text, hints).and_then(Reading::into_maze);
    let maze = maze.unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
    route::steps(&maze, Rules::default(), &Options::default())
        .unwrap()
        .found()
}

fn legend(text: &str) -> Hints {
    Hints::default().legend(text.parse().unwrap())
}

fn rules(text: &str, hints: &Hints) -> Vec<String> {
    read(text, hints)
        .unwrap()
        .guesses()
        .map(|(rule, _)| rule.into())
        .collect()
}

#[test]
fn what_surrounds_a_maze_is_no_part_of_it() {
    for (text, expected, rule) in [
        ("3 4\nE  #\nS # \n    \n", 1, "size-line"),
        ("3 3\n  S\n ##\n  E\n", 6, "blanks-by-size"),
        ("3 4\nS\n ##\n E\n", 3, "blanks-by-size"),
        ("#1\n#####\n#S E#\n#####\n", 2, "title"),
        ("12345\n#####\n#S.E#\n#####\n", 2, "title"),
        ("#####\n#S.E#\n#####\n01234\n", 2, "note"),
        ("  01234\n0 #####\n1 #S E#\n2 #####\n", 2, "index"),
        ("1 S#E\n2 .#.\n3 ...\n", 6, "index"),
        ("a,b,c\nS,1,E\n0,0,0\n", 4, "header"),
        (",0,1,2\n0,S,1,E\n1,0,0,0\n", 4, "header-and-index"),
        (
            "   0  1  2\n0  S  1  E\n1  0  0  0\n",
            4,
            "header-and-index",
        ),
        ("S\t#\tE\n.\t\t\n", 4, "fields"),
        ("S . 12\n# E .\n", 4, "spaced-cells"),
    ] {
        assert_eq!(steps(text, &Hints::default()), Some(expected), "{text}");
        assert!(
            rules(text, &Hints::default()).contains(&rule.into()),
            "{text}"
        );
    }
}

#[test]
fn a_doubt_is_refused_and_its_remedy_settles_it() {
    for (text, expected) in [
        ("  S\n ##\n  E\n", 6),
        ("S    \n  #  \n    E\n", 6),
        ("#1\nS  #\n #E \n", 3),
        ("123\nS.E\n", 2),
        ("a,b,c\nS,.,E\n", 2),
        ("1,S,.\n2,.,.\n3,.,E\n", 3),
        ("S 0 0\n0 0 0\n0 0 7\n0 0 E\n", 5),
        ("S,0,0\n,1,1\n0,0,E\n", 4),
    ] {
        let fault = read(text, &Hints::default()).map(drop).expect_err(text);
        let hints = match fault.remedy().unwrap() {
            Remedy::Legend(text) => legend(text),
            &Remedy::Origin { line, column } => {
                Hints::default().origin(line as usize, column as usize)
            }
            other => panic!("{other:?} for {text}"),
        };
        assert_eq!(steps(text, &hints), Some(expected), "{text}");
    }
    assert_eq!(steps("123\nS.E\n", &Hints::default().origin(1, 1)), Some(4));
}

#[test]
fn a_legend_goes_before_the_usual_meanings() {
    for (text, given, expected) in [
        ("P0C\n1E1\n", "1=wall 0=floor P=start C=collect", Some(4)),
        (
            "1.0 inf 2\n7 30 9\n",
            "1=start 2=exit inf=wall 3..40=floor",
            Some(4),
        ),
        (
            "1 5 2\n0 0 0\n",
            "0..9=floor 1=start 2=exit 5=wall",
            Some(4),
        ),
        ("S#E", "S=start E=exit other=floor", Some(2)),
        ("S~E\n.#.", "~=wall", None),
        ("k.S|E", "k=key:z |=door:z", Some(6)),
        ("S=E\n...", "==wall", Some(4)),
        ("S E\n...", "space=wall", Some(4)),
        ("SFFG\nHHFH", "H=wall F=floor", Some(3)),
    ] {
        assert_eq!(steps(text, &legend(given)), expected, "{text}");
    }
    assert_eq!(
        steps("S~E", &legend("~=wall").legend("~=floor".parse().unwrap())),
        Some(2)
    );
    for given in [
        "#",
        "=wall",
        "#=lava",
        "a=key:ab",
        "9..1=wall",
        "#=wall,.=floor",
    ] {
        assert!(given.parse::<read::Legend>().is_err(), "{given}");
    }
}

#[test]
fn stops_are_passed_in_the_order_of_their_numbers() {
    for text in ["S 10 9 . E", "+--+--+--+--+\n|S  10 9  E |\n+--+--+--+--+"] {
        let stops: Vec<_> = read(text, &Hints::default())
            .unwrap()
            .marks()
            .filter(|&(_, mark)| mark == Mark::Stop)
            .collect();
        assert_eq!(
            stops,
            [2, 1].map(|column| (Cell::new(0, column), Mark::Stop)),
            "{text}"
        );
    }
}

#[test]
fn an_unknown_symbol_lists_them_all() {
    let fault = read("17,17,17\n17,-1,17\n17,17,17\n", &Hints::default()).unwrap_err();
    assert!(
        fault
            .help()
            .unwrap()
            .contains("`-1` x1 (unknown), `17` x8 (unknown)"),
        "{fault:?}"
    );
    assert_eq!(
        fault.remedy(),
        Some(&Remedy::Legend("17=wall -1=floor".into()))
    );
    assert_eq!((fault.places()[0].line, fault.places()[0].column), (2, 4));
}

#[test]
fn a_table_may_have_more_symbols_than_a_byte_holds() {
    let row = |row: usize| {
        (0..30)
            .map(|column| format!("{}.5", row * 30 + column))
            .collect::<Vec<_>>()
            .join(",")
    };
    let text = (0..30).map(row).collect::<Vec<_>>().join("\n");
    let reading = read(&text, &legend("0..600=floor other=wall")).unwrap();
    assert_eq!(reading.grid().floor_count(), 600);
    assert!(
        read(&text, &Hints::default())
            .unwrap_err()
            .help()
            .unwrap()
            .contains("and 800 more")
    );
}

#[test]
fn named_walls_warn_of_what_else_is_read_as_floor() {
    let warnings = |text, walls| {
        read(text, &Hints::default().wall(walls))
            .unwrap()
            .warnings()
            .to_vec()
    };
    assert!(
        warnings("S.<.E\n#####", "#")[0]
            .message()
            .contains("`<` is read as floor")
    );
    assert!(warnings("FFFF\nFHFH\nHFFF", "H").is_empty());
    assert_eq!(
        read("17 1\n7 17", &Hints::default().wall("17"))
            .unwrap()
            .grid()
            .floor_count(),
        2
    );
}

#[test]
fn a_start_in_a_wall_of_a_matrix_offers_the_other_wall() {
    let fault = read("1 1 0\n0 1 1", &Hints::default().from(Cell::new(0, 0))).unwrap_err();
    assert_eq!(fault.remedy(), Some(&Remedy::TheseWalls("0".into())));
}

#[test]
fn a_map_has_no_ends_of_its_own() {
    let map = "type octile\nheight 3\nwidth 3\nmap\nT.T\nT.T\nT.T\n";
    let fault = read(map, &Hints::default())
        .unwrap()
        .into_maze()
        .unwrap_err();
    assert_eq!(fault.remedy(), Some(&Remedy::Start));
}

#[test]
fn a_first_row_with_a_bad_field_is_no_title() {
    let fault = read("about 1,1,1\nS,0,E\n1,1,1\n", &Hints::default()).unwrap_err();
    assert!(fault.message().contains("`about 1` at 1,1"), "{fault}");
}

#[test]
fn an_unknown_symbol_that_runs_round_the_maze_is_offered_as_a_wall() {
    let fault = read("WWWWW\nWS.QW\nW.#EW\nWWWWW\n", &Hints::default()).unwrap_err();
    assert_eq!(
        fault.remedy(),
        Some(&Remedy::Legend("W=wall Q=floor".into()))
    );
}
