//! A maze, and its answers.

use std::sync::{Arc, OnceLock};

use mazewise::Walk;
use mazewise::exact::Finish;
use mazewise::generate::{self, Kind};
use mazewise::read::{self, Draft, Reading};
use mazewise::report::{self, MazeText, Request, Subject};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{self, Fault, Outcome, choice};
use crate::hints::Hints;
use crate::parts::{GivenParts, Pair, Parts, cell, pair};
use crate::picture::Encoding;
use crate::question::Question;
use crate::work::{self, Interruption, Limits, advice};

const MOST_MOVES_IN_WORDS: usize = 240;

#[derive(FromPyObject)]
enum Source {
    File(PyBackedBytes),
    Parts(GivenParts),
}

/// A source, and all that the caller said of it.
struct Given {
    source: Source,
    hints: read::Hints,
    /// As it was written, for the offers that add to it.
    legend: String,
    name: String,
}

impl Given {
    fn read(&self, hints: &read::Hints, interruption: &Interruption) -> Outcome<Reading> {
        let reading = match &self.source {
            Source::File(bytes) => {
                read::maze_within(&bytes[..], hints, &interruption.as_only_limit())
            }
            Source::Parts(parts) => parts.build()?.into_reading(hints),
        };
        reading.map_err(|fault| Fault::refusal(&self.name, &fault, &self.legend))
    }
}

/// A maze with the ends that some questions need, and what reading it for those warned of anew.
type Posed = (Arc<Subject>, Vec<String>);

/// Which ends a file has can depend on which a question needs, so the source is kept.
struct Loaded {
    given: Given,
    reading: Reading,
    with_both_ends: OnceLock<Posed>,
    without_exit: OnceLock<Posed>,
    with_any_start: OnceLock<Posed>,
}

impl Loaded {
    fn pose(&self, question: &Question, interruption: &Interruption) -> Outcome<Posed> {
        let finish = question.finish()?;
        let posed = match finish {
            Finish::Exit => &self.with_both_ends,
            Finish::Start if question.cover => &self.with_any_start,
            _ => &self.without_exit,
        };
        // A failure is not kept, since it may have been an interruption.
        if let Some(posed) = posed.get() {
            return Ok(posed.clone());
        }
        let Given { hints, name, .. } = &self.given;
        let hints = report::hints_for_paths(hints.clone(), finish, question.cover);
        let reading = match finish {
            Finish::Exit => self.reading.clone(),
            _ => self.given.read(&hints, interruption)?,
        };
        let mut guesses = reading.warnings().to_vec();
        guesses.retain(|guess| !self.reading.warnings().contains(guess));
        let subject = Subject::new(reading, name).map_err(|fault| Fault::in_file(name, &fault))?;
        let anew = || (Arc::new(subject), fault::warnings(name, &guesses));
        Ok(posed.get_or_init(anew).clone())
    }
}

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct Maze(Arc<Loaded>);

impl Maze {
    pub(crate) fn draft(&self) -> Draft {
        Draft::from(&self.0.reading)
    }
}

/// The keywords that a text needs to be read back.
#[derive(IntoPyObject)]
struct TextHints {
    legend: String,
    costs: bool,
    origin: Option<Pair>,
    start: Option<Pair>,
    exit: Vec<Pair>,
    stops: Vec<Pair>,
}

#[pymethods]
impl Maze {
    #[new]
    fn new(py: Python<'_>, source: Source, hints: Hints, name: String) -> PyResult<Self> {
        work::run(py, move |interruption| {
            let given = Given {
                source,
                legend: hints.legend.clone(),
                hints: hints.build()?,
                name,
            };
            Ok(Self(Arc::new(Loaded {
                reading: given.read(&given.hints, interruption)?,
                given,
                with_both_ends: OnceLock::new(),
                without_exit: OnceLock::new(),
                with_any_start: OnceLock::new(),
            })))
        })
    }

    fn shape(&self) -> Pair {
        let grid = self.0.reading.grid();
        (grid.rows(), grid.columns())
    }

    fn steps(&self) -> Option<u64> {
        self.0.reading.question()?.steps()
    }

    fn warnings(&self) -> Vec<String> {
        fault::warnings(&self.0.given.name, self.0.reading.warnings())
    }

    fn describe(&self) -> String {
        report::describe(&self.0.reading)
    }

    fn parts(&self, py: Python<'_>) -> PyResult<Parts> {
        let draft = self.draft();
        work::run(py, move |_| Parts::of(&draft))
    }

    fn text(&self, py: Python<'_>) -> PyResult<(String, TextHints)> {
        let draft = self.draft();
        let MazeText { text, hints } = work::run(py, move |_| Ok(MazeText::new(&draft)?))?;
        let hints = TextHints {
            legend: hints.legend,
            costs: hints.costs,
            origin: hints.origin.then_some((1, 1)),
            start: hints.from.map(pair),
            exit: hints.to.into_iter().map(pair).collect(),
            stops: hints.via.into_iter().map(pair).collect(),
        };
        Ok((text, hints))
    }

    fn ask(&self, py: Python<'_>, question: Question, limits: Limits) -> PyResult<Report> {
        let loaded = self.0.clone();
        work::run(py, move |interruption| {
            let (subject, mut warnings) = loaded.pose(&question, interruption)?;
            let request = question.request(&subject)?;
            if !matches!(request, Request::Route(_) | Request::Audit(_))
                && let Some(doubt) = subject.doubt_about_paths()
            {
                let help = "for one that leaves and comes back, use loop=True";
                warnings.push(format!("{doubt}; {help}"));
            }
            let options = limits.options(interruption);
            let report = subject.ask(request, &options)?.advised(&options, advice);
            let mut lines = vec![format!("{report:.MOST_MOVES_IN_WORDS$}")];
            lines.extend(report.warnings());
            Ok(Report {
                json: crate::json(&report),
                words: lines.join("\n"),
                warnings,
                subject,
                report: Arc::new(report),
            })
        })
    }

    fn draw(&self, py: Python<'_>, encoding: Encoding) -> PyResult<Vec<u8>> {
        let loaded = self.0.clone();
        work::run(py, move |_| {
            let subject = Subject::unfinished(&loaded.reading, &loaded.given.name)?;
            encoding.of_maze(&subject.unanswered_picture())
        })
    }

    /// Draws an answer to `question` of which only plain data is left.
    fn draw_way(
        &self,
        py: Python<'_>,
        encoding: Encoding,
        question: Question,
        cells: Vec<Pair>,
        cost: f64,
        caption: Option<String>,
    ) -> PyResult<Vec<u8>> {
        let loaded = self.0.clone();
        work::run(py, move |interruption| {
            let (subject, _) = loaded.pose(&question, interruption)?;
            let mut picture = subject.unanswered_picture();
            let mut cells = cells.into_iter().map(cell);
            if let Some(start) = cells.next() {
                picture = picture.walk(&Walk::new(start, cells, cost), question.rules.build()?);
            }
            if let Some(caption) = &caption {
                picture = picture.caption(caption);
            }
            encoding.of_maze(&picture)
        })
    }
}

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct Report {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    words: String,
    #[pyo3(get)]
    warnings: Vec<String>,
    subject: Arc<Subject>,
    report: Arc<report::Report>,
}

#[pymethods]
impl Report {
    fn draw(&self, py: Python<'_>, encoding: Encoding) -> PyResult<Vec<u8>> {
        let subject = self.subject.clone();
        let report = self.report.clone();
        work::run(py, move |_| encoding.of_maze(&subject.picture(&report)))
    }
}

#[pyfunction]
pub(crate) fn generate_maze(
    py: Python<'_>,
    kind: &str,
    size: Pair,
    wall_percent: u8,
    keys: usize,
    seed: u64,
) -> PyResult<Parts> {
    let kinds = [
        ("loops", Kind::Loops),
        ("perfect", Kind::Perfect),
        ("random", Kind::RandomWalls(wall_percent)),
        ("rooms", Kind::Rooms),
    ];
    let kind = choice("kind", kind, &kinds)?;
    let (rows, columns) = size;
    work::run(py, move |_| {
        let maze = generate::maze(kind, rows, columns, keys, seed)?;
        Parts::of(&Draft::from(&maze))
    })
}
