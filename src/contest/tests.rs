//! The reader, the writer, the generator, the validator and the judge, held against each other on
//! every sample and on some rarer problems.

use super::shrink::{simpler, smaller};
use super::{AnswerKey, Comparison, FILES_A_ROUND, Suite, breaches, mistakes, test_pack};
use crate::Mark;
use crate::read::contest::{Case, Reader, Statement};

fn changed(name: &str, changes: &[(&str, &str)]) -> Statement {
    let text = Statement::sample(name).unwrap().text().to_owned();
    let text = changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Statement::read(text.as_bytes(), &format!("{name} with {changes:?}")).unwrap()
}

fn problems() -> Vec<Statement> {
    let samples = Statement::samples().map(|(name, _)| changed(name, &[]));
    let rarer = [
        changed(
            "moves",
            &[
                ("#=wall", "#=wall █=wall 1..3=stop ~=cost:2.5"),
                ("100", "9"),
            ],
        ),
        changed(
            "doors",
            &[
                ("#=wall", "#=wall O=portal"),
                ("\"route\"", "\"route\"\narrows = true"),
            ],
        ),
        changed(
            "doors",
            &[
                ("$=exit ", ""),
                ("at-most", "fewer-than"),
                ("until-end", "END"),
            ],
        ),
        changed(
            "positions",
            &[
                ("rows columns", "_ rows columns"),
                ("[1, 20]", "[3, 4]\nstart-row = [1, 1]"),
            ],
        ),
        changed(
            "costs",
            &[
                ("[0, 9]", "[5, 500]"),
                ("cells =", "legend = \"-1=wall\"\ncells ="),
            ],
        ),
        changed("costs", &[("spaced", "joined"), ("100", "12")]),
        changed(
            "exact",
            &[
                ("\"exact\"", "\"exact\"\nloop = true"),
                (" D=exit", ""),
                ("\"YES", "\"{moves}"),
            ],
        ),
    ];
    samples.chain(rarer).collect()
}

/// Files of all but the largest sizes.
fn files(statement: &Statement) -> Vec<Vec<Case>> {
    let mut suite = Suite::new(statement, 1);
    (0..FILES_A_ROUND - 4)
        .map(|index| suite.file(index).unwrap())
        .collect()
}

fn read(statement: &Statement, bytes: &[u8]) -> Vec<Case> {
    let readers = [Reader::new(bytes), Reader::new(bytes).without_fast_path()];
    let [fast, slow] = readers.map(|reader| {
        reader
            .statement(Some(statement))
            .collect::<Result<Vec<_>, _>>()
    });
    assert_eq!(fast, slow);
    fast.unwrap_or_else(|fault| {
        panic!(
            "{statement:?}: {fault:?}\n{}",
            String::from_utf8_lossy(bytes)
        )
    })
}

#[test]
fn a_generated_file_is_valid_and_reads_back_however_it_was_saved() {
    for statement in &problems() {
        for cases in files(statement) {
            let text = statement.file(&cases);
            assert_eq!(
                breaches(text.as_bytes(), statement),
                [],
                "{statement:?}\n{text}"
            );
            let [opening, closing] = statement.framing(cases.len() as u64);
            let utf16 = format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
            let spellings = [
                text.clone(),
                text.replace('\n', " \r\n"),
                text.replace('\n', "\n\n").replace(' ', "\t"),
                text.replace('\n', " "),
                format!("Sample input\n{}", text.trim_end()),
                text[..text.len() - closing.len()].into(),
            ];
            for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16]) {
                assert_eq!(read(statement, &bytes), cases, "{statement:?}\n{text}");
            }
            assert_eq!(read(statement, &text.as_bytes()[opening.len()..]), cases);
        }
    }
}

#[test]
fn a_shrunk_case_is_what_its_text_says() {
    for statement in &problems() {
        let mut valid = 0;
        for case in files(statement).iter().skip(8).map(|cases| &cases[0]) {
            for other in smaller(statement, case)
                .take(15)
                .chain(simpler(statement, case).take(15))
            {
                let cases = vec![other; Suite::new(statement, 0).cases_a_file(1)];
                let text = statement.file(&cases);
                if breaches(text.as_bytes(), statement).is_empty() {
                    assert_eq!(read(statement, text.as_bytes()), cases, "{statement:?}");
                    valid += 1;
                }
            }
        }
        assert!(valid > 20, "{statement:?}: {valid}");
    }
}

#[test]
fn a_pack_is_valid_and_catches_every_mistake() {
    for name in ["moves", "corners", "positions", "doors", "costs", "longest"] {
        let statement = &Statement::sample(name).unwrap();
        let mut suite = Suite::new(statement, 2);
        let asked_for = suite.batch(1, 3).unwrap();
        let pack = test_pack(&mut suite, asked_for).unwrap();
        assert!(
            pack.iter()
                .all(|test| breaches(test.input.as_bytes(), statement).is_empty())
        );
        let small = pack.iter().filter(|test| test.input.len() < 1000);
        let cases: Vec<Case> = small
            .flat_map(|test| read(statement, test.input.as_bytes()))
            .collect();
        let right = AnswerKey::new(statement, &cases).unwrap().judgements;
        assert_eq!(
            right.iter().all(|right| right.is_found()),
            statement.bounds.always_found
        );
        for mistake in mistakes::known(statement) {
            let form = mistake.forms(statement).next().unwrap();
            let is_caught = cases
                .iter()
                .zip(&right)
                .any(|(case, right)| form.errs_on(case, right) == Some(true));
            assert!(is_caught, "{name}: {}", mistake.kind);
        }
    }
}

#[test]
fn some_keys_are_decoys() {
    let statement = &Statement::sample("doors").unwrap();
    let has_decoy = |case: &Case| {
        let has_door = |letter| case.maze.cells_marked(Mark::Door(letter)).next().is_some();
        case.maze
            .marks()
            .any(|(_, mark)| matches!(mark, Mark::Key(letter) if !has_door(letter)))
    };
    assert!(files(statement).iter().flatten().any(has_decoy));
}

#[test]
fn the_output_has_each_field_and_nothing_else_expanded() {
    let all = "{case} {steps} {cells} {cost} {cost-with-start} {moves} $(x) %s {} {0}";
    for (statement, input, output) in [
        (
            changed("costs", &[("Case {case}: {cost-with-start}", all)]),
            "2\n3 0\n9 4\n0",
            "1 2 3 4 7 RD $(x) %s {} {0}\n",
        ),
        (
            changed("costs", &[]),
            "2\n0 0\n0 0\n1\n7\n0",
            "Case 1: 0\nCase 2: 7\n",
        ),
        (
            changed("costs", &[("[0, 9]", "[1, 9]")]),
            "2\n1 0\n9 4\n0",
            "Case 1: 14\n",
        ),
        (
            changed("doors", &[]),
            "1 4 5\nr@R$\n1 4 4\nr@R$\n1 4 3\nr@R$\n",
            "4\n4\n-1\n",
        ),
        (
            changed("doors", &[("at-most", "fewer-than")]),
            "1 4 5\nr@R$\n1 4 4\nr@R$\n",
            "4\n-1\n",
        ),
        (changed("count", &[]), "2 3\n1 0 0\n2 0 0\n", "1\n"),
        (changed("count", &[]), "2 2\n1 0\n0 2\n", "0\n"),
        (changed("collect", &[]), "4 1\n*o~*\n0 0\n", "5\n"),
    ] {
        let cases = read(&statement, input.as_bytes());
        assert_eq!(AnswerKey::new(&statement, &cases).unwrap().text, output);
    }
}

fn compared(name: &str, input: &str, got: &str) -> Comparison {
    let statement = &Statement::sample(name).unwrap();
    let cases = read(statement, input.as_bytes());
    AnswerKey::new(statement, &cases)
        .unwrap()
        .compare(statement, &cases, got)
}

#[test]
fn any_right_path_is_a_right_answer() {
    for (got, comparison) in [
        ("3\nRRD\n", Comparison::Same),
        ("3\r\nRDR \r\n", Comparison::Same),
        ("3\nDRR\n", Comparison::Different),
        ("5\nRRLRD\n", Comparison::Different),
        ("4\nRRD\n", Comparison::Different),
        ("3\nRRD\n3\n", Comparison::Different),
        ("-1\n", Comparison::Different),
    ] {
        assert_eq!(
            compared("moves", "2 3\nS..\n#.G\n", got),
            comparison,
            "{got}"
        );
    }
}

#[test]
fn only_the_spelling_of_right_answers_is_a_matter_of_format() {
    let misspelt = [
        "Yes\nNo\n",
        "YES NO",
        "YESNO",
        "YES\n\nNO\n",
        "Case 1: YES\nCase 2: NO\n",
        "true\nfalse\n",
    ];
    for (comparison, outputs) in [
        (Comparison::Same, &["YES\nNO", "YES \r\nNO\r\n\r\n"][..]),
        (Comparison::Misspelt, &misspelt),
        (
            Comparison::Different,
            &["", "YES\n", "NO\nNO\n", "YES\nNO\nNO\n", "yes\nyes\n"],
        ),
    ] {
        for got in outputs {
            assert_eq!(
                compared("exact", "1 2 1\nSD\n1 2 2\nSD\n", got),
                comparison,
                "{got}"
            );
        }
    }
    assert_eq!(compared("costs", "1\n7\n", "7\n"), Comparison::Misspelt);
    assert_eq!(
        compared("costs", "1\n7\n", "Case 1: 8\n"),
        Comparison::Different
    );
}
