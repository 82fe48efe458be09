//! Random mazes in every structured form, and the documents that must be refused.

use serde_json::{Value, json};

use crate::budget::Budget;
use crate::random::Random;
use crate::read::job::Job;
use crate::read::{self, Diagnostic, Hints, Setting};
use crate::{Cell, GaveUp, Grid, Maze, Options};

fn grid(text: &str, hints: &Hints) -> Result<Grid, Diagnostic> {
    Ok(read::maze(text.as_bytes(), hints)?.grid().clone())
}

/// The rows of the grid, apart by `/`.
pub(super) fn drawn(bytes: impl AsRef<[u8]>, hints: &Hints) -> Result<String, Diagnostic> {
    let shown = format!("{:?}", read::maze(bytes.as_ref(), hints)?.grid());
    Ok(Vec::from_iter(shown.lines().skip(1)).join("/"))
}

pub(super) fn refusal(bytes: impl AsRef<[u8]>, hints: &Hints) -> Diagnostic {
    let read = drawn(&bytes, hints);
    read.expect_err(&String::from_utf8_lossy(bytes.as_ref()))
}

pub(super) fn legend(entries: &str) -> Hints {
    Hints::default().legend(entries.parse().unwrap())
}

/// `hints` with what the first offer of the refusal adds.
pub(super) fn advised(text: &str, hints: &Hints) -> Hints {
    let fault = refusal(text, hints);
    let offer = fault
        .offers()
        .first()
        .unwrap_or_else(|| panic!("{fault} in {text}"));
    offer.settings.iter().fold(hints.clone(), Hints::with)
}

/// An object whose keys count from 0, and are written in the order of text: `"10"` before `"2"`.
fn numbered(values: impl Iterator<Item = Value>) -> Value {
    Value::Object(
        values
            .enumerate()
            .map(|(key, value)| (key.to_string(), value))
            .collect(),
    )
}

#[test]
fn a_random_maze_is_read_back_from_every_form() {
    let hints = legend("1=wall 0=floor");
    let mut random = Random::new(11);
    for _ in 0..200 {
        let height = random.between(3, 13);
        let width = random.between(3, 13);
        let mut bits = vec![vec![0_u8; width]; height];
        bits.iter_mut()
            .flatten()
            .for_each(|bit| *bit = random.one_in(3).into());
        bits[1][1] = 1;
        let expected =
            Grid::from_fn(height, width, |cell| bits[cell.row][cell.column] == 0).unwrap();
        let draw = |row: &Vec<u8>| {
            row.iter()
                .map(|&bit| [' ', '█'][usize::from(bit)])
                .collect()
        };
        let rows: Vec<String> = bits.iter().map(draw).collect();
        let lists = format!("{bits:?}");
        let braces = |text: &str| text.replace('[', "{").replace(']', "}");
        let records = || {
            bits.iter()
                .map(|row| numbered(row.iter().map(|bit| json!(bit))))
        };
        let path: Vec<[usize; 2]> = (0..200).map(|step| [step, 2]).collect();
        for text in [
            lists.replace('1', "true").replace('0', "false"),
            json!(rows).to_string().replace('█', "\\u2588"),
            json!(rows.join("\n")).to_string(),
            json!({"about": "A story.\n".repeat(50), "a": bits, "b": path}).to_string(),
            json!({"level": {"width": width, "height": height, "data": bits.concat()}}).to_string(),
            json!({"rows": height, "cols": width, "maze": rows.concat()}).to_string(),
            json!({"columns": Vec::from_iter(0..width), "data": bits}).to_string(),
            Value::from_iter(records()).to_string(),
            records().map(|row| format!("{row}\n")).collect(),
            bits.iter().map(|row| format!("{row:?}\n")).collect(),
            format!("dirs = [(0, 1), (1, 0)]\nm: list[list[int]] = {lists}  # it's mine"),
            format!("array({}, dtype=int8)", lists.replace(',', "")),
            format!("np.array({:?}).reshape({height}, {width})", bits.concat()),
            format!(
                "int m[{height}][{width}] = {};",
                braces(&lists.replace('1', "0x1u"))
            ),
            format!(
                "int m[{height}][{width}] = {};",
                braces(&format!("{:?}", bits.concat()))
            ),
        ] {
            assert_eq!(grid(&text, &hints), Ok(expected.clone()), "{text}");
        }
        let by_index = numbered(records()).to_string();
        assert!(grid(&by_index, &hints).is_err());
        let hints = hints.clone().layer("keys-are-rows");
        assert_eq!(grid(&by_index, &hints), Ok(expected));
    }
}

#[test]
fn a_doubtful_document_is_refused() {
    for (text, words) in [
        (
            r#"{"a": ["S.", ".E"], "b": ["S..", "..E"]}"#,
            "any of `a`, `b`",
        ),
        (
            r#"{"maze": [[0,1,0], [0]], "b": [[0,0,0], [0,0,0]]}"#,
            "row 2",
        ),
        (
            r#"{"width": 3, "height": 2, "data": [0,1,0,0,1]}"#,
            "5 cells",
        ),
        (r#"{"maze": [0,1,0,0,1,0]}"#, "cut into rows"),
        (
            r#"{"maze": [[1,0,1],[1,0,1],[1,0,1]], "start": [8,8]}"#,
            "`start` is not used",
        ),
        ("array([[0, 1, ..., 0], [0, 1, ..., 0]])", "left out"),
        ("[[0,1,0], null, [0,1,0]]", "no row"),
    ] {
        let fault = text.parse::<Maze>().unwrap_err();
        assert!(fault.message().contains(words), "{text}: {fault}");
    }
}

#[test]
fn only_the_cells_of_a_document_are_tidied() {
    let text = "{\"a＂b\": \"c＂d\u{2028}e＼\", \"×＆\": [\"．＃．\", \"．．．\"]}";
    for hints in [Hints::default(), Hints::default().layer("×＆")] {
        assert_eq!(drawn(text, &hints), Ok(".#./...".into()));
    }
}

#[test]
fn a_plain_grid_is_left_alone_whatever_stands_round_it() {
    let (hints, options) = (Hints::default(), Options::unlimited());
    let budget = Budget::new(&options);
    for remark in [
        "Level [3] (hard)",
        "Level [(3",
        "{\"name\": \"one\"}",
        "start=(1, 1) end=(3, 3)",
        "it's called \"maze\" = ['x']",
        "path: [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4), (3, 5), (4, 5)]",
        "turn by [[0,1],[1,0]]",
        "[1]",
    ] {
        for rows in ["#####\n#S.E#\n#####", "0 1 0 0\n0 0 0 1\n1 1 0 0"] {
            for text in [format!("{remark}\n{rows}\n"), format!("{rows}\n{remark}\n")] {
                let job = Job::new(&hints, &budget).unwrap();
                assert!(super::read(&text, &job).is_none(), "{text}");
            }
        }
    }
}

#[test]
fn a_number_out_of_range_is_no_wall() {
    for text in [
        "[[1,1e-400,1],[1,1,1]]",
        "[[1,1e400,1],[1,1,1]]",
        "m = [[1,1e-400,1],[1,1,1]]",
    ] {
        let fault = refusal(text, &Hints::default().costs());
        assert!(fault.message().contains("400"), "{fault}");
    }
    assert_eq!(
        drawn("[[1,0e-400,0.5],[1,1,1]]", &Hints::default().costs()),
        Ok(".#./...".into())
    );
}

#[test]
fn a_name_only_orders_the_offers() {
    let text = r#"{"other": [[1,0,0],[0,0,0]], "maze": [[0,1,0],[0,0,0]]}"#;
    let fault = refusal(text, &Hints::default());
    let offered = Vec::from_iter(fault.offers().iter().map(|offer| offer.settings.clone()));
    assert_eq!(
        offered,
        ["maze", "other"].map(|name| vec![Setting::Layer(name.into())])
    );
    for harmless in [
        text.replace("other", "solution"),
        text.replace("1,0,0", "0,1,0"),
    ] {
        assert_eq!(drawn(harmless, &Hints::default()), Ok(".#./...".into()));
    }
}

fn clues(text: &str) -> Result<Vec<(Cell, u64)>, Diagnostic> {
    let (hints, options) = (Hints::default(), Options::unlimited());
    let reading = read::puzzle::read(text.as_bytes(), &hints, &options, true, &|_| Ok(()))?;
    Ok(reading
        .clues
        .iter()
        .map(|clue| (clue.cell, clue.number))
        .collect())
}

#[test]
fn walls_beside_the_table_are_not_ignored() {
    let beside = |field: &str| format!(r#"{{"grid": [".#.", "..."], {field}}}"#);
    for field in [
        r#""walls": [{"r": 0, "c": 0, "side": "down"}]"#,
        r#""walls": [[1, 1], [1, 2]]"#,
        r#""walls": {"h": [[0, 4]], "v": []}"#,
        r#""walls": "0,1;1,1""#,
        r#""extra": {"walls": [4]}"#,
    ] {
        let text = beside(field);
        for hints in [Hints::default(), Hints::default().layer("grid")] {
            assert!(
                refusal(&text, &hints).message().contains("`walls`"),
                "{text}"
            );
        }
        assert_eq!(drawn(&text, &legend("walls=floor")), Ok(".#./...".into()));
    }
    for field in [
        r#""walls": []"#,
        r##""walls": ["#"]"##,
        r#""wallColor": [0, 0, 0]"#,
    ] {
        assert_eq!(
            drawn(beside(field), &Hints::default()),
            Ok(".#./...".into())
        );
    }
    let levels = format!(
        r#"{{"a": {}, "b": {}}}"#,
        beside(r#""n": 1"#),
        beside(r#""blocked": [4]"#)
    );
    assert!(drawn(&levels, &Hints::default().layer("a/grid")).is_ok());
    refusal(&levels, &Hints::default().layer("b/grid"));
    refusal(
        r#"{"width": 9, "height": 9, "walls": [[0,0,0,1], [1,0,1,1]]}"#,
        &Hints::default(),
    );

    let zip = r#"{"grid": [[1, 0], [0, 2]], "walls": [[[0, 0], [0, 1]]]}"#;
    let fault = clues(zip).unwrap_err();
    assert!(fault.message().contains("`walls`"), "{fault}");

    let fault = refusal(
        beside(r#""legend": {"1": "floor", "2": "wall"}"#).replace('#', "2"),
        &Hints::default(),
    );
    assert!(fault.message().contains("`2` is the wall"), "{fault}");
    for inverted in [
        "WALL = 0\nmaze = [[1,0,1],[1,1,1]]",
        r#"{"legend": {"0": "wall", "1": "floor"}, "maze": [[1,0,1],[1,1,1]]}"#,
    ] {
        assert_eq!(
            drawn(inverted, &advised(inverted, &Hints::default())),
            Ok(".#./...".into())
        );
    }
}

#[test]
fn quoted_clues_are_cells() {
    let text = r###"[["10", ".."], ["##", ".."], ["01", "2"]]"###;
    let numbers = clues(text);
    assert_eq!(
        numbers,
        Ok(vec![
            (Cell::new(0, 0), 10),
            (Cell::new(2, 0), 1),
            (Cell::new(2, 1), 2)
        ])
    );
}

#[test]
fn named_ends_are_used_only_if_the_table_bears_them_out() {
    let ends = |rows: &str, fields: &str| {
        let maze: Maze = format!(r#"{{"maze": {rows}, {fields}}}"#).parse().ok()?;
        let exit = maze.exits().next()?;
        Some([maze.start(), exit].map(|cell| (cell.row, cell.column)))
    };
    let (gaps, marks) = (
        "[[1,0,1,1],[1,0,0,1],[1,0,0,1],[1,1,0,1]]",
        r#"["S..", "..E"]"#,
    );
    assert_eq!(
        ends(gaps, r#""start": [3,2], "end": [0,1]"#),
        Some([(3, 2), (0, 1)])
    );
    assert_eq!(
        ends(gaps, r#""start": {"x": 2, "y": 1}"#),
        Some([(0, 1), (3, 2)])
    );
    assert_eq!(ends(gaps, r#""start": [0,1], "end": [2,2]"#), None);
    assert_eq!(ends(gaps, r#""start": [1,1]"#), None);
    assert_eq!(
        ends(marks, r#""start": [1,1], "exit": [2,3]"#),
        Some([(0, 0), (1, 2)])
    );
    assert_eq!(ends(marks, r#""start": [0,1]"#), None);
    assert_eq!(ends(marks, r#""exit": [1,0]"#), None);
    // Rows first or columns first, these swap.
    assert_eq!(
        ends(
            "[[1,0,1],[0,0,1],[1,1,1]]",
            r#""start": [0,1], "end": [1,0]"#
        ),
        None
    );
}

#[test]
fn a_given_size_folds_a_flat_list() {
    for text in [
        r#"{"maze": [0,1,0,0,0,0]}"#,
        "[0,1,0,0,0,0]",
        "m = [0,1,0,0,0,0]",
    ] {
        for hints in [
            Hints::default().size(2, 3),
            advised(text, &Hints::default()),
        ] {
            assert_eq!(drawn(text, &hints), Ok(".#./...".into()));
        }
    }
    refusal("[[0,1,0],[0,0,0]]", &Hints::default().size(3, 2));
}

#[test]
fn a_robots_map_names_its_picture() {
    let text = "image: maps/lab.pgm\nresolution: 0.05\norigin: [-1.0, -1.0, 0.0]\nnegate: 0\n";
    assert!(
        refusal(text, &Hints::default())
            .message()
            .contains("`lab.pgm`")
    );
}

#[test]
fn a_document_is_charged_to_the_memory_limit() {
    let options = Options::default().memory_limit(1 << 20);
    let many = "[0,1],".repeat(100_000);
    for text in [format!("[{many}[0,1]]"), format!("m = [{many}]")] {
        let fault = read::maze_within(text.as_bytes(), &Hints::default(), &options).unwrap_err();
        assert_eq!(fault.gave_up(), Some(GaveUp::MemoryLimit));
    }
}

#[test]
fn no_jumble_of_tokens_panics() {
    let tokens: Vec<&str> = "[ [ ] ] { } ( ) , , ; : = = . - * 0 1 1e9 maze start walls np.array( .reshape( .split() new vec! for in \"#.\" ' ` \"\"\" \n \n # #if #endif #define // /* \\ ＂ ， █ ... ->".split(' ').collect();
    let mut random = Random::new(5);
    for _ in 0..20_000 {
        let length = random.between(1, 14);
        let jumble: String = (0..length)
            .map(|_| format!("{}{}", random.pick(&tokens), random.pick(&["", " "])))
            .collect();
        for text in [
            format!("maze = [[0,1],[0,0]]\n{jumble}"),
            format!("{jumble}[[0,1],[0,0]]"),
            format!("[[{jumble}]]"),
        ] {
            let _ = text.parse::<Maze>();
        }
    }
}

#[test]
fn no_diagonal_joins_water_and_land() {
    use crate::route::{Corners, Router, Rules};

    let rules = Rules::default().diagonal(true).corners(Corners::Squeeze);
    let square: Vec<Cell> = Grid::solid(2, 2).cells().collect();
    for number in 0..3usize.pow(4) {
        let symbols = [1, 3, 9, 27].map(|place| ['.', 'W', '@'][number / place % 3]);
        let [a, b, c, d] = symbols;
        let map = format!("type octile\nheight 2\nwidth 4\nmap\n{a}{b}@.\n{c}{d}@.\n");
        let grid = grid(&map, &Hints::default()).unwrap();
        let router = Router::with_rules(grid, None, [], rules, None).unwrap();
        for (&from, one) in square.iter().zip(symbols) {
            for (&to, other) in square.iter().zip(symbols) {
                assert!(one == other || router.cost(from, to).is_none(), "{map}");
            }
        }
    }
}

#[test]
fn water_joins_only_water() {
    let map = |row: &str| format!("type octile\nheight 1\nwidth 3\nmap\n{row}\n");
    let shore = grid(&map("WW."), &Hints::default()).unwrap();
    let right_of = |column| shore.step(Cell::new(0, column), crate::Direction::Right);
    assert_eq!([right_of(0), right_of(1)], [Some(Cell::new(0, 1)), None]);
    assert!(
        !grid(&map("W@."), &Hints::default())
            .unwrap()
            .has_thin_walls()
    );
    assert_eq!(
        grid(&map("WW."), &Hints::default().wall("W"))
            .unwrap()
            .floor_count(),
        1
    );
}
