//! Watches a textbook method: counts its work, stops it at a budget, and records what it does.

use std::ops::Range;

use mazewise::Cell;

const MOST_VISITS: u64 = 5_000_000;
const MOST_LOOKS: u64 = 25_000_000;
pub(super) const MOST_DEPTH: usize = 100_000;
/// With these two, a page of six methods stays under 3 MB.
const MOST_EVENTS: usize = 45_000;
const WINDOW_SIDE: usize = 200;

/// The budget is spent.
pub(super) struct GaveUp;

/// The rule that ends a branch.
#[derive(Clone, Copy)]
pub(super) enum Cut {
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
#[derive(Clone)]
pub(super) struct Window {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Window {
    pub(super) fn around(start: Cell, rows: usize, columns: usize) -> Self {
        let span = |at: usize, length: usize| {
            let first = at
                .saturating_sub(WINDOW_SIDE / 2)
                .min(length.saturating_sub(WINDOW_SIDE));
            first..length.min(first + WINDOW_SIDE)
        };
        Self {
            rows: span(start.row, rows),
            columns: span(start.column, columns),
        }
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = self.rows.contains(&cell.row) && self.columns.contains(&cell.column);
        is_inside.then(|| {
            (cell.row - self.rows.start) * self.columns.len() + cell.column - self.columns.start
        })
    }
}

pub(super) struct Trace {
    window: Window,
    /// Each is sixteen times a cell's index in the window, plus a kind that `replay.js` knows too.
    pub(super) events: Vec<usize>,
    pub(super) is_shortened: bool,
    pub(super) visits: u64,
    pub(super) cuts: u64,
    looks: u64,
    depth: usize,
}

impl Trace {
    pub(super) fn new(window: Window) -> Self {
        Self {
            window,
            events: Vec::new(),
            is_shortened: false,
            visits: 0,
            cuts: 0,
            looks: 0,
            depth: 0,
        }
    }

    fn record(&mut self, cell: Cell, kind: usize) {
        if !self.is_shortened {
            match self
                .window
                .index(cell)
                .filter(|_| self.events.len() < MOST_EVENTS)
            {
                Some(index) => self.events.push(16 * index + kind),
                None => self.is_shortened = true,
            }
        }
    }

    fn visit(&mut self, cell: Cell, kind: usize) -> Result<(), GaveUp> {
        if self.visits == MOST_VISITS || self.looks > MOST_LOOKS || self.depth > MOST_DEPTH {
            return Err(GaveUp);
        }
        self.visits += 1;
        self.record(cell, kind);
        Ok(())
    }

    /// The cell goes on the stack.
    pub(super) fn enter(&mut self, cell: Cell) -> Result<(), GaveUp> {
        self.depth += 1;
        self.visit(cell, 0)
    }

    pub(super) fn leave(&mut self, cell: Cell) {
        self.depth -= 1;
        self.record(cell, 1);
    }

    pub(super) fn enqueue(&mut self, cell: Cell) -> Result<(), GaveUp> {
        self.visit(cell, 2)
    }

    pub(super) fn dequeue(&mut self, cell: Cell) {
        self.record(cell, 3);
    }

    pub(super) fn arrive(&mut self, cell: Cell) {
        self.record(cell, 4);
    }

    pub(super) fn begin_leg(&mut self, cell: Cell) {
        self.record(cell, 5);
    }

    pub(super) fn cut(&mut self, cell: Cell, cut: Cut) {
        self.cuts += 1;
        self.record(cell, 8 + cut as usize);
    }

    /// A test looks at a cell without going there. This says whether the budget allows it.
    pub(super) fn look(&mut self) -> bool {
        self.looks += 1;
        self.looks <= MOST_LOOKS
    }
}
