//! Random mazes in every structured form, and the documents that must be refused.

use serde_json::{Value, json};

use crate::random::Random;
use crate::read::{self, Diagnostic, Hints};
use crate::{Cell, Grid, Maze};

fn grid(text: &str, hints: &Hints) -> Result<Grid, Diagnostic> {
    Ok(read::maze(text.as_bytes(), hints)?.grid().clone())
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
            assert_eq!(
                grid(&text, &Hints::default()),
                Ok(expected.clone()),
                "{text}"
            );
        }
        let by_index = numbered(records()).to_string();
        assert!(grid(&by_index, &Hints::default()).is_err());
        let hints = Hints::default().layer("keys-are-rows");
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
fn no_diagonal_joins_water_and_land() {
    use crate::route::{Corners, Navigator, Rules};

    let rules = Rules::default().diagonal(true).corners(Corners::Squeeze);
    let square: Vec<Cell> = Grid::solid(2, 2).cells().collect();
    for number in 0..3usize.pow(4) {
        let symbols = [1, 3, 9, 27].map(|place| ['.', 'W', '@'][number / place % 3]);
        let [a, b, c, d] = symbols;
        let map = format!("type octile\nheight 2\nwidth 4\nmap\n{a}{b}@.\n{c}{d}@.\n");
        let grid = grid(&map, &Hints::default()).unwrap();
        let mut navigator = Navigator::new(grid, None, [], rules).unwrap();
        for (&from, one) in square.iter().zip(symbols) {
            for (&to, other) in square.iter().zip(symbols) {
                assert!(one == other || navigator.cost(from, to).is_none(), "{map}");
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
