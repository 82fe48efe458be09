//! The table of methods that [`explain`](crate::explain) makes.

use std::fmt;

use serde::Serialize;

use crate::explain::Lesson;

const LINE_WIDTH: usize = 78;
const HEADINGS: [&str; 4] = ["method", "answer", "cells visited", "time"];

/// A lesson as JSON through serde, and as a table with remarks through `Display`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LessonReport<'a> {
    methods: Vec<MethodJson<'a>>,
    remarks: &'a [String],
    #[serde(skip)]
    lesson: &'a Lesson,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
struct MethodJson<'a> {
    method: &'a str,
    answer: Option<&'a str>,
    visited: Option<u64>,
    seconds: f64,
}

impl<'a> From<&'a Lesson> for LessonReport<'a> {
    fn from(lesson: &'a Lesson) -> Self {
        let methods = lesson.rows.iter().map(|row| MethodJson {
            method: row.method,
            answer: row.answer.as_deref(),
            visited: row.trace.as_ref().map(|trace| trace.visits),
            seconds: row.time.as_secs_f64(),
        });
        Self {
            methods: methods.collect(),
            remarks: &lesson.remarks,
            lesson,
        }
    }
}

impl fmt::Display for LessonReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = vec![HEADINGS.map(String::from)];
        table.extend(self.lesson.rows.iter().map(|row| row.cells()));
        let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let [first, second, third, fourth] = std::array::from_fn(width);

        writeln!(f, "Looking for {}:", self.lesson.question)?;
        for [method, answer, visits, time] in &table {
            write!(
                f,
                "\n{method:first$}  {answer:second$}  {visits:>third$}  {time:>fourth$}"
            )?;
        }
        for remark in self.remarks {
            write!(f, "\n\n{}", textwrap::fill(remark, LINE_WIDTH))?;
        }
        Ok(())
    }
}
