//! An answer as JSON, as words and as a drawing; and a lesson.

use std::sync::Arc;

use mazewise::ask::{Reply, Subject};
use mazewise::read::Hints;
use mazewise::report::{LessonReport, Status};
use mazewise::{draw, explain};
use serde::Serialize;
use serde_bytes::ByteBuf;

use crate::cell::{Cell, cells};
use crate::fault::Outcome;
use crate::question;
use crate::{Request, host, json};

#[derive(Serialize)]
pub(crate) struct Answer {
    status: Status,
    json: String,
    words: String,
    warnings: Vec<String>,
    drawing: Drawing,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawing {
    caption: String,
    legs: Vec<Leg>,
    losing_move: Option<Hop>,
    tint: Option<Tint>,
    heat: Option<Tint>,
    rings: Vec<Rings>,
}

#[derive(Serialize)]
struct Leg {
    label: String,
    stretches: Vec<Vec<Cell>>,
    jumps: Vec<Hop>,
    lines: Vec<Vec<Knot>>,
}

#[derive(Serialize)]
struct Hop {
    from: Cell,
    to: Cell,
}

#[derive(Serialize)]
struct Knot {
    x: f64,
    y: f64,
    radius: f64,
}

#[derive(Serialize)]
struct Tint {
    cells: ByteBuf,
    label: String,
}

#[derive(Serialize)]
struct Rings {
    cells: Vec<Cell>,
    role: &'static str,
    label: &'static str,
}

pub(crate) fn ask(request: &Request) -> Outcome<Answer> {
    let (subject, asked) = question::put(request)?;
    let subject = Arc::new(subject);
    let options = subject.clone().heard_by(asked, host::limits(request)?, {
        let subject = subject.clone();
        move |progress, best| host::report_search(progress, || Some(Answer::of(&subject, &best()?)))
    });
    let reply = subject.ask(&asked, &options, host::advice)?;
    let mut answer = Answer::of(&subject, &reply);
    if let Some(field) = question::heat(request, &subject, &asked)? {
        let shading = draw::Drawing::from(&subject.heat_map(&field)).shading;
        answer.drawing.heat = shading.map(|(shades, label)| Tint {
            cells: shades.into(),
            label,
        });
    }
    let doubt = subject.doubt_about(&asked);
    answer.warnings.extend(doubt.map(String::from));
    Ok(answer)
}

impl Answer {
    fn of(subject: &Subject, reply: &Reply) -> Self {
        let report = &reply.report;
        Self {
            status: report.status(),
            json: json(report),
            words: report.to_string(),
            warnings: report.warnings(),
            drawing: draw::Drawing::from(&subject.picture(reply)).into(),
        }
    }
}

impl From<draw::Drawing> for Drawing {
    fn from(drawing: draw::Drawing) -> Self {
        let tint = |(cells, label): (Vec<bool>, &str)| Tint {
            cells: cells.into_iter().map(u8::from).collect::<Vec<_>>().into(),
            label: label.into(),
        };
        let rings = |rings: draw::Rings| Rings {
            cells: cells(rings.cells),
            role: if rings.is_cause { "cause" } else { "loss" },
            label: rings.label,
        };
        Self {
            caption: drawing.caption,
            legs: drawing.legs.into_iter().map(Leg::from).collect(),
            losing_move: drawing.losing_move.map(Hop::from),
            tint: drawing.tint.map(tint),
            heat: None,
            rings: drawing.rings.into_iter().map(rings).collect(),
        }
    }
}

impl From<draw::DrawnLeg> for Leg {
    fn from(leg: draw::DrawnLeg) -> Self {
        let knot = |[x, y, radius]: [f64; 3]| Knot { x, y, radius };
        let line = |points: Vec<[f64; 3]>| points.into_iter().map(knot).collect();
        Self {
            label: leg.label,
            stretches: leg.stretches.into_iter().map(cells).collect(),
            jumps: leg.jumps.into_iter().map(Hop::from).collect(),
            lines: leg.lines.into_iter().map(line).collect(),
        }
    }
}

impl From<[mazewise::Cell; 2]> for Hop {
    fn from(ends: [mazewise::Cell; 2]) -> Self {
        let [from, to] = ends.map(Cell::from);
        Self { from, to }
    }
}

#[derive(Serialize)]
pub(crate) struct Lesson {
    html: String,
    json: String,
    words: String,
}

pub(crate) fn explain(request: &Request) -> Outcome<Lesson> {
    let subject = question::subject(request, &Hints::default())?;
    let steps: Option<u64> = request.field("steps").parse()?;
    let lesson = explain::Lesson::new(&subject.maze, steps, &host::options(request)?)?;
    let report = LessonReport::from(&lesson);
    Ok(Lesson {
        html: lesson.page(&subject.maze, &subject.title),
        json: json(&report),
        words: report.to_string(),
    })
}
