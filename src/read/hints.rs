//! What the caller knows better than the file.

use super::characters::is_usual_wall;
use super::characters::plain;
use super::contest::{Problem, Statement};
use super::meaning::{Legend, Meaning};
use super::symbol::Symbol;
use super::{Diagnostic, Encoding, Format, Setting, Units};
use crate::Cell;

/// Where in a text its maze begins, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) line: usize,
    pub(super) column: usize,
}

/// The ends that a maze must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum NeededEnds {
    #[default]
    Both,
    Start,
    Neither,
}

/// What the cells of a grid may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Genre {
    /// Any marks and costs.
    #[default]
    Maze,
    /// A fill or a loop: only its ends.
    Cover,
    /// A Zip or a Numbrix: only clues.
    Clues,
}

/// What the caller knows better than the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    pub(super) wall: Option<String>,
    pub(super) needed_ends: NeededEnds,
    pub(super) from: Option<Cell>,
    pub(super) to: Vec<Cell>,
    pub(super) via: Vec<Cell>,
    pub(super) case: Option<u64>,
    pub(super) problem: Option<Statement>,
    pub(super) legend: Legend,
    pub(super) layer: Option<String>,
    pub(super) origin: Option<Origin>,
    pub(super) units: Units,
    pub(super) genre: Genre,
    /// The rows and the columns.
    pub(super) size: Option<[usize; 2]>,
    pub(super) encoding: Option<Encoding>,
    pub(super) threshold: Option<u8>,
    pub(super) needs_plain_steps: bool,
    pub(super) waives_doubts: bool,
}

impl Hints {
    /// The characters that are walls. Any other that is no mark is then floor. For a picture,
    /// `dark` or `light`.
    #[must_use]
    pub fn wall(self, characters: &str) -> Self {
        Self {
            wall: Some(characters.chars().map(plain).collect()),
            ..self
        }
    }

    /// The start, in place of the file's.
    #[must_use]
    pub fn from(self, start: Cell) -> Self {
        Self {
            from: Some(start),
            ..self
        }
    }

    /// Adds an exit. Those given here replace the file's.
    #[must_use]
    pub fn to(mut self, exit: Cell) -> Self {
        self.to.push(exit);
        self
    }

    /// Adds a stop. Those given here replace the file's.
    #[must_use]
    pub fn via(mut self, stop: Cell) -> Self {
        self.via.push(stop);
        self
    }

    /// Which case of a contest file to read, from 1.
    #[must_use]
    pub fn case(self, number: u64) -> Self {
        Self {
            case: Some(number),
            ..self
        }
    }

    /// Reads the file as a contest file of this problem.
    #[must_use]
    pub fn problem(self, problem: Problem) -> Self {
        self.statement(problem.statement().clone())
    }

    /// As [`Self::problem`], for any problem.
    #[must_use]
    pub fn statement(self, statement: Statement) -> Self {
        Self {
            problem: Some(statement),
            ..self
        }
    }

    /// Adds to what the symbols mean. This goes before [`Self::wall`] and the usual meanings.
    #[must_use]
    pub fn legend(mut self, legend: Legend) -> Self {
        self.legend.extend(legend);
        self
    }

    /// Reads every number as a cost. 0, less than 0 and infinity are walls.
    #[must_use]
    pub fn costs(mut self) -> Self {
        self.legend.numbers_are_costs = true;
        self
    }

    /// Reads `^`, `v`, `<` and `>` as arrows.
    #[must_use]
    pub fn arrows(mut self) -> Self {
        self.legend.add_arrows();
        self
    }

    /// Which layer of a Tiled map to read, or which table of a JSON file or a literal.
    #[must_use]
    pub fn layer(self, name: &str) -> Self {
        Self {
            layer: Some(name.into()),
            ..self
        }
    }

    /// The text is plain rows, and its first cell is at this line and column, counted from 1 as a
    /// [`Place`](super::Place) is. In CSV the column is a field.
    #[must_use]
    pub fn origin(self, line: usize, column: usize) -> Self {
        Self {
            origin: Some(Origin {
                line: line.saturating_sub(1),
                column: column.saturating_sub(1),
            }),
            ..self
        }
    }

    /// The grid has this many rows and columns, as if a size line said so.
    #[must_use]
    pub fn size(self, rows: usize, columns: usize) -> Self {
        Self {
            size: Some([rows, columns]),
            ..self
        }
    }

    /// How the text is encoded, if it is not UTF-8 and has no byte-order mark.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self {
            encoding: Some(encoding),
            ..self
        }
    }

    /// In a picture, ink is whatever is at least this many hundredths as far from the paper as the
    /// walls are. The answer is then given whether or not it is stable.
    #[must_use]
    pub fn threshold(self, percent: u8) -> Self {
        Self {
            threshold: Some(percent.clamp(1, 100)),
            ..self
        }
    }

    /// The same, with one thing more said, as an [`Offer`](super::Offer) proposes.
    #[must_use]
    pub fn with(self, setting: &Setting) -> Self {
        match setting {
            Setting::Costs => self.costs(),
            Setting::Arrows => self.arrows(),
            Setting::Legend(legend) => self.legend(legend.clone()),
            Setting::Wall(characters) => self.wall(characters),
            Setting::Layer(name) => self.layer(name),
            &Setting::Origin { line, column } => self.origin(line, column),
            &Setting::Size { rows, columns } => self.size(rows, columns),
            &Setting::Case(number) => self.case(number),
            &Setting::From(start) => self.from(start),
            &Setting::To(exit) => self.to(exit),
            Setting::Pixels => self.units(Units::Pixels),
            &Setting::Threshold(percent) => self.threshold(percent),
        }
    }

    /// The question takes no costs, keys, doors or portals, so no reading with those is offered.
    #[cfg(feature = "fronts")]
    #[must_use]
    pub fn for_plain_steps(self) -> Self {
        Self {
            needs_plain_steps: true,
            ..self
        }
    }

    /// The maze is to have no exit, as for a loop or a path with a free end. One that the file
    /// marks is read as floor.
    #[must_use]
    pub fn without_exit(self) -> Self {
        Self {
            needed_ends: NeededEnds::Start,
            ..self
        }
    }

    /// As [`Self::without_exit`], and any start will do, as for a loop through every cell. If the
    /// file marks none, it is the first stop, or else the first floor cell.
    #[must_use]
    pub fn with_any_start(self) -> Self {
        Self {
            needed_ends: NeededEnds::Neither,
            ..self
        }
    }

    /// What a cell of a picture is.
    #[must_use]
    pub fn units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    /// The start, the exits and the stops that were given, each with what a message calls it.
    pub(super) fn given_cells(&self) -> impl Iterator<Item = (&'static str, Cell)> {
        let lists = [
            ("start", self.from.as_slice()),
            ("exit", &self.to),
            ("stop", &self.via),
        ];
        lists
            .into_iter()
            .flat_map(|(what, cells)| cells.iter().map(move |&cell| (what, cell)))
    }

    /// What the legend says of `symbol`. A wall that was named is no cost, though it is a number,
    /// and `other` does not cover a puzzle's clues.
    pub(super) fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        match self.legend.meaning(symbol) {
            Some(Meaning::Cost(_))
                if self.legend.numbers_are_costs && self.names_as_wall(symbol) =>
            {
                Some(Meaning::Wall)
            }
            Some(_) if self.genre == Genre::Clues && symbol.as_count() > Some(0) => {
                self.legend.named(symbol)
            }
            meaning => meaning,
        }
    }

    /// Whether the caller gave `symbol` a meaning by name.
    pub(super) fn names(&self, symbol: &Symbol) -> bool {
        self.legend.named(symbol).is_some() || self.names_as_wall(symbol)
    }

    /// Whether the caller spelt `symbol` out, and did not just cover it with others.
    pub(super) fn spells(&self, symbol: &Symbol) -> bool {
        self.legend.own(symbol).is_some() || self.names_as_wall(symbol)
    }

    fn names_as_wall(&self, symbol: &Symbol) -> bool {
        self.wall.as_ref().is_some_and(|walls| match *symbol {
            Symbol::Char(character) => walls.contains(character),
            _ => Symbol::parse(walls) == *symbol,
        })
    }

    /// Whether `symbol` is likely to be a wall, before the other symbols of its file are known.
    pub(super) fn may_be_wall(&self, symbol: &Symbol) -> bool {
        match (self.legend.named(symbol), symbol) {
            (Some(meaning), _) => meaning == Meaning::Wall,
            _ if self.wall.is_some() => self.names_as_wall(symbol),
            (None, &Symbol::SPACE) => false,
            _ if self.legend.meaning(symbol) == Some(Meaning::Wall) => true,
            (None, &Symbol::Char(character)) => {
                is_usual_wall(character) || "Xx1".contains(character)
            }
            (None, _) => *symbol == Symbol::Bool(true),
        }
    }

    /// Refuses what says which symbols are walls, for a format that leaves no choice.
    pub(super) fn refuse_wall(&self, format: Format) -> Result<(), Diagnostic> {
        if self.wall.is_some() || !self.legend.is_empty() {
            return Err(Diagnostic::new(format!(
                "the symbols of a {format} cannot be given other meanings"
            )));
        }
        Ok(())
    }
}
