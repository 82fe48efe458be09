//! What the strict validator accepts, the tolerant reader reads without a guess, and writes back as
//! the same cases.
#![no_main]

use mazewise::contest;
use mazewise::read::contest::{Case, Reader, Statement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let samples = Statement::samples().filter_map(|(name, _)| Statement::sample(name));
    let own = Statement::read(bytes, "own").ok();
    for problem in samples
        .chain(own)
        .filter(|problem| contest::breaches(bytes, problem).is_empty())
    {
        let read = |bytes: &[u8]| {
            let mut reader = Reader::new(bytes).statement(Some(&problem));
            let cases: Vec<Case> = reader.by_ref().map(Result::unwrap).collect();
            assert_eq!((reader.take_warnings(), reader.finish()), (vec![], None));
            cases
        };
        let cases = read(bytes);
        assert_eq!(read(problem.file(&cases).as_bytes()), cases);
    }
});
