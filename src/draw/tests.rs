use super::palette::{self, FLOOR, TINT, WALL};
use super::{Layout, Picture, TextStyle, letters};
use crate::generate::{self, Kind};
use crate::random::Random;
use crate::route::{self, Rules};
use crate::testing::{any_grid, with_ends};
use crate::{Cell, Maze, Options, exact};

fn routed(maze: &Maze) -> Picture<'_> {
    Picture::new(maze).answer(
        &route::shortest(maze, Rules::default(), &Options::default()).unwrap(),
        Rules::default(),
    )
}

fn plain(picture: &Picture) -> String {
    picture.text(TextStyle::default()).unwrap()
}

#[test]
fn a_route_that_doubles_back_shows_both_legs() {
    assert_eq!(plain(&routed(&"K..S.E".parse().unwrap())), "K ←→←→S → E\n");
}

#[test]
fn thin_walls_are_drawn_thin() {
    let maze = "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+".parse().unwrap();
    assert_eq!(
        plain(&routed(&maze)),
        "┌───┬───┐\n│ S │ E │\n│   ╵   │\n│ →   ↑ │\n└───────┘\n"
    );
}

#[test]
fn a_no_is_drawn_as_its_reason() {
    assert_eq!(
        plain(&routed(&"@.C.^".parse().unwrap())),
        "@ ░░C!· ^\n░░ can be reached\n!  bars the way\n"
    );
    let maze = "S.D\n#.#\n...".parse().unwrap();
    let drawn = |steps| {
        plain(&Picture::new(&maze).answer(
            &exact::path(&maze, steps, &Options::default()).unwrap(),
            Rules::default(),
        ))
    };
    assert_eq!(drawn(3), "S · E\n██░░██\n░░· ░░\n░░ dark cells\n");
    assert_eq!(
        drawn(4),
        "S ░!E\n██· ██\n· · ·\n░░ between start and exit\n!  bottleneck\n"
    );
}

#[test]
fn a_wide_maze_is_scaled_down_only_in_colour() {
    let maze = generate::maze(Kind::Rooms, 60, 200, 0, 1).unwrap();
    let (picture, narrow) = (routed(&maze), TextStyle::default().width(80));
    assert_eq!(picture.text(narrow), None);
    let text = picture.text(narrow.colour(true)).unwrap();
    assert!(
        text.lines()
            .all(|line| (60..=80).contains(&line.matches(['▀', 'S', 'E']).count()))
    );
}

#[test]
fn a_title_stays_text() {
    let (maze, mut svg) = ("S.E".parse().unwrap(), Vec::new());
    routed(&maze)
        .title("<script>&\x1b[31m")
        .write_svg(&mut svg)
        .unwrap();
    assert!(
        String::from_utf8(svg)
            .unwrap()
            .contains(">&lt;script&gt;&amp; [31m</text>")
    );
}

#[test]
fn a_large_map_makes_a_small_svg() {
    let (maze, mut svg) = (
        generate::maze(Kind::RandomWalls(35), 1024, 1024, 0, 1).unwrap(),
        Vec::new(),
    );
    routed(&maze).write_svg(&mut svg).unwrap();
    assert!((100_000..2_000_000).contains(&svg.len()));
}

#[test]
fn each_cell_of_a_png_has_its_colour() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let (rows, columns) = (random.pick(&[1, 9, 60]), random.pick(&[8, 70, 400]));
        let grid = any_grid(random, rows, columns);
        let maze = with_ends(random, grid);
        let (picture, mut bytes) = (routed(&maze), Vec::new());
        picture.write_png(&mut bytes).unwrap();
        let (layout, mut reader) = (
            Layout::new(&picture),
            png::Decoder::new(std::io::Cursor::new(bytes))
                .read_info()
                .unwrap(),
        );
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let on_path: Vec<Cell> = picture.moves().map(|(cell, ..)| cell).collect();
        let marks = maze.exits().chain([maze.start()]).chain(
            picture
                .evidence
                .ringed
                .iter()
                .flat_map(|ring| ring.0.clone()),
        );
        let is_clear = |cell: &Cell| {
            marks
                .clone()
                .all(|mark| mark.manhattan(*cell) as usize * layout.cell > 50)
        };
        for cell in maze.grid().cells().filter(is_clear) {
            let [x, y] = [(0, cell.column), (1, cell.row)]
                .map(|(axis, at)| layout.origin[axis] + at * layout.cell + layout.cell / 2);
            let ground = if picture.is_tinted(cell) {
                TINT
            } else if maze.grid().is_floor(cell) {
                FLOOR
            } else {
                WALL
            };
            let expected = if on_path.contains(&cell) {
                palette::of_leg(0)
            } else {
                ground
            };
            assert_eq!(
                pixels[3 * (y * layout.size[0] + x)..][..3],
                expected.0,
                "{cell} in {maze:?}"
            );
        }
    }
}

#[test]
fn letters_read_back_as_the_same_maze() {
    for keys in [0, 3] {
        let maze = generate::maze(Kind::Loops, 11, 21, keys, 2).unwrap();
        let again: Maze = letters(&maze).unwrap().parse().unwrap();
        assert!(again.grid() == maze.grid() && again.start() == maze.start());
        assert_eq!(
            again.marks().collect::<std::collections::BTreeSet<_>>(),
            maze.marks().collect()
        );
    }
}
