//! Contest files.

use std::sync::Arc;

use mazewise::contest::{self, Judgement, Suite};
use mazewise::read::Draft;
use mazewise::read::contest::{Case, Reader, Statement};
use mazewise::report::{self};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{self, Fault, Outcome};
use crate::given::Given;
use crate::parts::{Pair, Parts};
use crate::work::{self, Limits, advice};

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct Contest {
    file: Arc<PyBackedBytes>,
    problem: Option<Statement>,
    cases: Arc<Vec<Case>>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Contest {
    #[new]
    fn new(
        py: Python<'_>,
        file: PyBackedBytes,
        problem: Given<Option<Statement>>,
        name: String,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let problem = problem.0;
        let encoding = encoding.map(str::parse).transpose().map_err(Fault::from)?;
        work::run(py, move |interruption| {
            let mut reader = Reader::with_encoding(&file[..], encoding).statement(problem.as_ref());
            let wanted = reader.by_ref().take_while(|_| !interruption.has_come());
            let cases: Result<Vec<Case>, _> = wanted.collect();
            let mut guesses = reader.take_warnings();
            let leftover = reader.finish();
            if problem.as_ref().is_none_or(Statement::is_built_in)
                && cases.as_ref().ok().is_none_or(Vec::is_empty)
                && let Some(format) = contest::maze_in_place_of_cases(&file)
            {
                let message = format!("this is a {format}, not a contest file");
                return Err(Fault::new(message + "\nhelp: read it with mazewise.read"));
            }
            guesses.extend(leftover);
            Ok(Self {
                cases: Arc::new(cases.map_err(|fault| Fault::in_file(&name, &fault))?),
                warnings: fault::warnings(&name, &guesses),
                file: Arc::new(file),
                problem,
            })
        })
    }

    fn count(&self) -> usize {
        self.cases.len()
    }

    fn case(&self, index: usize) -> Outcome<(Parts, Option<u64>)> {
        let case = self.cases.get(index);
        let case = case.ok_or_else(|| Fault::new("there is no such case"))?;
        Ok((Parts::of(&Draft::from(&case.maze))?, case.question.steps()))
    }

    fn judge(&self, py: Python<'_>, limits: Limits) -> PyResult<(String, Vec<String>)> {
        let (cases, given) = (self.cases.clone(), self.problem.clone());
        work::run(py, move |interruption| {
            let options = limits.options(interruption);
            let mut output = String::new();
            let mut warnings = Vec::new();
            let wanted = cases.iter().take_while(|_| !interruption.has_come());
            for (number, case) in (1..).zip(wanted) {
                let statement = Statement::of(case, given.as_ref());
                let judgement = Judgement::of(statement, case, &options)
                    .map_err(|error| Fault::new(format!("in case {number}, {error}")))?;
                judgement.write(statement, number, &mut output);
                warnings.extend(report::case_warning(
                    statement, number, &judgement, &options, advice,
                ));
            }
            Ok((output, warnings))
        })
    }

    fn validate(&self, py: Python<'_>) -> PyResult<String> {
        let file = self.file.clone();
        let problem = self.problem.clone();
        work::run(py, move |_| {
            Ok(crate::json(&mazewise::ask::validate(
                "",
                &file,
                problem.as_ref(),
            )))
        })
    }

    fn text(&self) -> String {
        let told = || {
            let first = self.cases.first().and_then(|case| case.question.problem());
            first
                .unwrap_or_else(|| contest::likeliest_problem(&self.file))
                .statement()
        };
        self.problem
            .as_ref()
            .unwrap_or_else(|| told())
            .file(&self.cases)
    }
}

/// The text of a problem file, once it is known to be sound.
#[pyfunction]
pub(crate) fn problem_text(file: &[u8], name: &str) -> Outcome<String> {
    let statement = Statement::read(file, name).map_err(|fault| Fault::in_file(name, &fault))?;
    Ok(statement.text().into())
}

#[pyfunction]
pub(crate) fn generate_contest(
    py: Python<'_>,
    problem: Given<Statement>,
    cases: Option<usize>,
    size: Option<Pair>,
    seed: u64,
) -> PyResult<String> {
    let problem = problem.0;
    work::run(py, move |interruption| {
        let mut suite = Suite::new(&problem, seed);
        let cases = cases.unwrap_or(suite.usual_cases());
        if !suite.can_frame(cases as u64) {
            return Err(Fault::new("a file of this problem has one case"));
        }
        let wanted = (0..cases).take_while(|_| !interruption.has_come());
        let cases: Result<Vec<Case>, _> = wanted.map(|_| suite.case(size)).collect();
        Ok(problem.file(&cases?))
    })
}
