//! The table `[question]`, whose keys are the flags of a command.

use serde::Deserialize;
use toml::Spanned;

use super::file::Flaw;
use crate::model::{Corners, Finish, Question, Rules, Sought, is_cost};
use crate::read::contest::layout::{InputLayout, Role, StepLimit};
use crate::{Direction, Mark};

type Given<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct QuestionTable {
    ask: Spanned<String>,
    arrows: Given<bool>,
    costs: Given<bool>,
    any_order: Given<bool>,
    round_trip: Given<bool>,
    all_keys: Given<bool>,
    spend_keys: Given<bool>,
    diagonal: Given<bool>,
    corners: Given<Corners>,
    diagonal_cost: Given<f64>,
    turn_cost: Given<f64>,
    facing: Given<Direction>,
    steps: Given<u64>,
    cover: Given<bool>,
    free_end: Given<bool>,
    #[serde(rename = "loop")]
    closes: Given<bool>,
    at_most: Given<u64>,
}

/// Each question, with its flags.
const QUESTIONS: [(&str, Sought, &str); 4] = [
    (
        "route",
        Sought::Route,
        "costs arrows any-order round-trip all-keys spend-keys diagonal corners diagonal-cost turn-cost facing",
    ),
    ("exact", Sought::Exact, "arrows steps cover free-end loop"),
    ("longest", Sought::Longest, "arrows free-end loop"),
    (
        "count",
        Sought::Count,
        "arrows steps cover free-end loop at-most",
    ),
];

fn value<T: Copy>(given: &Given<T>) -> Option<T> {
    given.as_ref().map(|given| *given.get_ref())
}

fn is_on(flag: &Given<bool>) -> bool {
    value(flag) == Some(true)
}

fn refuse<T>(given: &Given<T>, is_wrong: bool, message: &str) -> Result<(), Flaw> {
    match given {
        Some(given) if is_wrong => Err(Flaw::new(given, message)),
        _ => Ok(()),
    }
}

impl QuestionTable {
    pub(super) fn has_costs(&self) -> bool {
        is_on(&self.costs)
    }

    pub(super) fn has_arrows(&self) -> bool {
        is_on(&self.arrows)
    }

    pub(super) fn for_layout(&self, layout: &InputLayout) -> Result<Question, Flaw> {
        let asked = self.ask.get_ref();
        let Some(&(_, kind, flags)) = QUESTIONS.iter().find(|(name, ..)| name == asked) else {
            let names = QUESTIONS.iter().map(|(name, ..)| *name);
            return Err(Flaw::unknown(&self.ask, asked, "question", names));
        };
        let mut given = self.flags_given();
        if let Some((name, at)) = given.find(|(name, _)| flags.split(' ').all(|own| own != *name)) {
            return Err(Flaw::unknown(
                &at,
                name,
                &format!("flag of `{asked}`"),
                flags.split(' '),
            ));
        }
        let (free_end, closes) = (is_on(&self.free_end), is_on(&self.closes));
        refuse(&self.closes, free_end && closes, "a loop has no free end")?;
        let question = Question {
            kind,
            rules: self.rules()?,
            finish: match (free_end, closes) {
                (true, _) => Finish::Anywhere,
                (_, true) => Finish::Start,
                _ => Finish::Exit,
            },
            steps: value(&self.steps),
            cover: is_on(&self.cover),
            at_most: value(&self.at_most),
            by_length: false,
        };
        match misfit(&question, layout) {
            Some(why) => Err(Flaw::new(&self.ask, format!("`{asked}` {why}"))),
            None => Ok(question),
        }
    }

    fn flags_given(&self) -> impl Iterator<Item = (&'static str, Spanned<()>)> {
        fn at<T>(given: &Given<T>) -> Option<Spanned<()>> {
            given.as_ref().map(|given| Spanned::new(given.span(), ()))
        }
        let all = [
            ("costs", at(&self.costs)),
            ("any-order", at(&self.any_order)),
            ("round-trip", at(&self.round_trip)),
            ("all-keys", at(&self.all_keys)),
            ("spend-keys", at(&self.spend_keys)),
            ("diagonal", at(&self.diagonal)),
            ("corners", at(&self.corners)),
            ("diagonal-cost", at(&self.diagonal_cost)),
            ("turn-cost", at(&self.turn_cost)),
            ("facing", at(&self.facing)),
            ("steps", at(&self.steps)),
            ("cover", at(&self.cover)),
            ("free-end", at(&self.free_end)),
            ("loop", at(&self.closes)),
            ("at-most", at(&self.at_most)),
        ];
        all.into_iter().filter_map(|(name, at)| Some((name, at?)))
    }

    fn rules(&self) -> Result<Rules, Flaw> {
        let diagonal = is_on(&self.diagonal);
        let (length, turn) = (value(&self.diagonal_cost), value(&self.turn_cost));
        refuse(&self.corners, !diagonal, "this needs `diagonal = true`")?;
        refuse(
            &self.diagonal_cost,
            !diagonal,
            "this needs `diagonal = true`",
        )?;
        refuse(
            &self.diagonal_cost,
            !length.is_some_and(is_cost),
            "a cost is above 0",
        )?;
        refuse(&self.facing, turn.is_none(), "this needs a `turn-cost`")?;
        let is_turn_cost = turn.is_some_and(|cost| cost == 0.0 || is_cost(cost));
        refuse(&self.turn_cost, !is_turn_cost, "a turn costs 0 or more")?;
        let rules = Rules::default()
            .any_order(is_on(&self.any_order))
            .round_trip(is_on(&self.round_trip))
            .all_keys(is_on(&self.all_keys))
            .spend_keys(is_on(&self.spend_keys))
            .diagonal(diagonal)
            .corners(value(&self.corners).unwrap_or_default())
            .facing(value(&self.facing));
        let rules = length.into_iter().fold(rules, Rules::diagonal_cost);
        Ok(turn.into_iter().fold(rules, Rules::turn_cost))
    }
}

/// Why `question` cannot be asked of the cases of `layout`.
fn misfit(question: &Question, layout: &InputLayout) -> Option<&'static str> {
    let alphabet = &layout.alphabet;
    let limit = layout.limit.map(|(limit, _)| limit);
    if question.kind == Sought::Route {
        let has_goal =
            layout.has(Role::Exit) || layout.has(Role::Stop) || alphabet.marks().any(Mark::is_goal);
        return match limit {
            Some(StepLimit::Exactly) => Some(
                "takes `at-most` or `fewer-than` in the header; `steps` is for `exact` and `count`",
            ),
            _ => (!has_goal).then_some("needs an exit, a stop, a key or something to collect"),
        };
    }
    let lengths = [limit.is_some(), question.steps.is_some(), question.cover];
    let lengths = lengths.into_iter().filter(|&is_given| is_given).count();
    let is_of_routes = |mark| matches!(mark, Mark::Key(_) | Mark::Door(_) | Mark::Portal(_));
    Some(match question.kind {
        _ if alphabet.has_costs || alphabet.marks().any(is_of_routes) => {
            "takes no costs, keys, doors or portals"
        }
        _ if limit.is_some_and(|limit| limit != StepLimit::Exactly) => {
            "takes neither `at-most` nor `fewer-than` in the header"
        }
        Sought::Longest if lengths > 0 => "takes no `steps` in the header",
        Sought::Exact if lengths == 0 => "needs `steps` in the header or as a flag, or `cover`",
        _ if lengths > 1 => {
            "takes only one of `steps` in the header, `steps` as a flag, and `cover`"
        }
        _ if question.finish == Finish::Exit && !layout.has(Role::Exit) => {
            "needs an exit, `free-end` or `loop`"
        }
        _ => return None,
    })
}
