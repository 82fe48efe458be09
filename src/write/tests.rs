use super::*;
use crate::random::Random;
use crate::{Costs, Direction, Grid, Letter};

fn draft(text: &str, hints: &Hints) -> Draft {
    Draft::from(&read::maze(text.as_bytes(), hints).unwrap())
}

#[test]
fn an_ordinary_maze_is_written_as_it_was_read_and_needs_no_hints() {
    let fenced = "+---+---+\n| S | E |\n+   +   +\n|     1 |\n+---+---+\n";
    let many_stops = " S  1  2  3  .\n 7  6  5  4  #\n 8  9 10 11  E\n";
    for text in ["S.#\n1KE\n", "@.a\n#A#\n..^\n", fenced, many_stops] {
        let written = MazeText::new(&draft(text, &Hints::default())).unwrap();
        assert_eq!(written.text, text);
        assert_eq!(written.hints, TextHints::default());
    }
}

#[test]
fn what_has_no_usual_symbol_is_in_the_legend() {
    let text = "S~>O\nO#.E\n";
    let legend = "~=cost:2.5 >=right O=portal";
    let hints = Hints::default().legend(legend.parse().unwrap());
    let written = MazeText::new(&draft(text, &hints)).unwrap();
    assert_eq!(written.text, text);
    assert_eq!(written.hints.legend, legend);
}

#[test]
fn a_key_on_a_cost_is_refused_with_its_place() {
    let mut maze = draft("@.a\n.A^\n", &Hints::default());
    maze.costs = Some(Costs::from_fn(&maze.grid, |_| 2.0).unwrap());
    assert_eq!(
        MazeText::new(&maze).unwrap_err().to_string(),
        "text has one symbol for a cell, but the key at 1,3 shares its cell with a cost"
    );
}

/// Ends and stops fall anywhere; every other mark has a cell of its own, which costs 1.
fn random_draft(random: &mut Random) -> Option<Draft> {
    let rows = 1 + random.below(7);
    let columns = 1 + random.below(7);
    let wall_odds = random.below(3);
    let mut grid = Grid::from_fn(rows, columns, |_| random.below(6) >= wall_odds).unwrap();
    if random.below(4) == 0 {
        for cell in grid.cells() {
            grid.add_thin_wall(cell, Direction::ALL[random.below(4)]);
        }
    }
    let floor: Vec<Cell> = grid.floor_cells().collect();
    floor.first()?;
    let mut free = floor.clone();
    let mut marks = Vec::new();
    for _ in 0..random.below(8).min(floor.len() / 2) {
        let letter = Letter::nth([0, 1, 4, 10, 14, 18, 21, 23][random.below(8)]);
        let (mark, count) = match random.below(5) {
            0 => (Mark::Key(letter), 1),
            1 => (Mark::Door(letter), 1),
            2 => (Mark::ExitKey, 1),
            3 => (Mark::Arrow(Direction::ALL[random.below(4)]), 1),
            _ => (Mark::Portal([0, 49, 69, 79, 97][random.below(5)]), 2),
        };
        for _ in 0..count {
            marks.push((free.swap_remove(random.below(free.len())), mark));
        }
    }
    let kinds_of_cost = [0, 0, 1, 3, 40][random.below(5)];
    let cost = |cell| match free.contains(&cell) {
        true => 1.0 + random.below(kinds_of_cost) as f64 / 2.0,
        false => 1.0,
    };
    let costs = (kinds_of_cost > 0).then(|| Costs::from_fn(&grid, cost).unwrap());
    let stops = [0, 0, 1, 3, 11][random.below(5)];
    for (mark, count) in [(Mark::Exit, 1 + random.below(2)), (Mark::Stop, stops)] {
        marks.extend((0..count).map(|_| (floor[random.below(floor.len())], mark)));
    }
    Some(Draft {
        start: Some(floor[random.below(floor.len())]),
        grid,
        marks,
        costs,
    })
}

#[test]
fn every_mix_of_marks_costs_and_walls_reads_back() {
    let random = &mut Random::new(1);
    for maze in (0..3000).filter_map(|_| random_draft(random)) {
        let written = MazeText::new(&maze).unwrap_or_else(|error| {
            panic!("{error}: {:#?}", spelling::write(&maze, Style::Pinned))
        });
        let read = draft(&written.text, &written.hints.for_reader().unwrap());
        assert_eq!(read.grid, maze.grid, "{written:?}");
        assert_eq!(read.start, maze.start, "{written:?}");
        assert_eq!(read.costs, maze.costs, "{written:?}");
        assert_eq!(comparable_marks(&read), comparable_marks(&maze));
    }
}

#[test]
fn letters_read_back_as_the_same_maze() {
    for keys in [0, 3] {
        let maze = crate::generate::maze(crate::generate::Kind::Loops, 11, 21, keys, 2).unwrap();
        let again: crate::Maze = MazeText::in_usual_letters(&Draft::from(&maze))
            .unwrap()
            .parse()
            .unwrap();
        assert!(again.grid() == maze.grid() && again.start() == maze.start());
        assert_eq!(
            again.marks().collect::<std::collections::BTreeSet<_>>(),
            maze.marks().collect()
        );
    }
}
