//! An answer as JSON, as words and as a drawing; and a lesson.

use std::ops::ControlFlow;
use std::sync::Arc;

use js_sys::Function;
use mazewise::ask::{Question, Reply, Sought, Subject};
use mazewise::report::{LessonReport, Status};
use mazewise::route::DistanceField;
use mazewise::{Cell, Path, draw, explain, read};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::fault::{Fault, Outcome};
use super::{export, host, json, question, to_js};
use crate::given::Request;

const MOST_LISTED_BYTES: u64 = 256 << 20;

/// An answer that can be cloned, with what a picture shows of it.
#[derive(Serialize, Tsify)]
pub(super) struct AnswerData {
    status: Status,
    /// The line that the command prints with `--json`.
    json: String,
    /// What the command prints. The first line is the gist.
    words: String,
    warnings: Vec<String>,
    drawing: Drawing,
}

/// Each label is words for a legend.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
struct Drawing {
    caption: String,
    legs: Vec<Leg>,
    /// The move that loses an audited level. It follows the last leg.
    losing_move: Option<Hop>,
    /// The cells that a "none" rests on: for each cell, 1 if it is tinted.
    tint: Option<Tint>,
    /// For each cell, from 1 for the nearest to 15, or 0 if it is not reached.
    heat: Option<Tint>,
    /// The cells that a "none" blames, and those that are lost by it.
    rings: Vec<Rings>,
}

/// The part of a path that ends at a key, a stop or the exit.
#[derive(Serialize, Tsify)]
struct Leg {
    label: String,
    /// Each is its first cell, every cell where it turns, and its last.
    stretches: Vec<Vec<Cell>>,
    /// The jumps between portals, which join the stretches.
    jumps: Vec<Hop>,
    /// On a picture, a smooth line for each stretch, in pixels; otherwise empty.
    lines: Vec<Vec<Knot>>,
}

#[derive(Serialize, Tsify)]
struct Hop {
    from: Cell,
    to: Cell,
}

#[derive(Serialize, Tsify)]
struct Knot {
    x: f64,
    y: f64,
    radius: f64,
}

#[derive(Serialize, Tsify)]
struct Tint {
    cells: ByteBuf,
    label: String,
}

#[derive(Serialize, Tsify)]
struct Rings {
    cells: Vec<Cell>,
    #[tsify(type = "'cause' | 'loss'")]
    role: &'static str,
    label: &'static str,
}

/// An answer, kept so that it can be drawn. The package frees it when others need the room.
#[wasm_bindgen]
pub struct AnswerHandle {
    subject: Arc<Subject>,
    question: Question,
    reply: Reply,
}

#[wasm_bindgen]
impl AnswerHandle {
    /// Answers the question of `request`, or grades its path as an answer to that.
    #[wasm_bindgen(constructor)]
    pub fn new(request: JsValue, on_progress: Option<Function>) -> Result<Self, JsValue> {
        host::serve(on_progress, || Self::of(&Request(request)))
    }

    pub fn json(&self) -> Result<String, JsValue> {
        host::serve(None, || Ok(json(&self.reply.report)))
    }

    pub fn words(&self) -> Result<String, JsValue> {
        host::serve(None, || Ok(self.reply.report.to_string()))
    }

    pub fn warnings(&self) -> Result<Vec<String>, JsValue> {
        host::serve(None, || Ok(self.all_warnings()))
    }

    pub fn cells(&self) -> usize {
        let grid = self.subject.maze.grid();
        grid.rows() * grid.columns()
    }

    #[wasm_bindgen(unchecked_return_type = "AnswerData")]
    pub fn data(&self, request: JsValue) -> Result<JsValue, JsValue> {
        host::serve(None, || {
            let mut answer = AnswerData::of(&self.subject, &self.reply);
            answer.warnings = self.all_warnings();
            if let Some(field) = self.heat(&Request(request))? {
                let shading = draw::Drawing::from(&self.subject.heat_map(&field)).shading;
                answer.drawing.heat = shading.map(|(shades, label)| Tint {
                    cells: shades.into(),
                    label,
                });
            }
            Ok(to_js(&answer))
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn picture(&self, request: JsValue) -> Result<JsValue, JsValue> {
        host::serve(None, || {
            let (request, mut picture) = (Request(request), self.subject.picture(&self.reply));
            if let Some(field) = self.heat(&request)? {
                picture = picture.field(&field);
            }
            Ok(to_js(&export::encoded(&picture, &request)?))
        })
    }
}

impl AnswerHandle {
    fn of(request: &Request) -> Outcome<Self> {
        let question: Question = request.field("question").parse()?;
        let subject = Arc::new(question::subject(request, &question)?);
        let options = subject.clone().heard_by(question, host::limits(request)?, {
            let subject = subject.clone();
            move |progress, best| {
                host::report_search(progress, || Some(AnswerData::of(&subject, &best()?)));
            }
        });
        let reply = match graded_path(request, &subject, &question)? {
            Some(path) => subject.grade(&question, &path, &options, host::advice)?,
            None => subject.ask(&question, &options, host::advice)?,
        };
        Ok(Self {
            subject,
            question,
            reply,
        })
    }

    fn all_warnings(&self) -> Vec<String> {
        let mut warnings = self.reply.report.warnings();
        warnings.extend(self.subject.doubt_about(&self.question).map(String::from));
        warnings
    }

    /// The distances from the start, if `request` wants a route drawn over them, and they were found
    /// within its limits.
    fn heat(&self, request: &Request) -> Outcome<Option<DistanceField>> {
        let is_wanted: Option<bool> = request.field("heatMap").parse()?;
        if is_wanted != Some(true) || self.question.kind != Sought::Route {
            return Ok(None);
        }
        Ok(self
            .subject
            .field(self.question.rules, &host::limits(request)?)?
            .found())
    }
}

fn graded_path(request: &Request, subject: &Subject, question: &Question) -> Outcome<Option<Path>> {
    if let Some(moves) = request.field("moves").0.as_string() {
        return Ok(Some(read::moves(
            &moves,
            subject.maze.start(),
            question.rules,
        )?));
    }
    let Some(cells) = request.field("cells").parse::<Option<Vec<Cell>>>()? else {
        return Ok(None);
    };
    let (&start, later) = cells
        .split_first()
        .ok_or_else(|| Fault::new("the path has no cell"))?;
    Ok(Some(Path::through(start, later.iter().copied())))
}

/// The moves of each path that is listed or drawn.
pub(super) fn paths(request: &Request) -> Outcome<Vec<String>> {
    let question: Question = request.field("question").parse()?;
    let (subject, options) = (
        question::subject(request, &question)?,
        host::options(request)?,
    );
    let (mut paths, mut bytes) = (Vec::new(), 0);
    let mut keep = |path: Path| {
        paths.push(path.to_string());
        bytes += path.steps() + size_of::<String>() as u64;
        match bytes > MOST_LISTED_BYTES {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    let sample = request.field("sample").parse()?;
    let shortfall = subject.list(&question, sample, &options, host::advice, &mut keep)?;
    let is_undecided = shortfall.is_some_and(|report| report.status() == Status::Unknown);
    if is_undecided || bytes > MOST_LISTED_BYTES {
        let message = format!(
            "the paths were not all listed within the limits; {} were",
            paths.len()
        );
        return Err(Fault::new(message).with_help("give atMost, or draw a sample"));
    }
    Ok(paths)
}

impl AnswerData {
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
            cells: rings.cells,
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
            stretches: leg.stretches,
            jumps: leg.jumps.into_iter().map(Hop::from).collect(),
            lines: leg.lines.into_iter().map(line).collect(),
        }
    }
}

impl From<[Cell; 2]> for Hop {
    fn from([from, to]: [Cell; 2]) -> Self {
        Self { from, to }
    }
}

#[derive(Serialize, Tsify)]
pub(super) struct LessonData {
    /// The page that replays the methods.
    html: String,
    json: String,
    words: String,
}

pub(super) fn explain(request: &Request) -> Outcome<LessonData> {
    let subject = question::subject(request, &Question::default())?;
    let steps: Option<u64> = request.field("steps").parse()?;
    let lesson = explain::Lesson::new(&subject.maze, steps, &host::options(request)?)?;
    let report = LessonReport::from(&lesson);
    Ok(LessonData {
        html: lesson.page(&subject.maze, &subject.title),
        json: json(&report),
        words: report.to_string(),
    })
}
