//! The lesson on routes: which methods find the best one, and why the others do not.

use web_time::Instant;

use super::lesson::{ExplainError, Lesson, MethodRow, grouped};
use super::quest::Quest;
use super::shortest::{self, Found};
use super::trace::{Trace, WaitingCells};
use crate::route::{self, Rules};
use crate::{Answer, Maze, Options, Path, words};

struct TextbookMethod {
    name: &'static str,
    agenda: WaitingCells,
    search: fn(&Quest, &mut Trace) -> Found,
    /// Why it can miss the best route, in words that follow its answer.
    flaw: &'static str,
}

const BACKTRACKING: usize = 0;
const BREADTH_FIRST: usize = 1;
const DIJKSTRA: usize = 3;
const A_STAR: usize = 5;

const METHODS: [TextbookMethod; 6] = [
    TextbookMethod {
        name: "backtracking DFS",
        agenda: WaitingCells::Stack,
        search: shortest::backtracking,
        flaw: "",
    },
    TextbookMethod {
        name: "BFS, leg by leg",
        agenda: WaitingCells::Queue,
        search: shortest::breadth_first,
        flaw: "it finds the fewest steps, and never looks at what they cost",
    },
    TextbookMethod {
        name: "DFS with a visited set",
        agenda: WaitingCells::Stack,
        search: shortest::depth_first,
        flaw: "it follows one way as far as that goes and stops at the exit, and a cell that it has marked is lost to every better way",
    },
    TextbookMethod {
        name: "Dijkstra",
        agenda: WaitingCells::PriorityQueue,
        search: shortest::dijkstra,
        flaw: "",
    },
    TextbookMethod {
        name: "greedy best-first",
        agenda: WaitingCells::PriorityQueue,
        search: shortest::greedy,
        flaw: "it heads for whatever looks nearest to the exit, and ignores what the way there has cost",
    },
    TextbookMethod {
        name: "A*",
        agenda: WaitingCells::PriorityQueue,
        search: shortest::a_star,
        flaw: "",
    },
];

fn through(legs: &[Quest], method: &TextbookMethod, trace: &mut Trace) -> Found {
    let mut route: Option<Path> = None;
    for quest in legs {
        trace.begin_leg(quest.start());
        let Some(leg) = (method.search)(quest, trace)? else {
            return Ok(None);
        };
        match &mut route {
            Some(route) => route.append(leg),
            None => route = Some(leg),
        }
    }
    Ok(route)
}

pub(super) fn lesson(
    maze: &Maze,
    blank: &Trace,
    options: &Options,
) -> Result<Lesson, ExplainError> {
    let legs = Quest::legs(maze).ok_or(ExplainError::NoTextbookRoute)?;
    let in_words =
        |route: Option<&Path>| route.map_or("no way".into(), |route| words::cost(route.cost()));
    let run = |method: &TextbookMethod| {
        let trace = blank.clone().of_agenda(method.agenda);
        MethodRow::of_textbook(method.name, trace, in_words, |trace| {
            through(&legs, method, trace)
        })
    };
    let mut rows: Vec<MethodRow> = METHODS.iter().map(run).collect();
    let has_keys = legs[0].has_keys();
    if has_keys {
        rows[BREADTH_FIRST].method = "BFS";
    }

    let began = Instant::now();
    let best = route::shortest(maze, Rules::default(), options)?;
    let answer = (!matches!(best, Answer::Unknown { .. })).then(|| in_words(best.best()));
    let own = MethodRow::of_mazewise(answer, began);

    let mut remarks = own
        .answer
        .as_ref()
        .map_or(Vec::new(), |best| who_found(&rows, best));
    remarks.push(backtracking_beside_bfs(
        &rows[BACKTRACKING],
        &rows[BREADTH_FIRST],
        has_keys,
    ));
    remarks.extend(guess_beside_none(&rows[A_STAR], &rows[DIJKSTRA]));
    remarks.extend(has_keys.then(|| once_for_each_set(&rows[BREADTH_FIRST])));
    rows.push(own);
    let measure = if maze.costs().is_some() {
        "least cost"
    } else {
        "fewest steps"
    };
    let by_way_of = if legs.len() > 1 {
        ", by way of the key"
    } else {
        ""
    };
    Ok(Lesson {
        question: format!("the {measure} to the exit{by_way_of}"),
        rows,
        remarks,
    })
}

fn who_found(rows: &[MethodRow], best: &str) -> Vec<String> {
    let finders = rows
        .iter()
        .filter(|row| row.answer.as_deref() == Some(best));
    let finders: Vec<&str> = finders.map(|row| row.method).collect();
    let mut remarks = vec![match &finders[..] {
        [] => "No textbook method finished with the best route.".into(),
        _ if best == "no way" => {
            "There is no way, and each method that finished had to try all that it could reach."
                .into()
        }
        _ => format!(
            "The best route, of {best}, was found by: {}.",
            finders.join("; ")
        ),
    }];
    for (row, method) in rows
        .iter()
        .zip(&METHODS)
        .filter(|(_, method)| !method.flaw.is_empty())
    {
        if let Some(answer) = row.answer.as_ref().filter(|answer| *answer != best) {
            let name = row.method[..1].to_uppercase() + &row.method[1..];
            remarks.push(format!("{name} found {answer}: {}.", method.flaw));
        }
    }
    remarks
}

fn backtracking_beside_bfs(
    backtracking: &MethodRow,
    breadth_first: &MethodRow,
    has_keys: bool,
) -> String {
    let (many, few) = (
        backtracking.visits_in_words(),
        breadth_first.visits_in_words(),
    );
    let once = if has_keys {
        "once for each set of keys"
    } else {
        "once a leg"
    };
    if backtracking.answer.is_none() || backtracking.visits() > 2 * breadth_first.visits() {
        format!(
            "Backtracking frees each cell on the way back, so it enters it again by every path \
             that leads there: {many} visits. BFS takes each cell {once}, because the first \
             way to it is a shortest one: {few}."
        )
    } else {
        format!(
            "This maze has so few paths that backtracking ({many} visits) keeps up with BFS \
             ({few}). Each loop added would multiply the work of backtracking, and hardly change \
             that of BFS."
        )
    }
}

fn guess_beside_none(a_star: &MethodRow, dijkstra: &MethodRow) -> Option<String> {
    a_star.answer.as_ref()?;
    let (few, many) = (a_star.visits_in_words(), dijkstra.visits_in_words());
    Some(format!(
        "Dijkstra's search takes the cheapest cell first, so it cannot miss the best route: {many} \
         visits. A* adds a guess at what is left, which is never too high, so it cannot either: {few}."
    ))
}

fn once_for_each_set(breadth_first: &MethodRow) -> String {
    let sets = breadth_first
        .trace
        .as_ref()
        .map_or(0, |trace| trace.key_sets.len());
    format!(
        "With another key, a cell may lead somewhere new. So what is marked as visited is a cell \
         together with the keys held. The sets of keys that BFS met: {}.",
        grouped(sets as u64)
    )
}
