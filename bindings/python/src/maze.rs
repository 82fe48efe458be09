//! A maze, and its answers.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use mazewise::ask::{self, Question, Reply, Subject};
use mazewise::draw::BookPage;
use mazewise::exact::Finish;
use mazewise::explain::Lesson;
use mazewise::read::{self, Draft, Hints, Reading};
use mazewise::write::MazeText;
use mazewise::{Path, report, route};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{self, Fault, Outcome};
use crate::given::Given;
use crate::listing::PathStream;
use crate::parts::{GivenParts, Pair, Parts, cell, pair};
use crate::picture::PictureFormat;
use crate::work::{self, Interruption, Limits, advice};

const MOST_MOVES_IN_WORDS: usize = 240;
/// Starting a thread takes longer than most questions about a maze of up to so many cells.
const MOST_CELLS_FOR_A_TRIAL: usize = 128 * 128;
/// So those are first tried without one, for this long.
const TRIAL: Duration = Duration::from_millis(2);

/// Somebody else's path.
#[derive(FromPyObject)]
enum GivenPath {
    Moves(String),
    Cells(Vec<Pair>),
}

impl GivenPath {
    fn read(&self, subject: &Subject, question: &Question) -> Outcome<Path> {
        match self {
            Self::Moves(text) => Ok(read::moves(text, subject.maze.start(), question.rules)?),
            Self::Cells(cells) => path_through(cells).ok_or_else(|| Fault::new("path has no cell")),
        }
    }
}

fn path_through(cells: &[Pair]) -> Option<Path> {
    let (&start, later) = cells.split_first()?;
    Some(Path::through(cell(start), later.iter().copied().map(cell)))
}

#[derive(FromPyObject)]
enum MazeSource {
    File(PyBackedBytes),
    Parts(GivenParts),
}

/// A source, and all that the caller said of it.
struct Told {
    source: MazeSource,
    hints: Hints,
    /// As it was written, for the offers that add to it.
    legend: String,
    name: String,
}

impl Told {
    fn read(&self, hints: &Hints, interruption: &Interruption) -> Outcome<Reading> {
        let reading = match &self.source {
            MazeSource::File(bytes) => {
                read::maze_within(&bytes[..], hints, &interruption.as_only_limit())
            }
            MazeSource::Parts(parts) => parts.build()?.into_reading(hints),
        };
        reading.map_err(|fault| Fault::refusal(&self.name, &fault, &self.legend))
    }
}

/// A maze with the ends that some questions need, and what reading it for those warned of anew.
type Posed = (Arc<Subject>, Vec<String>);

/// Which ends a file has can depend on which a question needs, so the source is kept.
struct Loaded {
    given: Told,
    reading: Reading,
    with_both_ends: OnceLock<Posed>,
    without_exit: OnceLock<Posed>,
    with_any_start: OnceLock<Posed>,
}

impl Loaded {
    fn pose(&self, question: &Question, interruption: &Interruption) -> Outcome<Posed> {
        let finish = question.finish;
        let posed = match finish {
            Finish::Exit => &self.with_both_ends,
            Finish::Start if question.cover => &self.with_any_start,
            _ => &self.without_exit,
        };
        // A failure is not kept, since it may have been an interruption.
        if let Some(posed) = posed.get() {
            return Ok(posed.clone());
        }
        let Told { hints, name, .. } = &self.given;
        let hints = ask::hints_for(question, hints.clone());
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

    /// Answers `question`, or grades a `path` as an answer to it.
    fn report(
        &self,
        question: &Question,
        path: Option<&GivenPath>,
        limits: Limits,
        interruption: &Interruption,
    ) -> Outcome<Report> {
        let (subject, mut warnings) = self.pose(question, interruption)?;
        if let Some(doubt) = subject.doubt_about(question) {
            let help = "for one that leaves and comes back, use loop=True";
            warnings.push(format!("{doubt}; {help}"));
        }
        let options = &limits.options(interruption);
        let reply = match path {
            None => subject.ask(question, options, advice)?,
            Some(path) => {
                subject.grade(question, &path.read(&subject, question)?, options, advice)?
            }
        };
        let report = &reply.report;
        let mut words = format!("{report:.MOST_MOVES_IN_WORDS$}");
        words.extend(report.warnings().iter().flat_map(|line| ["\n", line]));
        Ok(Report {
            json: crate::json(report),
            words,
            warnings,
            subject,
            reply: Arc::new(reply),
        })
    }

    /// Whether `question` is likely to be answered at once. Another finish may read the file again.
    fn suits_a_trial(&self, question: &Question) -> bool {
        let grid = self.reading.grid();
        question.finish == Finish::Exit && grid.rows() * grid.columns() <= MOST_CELLS_FOR_A_TRIAL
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
    fn new(
        py: Python<'_>,
        source: MazeSource,
        hints: Given<Hints>,
        legend: String,
        name: String,
    ) -> PyResult<Self> {
        work::run(py, move |interruption| {
            let hints = hints.0;
            let given = Told {
                source,
                hints,
                legend,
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

    #[pyo3(signature = (question, limits, path=None))]
    fn ask(
        &self,
        py: Python<'_>,
        question: Given<Question>,
        limits: Limits,
        path: Option<GivenPath>,
    ) -> PyResult<Report> {
        let (loaded, Given(question)) = (self.0.clone(), question);
        if let Some(brief) = limits.cut_to(TRIAL)
            && loaded.suits_a_trial(&question)
        {
            let began = Instant::now();
            let report = work::run_briefly(py, |never| {
                loaded.report(&question, path.as_ref(), brief, never)
            })?;
            // Then the shorter limit had no part in the answer.
            if began.elapsed() < TRIAL {
                return Ok(report);
            }
        }
        work::run(py, move |interruption| {
            loaded.report(&question, path.as_ref(), limits, interruption)
        })
    }

    fn draw(&self, py: Python<'_>, encoding: PictureFormat) -> PyResult<Vec<u8>> {
        let loaded = self.0.clone();
        work::run(py, move |_| {
            let subject = Subject::unfinished(&loaded.reading, &loaded.given.name)?;
            encoding.of_maze(&subject.unanswered_picture())
        })
    }

    fn paths(
        &self,
        py: Python<'_>,
        question: Given<Question>,
        sample: Option<u64>,
        limits: Limits,
    ) -> PyResult<PathStream> {
        let (loaded, Given(question)) = (self.0.clone(), question);
        let (subject, _) = work::run(py, move |interruption| loaded.pose(&question, interruption))?;
        PathStream::new(subject, question, sample, limits)
    }

    /// The lesson as JSON, as words, and as a page.
    fn explain(
        &self,
        py: Python<'_>,
        steps: Option<u64>,
        limits: Limits,
    ) -> PyResult<(String, String, String)> {
        let loaded = self.0.clone();
        work::run(py, move |interruption| {
            let (subject, _) = loaded.pose(&Question::default(), interruption)?;
            let lesson = Lesson::new(&subject.maze, steps, &limits.options(interruption))
                .map_err(Fault::new)?;
            let report = report::LessonReport::from(&lesson);
            Ok((
                crate::json(&report),
                report.to_string(),
                lesson.page(&subject.maze, &subject.title),
            ))
        })
    }

    fn draw_page(
        &self,
        py: Python<'_>,
        encoding: PictureFormat,
        with_solution: bool,
    ) -> PyResult<Vec<u8>> {
        let loaded = self.0.clone();
        work::run(py, move |interruption| {
            let (subject, _) = loaded.pose(&Question::default(), interruption)?;
            let page = BookPage::new(&subject.maze).ok_or_else(|| {
                Fault::new("a page needs only thin walls, and both ends on the border, as generate(thin=True) gives")
            })?;
            let way = route::shortest(
                &subject.maze,
                Default::default(),
                &interruption.as_only_limit(),
            )?
            .found();
            encoding.of_page(
                &way.iter()
                    .filter(|_| with_solution)
                    .fold(page, BookPage::solution),
            )
        })
    }

    /// Draws an answer to `question` of which only plain data is left.
    fn draw_way(
        &self,
        py: Python<'_>,
        encoding: PictureFormat,
        question: Given<Question>,
        cells: Vec<Pair>,
        cost: f64,
        caption: Option<String>,
    ) -> PyResult<Vec<u8>> {
        let loaded = self.0.clone();
        work::run(py, move |interruption| {
            let (subject, _) = loaded.pose(&question.0, interruption)?;
            let mut picture = subject.unanswered_picture();
            if let Some(path) = path_through(&cells) {
                picture = picture.path(&path.costing(cost), question.0.rules);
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
    reply: Arc<Reply>,
}

#[pymethods]
impl Report {
    fn draw(&self, py: Python<'_>, encoding: PictureFormat) -> PyResult<Vec<u8>> {
        let subject = self.subject.clone();
        let reply = self.reply.clone();
        work::run(py, move |_| encoding.of_maze(&subject.picture(&reply)))
    }
}
