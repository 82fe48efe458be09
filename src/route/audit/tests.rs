//! Audits under every mix of rules, against a search of all states that makes the verifier's moves.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use pathfinding::prelude::bfs_reach;

use super::audit;
use crate::model::Safety;
use crate::random::Random;
use crate::route::game::tests::{PlainGame, Player, any_level};
use crate::route::{self, Rules};
use crate::{Cell, Direction, GaveUp, Grid, Letter, Mark, Maze, Options, Reason, verify};

fn successors(game: &PlainGame, player: Player) -> Vec<Player> {
    let moves = game.next(player).into_iter().map(|(next, _)| next);
    moves.filter(|_| !game.has_won(player)).collect()
}

fn states_from(game: &PlainGame, player: Player) -> Vec<Player> {
    bfs_reach(player, |&player| successors(game, player)).collect()
}

fn winnable(game: &PlainGame, states: &[Player]) -> HashSet<Player> {
    let mut before: HashMap<Player, Vec<Player>> = HashMap::new();
    for &player in states {
        for next in successors(game, player) {
            before.entry(next).or_default().push(player);
        }
    }
    let mut waiting: Vec<Player> = states.to_vec();
    waiting.retain(|&player| game.has_won(player));
    let mut winnable = HashSet::new();
    while let Some(player) = waiting.pop() {
        if winnable.insert(player) {
            waiting.extend(before.remove(&player).unwrap_or_default());
        }
    }
    winnable
}

/// Narrow ways full of keys and doors, where the order of spending matters.
fn any_dungeon(random: &mut Random) -> Option<(Maze, Rules)> {
    let is_floor = |cell: Cell| cell.row == 1 || cell.column.is_multiple_of(2);
    let grid = Grid::from_fn(random.between(2, 4), 7, is_floor).unwrap();
    let mut floor: Vec<Cell> = grid.floor_cells().collect();
    random.shuffle(&mut floor);
    let mut maze = Maze::new(grid, floor[0]).unwrap();
    maze = maze.with(floor[1], Mark::Exit).unwrap();
    for &cell in floor[2..].iter().take(random.between(4, 11)) {
        let letter = Letter::nth(random.below(3) / 2);
        let mark = match random.below(16) {
            0 => Mark::Arrow(random.pick(&Direction::ALL)),
            1 => random.pick(&[Mark::Stop, Mark::ExitKey]),
            2..9 => Mark::Key(letter),
            _ => Mark::Door(letter),
        };
        maze = maze.with(cell, mark).unwrap();
    }
    let rules = Rules::default().spend_keys(!random.one_in(5));
    Some((maze, rules.round_trip(random.one_in(5))))
}

/// Checks what `reason` says of a move from `from`, after which only `cells` can be entered.
fn is_true(reason: &Reason, maze: &Maze, from: Cell, to: Cell, cells: &BTreeSet<Cell>) -> bool {
    let has = |cell, mark| maze.marks().any(|marked| marked == (cell, mark));
    match *reason {
        Reason::WastedKey {
            letter,
            door,
            needed_at,
        } => {
            let is_shut = |other| has(other, Mark::Door(letter)) && !cells.contains(&other);
            door == to && has(door, Mark::Door(letter)) && needed_at.is_none_or(is_shut)
        }
        Reason::NoWayBack { arrow, left_behind } => {
            arrow == to
                && Direction::ALL.iter().any(|&way| has(to, Mark::Arrow(way)))
                && !cells.contains(&from)
                && left_behind.is_none_or(|(cell, mark)| has(cell, mark) && !cells.contains(&cell))
        }
        Reason::LosingMove { cell } => cell == to,
        _ => false,
    }
}

#[test]
fn an_audit_says_what_a_search_of_all_states_does() {
    let options = Options::default();
    let mut kinds = BTreeSet::new();
    for seed in 0..1500 {
        let make = [any_level, any_dungeon][seed % 2];
        let Some(level) = make(&mut Random::new(seed as u64)) else {
            continue;
        };
        let &(ref maze, rules) = &level;
        let game = PlainGame::new(maze, rules);
        let states = states_from(&game, game.first());
        let winnable = winnable(&game, &states);
        let expected = match winnable.len() {
            0 => "unwinnable",
            count if count == states.len() => "safe",
            _ => "losable",
        };
        let audit = audit(maze, rules, &options).unwrap();
        let context = format_args!("seed {seed}: {audit:?} {level:?}");
        assert_eq!(audit.safety().kind(), expected, "{context}");
        kinds.insert(expected);

        let cheapest = || route::shortest(maze, rules, &options).unwrap();
        match audit.safety() {
            Safety::Safe { route } => assert_eq!(route.clone().ok(), cheapest().found()),
            Safety::Unwinnable { reason } => {
                assert_eq!(Some(reason), cheapest().reason(), "{context}")
            }
            Safety::Losable { way, reason } => {
                assert_eq!(verify::unfinished_route(maze, rules, way), Ok(()));
                let mut player = game.first();
                let mut from = player.cell;
                for cell in way.cells().skip(1) {
                    assert!(winnable.contains(&player), "{context}");
                    from = player.cell;
                    let mut moves = successors(&game, player).into_iter();
                    player = moves.find(|next| next.cell == cell).unwrap();
                }
                assert!(!winnable.contains(&player), "{context}");
                let cells = states_from(&game, player)
                    .iter()
                    .map(|later| later.cell)
                    .collect();
                assert!(
                    is_true(reason, maze, from, player.cell, &cells),
                    "{context}"
                );
                kinds.insert(reason.kind());
            }
            Safety::Unknown { .. } => unreachable!(),
        }

        let entered: BTreeSet<Cell> = states.iter().map(|player| player.cell).collect();
        let mut unreachable: Vec<(Cell, Mark)> = maze
            .marks()
            .filter(|(_, mark)| !matches!(mark, Mark::Exit | Mark::Arrow(_) | Mark::Portal(_)))
            .filter(|(cell, _)| !entered.contains(cell))
            .collect();
        unreachable.sort_by_key(|&(cell, _)| cell);
        assert_eq!(audit.unreachable(), unreachable, "{context}");
    }
    for kind in ["safe", "losable", "unwinnable", "wasted-key", "no-way-back"] {
        assert!(kinds.contains(kind), "{kind}");
    }
}

/// A hall with one key, and `rooms` doors with another behind each. The exit takes two.
fn hall(rooms: usize) -> Maze {
    let rows = [
        format!("#{}###", "a#".repeat(rooms)),
        format!("#{}###", "A#".repeat(rooms)),
        format!("@{}AA^", "..".repeat(rooms)),
        format!("a{}###", "##".repeat(rooms)),
    ];
    rows.join("\n").parse().unwrap()
}

#[test]
fn an_audit_keeps_its_limits() {
    let rules = Rules::default().spend_keys(true);
    let patient = Options::default().time_limit(Duration::from_secs(600));
    for (options, cause) in [
        (
            patient.clone().time_limit(Duration::ZERO),
            GaveUp::TimeLimit,
        ),
        (patient.clone().memory_limit(1 << 20), GaveUp::MemoryLimit),
        (patient.cancel_on(Arc::new(true.into())), GaveUp::Cancelled),
    ] {
        let audit = audit(&hall(40), rules, &options).unwrap();
        assert_eq!(audit.safety(), &Safety::Unknown { cause });
    }
}
