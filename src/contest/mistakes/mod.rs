//! Mistakes that solutions are known to make, each as the answers that it would give.
//!
//! What some mistakes print depends on details that are no mistake, such as the order in which
//! moves are tried. Each choice of those details is a [`Form`].

mod exact;
mod key;
mod never_unmarks;

use super::judge::Judgement;
use super::parts::Parts;
use crate::read::contest::{Case, Problem};

/// A mistake that solutions are known to make.
#[derive(Debug)]
pub struct Mistake {
    /// A name for programs.
    pub kind: &'static str,
    /// What it is, in words for people.
    pub description: &'static str,
    forms: usize,
    /// The answer of the form with this number. `None` where there is no telling.
    model: fn(Parts, usize) -> Option<Judgement>,
}

/// One way to make a [`Mistake`].
#[derive(Clone, Copy, Debug)]
pub struct Form<'a> {
    mistake: &'a Mistake,
    number: usize,
}

impl Mistake {
    /// The ways to make it.
    pub fn forms(&self) -> impl Iterator<Item = Form<'_>> {
        (0..self.forms).map(|number| Form {
            mistake: self,
            number,
        })
    }
}

impl Form<'_> {
    /// What such a solution prints for `case`, or `None` where there is no telling.
    pub fn answer(self, case: &Case) -> Option<Judgement> {
        (self.mistake.model)(Parts::of(case), self.number)
    }

    /// Whether such a solution is sure to miss the `right` answer to `case`.
    pub(super) fn errs_on(self, case: &Case, right: &Judgement) -> bool {
        self.answer(case).is_some_and(|answer| answer != *right)
    }
}

const SWAPPED: (&str, &str) = ("rows-and-columns-swapped", "rows and columns are swapped");

static OF_KEY: [Mistake; 5] = [
    Mistake {
        kind: "key-ignored",
        description: "the key is ignored: this is the way straight from the start to the exit",
        forms: 1,
        model: |case, _| key::through(&case.grid, &[case.start, case.exit]),
    },
    Mistake {
        kind: "exit-as-wall",
        description: "the exit is taken for a wall until the key is held, but it may be crossed before",
        forms: 1,
        model: |case, _| key::with_exit_as_wall(case),
    },
    Mistake {
        kind: SWAPPED.0,
        description: SWAPPED.1,
        forms: 1,
        model: |case, _| key::with_places_transposed(case),
    },
    Mistake {
        kind: "walls-ignored",
        description: "the walls are ignored",
        forms: 1,
        model: |case, _| key::without_walls(&case),
    },
    Mistake {
        kind: never_unmarks::KIND,
        description: "a depth-first search never unmarks a cell on the way back, so the first way to a cell blocks a shorter one; use BFS",
        forms: never_unmarks::KEY_FORMS,
        model: never_unmarks::of_key,
    },
];

static OF_EXACT: [Mistake; 6] = [
    Mistake {
        kind: "at-most-t",
        description: "it answers \"in at most T steps\", and the question is \"in exactly T steps\"",
        forms: 1,
        model: |case, _| exact::by_spare_steps(&case, |_| true),
    },
    Mistake {
        kind: "plain-bfs",
        description: "a plain BFS finds only the shortest path, and the one asked for may be longer",
        forms: 1,
        model: |case, _| exact::by_spare_steps(&case, |spare| spare == 0),
    },
    Mistake {
        kind: "cells-revisited",
        description: "it tests only the distance and the parity, as if cells could be entered twice",
        forms: 1,
        model: |case, _| exact::by_spare_steps(&case, |spare| spare % 2 == 0),
    },
    Mistake {
        kind: "start-not-marked",
        description: "the start is not marked as visited, so a path may return to it",
        // The start is marked when it is entered again, or never.
        forms: 2,
        model: |case, form| exact::with_returns_to_start(case, [1, 4][form]),
    },
    Mistake {
        kind: SWAPPED.0,
        description: SWAPPED.1,
        forms: 2,
        model: |case, form| {
            [
                exact::read_into_swapped_shape,
                exact::with_swapped_edge_test,
            ][form](case)
        },
    },
    Mistake {
        kind: never_unmarks::KIND,
        description: "a cell is never unmarked on the way back, so a path that failed blocks those tried after it",
        forms: never_unmarks::EXACT_FORMS,
        model: never_unmarks::of_exact,
    },
];

/// The mistakes that solutions to `problem` are known to make.
pub fn known(problem: Problem) -> &'static [Mistake] {
    match problem {
        Problem::Key => &OF_KEY,
        Problem::Exact => &OF_EXACT,
    }
}
