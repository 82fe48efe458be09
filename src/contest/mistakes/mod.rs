//! Mistakes that solutions are known to make, each as the answers that it would give.
//!
//! What some mistakes print depends on details that are no mistake, such as the order in which
//! moves are tried. Each choice of those details is a [`Form`].

mod catalogue;
mod exact;
mod never_unmarks;
mod routes;

use super::answer_key::{is_right, trimmed, with_moves};
use crate::judge::{Figures, Judgement, PosedCase};
use crate::read::contest::parts::CaseParts;
use crate::read::contest::statement::OutputField;
use crate::read::contest::{Case, Statement};
use crate::{Direction, Options};

/// The orders in which four moves can be tried.
const ORDERS: usize = 24;

/// A mistake that solutions are known to make.
#[derive(Debug)]
pub struct Mistake {
    /// A name for programs.
    pub kind: &'static str,
    /// What it is, in words for people.
    pub description: &'static str,
    /// Whether it can be made in solving a problem.
    applies: fn(&Statement) -> bool,
    forms: usize,
    effect: Effect,
}

#[derive(Debug)]
enum Effect {
    /// The answer of the form with this number. `None` where there is no telling.
    Answers(fn(Attempt, usize) -> Option<Judgement>),
    /// The right moves are printed last to first.
    ReversesMoves,
}

/// A case, as a solution with a mistake may change it before it answers.
struct Attempt<'a> {
    statement: &'a Statement,
    parts: CaseParts,
}

impl Attempt<'_> {
    /// The right answer to the case as it is now.
    fn solved(self) -> Option<Judgement> {
        self.solved_as(|_| {})
    }

    fn solved_as(self, change: impl FnOnce(&mut PosedCase)) -> Option<Judgement> {
        let maze = self.parts.to_maze()?;
        let mut posed = PosedCase::with_limit(self.statement, &maze, self.parts.limit);
        change(&mut posed);
        Some(Judgement::of_answer(
            &maze,
            posed.answer(&Options::default()).ok()?,
        ))
    }

    /// What is printed by one who finds a route of so many steps and such a cost, or none.
    fn route_of(self, best: Option<(u64, f64)>) -> Option<Judgement> {
        let maze = self.parts.to_maze()?;
        let posed = PosedCase::with_limit(self.statement, &maze, self.parts.limit);
        Some(
            match best.filter(|&(_, cost)| posed.overrun(cost).is_none()) {
                Some((steps, cost)) => Judgement::Found(Figures::new(&maze, steps, cost)),
                None => Judgement::NoWay(None),
            },
        )
    }

    fn route_of_steps(self, steps: Option<u64>) -> Option<Judgement> {
        self.route_of(steps.map(|steps| (steps, steps as f64)))
    }

    /// The T of the case.
    fn steps(&self) -> u64 {
        self.parts.limit.unwrap_or(0)
    }

    fn existence(&self, exists: bool) -> Judgement {
        match exists {
            true => Judgement::Found(Figures {
                steps: self.steps(),
                cost: self.steps() as f64,
                start_cost: 1.0,
                solution: None,
            }),
            false => Judgement::NoWay(None),
        }
    }
}

/// The order of the moves with this `number`, below [`ORDERS`].
fn order_of_moves(mut number: usize) -> [Direction; 4] {
    let mut order = Direction::ALL;
    for place in 0..order.len() {
        order.swap(place, place + number % (4 - place));
        number /= 4 - place;
    }
    order
}

/// One way to make a [`Mistake`].
#[derive(Clone, Copy, Debug)]
pub struct Form<'a> {
    mistake: &'a Mistake,
    statement: &'a Statement,
    number: usize,
}

impl Mistake {
    /// The ways to make it in solving `statement`.
    pub fn forms<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = Form<'a>> {
        (0..self.forms).map(move |number| Form {
            mistake: self,
            statement,
            number,
        })
    }
}

impl Form<'_> {
    /// Whether such a solution could print `answer` for `case`, whose `number` it is and which has this
    /// `right` answer. `None` where there is no telling.
    pub fn prints(self, case: &Case, number: u64, right: &Judgement, answer: &str) -> Option<bool> {
        let statement = self.statement;
        let Effect::Answers(model) = self.mistake.effect else {
            let forward = with_moves(answer, |moves| moves.iter().rev().collect());
            return Some(is_right(statement, case, number, right, &forward));
        };
        let parts = CaseParts::of(case);
        let own = match model(Attempt { statement, parts }, self.number)? {
            Judgement::Unknown(_) => return None,
            // Such a problem does not say what to print then, so it may be anything wrong.
            Judgement::NoWay(_) if statement.bounds.always_found => {
                return Some(!is_right(statement, case, number, right, answer));
            }
            own => trimmed(&own.text(statement, number)),
        };
        // Which of several equal paths it finds cannot be told.
        let blanked = |text: &str| with_moves(text, |moves| "R".repeat(moves.len()));
        Some(
            own == answer
                || statement.prints(OutputField::Moves) && blanked(&own) == blanked(answer),
        )
    }

    /// Whether such a solution misses the `right` answer to `case`. `None` where there is no telling.
    pub fn errs_on(self, case: &Case, right: &Judgement) -> Option<bool> {
        let answer = trimmed(&right.text(self.statement, 1));
        self.prints(case, 1, right, &answer).map(|prints| !prints)
    }
}

/// The mistakes that solutions to `statement` are known to make.
pub fn known(statement: &Statement) -> impl Iterator<Item = &'static Mistake> {
    catalogue::ALL
        .iter()
        .filter(|mistake| (mistake.applies)(statement))
}
