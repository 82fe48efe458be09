//! Any bytes are a puzzle or an error, and a puzzle that is written out is never read as another.
#![no_main]

use mazewise::puzzle::{Kind, Puzzle};
use mazewise::read::Hints;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let hints = match bytes.len() % 8 {
        0 => Hints::default().wall("-1"),
        1 => Hints::default().origin(2, 2),
        _ => Hints::default(),
    };
    for kind in [Kind::Fill, Kind::Loop, Kind::Zip, Kind::Numbrix] {
        let Ok(parsed) = Puzzle::read(kind, bytes, &hints) else {
            continue;
        };
        let text = parsed.puzzle.to_string();
        if let Ok(again) = Puzzle::read(kind, text.as_bytes(), &Hints::default()) {
            assert!(again.puzzle.numbers().eq(parsed.puzzle.numbers()));
        }
    }
});
