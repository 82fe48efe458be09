//! A solution's output beside the judge's.

/// How an output differs from the judge's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// At most in the blanks at the ends of lines.
    Same,
    /// The answers are right, but written otherwise.
    Misspelt,
    /// An answer is wrong or missing.
    Different,
}

/// The lines of `output` as a judge compares them.
pub fn output_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end().lines().map(str::trim_end)
}

/// Compares `got` with the judge's output.
pub fn compare(expected: &str, got: &str) -> Comparison {
    if output_lines(got).eq(expected.lines()) {
        return Comparison::Same;
    }
    let say_the_same = |words: Vec<&str>| {
        words.len() == expected.lines().count()
            && words
                .iter()
                .zip(expected.lines())
                .all(|(got, expected)| is_synonym(got, expected))
    };
    // As in `Case 1: YES`.
    let last_words = got.lines().filter_map(|line| {
        line.split([' ', '\t', ':', '='])
            .rfind(|word| !word.is_empty())
    });
    let is_run_together = expected.lines().count() > 1 && got.trim() == expected.replace('\n', "");
    if say_the_same(got.split_whitespace().collect())
        || say_the_same(last_words.collect())
        || is_run_together
    {
        Comparison::Misspelt
    } else {
        Comparison::Different
    }
}

fn is_synonym(got: &str, expected: &str) -> bool {
    let got = got.trim_matches(['.', '!', '"', '\u{feff}']).to_lowercase();
    match expected {
        "YES" => ["yes", "true", "1"].contains(&&*got),
        "NO" => ["no", "false", "0"].contains(&&*got),
        number => got == number,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_spelling_of_right_answers_is_a_matter_of_format() {
        for (comparison, outputs) in [
            (Comparison::Same, &["YES\nNO", "YES \r\nNO\r\n\r\n"][..]),
            (
                Comparison::Misspelt,
                &[
                    "Yes\nNo\n",
                    "YES NO",
                    "YESNO",
                    "YES\n\nNO\n",
                    "Case 1: YES\nCase 2: NO\n",
                    "true\nfalse\n",
                ],
            ),
            (
                Comparison::Different,
                &["", "YES\n", "NO\nNO\n", "YES\nNO\nNO\n", "yes\nyes\n"],
            ),
        ] {
            assert!(
                outputs
                    .iter()
                    .all(|got| compare("YES\nNO\n", got) == comparison),
                "{outputs:?}"
            );
        }
    }
}
