//! Watches a textbook method: counts its work, stops it at a budget, and records what it does.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::quest::{Keys, QuestState};
use crate::{Cell, Maze, Options};

const MOST_VISITS: u64 = 5_000_000;
const MOST_LOOKS: u64 = 25_000_000;
/// About where a recursive search would overflow its stack.
const MOST_DEPTH: usize = 100_000;
/// With these two, a page of six methods stays at about 3 MB or less.
const MOST_EVENTS: usize = 45_000;
const WINDOW_SIDE: usize = 200;
pub(super) const MOST_KEY_SETS: usize = 1000;

/// The budget is spent.
pub(super) struct OverBudget;

/// Where a method keeps the states that it is yet to finish with.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) enum WaitingCells {
    Stack,
    Queue,
    #[serde(rename = "Priority queue")]
    PriorityQueue,
}

/// The rule that ends a branch.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pruning {
    WrongTime,
    OutOfSteps,
    TooFar,
    Parity,
    TooFewCells,
    NoRoom,
}

pub(super) const CUT_NAMES: [&str; 6] = [
    "at the door at the wrong step",
    "step T reached",
    "the door is too far",
    "wrong parity",
    "too few free cells",
    "the door or enough cells are out of reach",
];

/// The part of the maze that a replay shows.
#[derive(Clone, Debug)]
pub(super) struct Viewport {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Viewport {
    /// The part of `maze` around its start.
    pub(super) fn of(maze: &Maze) -> Self {
        let span = |at: usize, length: usize| {
            let first = at
                .saturating_sub(WINDOW_SIDE / 2)
                .min(length.saturating_sub(WINDOW_SIDE));
            first..length.min(first + WINDOW_SIDE)
        };
        Self {
            rows: span(maze.start().row, maze.grid().rows()),
            columns: span(maze.start().column, maze.grid().columns()),
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| {
            self.columns
                .clone()
                .map(move |column| Cell::new(row, column))
        })
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = self.rows.contains(&cell.row) && self.columns.contains(&cell.column);
        is_inside.then(|| {
            (cell.row - self.rows.start) * self.columns.len() + cell.column - self.columns.start
        })
    }
}

/// The kinds of event, as `replay.js` knows them too. A cut is [`FIRST_CUT`] plus its number.
const ENTER: usize = 0;
const LEAVE: usize = 1;
const ENQUEUE: usize = 2;
const DEQUEUE: usize = 3;
const ARRIVE: usize = 4;
const BEGIN_LEG: usize = 5;
const FIRST_CUT: usize = 8;
const KINDS: usize = 16;

/// What a search has done at one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellRecord {
    pub(super) visits: u32,
    /// The rule that ended the latest visit, if one did.
    pub(super) cut: Option<Pruning>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    window: Viewport,
    cancel: Option<Arc<AtomicBool>>,
    pub(super) agenda: WaitingCells,
    /// Each set of keys that it has held, with its visits.
    pub(super) key_sets: Vec<(Keys, u64)>,
    set_numbers: FxHashMap<Keys, usize>,
    /// Each is [`KINDS`] times a state's index, plus its kind. There is a state for each cell of the
    /// window, for one set of keys after another.
    pub(super) events: Vec<usize>,
    pub(super) is_shortened: bool,
    pub(crate) visits: u64,
    /// How many branches each rule ended.
    pub(super) cuts: [u64; CUT_NAMES.len()],
    /// For each cell of the window. Unlike the events, these cover the whole search.
    pub(super) tallies: Vec<CellRecord>,
    looks: u64,
    depth: usize,
}

impl Trace {
    pub(super) fn new(window: Viewport, options: &Options) -> Self {
        Self {
            tallies: vec![CellRecord::default(); window.rows.len() * window.columns.len()],
            window,
            cancel: options.cancel.clone(),
            agenda: WaitingCells::Stack,
            key_sets: Vec::new(),
            set_numbers: FxHashMap::default(),
            events: Vec::new(),
            is_shortened: false,
            visits: 0,
            cuts: [0; CUT_NAMES.len()],
            looks: 0,
            depth: 0,
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    pub(super) fn of_agenda(self, agenda: WaitingCells) -> Self {
        Self { agenda, ..self }
    }

    fn number_of(&mut self, keys: Keys) -> usize {
        if self.key_sets.last().is_some_and(|&(last, _)| last == keys) {
            return self.key_sets.len() - 1;
        }
        *self.set_numbers.entry(keys).or_insert_with(|| {
            self.key_sets.push((keys, 0));
            self.key_sets.len() - 1
        })
    }

    fn record(&mut self, at: QuestState, kind: usize) {
        if self.is_shortened {
            return;
        }
        let set = self.number_of(at.keys);
        let has_room = self.events.len() < MOST_EVENTS && set < MOST_KEY_SETS;
        match self.window.index(at.cell()).filter(|_| has_room) {
            Some(index) => self
                .events
                .push(KINDS * (set * self.tallies.len() + index) + kind),
            None => self.is_shortened = true,
        }
    }

    fn visit(&mut self, at: QuestState, kind: usize) -> Result<(), OverBudget> {
        let is_spent =
            self.visits == MOST_VISITS || self.looks > MOST_LOOKS || self.depth > MOST_DEPTH;
        if is_spent || self.is_cancelled() {
            return Err(OverBudget);
        }
        self.visits += 1;
        let set = self.number_of(at.keys);
        self.key_sets[set].1 += 1;
        if let Some(index) = self.window.index(at.cell()) {
            self.tallies[index].visits += 1;
            self.tallies[index].cut = None;
        }
        self.record(at, kind);
        Ok(())
    }

    /// It goes on the stack.
    pub(super) fn enter(&mut self, at: impl Into<QuestState>) -> Result<(), OverBudget> {
        self.depth += 1;
        self.visit(at.into(), ENTER)
    }

    pub(super) fn leave(&mut self, at: impl Into<QuestState>) {
        self.depth -= 1;
        self.record(at.into(), LEAVE);
    }

    pub(super) fn enqueue(&mut self, at: QuestState) -> Result<(), OverBudget> {
        self.visit(at, ENQUEUE)
    }

    pub(super) fn dequeue(&mut self, at: QuestState) {
        self.record(at, DEQUEUE);
    }

    pub(super) fn arrive(&mut self, at: impl Into<QuestState>) {
        self.record(at.into(), ARRIVE);
    }

    pub(super) fn begin_leg(&mut self, at: QuestState) {
        self.depth = 0;
        self.record(at, BEGIN_LEG);
    }

    pub(super) fn cut(&mut self, cell: Cell, cut: Pruning) {
        self.cuts[cut as usize] += 1;
        if let Some(index) = self.window.index(cell) {
            self.tallies[index].cut = Some(cut);
        }
        self.record(cell.into(), FIRST_CUT + cut as usize);
    }

    /// A test looks at a cell without going there. This says whether the budget allows it.
    pub(super) fn look(&mut self) -> bool {
        self.look_over(1);
        self.looks <= MOST_LOOKS
    }

    pub(super) fn look_over(&mut self, cells: usize) {
        self.looks += cells as u64;
    }
}
