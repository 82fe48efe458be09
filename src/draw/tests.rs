use super::palette::{self, ALERT, Colour, FLOOR, TINT, WALL};
use super::{Layout, Picture, TextStyle};
use crate::generate::{self, Kind};
use crate::random::Random;
use crate::route::{self, Corners, Rules};
use crate::testing::{any_grid, with_ends};
use crate::{Cell, Costs, Grid, Mark, Maze, Options, Path, exact};

fn routed(maze: &Maze) -> Picture<'_> {
    Picture::new(maze).explained(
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
        plain(&Picture::new(&maze).explained(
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
    let picture = routed(&maze);
    let narrow = TextStyle::default().width(80);
    assert_eq!(picture.text(narrow), None);
    let text = picture.text(narrow.colour(true)).unwrap();
    assert!(
        text.lines()
            .all(|line| (60..=80).contains(&line.matches(['▀', 'S', 'E']).count()))
    );
}

#[test]
fn a_title_stays_text() {
    let maze = "S.E".parse().unwrap();
    let mut svg = Vec::new();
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
    let maze = generate::maze(Kind::RandomWalls(35), 1024, 1024, 0, 1).unwrap();
    let mut svg = Vec::new();
    routed(&maze).write_svg(&mut svg).unwrap();
    assert!((100_000..2_000_000).contains(&svg.len()));
}

#[test]
fn each_cell_of_a_png_has_its_colour() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let rows = random.pick(&[1, 9, 60]);
        let columns = random.pick(&[8, 70, 400]);
        let grid = any_grid(random, rows, columns);
        let maze = with_ends(random, grid);
        let picture = routed(&maze);
        let mut bytes = Vec::new();
        picture.write_png(&mut bytes).unwrap();
        let layout = Layout::new(&picture);
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let on_path: Vec<Cell> = picture
            .legs
            .iter()
            .flat_map(|leg| leg.path.cells())
            .collect();
        let marks = maze
            .exits()
            .chain([maze.start()])
            .chain(picture.rings().map(|(cell, _)| cell).collect::<Vec<_>>());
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

impl Picture<'_> {
    /// The answer with its evidence, as a front draws it.
    pub(super) fn explained(self, answer: &crate::Answer, rules: Rules) -> Self {
        let evidence = |reason| crate::evidence(self.maze, rules, reason);
        let evidence = answer.reason().map(evidence).unwrap_or_default();
        self.answer(answer, rules).evidence(evidence)
    }
}

fn cheapest(maze: &Maze, rules: Rules) -> Picture<'_> {
    let answer = route::shortest(maze, rules, &Options::default()).unwrap();
    Picture::new(maze).explained(&answer, rules)
}

fn svg(picture: &Picture) -> String {
    let mut svg = Vec::new();
    picture.write_svg(&mut svg).unwrap();
    String::from_utf8(svg).unwrap()
}

/// The colour in the PNG at a place that is given in cells, across and down.
fn colour_at(picture: &Picture, place: [f64; 2]) -> Colour {
    let mut png = Vec::new();
    picture.write_png(&mut png).unwrap();
    let decoder = png::Decoder::new(std::io::Cursor::new(png));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let layout = Layout::new(picture);
    let [x, y] =
        [0, 1].map(|axis| layout.origin[axis] + (place[axis] * layout.cell as f64) as usize);
    Colour(pixels.as_chunks().0[y * layout.size[0] + x])
}

fn open_room(rows: usize, columns: usize) -> Maze {
    let grid = Grid::from_fn(rows, columns, |_| true).unwrap();
    let maze = Maze::new(grid, Cell::new(0, 0)).unwrap();
    maze.with(Cell::new(rows - 1, columns - 1), Mark::Exit)
        .unwrap()
}

#[test]
fn a_diagonal_is_a_slanting_line() {
    let rules = Rules::default().diagonal(true);
    let small = open_room(5, 5);
    let picture = cheapest(&small, rules);
    assert_eq!(colour_at(&picture, [2.7, 2.7]), palette::of_leg(0));
    assert_eq!(colour_at(&picture, [2.8, 2.2]), FLOOR);
    assert!(svg(&cheapest(&open_room(400, 400), rules)).contains("M0.5 0.5l399 399"));
}

#[test]
fn dearer_floor_is_darker() {
    let maze = open_room(1, 5);
    let costs = Costs::from_fn(maze.grid(), |cell| [1.0, 1.0, 1.01, 3.0, 1e3][cell.column]);
    let maze = maze.with_costs(costs.unwrap());
    let picture = Picture::new(&maze);
    let shades = [1.1, 2.1, 3.1, 4.1].map(|x| colour_at(&picture, [x, 0.1]));
    assert_eq!(shades[0], FLOOR);
    assert!(shades.is_sorted_by(|one, next| one.0[1] > next.0[1]));
    let svg = svg(&picture);
    assert!(shades.iter().all(|shade| svg.contains(&shade.to_string())));
    assert!(svg.contains(">costs 1 to 1000<"));
}

#[test]
fn portals_that_have_no_character_get_different_ones() {
    let mut maze = open_room(1, 8);
    for (column, number) in (1..).zip([0, 'O'.into(), 'é'.into(), 0, 'O'.into(), 'é'.into()]) {
        maze = maze
            .with(Cell::new(0, column), Mark::Portal(number))
            .unwrap();
    }
    assert_eq!(plain(&Picture::new(&maze)), "S P O Q P O Q E\n");
}

#[test]
fn a_move_through_a_thin_wall_is_a_jump() {
    let mut maze: Maze = "+-+-+-+-+\n|S  |  E|\n+-+-+-+-+".parse().unwrap();
    for column in [1, 2] {
        maze = maze
            .with(Cell::new(0, column), Mark::Portal('X'.into()))
            .unwrap();
    }
    let picture = cheapest(&maze, Rules::default());
    assert!(plain(&picture).contains("│ S   X»│ X«  E │"));
    assert!(svg(&picture).contains(">a jump<"));
}

#[test]
fn what_can_be_reached_follows_the_rules() {
    let maze = "S#.#E\n#.###".parse().unwrap();
    let rules = Rules::default().diagonal(true).corners(Corners::Squeeze);
    assert!(cheapest(&maze, rules).is_tinted(Cell::new(1, 1)));
    assert!(!cheapest(&maze, Rules::default()).is_tinted(Cell::new(1, 1)));
}

#[test]
fn a_last_leg_is_named_for_where_it_ends() {
    use crate::Direction::{Down, Left, Right, Up};
    let maze = open_room(2, 4);
    let drawn = |column, moves: &[_]| {
        let path = Path::new(Cell::new(0, column), moves.to_vec());
        Picture::new(&maze).path(&path, Rules::default())
    };
    let free = drawn(0, &[Right, Right]);
    assert_eq!(free.legs[0].label, "2 steps to 1,3");
    assert_eq!(plain(&free), "S → ● ·\n· · · E\n");
    let closed = drawn(1, &[Right, Down, Left, Up]);
    assert_eq!(closed.legs[0].label, "4 steps round a loop");
    assert_eq!(plain(&closed), "S → ↓ ·\n· ↑ ← E\n");
    assert_eq!(
        drawn(0, &[Right, Left]).legs[0].label,
        "2 steps to the start"
    );
    assert_eq!(drawn(3, &[Down]).legs[0].label, "1 step to the exit");
}

#[test]
fn a_path_that_leaves_the_floor_is_not_drawn() {
    let maze = open_room(1, 3);
    let path = Path::through(maze.start(), [Cell::new(0, 1), Cell::new(7, 7)]);
    assert_eq!(
        plain(&Picture::new(&maze).path(&path, Rules::default())),
        "S · E\n"
    );
}

#[test]
fn only_the_losing_move_has_the_colour_of_alarm() {
    let maze = ".A..@aA^".parse().unwrap();
    let rules = Rules::default().spend_keys(true);
    let audit = route::audit(&maze, rules, &Options::default()).unwrap();
    let picture = Picture::new(&maze).audit(&audit, rules);
    assert_eq!(colour_at(&picture, [2.45, 0.5]), ALERT);
    assert_eq!(picture.legs.len(), 2);
    assert!(picture.legs.iter().all(|leg| leg.colour != ALERT));
}
