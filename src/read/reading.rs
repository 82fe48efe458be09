//! A file's grid and marks, and how they were read.

use super::contest::Question;
use super::meaning::Meaning;
use super::symbol::Symbol;
use super::{Contents, Diagnostic, Format, Place, Remedy};
use crate::{Cell, Costs, Grid, Mark, Maze};

/// A number of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub(crate) cell: Cell,
    pub(crate) number: u64,
    pub(crate) place: Option<Place>,
}

/// A file's grid and marks, and how they were read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) format: Format,
    pub(super) grid: Grid,
    /// An error here matters only to a caller who wants more than the grid.
    pub(super) start: Result<Cell, Diagnostic>,
    pub(super) marks: Vec<(Cell, Mark)>,
    /// The cells beside a missing outer wall, in a format whose border is not made of cells.
    pub(super) openings: Option<Vec<Cell>>,
    pub(super) question: Option<Question>,
    pub(super) case: Option<u64>,
    /// What each symbol stands for, but for numbers that stand for themselves.
    pub(super) meanings: Vec<(Symbol, Meaning)>,
    /// The same and more, in words.
    pub(super) legend: Vec<(String, String)>,
    pub(super) contents: Contents,
    /// The numbers of a puzzle.
    pub(crate) clues: Vec<Clue>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) guesses: Vec<(&'static str, String)>,
    /// Whether the format has layers, so that the hint about them was heeded.
    pub(super) took_layer: bool,
    pub(super) costs: Option<Costs>,
    /// Whether a maze with nowhere to go is an error.
    pub(super) needs_goal: bool,
    /// Why the ends that are missing could not be told.
    pub(super) doubt_about_ends: Option<Diagnostic>,
    #[cfg(feature = "png")]
    pub(super) backdrop: Option<super::Backdrop>,
}

impl Reading {
    pub(super) fn new(format: Format, grid: Grid) -> Self {
        let start =
            Err(Diagnostic::new("the maze has no start").with_remedy("give one", Remedy::Start));
        Self {
            format,
            grid,
            start,
            marks: Vec::new(),
            openings: None,
            question: None,
            case: None,
            meanings: Vec::new(),
            legend: Vec::new(),
            contents: Contents::default(),
            clues: Vec::new(),
            warnings: Vec::new(),
            guesses: Vec::new(),
            took_layer: false,
            costs: None,
            needs_goal: true,
            doubt_about_ends: None,
            #[cfg(feature = "png")]
            backdrop: None,
        }
    }

    pub(super) fn guess(&mut self, rule: &'static str, evidence: impl ToString) {
        self.guesses.push((rule, evidence.to_string()));
    }

    pub(super) fn explain(&mut self, symbol: impl ToString, meaning: impl ToString) {
        self.legend.push((symbol.to_string(), meaning.to_string()));
    }

    /// Notes what `symbol` stands for.
    pub(super) fn define(&mut self, symbol: Symbol, meaning: Meaning) {
        match meaning {
            Meaning::Cost(cost) => {
                self.explain(&symbol, format!("floor that costs {}", cost.value()))
            }
            _ => self.explain(&symbol, meaning.noun()),
        }
        self.meanings.push((symbol, meaning));
    }

    pub(super) fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        let entry = self.meanings.iter().find(|(known, _)| known == symbol);
        entry.map(|&(_, meaning)| meaning)
    }

    pub(super) fn symbol_for(&self, meaning: Meaning) -> Option<&Symbol> {
        let entry = self.meanings.iter().find(|&&(_, known)| known == meaning);
        entry.map(|(symbol, _)| symbol)
    }

    /// The file's characters for the start and the exit.
    #[cfg(feature = "fronts")]
    pub(crate) fn end_symbols(&self) -> Option<(char, char)> {
        let character = |meaning| self.symbol_for(meaning)?.as_char();
        character(Meaning::Start).zip(character(Meaning::EXIT))
    }

    /// The format that the content showed.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The floor and walls, which a file has even if it has no start.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The start.
    ///
    /// # Errors
    ///
    /// If it has none.
    pub fn start(&self) -> Result<Cell, Diagnostic> {
        self.start.clone()
    }

    /// Every mark with its cell.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + Clone + '_ {
        self.marks.iter().copied()
    }

    /// What the cells cost, if the hints gave any a cost.
    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    /// Which case of its file it is, from 1, if the file has several.
    pub fn case(&self) -> Option<u64> {
        self.case
    }

    /// What the file asks, if it is a contest case.
    pub fn question(&self) -> Option<Question> {
        self.question
    }

    /// Each thing in the file and what it was taken for, in words for people.
    pub fn legend(&self) -> impl Iterator<Item = (&str, &str)> {
        self.legend
            .iter()
            .map(|(symbol, meaning)| (symbol.as_str(), meaning.as_str()))
    }

    /// Its symbols with their meanings as a legend writes them, and its layers.
    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    /// How the grid was found: the name of each finding, and its evidence. Both are for people.
    pub fn guesses(&self) -> impl Iterator<Item = (&str, &str)> {
        self.guesses
            .iter()
            .map(|(rule, evidence)| (*rule, evidence.as_str()))
    }

    /// The picture that the maze was read from, if it is one that can be drawn on.
    #[cfg(feature = "png")]
    pub fn backdrop(&self) -> Option<&super::Backdrop> {
        self.backdrop.as_ref()
    }

    /// What was passed over or may surprise, though it cannot change the maze.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Lets [`Self::into_maze`] pass over missing ends. Whether there was a start; if not, the first
    /// floor cell stands in.
    #[cfg(feature = "fronts")]
    pub(crate) fn make_do_with_its_ends(&mut self) -> Result<bool, Diagnostic> {
        self.needs_goal = false;
        self.doubt_about_ends = None;
        let has_start = self.start.is_ok();
        if !has_start {
            let first_floor = self.grid.floor_cells().next();
            self.start = Ok(first_floor.ok_or_else(|| Diagnostic::new("the maze has no floor"))?);
        }
        Ok(has_start)
    }

    /// Whether [`Self::into_maze`] finds a start, and somewhere to go if that is needed.
    pub(super) fn has_ends(&self) -> bool {
        self.doubt_about_ends.is_none() && self.start.is_ok() && !self.lacks_goal()
    }

    fn lacks_goal(&self) -> bool {
        self.needs_goal && self.marks.iter().all(|(_, mark)| !mark.is_goal())
    }

    /// Whether `other` is the same maze, however it was spelt.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.grid == other.grid
            && self.start.as_ref().ok() == other.start.as_ref().ok()
            && self.marks == other.marks
            && self.costs == other.costs
            && self.clues == other.clues
    }

    /// Whether it has no costs, keys, doors or portals.
    pub(super) fn has_plain_steps(&self) -> bool {
        let is_plain = |(_, mark)| matches!(mark, Mark::Exit | Mark::Stop | Mark::Arrow(_));
        self.costs.is_none() && self.marks().all(is_plain)
    }

    /// The maze.
    ///
    /// # Errors
    ///
    /// If it has no start, several, or nowhere to go.
    pub fn into_maze(self) -> Result<Maze, Diagnostic> {
        let lacks_goal = self.lacks_goal();
        if let Some(doubt) = self.doubt_about_ends {
            return Err(doubt);
        }
        let mut maze = Maze::new(self.grid, self.start?)?;
        if let Some(costs) = self.costs {
            maze = maze.with_costs(costs);
        }
        if lacks_goal {
            return Err(
                Diagnostic::new("the maze has no exit").with_remedy("give one", Remedy::Exit)
            );
        }
        Ok(self
            .marks
            .into_iter()
            .try_fold(maze, |maze, (cell, mark)| maze.with(cell, mark))?)
    }
}
