//! What a path must do besides avoiding itself: where it ends, what it passes, and which way.
//!
//! A maze's marks are boiled down here to what really binds a path. A stop that is first and lies on
//! the start, or is last and lies on the end, is passed by every path. A stop that is the only one
//! left has no order to keep, and is like a key.

use rustc_hash::FxHashMap;

use crate::model::Finish;
use crate::{Cell, Direction, Mark, Maze, MazeError};

/// What one cell asks of a path.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Role {
    /// Every path passes it. That holds for each stop, and is not said of the start and the exit.
    pub(crate) is_required: bool,
    /// The only way to leave it.
    pub(crate) arrow: Option<Direction>,
    /// How many stops come before this one.
    pub(crate) stop: Option<u32>,
}

impl Role {
    #[inline]
    pub(crate) fn allows_leaving(self, side: usize) -> bool {
        self.arrow.is_none_or(|way| way as usize == side)
    }
}

/// How far a path has got with what it must do.
#[derive(Clone, Copy)]
pub(crate) struct Errands {
    pub(crate) stops_passed: u32,
    pub(crate) required_left: u32,
}

impl Errands {
    /// After entering a cell. `None` if that is a stop out of its turn.
    #[inline]
    pub(crate) fn after(self, role: Role) -> Option<Self> {
        if role.stop.is_some_and(|stop| stop != self.stops_passed) {
            return None;
        }
        Some(Self {
            stops_passed: self.stops_passed + u32::from(role.stop.is_some()),
            required_left: self.required_left - u32::from(role.is_required),
        })
    }

    pub(crate) fn are_done(self) -> bool {
        self.required_left == 0
    }
}

pub(crate) struct Course {
    pub(crate) start: Cell,
    pub(crate) finish: Finish,
    /// The last cell of every path: the exit, or for a loop the start.
    pub(crate) end: Option<Cell>,
    /// The cells that ask something.
    pub(crate) roles: FxHashMap<Cell, Role>,
    /// The cells that must be passed, in the maze's order.
    pub(crate) required: Vec<(Cell, Mark)>,
    /// The marks alone show that a path would have to enter this cell twice.
    pub(crate) needed_twice: Option<Cell>,
}

impl Course {
    pub(crate) fn new(maze: &Maze, finish: Finish) -> Result<Self, MazeError> {
        refuse_other_marks(maze)?;
        let start = maze.start();
        let end = match finish {
            Finish::Exit => Some(only_exit(maze)?),
            Finish::Anywhere => None,
            Finish::Start => Some(start),
        };
        let mut course = Self {
            start,
            finish,
            end,
            roles: FxHashMap::default(),
            required: Vec::new(),
            needed_twice: None,
        };
        course.add_stops(maze);
        for (cell, mark) in maze.marks() {
            match mark {
                Mark::ExitKey if !course.is_start_or_end(cell) => course.require(cell, mark),
                Mark::Arrow(way) => course.add_arrow(cell, way)?,
                _ => {}
            }
        }
        if finish == Finish::Exit && end == Some(start) && !course.required.is_empty() {
            course.needed_twice = Some(start);
        }
        Ok(course)
    }

    /// Whether any path from the start to the exit will do.
    pub(crate) fn is_plain(&self) -> bool {
        self.finish == Finish::Exit && self.roles.is_empty() && self.needed_twice.is_none()
    }

    fn is_start_or_end(&self, cell: Cell) -> bool {
        cell == self.start || Some(cell) == self.end
    }

    fn add_stops(&mut self, maze: &Maze) {
        let mut stops: Vec<Cell> = maze.cells_marked(Mark::Stop).collect();
        stops.dedup();
        stops.pop_if(|last| Some(*last) == self.end);
        let stops = stops.strip_prefix(&[self.start]).unwrap_or(&stops);
        for (before, &cell) in (0..).zip(stops) {
            if self.is_start_or_end(cell) || self.roles.contains_key(&cell) {
                self.needed_twice = Some(cell);
            }
            self.require(cell, Mark::Stop);
            self.roles.entry(cell).or_default().stop = (stops.len() > 1).then_some(before);
        }
    }

    fn require(&mut self, cell: Cell, mark: Mark) {
        let role = self.roles.entry(cell).or_default();
        if !std::mem::replace(&mut role.is_required, true) {
            self.required.push((cell, mark));
        }
    }

    fn add_arrow(&mut self, cell: Cell, way: Direction) -> Result<(), MazeError> {
        let role = self.roles.entry(cell).or_default();
        match role.arrow.replace(way) {
            Some(other) if other != way => Err(MazeError::UnsupportedRule {
                rule: "two arrows on one cell",
                cell: Some(cell),
            }),
            _ => Ok(()),
        }
    }
}

fn refuse_other_marks(maze: &Maze) -> Result<(), MazeError> {
    let unsupported = |rule, cell| Err(MazeError::UnsupportedRule { rule, cell });
    if maze.costs().is_some() {
        return unsupported("costs", None);
    }
    for (cell, mark) in maze.marks() {
        match mark {
            Mark::Exit | Mark::Stop | Mark::ExitKey | Mark::Arrow(_) => {}
            Mark::Portal(_) => return unsupported("portals", Some(cell)),
            Mark::Key(_) | Mark::Door(_) => return unsupported("keys and doors", Some(cell)),
        }
    }
    Ok(())
}

fn only_exit(maze: &Maze) -> Result<Cell, MazeError> {
    let mut exits = maze.exits();
    match (exits.next(), exits.next()) {
        (Some(exit), None) => Ok(exit),
        _ => Err(MazeError::NotOneExit {
            exits: maze.exits().count(),
        }),
    }
}

/// The steps of a path through every floor cell.
pub(crate) fn steps_to_cover(maze: &Maze, finish: Finish) -> u64 {
    maze.grid().floor_count() - u64::from(finish != Finish::Start)
}
