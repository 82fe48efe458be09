//! Files that can be misread, each with its right answer or its refusal.

use crate::read::{self, Diagnostic, Hints, Reading, Remedy, Setting};
use crate::route::{self, Rules};
use crate::{Cell, GaveUp, Mark, Options};

fn read(text: &str, hints: &Hints) -> Result<Reading, Diagnostic> {
    read::maze(text.as_bytes(), hints)
}

/// The cost of the way out, which on a plain maze is its steps.
fn cost(text: &str, hints: &Hints) -> Option<f64> {
    let maze = read(text, hints).and_then(Reading::into_maze);
    let maze = maze.unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
    let answer = route::shortest(&maze, Rules::default(), &Options::default());
    answer.unwrap().found().map(|walk| walk.cost())
}

fn steps(text: &str, hints: &Hints) -> Option<u64> {
    cost(text, hints).map(|cost| cost as u64)
}

#[track_caller]
fn refusal(text: &str, hints: &Hints) -> Diagnostic {
    read(text, hints).map(drop).expect_err(text)
}

/// The costs that the offers for `text` lead to.
#[track_caller]
fn offered(text: &str, hints: &Hints) -> Vec<Option<f64>> {
    let refusal = refusal(text, hints);
    let whole = refusal.offers().iter().filter(|offer| !offer.lacks_ends);
    whole
        .map(|offer| {
            cost(
                text,
                &offer.settings.iter().fold(hints.clone(), Hints::with),
            )
        })
        .collect()
}

/// The first legend that is offered for `text`.
fn offered_legend(text: &str) -> String {
    match &refusal(text, &Hints::default()).offers()[0].settings[..] {
        [Setting::Legend(legend)] => legend.to_string(),
        other => panic!("{other:?}"),
    }
}

/// From the top left corner to this column of the first row, counted from 1.
fn across(column: usize) -> Hints {
    Hints::default()
        .from(Cell::new(0, 0))
        .to(Cell::new(0, column - 1))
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
        ("3 3\n  S\n ##\n  E\n", 6, "size-line"),
        ("3 4\nS\n ##\n E\n", 3, "size-line"),
        ("(2, 3)\nS#E\n...\n", 4, "size-line"),
        ("#1\n#####\n#S E#\n#####\n", 2, "title"),
        ("12345\n#####\n#S.E#\n#####\n", 2, "header"),
        ("#####\n#S.E#\n#####\n01234\n", 2, "header"),
        ("  01234\n0 #####\n1 #S E#\n2 #####\n", 2, "index"),
        ("1 S#E\n2 .#.\n3 ...\n", 6, "index"),
        ("a,b,c\nS,1,E\n0,0,0\n", 4, "header"),
        (",0,1,2\n0,S,1,E\n1,0,0,0\n", 4, "index"),
        ("   0  1  2\n0  S  1  E\n1  0  0  0\n", 4, "index"),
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
fn a_row_of_one_symbol_is_never_dropped() {
    for (text, expected) in [
        ("##S####\n## ####\n       \n#### ##\n####E##\n", 6),
        ("#######\n#S#   #\n       \n#   #E#\n#######\n", 6),
        ("S.#.E\n..#..\nooooo\n", 8),
        ("S.#.E\n..#..\nowowo\n", 8),
    ] {
        match read(text, &Hints::default()) {
            Ok(_) => assert_eq!(steps(text, &Hints::default()), Some(expected), "{text}"),
            Err(_) => assert!(
                offered(text, &Hints::default()).contains(&Some(expected as f64)),
                "{text}"
            ),
        }
    }
}

#[test]
fn a_line_as_wide_as_the_rows_is_not_dropped_for_its_words() {
    let rows = "#######.#\n#E......#\n#########\n";
    for line in ["Start....", "..Exit...", "#Wall#Up#"] {
        for text in [format!("{line}\n{rows}"), format!("{rows}{line}\n")] {
            refusal(&text, &Hints::default());
        }
    }
    let titled = format!("Start....\n{rows}");
    assert!(offered(&titled, &Hints::default()).contains(&Some(7.0)));
    assert_eq!(
        steps(&format!("Labyrinth\n{rows}"), &Hints::default()),
        Some(7)
    );
}

#[test]
fn a_drawing_without_posts_has_no_way_through_its_corners() {
    for text in [
        " - - - \n|S|. E|\n     - \n|. . .|\n - - - \n",
        "2 3\n - - -\n|S|  E|\n     -\n|     |\n - - -\n",
        " --- --- ---\n| S |     E |\n         ---\n|           |\n --- --- ---\n",
        " ________\n|S |   E_|\n|________|\n",
        " __ __ __\n|S |   E |\n|  |   __|\n|        |\n|__ __ __|\n",
    ] {
        assert_eq!(steps(text, &Hints::default()), Some(4), "{text}");
    }
    let underlined = " _____\n| |  _|\n|_ _ _|\n";
    assert_eq!(steps(underlined, &across(3)), Some(4));
    let covered = refusal(" _ _ _\n|S|  E|\n|_ _|_|\n", &Hints::default());
    assert!(covered.to_string().contains("a mark hides"), "{covered}");
}

#[test]
fn a_markdown_table_is_a_maze_and_its_labels_are_in_doubt() {
    let rule = "|---|---|---|\n";
    let [first, others] = ["| S | # | E |\n", "| . | # | . |\n| . | . | . |\n"];
    assert_eq!(
        steps(&format!("{first}{rule}{others}"), &Hints::default()),
        Some(6)
    );
    let indexed = "|   | 1 | 2 | 3 |\n|---|---|---|---|\n| 1 | S | # | E |\n| 2 | . | # | . |\n| 3 | . | . | . |\n";
    for text in [&format!("| 0 | 1 | 2 |\n{rule}{first}{others}"), indexed] {
        assert_eq!(offered(text, &Hints::default())[0], Some(6.0), "{text}");
    }
}

#[test]
fn a_table_of_measures_is_offered_as_costs_first() {
    for text in ["1 2 7\n4 1 1\n9 5 1\n", "1;2;1\n1,5;3,5;1\n7;1;1\n"] {
        let refusal = refusal(text, &Hints::default());
        assert_eq!(refusal.offers()[0].settings, [Setting::Costs], "{text}");
        let mut gists = refusal.offers().iter().map(|offer| &offer.gist);
        assert!(!gists.any(|gist| gist.contains("the start")), "{text}");
    }
}

#[test]
fn a_contest_file_whose_first_case_has_no_door_is_no_maze() {
    let refusal = refusal("1 3 2\nS..\n1 3 2\nS.D\n0 0 0\n", &Hints::default());
    assert!(
        refusal.message().contains("case 1 has no door"),
        "{refusal}"
    );
}

#[test]
fn the_symbols_and_layers_are_known_whether_or_not_the_file_is_refused() {
    let text = r#"{"a": [[0, 1], [7, 0]], "b": [[0, 1], [0, 0]]}"#;
    let listed = |contents: &read::Contents| {
        assert_eq!(contents.layers(), ["a", "b"]);
        let entry = |used: read::SymbolInUse| {
            format!(
                "{} x{} {}",
                used.symbol,
                used.count,
                used.meaning.unwrap_or_default()
            )
        };
        contents.symbols().map(entry).collect::<Vec<_>>()
    };
    let refusal = refusal(text, &Hints::default().layer("a"));
    assert_eq!(
        listed(refusal.contents()),
        ["0 x2 floor", "1 x1 wall", "7 x1 "]
    );
    let reading = read(text, &legend("7=cost:2").layer("a")).unwrap();
    assert_eq!(listed(reading.contents())[2], "7 x1 cost:2");
}

#[test]
fn a_small_matrix_is_no_sign_that_1_is_floor() {
    assert_eq!(steps("S 1 E\n0 1 0\n0 0 0\n", &Hints::default()), Some(6));
}

#[test]
fn no_offer_makes_a_maze_of_what_is_none() {
    for text in [
        "┌───┐\n│ ╷ │\n└─┴─┘\n",
        "|  _|  |\n|_  | _|\n|___|__|\n",
        "(1, 2) (3, 4)\n(5, 6) (7, 8)\n(2, 1) (4, 3)\n",
    ] {
        assert_eq!(refusal(text, &Hints::default()).offers(), [], "{text}");
    }
}

#[test]
fn a_layout_in_doubt_is_refused_and_each_reading_is_offered() {
    for (text, expected) in [
        ("  S\n ##\n  E\n", &[Some(6), None][..]),
        ("S    \n  #  \n    E\n", &[Some(6), Some(4)]),
        ("S \n# \nE \n", &[Some(4), None]),
        ("S,,\nX,X,\nE,,\n", &[Some(6), None]),
        ("#1\nS  #\n #E \n", &[Some(3), Some(5)]),
        ("123\nS.E\n", &[Some(2), Some(4)]),
        ("a,b,c\nS,.,E\n", &[Some(2)]),
        ("1,S,.\n2,.,.\n3,.,E\n", &[Some(3), Some(5)]),
        ("S 0 0\n0 0 0\n0 0 7\n0 0 E\n", &[Some(5)]),
        ("S,0,0\n,1,1\n0,0,E\n", &[Some(4), None]),
        ("S#E\n.#.\n\n.#.\n...\n", &[Some(8), None]),
        ("2 2 3\nS#E\n.#.\n\n###\n...\n", &[]),
        ("3 4\n1 1\n1 4\nS#.E\n.#.#\n...#\n", &[Some(7)]),
        ("S#E\n...\n\n1 1\n1 3\n", &[Some(4)]),
    ] {
        let offered = offered(text, &Hints::default());
        for steps in expected {
            assert!(offered.contains(&steps.map(f64::from)), "{text}{offered:?}");
        }
    }
}

#[test]
fn a_symbol_with_a_second_likely_meaning_is_refused_and_that_is_offered() {
    let unmarked = Hints::default();
    for (text, hints, expected) in [
        ("S.E.*\n.###.\n*....\n", &unmarked, 10),
        ("**X*\nX*X*\n****\n", &across(4), 7),
        ("1911\n1919\n1111\n", &across(4), 7),
        ("131,673,234\n201,96,342\n", &across(3), 873),
        ("S 5 3\n2 8 E\n", &unmarked, 9),
        ("1 0 1\n1 0 1\n1 1 1\n", &across(3), 6),
        ("S 1 0\n1 1 1\n0 1 E\n", &unmarked, 4),
        (
            "0000000\n0S10110\n0110110\n0110110\n01111E0\n0000000\n",
            &unmarked,
            7,
        ),
        ("S 0 E\n1 1 1\n", &legend("1=floor"), 4),
        (
            "%%%%%%%\n%P   .%\n% %%% %\n%.    %\n%%%%%%%\n",
            &unmarked,
            8,
        ),
        (
            "start,stone wall,exit\nfloor,stone wall,floor\nfloor,floor,floor\n",
            &unmarked,
            6,
        ),
        ("#########\n#S.e...E#\n#########\n", &unmarked, 6),
        ("#######\n#@...E#\n#.k####\n#######\n", &unmarked, 4),
        ("#######\n#@...X#\n#######\n", &unmarked, 4),
        ("3 4\n0 1 0 0\n0 1 0 1\n0 0 0 1\n0 0 0 2\n", &across(3), 6),
        ("S.^.E\n.###.\n.....\n", &unmarked, 8),
        ("S.x.E\n.###.\n.....\n", &unmarked, 8),
        ("S.v.E\n.###.\n.....\n", &unmarked, 8),
        ("S.D.E\n.###.\n.....\n", &unmarked, 8),
        ("S.w.E\n.w#w.\n.....\n", &unmarked, 8),
        (
            "1,2,3,4,5,6,7,8\n9,9,9,9,9,9,9,1\n1,1,1,1,1,1,1,1\n",
            &across(4).costs(),
            9,
        ),
    ] {
        let offered = offered(text, hints);
        assert!(
            offered.contains(&Some(expected.into())),
            "{text}{offered:?}"
        );
    }
}

#[test]
fn a_waived_doubt_gives_the_usual_reading_and_a_warning() {
    let hints = Hints {
        waives_doubts: true,
        ..Hints::default()
    };
    for (text, expected) in [
        ("S.x.E\n#####", Some(4)),
        ("S*E\n###", None),
        ("  S\n ##\n  E", None),
    ] {
        assert_eq!(steps(text, &hints), expected, "{text}");
        assert_eq!(read(text, &hints).unwrap().warnings().len(), 1, "{text}");
    }
}

#[test]
fn a_number_has_the_value_that_its_table_shows() {
    let hints = across(2).costs();
    for (text, expected) in [
        ("1;7,5\n9;9", 7.5),
        ("1;1.000\n9999;2000,5", 1000.0),
        ("1,\"1,000\"\n9999,2000.5", 1000.0),
        ("1\t1,000,000\n0\t1", 1e6),
        ("1.000 2.500\n9.000 9.000", 2.5),
        ("1;1 200,5\n0;1", 1200.5),
        ("1,1.125\n9,9", 1.125),
        ("1 1e-300\n9 9", 1e-300),
    ] {
        assert_eq!(cost(text, &hints), Some(expected), "{text}");
    }
    for text in ["1,\"1,000\"\n0,1", "1;1.000\n0;1", "1 1.000\n0 1"] {
        assert_eq!(offered(text, &hints), [Some(1000.0), Some(1.0)], "{text}");
    }
    for text in ["1,1e-400\n1,1", "1,1e400\n1,1"] {
        assert!(
            refusal(text, &hints)
                .message()
                .contains("too small or too large")
        );
    }
}

#[test]
fn a_flipped_tile_is_that_tile() {
    let text = "-1,-2147483643,-1\n-1,1073741829,-1\n-1,-1,-1\n";
    let hints = across(3).legend("5=wall other=floor".parse().unwrap());
    assert_eq!(steps(text, &hints), Some(6));
}

#[test]
fn cases_are_read_one_by_one() {
    let steps_of = |reading: &Reading| {
        let maze = reading.clone().into_maze().unwrap();
        let steps = route::steps(&maze, Rules::default(), &Options::default());
        (reading.case(), steps.unwrap().found())
    };
    let all = |text: &str| read::mazes(text.as_bytes(), &Hints::default(), &Options::default());
    for text in [
        "2\n2 3\nS#E\n...\n1 4\nS..E\n",
        "2 3\nS#E\n...\n\n1 4\nS..E\n0 0\n",
        "Sample\n3 2\nS#E\n...\n4 1\nS..E\n",
        "2 3\nS 1 E\n0 0 0\n1 4\nS 0 0 E\n",
        "2\n3\nS#E\n...\n...\n4\nS..E\n....\n....\n....\n",
    ] {
        let mazes = all(text);
        assert_eq!(mazes.fault, None, "{text}");
        let found: Vec<_> = mazes.readings.iter().map(steps_of).collect();
        assert_eq!(found, [(Some(1), Some(4)), (Some(2), Some(3))], "{text}");
        assert_eq!(steps(text, &Hints::default().case(2)), Some(3));
        assert_eq!(offered(text, &Hints::default()), [Some(4.0), Some(3.0)]);
    }
    for (text, words) in [
        ("3\n1 3\nS.E\n1 2\nSE\n", "cut off before case 3"),
        (
            "1 3\nS.E\n1 2\nSE\n2 2\nSE\n",
            "case 3 does not have the rows",
        ),
    ] {
        let mazes = all(text);
        assert_eq!(mazes.readings.len(), 2, "{text}");
        assert!(mazes.fault.unwrap().message().contains(words), "{text}");
    }
}

#[test]
fn a_frame_is_no_part_of_the_grid() {
    for text in [
        "+-----+\n|S #  |\n|  # E|\n|     |\n+-----+\n",
        "Level 1\n┌─────┐\n│S.#..│\n│..#.E│\n│.....│\n└─────┘\n",
    ] {
        assert_eq!(steps(text, &Hints::default()), Some(7), "{text}");
    }
}

#[test]
fn bytes_in_another_encoding_are_harmless_in_a_title_and_an_error_in_a_cell() {
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let titled = read::maze(&gbk("第一个迷宫 1\nS#E\n...")[..], &Hints::default());
    assert_eq!(titled.unwrap().grid().floor_count(), 5);
    let cells = gbk("S■E\n□□□\n");
    for hints in [Hints::default(), Hints::default().wall("#")] {
        assert_eq!(
            read::maze(&cells[..], &hints).unwrap_err().remedy(),
            Some(&Remedy::Encoding)
        );
    }
    let named = read::maze(
        &cells[..],
        &Hints::default().encoding("gbk".parse().unwrap()),
    );
    assert_eq!(named.unwrap().grid().floor_count(), 5);
    assert_eq!(steps("S··E", &Hints::default()), Some(3));
}

#[test]
fn reading_keeps_to_its_limits() {
    let text = "1 0 1 0\n".repeat(500_000);
    let stopped = |options: Options| {
        let reading = read::maze_within(text.as_bytes(), &Hints::default(), &options);
        reading.unwrap_err().gave_up()
    };
    assert_eq!(
        stopped(Options::default().memory_limit(8 << 20)),
        Some(GaveUp::MemoryLimit)
    );
    assert_eq!(
        stopped(Options::default().time_limit(std::time::Duration::ZERO)),
        Some(GaveUp::TimeLimit)
    );
    assert_eq!(
        stopped(Options::default().cancel_on(std::sync::Arc::new(true.into()))),
        Some(GaveUp::Cancelled)
    );
}

#[test]
fn a_small_file_is_not_padded_into_a_huge_maze() {
    let text = format!("S{}E\n{}", " #".repeat(10_000), "#\n".repeat(20_000));
    assert!(read(&text, &Hints::default()).is_err());
    let text = format!(
        "{0}{1}{0}",
        "# #\n##\n".repeat(5000),
        "#".repeat(20_000) + "\n"
    );
    assert!(read(&text, &Hints::default()).is_err());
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
        ("S,a b,E\n.,=x,.\n.,.,.", r#""a b"=wall "=x"=wall"#, Some(6)),
        ("S\"E\n...", "\"=wall", Some(4)),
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
        offered_legend("17,17,17\n17,-1,17\n17,17,17\n"),
        "-1=floor 17=wall"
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
fn with_the_walls_named_all_else_is_floor_but_an_arrow() {
    let walls = |walls| Hints::default().wall(walls);
    assert_eq!(steps("SF~E\nFHFH", &walls("H")), Some(3));
    assert_eq!(offered("S.<.E\n#####", &walls("#"))[0], None);
    assert_eq!(
        read("17 1\n7 17", &Hints::default().wall("17"))
            .unwrap()
            .grid()
            .floor_count(),
        2
    );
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
    assert_eq!(
        offered_legend("WWWWW\nWS.QW\nW.#EW\nWWWWW\n"),
        "Q=floor W=wall"
    );
}

#[test]
fn a_row_below_a_blank_one_has_lost_no_indentation() {
    let text = "3 4\n    \nS   \n E# \n";
    assert_eq!(steps(text, &Hints::default()), Some(2));
    let reading = read(text, &Hints::default()).unwrap();
    assert_eq!([reading.grid().rows(), reading.grid().columns()], [3, 4]);
}
