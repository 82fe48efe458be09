//! A question about a maze, and the rules that it is asked under.

use mazewise::exact::{Counting, Finish, Paths};
use mazewise::report::{Request, Subject};
use mazewise::route::{self, Corners};
use pyo3::prelude::*;

use crate::fault::{Fault, Outcome, choice};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Rules {
    diagonal: bool,
    corners: String,
    diagonal_cost: Option<f64>,
    any_order: bool,
    round_trip: bool,
    all_keys: bool,
    spend_keys: bool,
}

impl Rules {
    pub(crate) fn build(&self) -> Outcome<route::Rules> {
        let corners = [
            ("never", Corners::Never),
            ("touch", Corners::Touch),
            ("squeeze", Corners::Squeeze),
        ];
        let mut rules = route::Rules::default()
            .diagonal(self.diagonal)
            .corners(choice("corners", &self.corners, &corners)?)
            .any_order(self.any_order)
            .round_trip(self.round_trip)
            .all_keys(self.all_keys)
            .spend_keys(self.spend_keys);
        if let Some(cost) = self.diagonal_cost {
            rules = rules.diagonal_cost(cost);
        }
        Ok(rules)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Question {
    kind: String,
    pub(crate) rules: Rules,
    finish: String,
    steps: Option<u64>,
    pub(crate) cover: bool,
    at_most: Option<u64>,
}

impl Question {
    pub(crate) fn finish(&self) -> Outcome<Finish> {
        let names = [
            ("exit", Finish::Exit),
            ("anywhere", Finish::Anywhere),
            ("start", Finish::Start),
        ];
        choice("finish", &self.finish, &names)
    }

    pub(crate) fn request(&self, subject: &Subject) -> Outcome<Request> {
        let finish = self.finish()?;
        let to_cover = || Paths::new(&subject.maze).finish(finish).steps_to_cover();
        let steps = self.steps.or(self.cover.then(to_cover));
        Ok(match self.kind.as_str() {
            "route" => Request::Route(self.rules.build()?),
            "audit" => Request::Audit(self.rules.build()?),
            "exact" => {
                let missing = "the number of steps is missing; give it, or cover=True";
                Request::Exact(finish, steps.ok_or_else(|| Fault::new(missing))?)
            }
            "longest" => Request::Longest(finish),
            "lengths" => Request::Lengths(finish),
            "count" => {
                let mut counting = Counting::default();
                if let Some(steps) = steps {
                    counting = counting.steps(steps);
                }
                if let Some(most) = self.at_most {
                    counting = counting.at_most(most);
                }
                Request::Count(finish, counting)
            }
            other => return Err(Fault::new(format!("there is no question {other:?}"))),
        })
    }
}
