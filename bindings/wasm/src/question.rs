//! A question, and the maze that it is put to.

use mazewise::exact::{self, Counting, Paths};
use mazewise::read::Hints;
use mazewise::report::{self, Subject};
use mazewise::{Maze, route};
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, Outcome};
use crate::source::Source;
use crate::{Request, maze};

/// Beyond this, JavaScript's numbers skip some whole ones.
const MOST_STEPS: f64 = ((1_u64 << 53) - 1) as f64;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps>,
    #[serde(skip_serializing)]
    rules: Option<Rules>,
    #[serde(skip_serializing)]
    finish: Option<Finish>,
    #[serde(skip_serializing)]
    at_most: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Route,
    Audit,
    Exact,
    Longest,
    Lengths,
    Count,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Steps {
    Cover,
    #[serde(untagged)]
    Number(f64),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Finish {
    Exit,
    Free,
    Loop,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rules {
    any_order: Option<bool>,
    round_trip: Option<bool>,
    all_keys: Option<bool>,
    spend_keys: Option<bool>,
    diagonal: Option<bool>,
    corners: Option<Corners>,
    diagonal_cost: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Corners {
    Never,
    Touch,
    Squeeze,
}

/// The maze, the title and the picture of `request`, with the ends that `hints` need.
pub(crate) fn subject(request: &Request, hints: &Hints) -> Outcome<Subject> {
    let title: Option<String> = request.field("title").parse()?;
    let reading = maze::given_in(request)?.into_reading(hints)?;
    let subject = Subject::new(reading, &title.unwrap_or_default())?;
    let picture = request.field("picture");
    if !picture.0.is_object() {
        return Ok(subject);
    }
    Ok(match Source::given_in(&picture)?.backdrop()? {
        Some(backdrop) => subject.on(backdrop),
        None => subject,
    })
}

impl Question {
    pub(crate) const ROUTE: Self = Self {
        kind: Kind::Route,
        steps: None,
        rules: None,
        finish: None,
        at_most: None,
    };

    pub(crate) fn exact(steps: u64) -> Self {
        Self {
            kind: Kind::Exact,
            steps: Some(Steps::Number(steps as f64)),
            ..Self::ROUTE
        }
    }

    pub(crate) fn is_about_paths(&self) -> bool {
        !matches!(self.kind, Kind::Route | Kind::Audit)
    }

    /// The maze of `request`, and this as a question about it.
    pub(crate) fn put(&self, request: &Request) -> Outcome<(Subject, report::Request)> {
        let covers = self.steps == Some(Steps::Cover);
        let hints = report::hints_for_paths(Hints::default(), self.finish(), covers);
        let subject = subject(request, &hints)?;
        let asked = self.build(&subject.maze)?;
        Ok((subject, asked))
    }

    fn finish(&self) -> exact::Finish {
        match self.finish.filter(|_| self.is_about_paths()) {
            None | Some(Finish::Exit) => exact::Finish::Exit,
            Some(Finish::Free) => exact::Finish::Anywhere,
            Some(Finish::Loop) => exact::Finish::Start,
        }
    }

    fn steps(&self, maze: &Maze) -> Outcome<Option<u64>> {
        match self.steps {
            None => Ok(None),
            Some(Steps::Cover) => Ok(Some(
                Paths::new(maze).finish(self.finish()).steps_to_cover(),
            )),
            Some(Steps::Number(steps)) => whole_steps(steps).map(Some),
        }
    }

    fn build(&self, maze: &Maze) -> Outcome<report::Request> {
        let finish = self.finish();
        let rules = self.rules.unwrap_or_default().build();
        Ok(match self.kind {
            Kind::Route => report::Request::Route(rules),
            Kind::Audit => report::Request::Audit(rules),
            Kind::Exact => {
                let missing = || Fault::new("the number of steps is missing");
                report::Request::Exact(finish, self.steps(maze)?.ok_or_else(missing)?)
            }
            Kind::Longest => report::Request::Longest(finish),
            Kind::Lengths => report::Request::Lengths(finish),
            Kind::Count => {
                let mut counting = Counting::default();
                if let Some(steps) = self.steps(maze)? {
                    counting = counting.steps(steps);
                }
                if let Some(most) = self.at_most {
                    counting = counting.at_most(most);
                }
                report::Request::Count(finish, counting)
            }
        })
    }
}

pub(crate) fn whole_steps(steps: f64) -> Outcome<u64> {
    if steps.fract() != 0.0 || !(0.0..=MOST_STEPS).contains(&steps) {
        let message = format!("the number of steps must be a whole number from 0 to {MOST_STEPS}");
        return Err(Fault::new(message));
    }
    Ok(steps as u64)
}

impl Rules {
    fn build(self) -> route::Rules {
        let rules = route::Rules::default()
            .any_order(self.any_order == Some(true))
            .round_trip(self.round_trip == Some(true))
            .all_keys(self.all_keys == Some(true))
            .spend_keys(self.spend_keys == Some(true))
            .diagonal(self.diagonal == Some(true))
            .corners(match self.corners {
                None | Some(Corners::Never) => route::Corners::Never,
                Some(Corners::Touch) => route::Corners::Touch,
                Some(Corners::Squeeze) => route::Corners::Squeeze,
            });
        self.diagonal_cost
            .map_or(rules, |cost| rules.diagonal_cost(cost))
    }
}
