//! Every query that is read lies inside the grid.
#![no_main]

use mazewise::Grid;
use mazewise::read::Queries;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let grid = Grid::from_fn(5, 9, |cell| cell.row != 2).unwrap();
    assert!(
        Queries::read(bytes, &grid)
            .pairs
            .iter()
            .all(|&(from, to)| grid.contains(from) && grid.contains(to))
    );
});
