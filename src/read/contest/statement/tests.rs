//! Faults in problem files, and the layouts that sound ones describe.

use super::Statement;
use crate::read::contest::{Case, Reader};
use crate::{Cell, Mark};

/// The sample `name`, with `old` replaced by `new`.
fn changed(name: &str, old: &str, new: &str) -> String {
    let text = Statement::sample(name).unwrap().text;
    assert!(text.contains(old), "{old}");
    text.replace(old, new)
}

fn cases(problem: &str, input: &str) -> Result<Vec<Case>, String> {
    let problem = Statement::read(problem.as_bytes(), "own").unwrap();
    let cases = Reader::new(input.as_bytes()).statement(Some(&problem));
    cases
        .collect::<Result<_, _>>()
        .map_err(|fault| format!("{fault:?}"))
}

#[test]
fn a_fault_gets_its_line_and_the_names_that_would_do() {
    for (name, old, new, line, words) in [
        ("moves", "{steps}", "{step}", 11, "`{steps}`, `{cells}`"),
        ("moves", "{steps}", "{count}", 11, "no field of this output"),
        ("moves", "\"-1\"", "\"{steps}\"", 12, "`{case}`"),
        ("moves", "\"one\"", "\"single\"", 3, "`until-end`"),
        ("moves", "rows columns", "rows cols", 4, "`columns`"),
        ("moves", "rows columns", "rows", 4, "does not give the size"),
        (
            "moves",
            "rows columns",
            "rows columns size",
            4,
            "after `rows`",
        ),
        (
            "moves",
            "rows columns",
            "rows columns steps",
            8,
            "`at-most`",
        ),
        ("moves", "header", "heading", 4, "`header`"),
        ("moves", "#=wall", "#=wal", 5, "wall, floor"),
        ("moves", "#=wall", "##=wall", 5, "spaced"),
        ("moves", " S=start", "", 2, "no start"),
        ("moves", "\"route\"", "\"shortest\"", 8, "`longest`"),
        (
            "moves",
            "\"route\"",
            "\"route\"\ncover = true",
            9,
            "`diagonal`",
        ),
        (
            "moves",
            "\"route\"",
            "\"route\"\ndiagonal = true",
            12,
            "no letter",
        ),
        ("moves", "\"route\"", "\"exact\"", 8, "needs `steps`"),
        ("moves", "none = \"-1\"", "", 10, "no `none`"),
        (
            "moves",
            "rows = [2, 100]",
            "size = [2, 100]",
            15,
            "`rows`, `columns`",
        ),
        ("moves", "rows = [2, 100]", "rows = [9, 2]", 15, "no range"),
        ("moves", "[bounds]", "[bounds", 14, "`]`"),
        ("corners", "[-1, -1]", "[0, 0]", 7, "top left"),
        ("corners", "0=wall", "0=wall 2=exit", 7, "two ways"),
        ("positions", " exit-column", "", 4, "in pairs"),
        ("costs", "{cost-with-start}", "{steps}", 14, "no one answer"),
    ] {
        let fault = Statement::read(changed(name, old, new).as_bytes(), name).unwrap_err();
        assert!(format!("{fault:?}").contains(words), "{new}: {fault:?}");
        assert_eq!(fault.places()[0].line, line, "{new}: {fault:?}");
    }
}

#[test]
fn a_blank_can_be_a_cell_even_where_an_editor_trimmed_it() {
    let problem = changed("longest", ".=floor", "space=floor");
    let whole = cases(&problem, "2\n3 3\n S \n   \n#G \n1 2\nSG\n");
    assert_eq!(whole.as_ref().unwrap()[0].maze.grid().floor_count(), 8);
    assert_eq!(
        cases(&problem, "2\r\n3 3\r\n S\r\n\r\n#G\r\n\r\n1 2\r\nSG"),
        whole
    );
}

#[test]
fn a_sign_that_parts_cells_elsewhere_can_be_one() {
    let read = cases(&changed("moves", "#=wall", ",=wall"), "1,4\nS,.G\n");
    assert!(read.is_err(), "in this problem, a comma parts nothing");
    let read = cases(&changed("moves", "#=wall", ",=wall"), "1 4\nS,.G\n");
    assert_eq!(read.unwrap()[0].maze.grid().floor_count(), 3);
}

#[test]
fn stops_go_in_the_order_of_their_symbols() {
    let read = cases(&changed("moves", "#=wall", "1..9=stop"), "1 5\n3S1G2\n").unwrap();
    let stops = read[0].maze.cells_marked(Mark::Stop);
    assert!(stops.eq([2, 4, 0].map(|column| Cell::new(0, column))));
}

#[test]
fn cells_that_could_be_another_grid_are_refused() {
    let sample = |name| Statement::sample(name).unwrap().text;
    for (name, input, words) in [
        ("moves", "3 2\nS..\n..G\n", "wrong way round"),
        ("moves", "1 3\nS.G\n...\n", "more than the 1 row"),
        ("moves", "1 3\nSxG\n", "unknown character"),
        ("doors", "1 4 9\n@kR$\n", "unknown character"),
        ("costs", "2\n1 2\n3\n2\n1 1\n1 1\n0\n", "row of 1 cell"),
        ("costs", "2\n1 2\n3 x\n0\n", "unknown cell"),
        ("corners", "2 2\n11\n10\n", "exit at 2,2 is in a wall"),
    ] {
        let fault = cases(&sample(name), input).unwrap_err();
        assert!(fault.contains(words), "{input}: {fault}");
    }
}
