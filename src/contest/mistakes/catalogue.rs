//! Each mistake, and the problems in which it can be made.

use super::{Effect, Mistake, ORDERS, exact, never_unmarks, routes};
use crate::Mark;
use crate::model::{Finish, Sought};
use crate::read::contest::Statement;
use crate::read::contest::alphabet::CellKind;
use crate::read::contest::layout::{HeaderName, Role, StepLimit};
use crate::read::contest::statement::OutputField;

pub(super) static ALL: [Mistake; 22] = [
    Mistake {
        kind: "moves-backward",
        description: "the moves are printed from last to first; reverse them after following the parents back",
        applies: |problem| problem.prints(OutputField::Moves),
        forms: 1,
        effect: Effect::ReversesMoves,
    },
    Mistake {
        kind: "key-ignored",
        description: "the key or the stop is ignored: this is the way straight from the start to the exit",
        applies: |problem| {
            is_route(problem) && has_errands(problem) && problem.layout.has(Role::Exit)
        },
        forms: 1,
        effect: Effect::Answers(|attempt, _| {
            routes::without(attempt, |mark| matches!(mark, Mark::Stop | Mark::ExitKey))
        }),
    },
    Mistake {
        kind: "exit-as-wall",
        description: "the exit is taken for a wall until the key is held, but it may be crossed before",
        applies: |problem| has_plain_legs(problem) && has_errands(problem),
        forms: 1,
        effect: Effect::Answers(|attempt, _| routes::with_exit_as_wall(attempt)),
    },
    Mistake {
        kind: "rows-and-columns-swapped",
        description: "rows and columns are swapped",
        applies: |problem| {
            is_route(problem)
                && problem
                    .layout
                    .header
                    .iter()
                    .any(|name| matches!(name, HeaderName::Row(_)))
        },
        forms: 1,
        effect: Effect::Answers(|attempt, _| routes::with_places_transposed(attempt)),
    },
    Mistake {
        kind: "walls-ignored",
        description: "the walls are ignored",
        applies: |problem| {
            is_route(problem)
                && problem.layout.alphabet.has(CellKind::Wall)
                && !problem.layout.alphabet.has_costs
        },
        forms: 1,
        effect: Effect::Answers(|attempt, _| routes::without_walls(attempt)),
    },
    Mistake {
        kind: "doors-ignored",
        description: "doors are walked through without their keys",
        applies: has_doors,
        forms: 1,
        effect: Effect::Answers(|attempt, _| {
            routes::without(attempt, |mark| matches!(mark, Mark::Door(_)))
        }),
    },
    Mistake {
        kind: "visited-ignores-keys",
        description: "the visited set ignores the keys held, so no cell is entered again with more keys; make them part of the state",
        applies: |problem| {
            has_doors(problem)
                && has_unit_steps(problem)
                && !has_errands(problem)
                && problem.layout.has(Role::Exit)
        },
        forms: ORDERS,
        effect: Effect::Answers(routes::visiting_cells_once),
    },
    Mistake {
        kind: "less-for-at-most",
        description: "it tests with < where <= belongs: a route that takes just the limit is in time",
        applies: |problem| has_limit(problem, StepLimit::AtMost),
        forms: 1,
        effect: Effect::Answers(|attempt, _| {
            routes::with_limit(attempt, Some(StepLimit::FewerThan))
        }),
    },
    Mistake {
        kind: "at-most-for-less",
        description: "it tests with <= where < belongs: a route that takes just the limit is too late",
        applies: |problem| has_limit(problem, StepLimit::FewerThan),
        forms: 1,
        effect: Effect::Answers(|attempt, _| routes::with_limit(attempt, Some(StepLimit::AtMost))),
    },
    Mistake {
        kind: "limit-ignored",
        description: "the limit in the header is ignored",
        applies: |problem| is_route(problem) && problem.layout.limit.is_some(),
        forms: 1,
        effect: Effect::Answers(|attempt, _| routes::with_limit(attempt, None)),
    },
    Mistake {
        kind: "diagonals-ignored",
        description: "it makes only four moves, and the diagonal ones are allowed too",
        applies: |problem| problem.question.rules.diagonal,
        forms: 1,
        effect: Effect::Answers(|attempt, _| {
            attempt.solved_as(|posed| posed.question.rules.diagonal = false)
        }),
    },
    Mistake {
        kind: "corners-misjudged",
        description: "it has another rule for which corners a diagonal move may cut",
        applies: |problem| problem.question.rules.diagonal,
        forms: 2,
        effect: Effect::Answers(routes::with_other_corners),
    },
    Mistake {
        kind: "right-and-down",
        description: "a table is filled going only right and down, or only toward the exit, and the best route may turn back; use a search",
        applies: |problem| has_only_ends(problem) && problem.question.rules.right_angle().is_none(),
        forms: 2,
        effect: Effect::Answers(routes::by_table),
    },
    Mistake {
        kind: "start-miscounted",
        description: "the answer is off by the start: it counts cells for steps, or steps for cells",
        applies: |problem| is_route(problem) && !problem.prints(OutputField::Moves),
        forms: 2,
        effect: Effect::Answers(routes::with_start_miscounted),
    },
    Mistake {
        kind: "never-unmarks",
        description: "a depth-first search never unmarks a cell on the way back, so the first way to a cell blocks a shorter one; use BFS",
        applies: has_plain_legs,
        forms: never_unmarks::ROUTE_FORMS,
        effect: Effect::Answers(never_unmarks::of_route),
    },
    Mistake {
        kind: "shortest-for-longest",
        description: "it finds the shortest path, and the longest is asked for",
        applies: |problem| {
            problem.question.kind == Sought::Longest && problem.question.finish == Finish::Exit
        },
        forms: 1,
        effect: Effect::Answers(|attempt, _| {
            attempt.solved_as(|posed| posed.question.kind = Sought::Route)
        }),
    },
    Mistake {
        kind: "at-most-t",
        description: "it answers \"in at most T steps\", and the question is \"in exactly T steps\"",
        applies: is_exact_time,
        forms: 1,
        effect: Effect::Answers(|attempt, _| exact::by_spare_steps(&attempt, |_| true)),
    },
    Mistake {
        kind: "plain-bfs",
        description: "a plain BFS finds only the shortest path, and the one asked for may be longer",
        applies: is_exact_time,
        forms: 1,
        effect: Effect::Answers(|attempt, _| exact::by_spare_steps(&attempt, |spare| spare == 0)),
    },
    Mistake {
        kind: "cells-revisited",
        description: "it tests only the distance and the parity, as if cells could be entered twice",
        applies: is_exact_time,
        forms: 1,
        effect: Effect::Answers(|attempt, _| {
            exact::by_spare_steps(&attempt, |spare| spare % 2 == 0)
        }),
    },
    Mistake {
        kind: "start-not-marked",
        description: "the start is not marked as visited, so a path may return to it",
        applies: is_exact_time,
        forms: 2,
        effect: Effect::Answers(exact::with_returns_to_start),
    },
    Mistake {
        kind: "rows-and-columns-swapped",
        description: "rows and columns are swapped",
        applies: |problem| {
            is_exact_time(problem)
                && problem.layout.places.is_empty()
                && !problem.layout.is_square()
        },
        forms: 2,
        effect: Effect::Answers(|attempt, form| {
            [
                exact::read_into_swapped_shape,
                exact::with_swapped_edge_test,
            ][form](attempt)
        }),
    },
    Mistake {
        kind: "never-unmarks",
        description: "a cell is never unmarked on the way back, so a path that failed blocks those tried after it",
        applies: is_exact_time,
        forms: never_unmarks::EXACT_FORMS,
        effect: Effect::Answers(never_unmarks::of_exact),
    },
];

fn is_route(problem: &Statement) -> bool {
    problem.question.kind == Sought::Route
}

fn has_limit(problem: &Statement, kind: StepLimit) -> bool {
    problem.layout.limit.is_some_and(|(own, _)| own == kind)
}

fn has_errands(problem: &Statement) -> bool {
    problem.layout.has(Role::Stop) || problem.layout.alphabet.has_mark(Mark::ExitKey)
}

fn has_doors(problem: &Statement) -> bool {
    let mut marks = problem.layout.alphabet.marks();
    marks.any(|mark| matches!(mark, Mark::Door(_)))
}

/// Whether a route has four moves that cost 1, and no task beyond its marks.
fn has_unit_steps(problem: &Statement) -> bool {
    let (rules, alphabet) = (problem.question.rules, &problem.layout.alphabet);
    !(rules.prices_moves()
        || rules.set_a_task()
        || alphabet.has_costs
        || alphabet.marks().any(Mark::changes_moves))
}

/// Whether a route is of such steps, through its stops to an exit.
fn has_plain_legs(problem: &Statement) -> bool {
    let is_plain = |mark| matches!(mark, Mark::Exit | Mark::Stop | Mark::ExitKey);
    is_route(problem)
        && has_unit_steps(problem)
        && problem.layout.has(Role::Exit)
        && problem.layout.alphabet.marks().all(is_plain)
}

fn has_no_marks_but_an_exit(problem: &Statement) -> bool {
    let layout = &problem.layout;
    layout.has(Role::Exit)
        && !layout.has(Role::Stop)
        && layout.alphabet.marks().all(|mark| mark == Mark::Exit)
}

fn has_only_ends(problem: &Statement) -> bool {
    is_route(problem) && has_no_marks_but_an_exit(problem) && !problem.question.rules.round_trip
}

fn is_exact_time(problem: &Statement) -> bool {
    let question = problem.question;
    (question.kind, question.finish) == (Sought::Exact, Finish::Exit)
        && has_limit(problem, StepLimit::Exactly)
        && has_no_marks_but_an_exit(problem)
}
