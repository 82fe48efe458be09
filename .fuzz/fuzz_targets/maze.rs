//! Any bytes are a maze or an error, and a small maze can be routed and drawn.
#![no_main]

use std::time::Duration;

use mazewise::draw::{Picture, TextStyle};
use mazewise::read::{self, Hints};
use mazewise::route::{self, Rules};
use mazewise::{Answer, Cell, GaveUp, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let hints = match bytes.len() % 8 {
        0 => Hints::default().wall("#0|"),
        1 => Hints::default()
            .from(Cell::new(0, 0))
            .to(Cell::new(1, 1))
            .case(1),
        2 => Hints::default().legend("0=floor 1..9=wall space=floor P=start".parse().unwrap()),
        3 => Hints::default()
            .legend("0=floor other=wall".parse().unwrap())
            .layer("walls"),
        4 => Hints::default().origin(2, 2),
        _ => Hints::default(),
    };
    let Ok(maze) = read::maze(bytes, &hints).and_then(|reading| reading.into_maze()) else {
        return;
    };
    if maze.grid().rows() * maze.grid().columns() < 2000
        && let Ok(answer) = route::shortest(
            &maze,
            Rules::default(),
            &Options::default().time_limit(Duration::from_millis(20)),
        )
    {
        assert!(!matches!(
            answer,
            Answer::Unknown {
                cause: GaveUp::Defect,
                ..
            }
        ));
        Picture::new(&maze)
            .answer(&answer, Rules::default())
            .text(TextStyle::default().width(40).colour(true));
    }
});
