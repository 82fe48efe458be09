//! The fast and the tolerant contest readers agree on cases, warnings and errors.
#![no_main]

use mazewise::read::contest::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [fast, tolerant] =
        [Reader::new(bytes), Reader::new(bytes).without_fast_path()].map(|mut reader| {
            let cases: Vec<_> =
                std::iter::from_fn(|| reader.next_arrived().map(Ok).or_else(|| reader.next()))
                    .collect();
            (cases, reader.take_warnings(), reader.finish())
        });
    assert_eq!(fast, tolerant);
});
