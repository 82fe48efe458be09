//! What the strict validator accepts, the tolerant reader reads without a guess, and writes back the same.
#![no_main]

use mazewise::contest;
use mazewise::read::contest::{Case, Problem, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for problem in [Problem::Key, Problem::Exact]
        .into_iter()
        .filter(|&problem| contest::breaches(bytes, problem).is_empty())
    {
        let mut reader = Reader::new(bytes);
        let cases: Vec<Case> = reader.by_ref().map(Result::unwrap).collect();
        assert_eq!(
            (
                problem.file(&cases).as_bytes(),
                reader.take_warnings(),
                reader.finish()
            ),
            (bytes, vec![], None)
        );
    }
});
