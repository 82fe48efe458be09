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
use crate::work::{self, Limits, advice};

const MOST_MOVES_IN_WORDS: usize = 240;

#[derive(FromPyObject)]
enum Source {
    File(PyBackedBytes),
    Parts(GivenParts),
}

impl Source {
    fn read(&self, hints: &read::Hints, name: &str) -> Outcome<Reading> {
        let reading = match self {
            Self::File(bytes) => read::maze(&bytes[..], hints),
            Self::Parts(parts) => parts.build()?.into_reading(hints),
        };
        reading.map_err(|fault| Fault::in_file(name, &fault))
    }
}

/// A maze with the ends that some questions need, and what reading it for those warned of anew.
type Posed = (Arc<Subject>, Vec<String>);

/// Which ends a file has can depend on which a question needs, so the source is kept.
struct Loaded {
    source: Source,
    hints: read::Hints,
    name: String,
    reading: Reading,
    with_both_ends: OnceLock<Outcome<Posed>>,
    without_exit: OnceLock<Outcome<Posed>>,
    with_any_start: OnceLock<Outcome<Posed>>,
}

impl Loaded {
    fn pose(&self, question: &Question) -> Outcome<Posed> {
        let finish = question.finish()?;
        let posed = match finish {
            Finish::Exit => &self.with_both_ends,
            Finish::Start if question.cover => &self.with_any_start,
            _ => &self.without_exit,
        };
        let pose = || {
            let hints = report::hints_for_paths(self.hints.clone(), finish, question.cover);
            let reading = match finish {
                Finish::Exit => self.reading.clone(),
                _ => self.source.read(&hints, &self.name)?,
            };
            let mut guesses = reading.warnings().to_vec();
            guesses.retain(|guess| !self.reading.warnings().contains(guess));
            let subject = Subject::new(reading, &self.name)
                .map_err(|fault| Fault::in_file(&self.name, &fault))?;
            Ok((Arc::new(subject), fault::warnings(&self.name, &guesses)))
        };
        posed.get_or_init(pose).clone()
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
        work::run(py, move |_| {
            let hints = hints.build()?;
            Ok(Self(Arc::new(Loaded {
                reading: source.read(&hints, &name)?,
                source,
                hints,
                name,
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
        fault::warnings(&self.0.name, self.0.reading.warnings())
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
            let (subject, mut warnings) = loaded.pose(&question)?;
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
            let subject = Subject::unfinished(&loaded.reading, &loaded.name)?;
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
        work::run(py, move |_| {
            let (subject, _) = loaded.pose(&question)?;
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
