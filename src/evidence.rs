//! What a reason rests on, worked out for a picture.

use crate::model::{Evidence, Rules, Tint};
use crate::{Mark, Maze, Options, Reason, exact, route};

/// What `reason`, which was given for `maze` under `rules`, rests on: the part that can be reached,
/// the cells that a path could use, the chessboard colouring, or a shortest way.
///
/// ```
/// use mazewise::draw::Picture;
/// use mazewise::route::{self, Rules};
///
/// let (maze, rules) = ("S.#E".parse()?, Rules::default());
/// let answer = route::shortest(&maze, rules, &Default::default())?;
/// let evidence = mazewise::evidence(&maze, rules, answer.reason().unwrap());
/// let mut svg = Vec::new();
/// Picture::new(&maze).answer(&answer, rules).evidence(evidence).write_svg(&mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("can be reached"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evidence(maze: &Maze, rules: Rules, reason: &Reason) -> Evidence {
    let mut evidence = Evidence::default();
    match reason {
        Reason::Unreachable { .. }
        | Reason::MissingKey { .. }
        | Reason::LockedKeys { .. }
        | Reason::OneWay { .. }
        | Reason::TooFewCells { .. } => evidence.tint = Some(reachable(maze, rules)),
        Reason::Stranded { .. }
        | Reason::Bottleneck { .. }
        | Reason::TooLong { .. }
        | Reason::Period { .. }
        | Reason::Gap { .. }
        | Reason::SearchExhausted { .. } => {
            let usable = exact::usable_cells(maze);
            evidence.tint = usable.map(|cells| (Tint::Cells(cells), "between start and exit"));
        }
        Reason::Parity { .. } | Reason::OddLoop { .. } | Reason::ColourCount { .. } => {
            evidence.tint = Some((Tint::Chessboard, "dark cells"));
        }
        Reason::TooShort { .. } => {
            let route = route::shortest(maze, Rules::default(), &Options::default());
            evidence.shortest_way = route.ok().and_then(|route| route.found());
        }
        _ => {}
    }
    evidence
}

fn reachable(maze: &Maze, rules: Rules) -> (Tint, &'static str) {
    // The flood opens every door whose key it touches, though a player may have spent that key, or
    // be unable to bring it back past an arrow.
    let has_doors = maze.marks().any(|(_, mark)| matches!(mark, Mark::Door(_)));
    let label = if has_doors && (rules.spend_keys || maze.has_arrows()) {
        "can be reached at best"
    } else {
        "can be reached"
    };
    (Tint::Cells(route::reachable(maze, rules)), label)
}
