//! The keywords that say how to read a file.

use mazewise::read::contest::Problem;
use mazewise::read::{self, Units};
use pyo3::prelude::*;

use crate::fault::{Outcome, choice};
use crate::parts::{Pair, cell};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Hints {
    start: Option<Pair>,
    exits: Vec<Pair>,
    stops: Vec<Pair>,
    pub(crate) legend: String,
    wall: Option<String>,
    costs: bool,
    arrows: bool,
    layer: Option<String>,
    origin: Option<Pair>,
    size: Option<Pair>,
    encoding: Option<String>,
    units: String,
    #[pyo3(default)]
    threshold: Option<u8>,
    case: Option<u64>,
    problem: Option<String>,
    waives_doubts: bool,
}

pub(crate) fn problem(name: &str) -> Outcome<Problem> {
    let names = [("key", Problem::Key), ("exact", Problem::Exact)];
    choice("problem", name, &names)
}

impl Hints {
    pub(crate) fn build(self) -> Outcome<read::Hints> {
        let units = [
            ("squares", Units::Squares),
            ("pixels", Units::Pixels),
            ("rooms", Units::Rooms),
        ];
        let mut hints = read::Hints::default()
            .legend(self.legend.parse()?)
            .units(choice("units", &self.units, &units)?);
        if let Some(start) = self.start {
            hints = hints.from(cell(start));
        }
        for exit in self.exits {
            hints = hints.to(cell(exit));
        }
        for stop in self.stops {
            hints = hints.via(cell(stop));
        }
        if let Some(walls) = &self.wall {
            hints = hints.wall(walls);
        }
        if self.costs {
            hints = hints.costs();
        }
        if self.arrows {
            hints = hints.arrows();
        }
        if let Some(name) = &self.layer {
            hints = hints.layer(name);
        }
        if let Some((line, column)) = self.origin {
            hints = hints.origin(line, column);
        }
        if let Some((rows, columns)) = self.size {
            hints = hints.size(rows, columns);
        }
        if let Some(name) = &self.encoding {
            hints = hints.encoding(name.parse()?);
        }
        if let Some(percent) = self.threshold {
            hints = hints.threshold(percent);
        }
        if self.waives_doubts {
            hints = hints.waiving_doubts();
        }
        if let Some(case) = self.case {
            hints = hints.case(case);
        }
        if let Some(name) = &self.problem {
            hints = hints.problem(problem(name)?);
        }
        Ok(hints)
    }
}
