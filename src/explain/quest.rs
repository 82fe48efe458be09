//! What the textbook searches are told: where one may go, what that costs, and when it is done.

use rustc_hash::FxHashMap;

use crate::{Cell, Direction, Letter, Mark, Maze, Path};

/// A bit for each letter, and then for each thing to collect.
pub(super) type Keys = u32;
const MOST_TO_COLLECT: usize = Keys::BITS as usize - Letter::COUNT;

/// Where a player stands, and what they hold. With other keys, the same cell is another state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct QuestState {
    row: u32,
    column: u32,
    pub(super) keys: Keys,
}

impl QuestState {
    pub(super) fn new(cell: Cell, keys: Keys) -> Self {
        let (row, column) = (cell.row as u32, cell.column as u32);
        Self { row, column, keys }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.column as usize)
    }
}

impl From<Cell> for QuestState {
    fn from(cell: Cell) -> Self {
        Self::new(cell, 0)
    }
}

/// One search: from a cell to any of some others.
pub(super) struct Quest<'a> {
    maze: &'a Maze,
    from: Cell,
    goals: Vec<Cell>,
    /// What must be held at the goal.
    needed: Keys,
    /// The key that lies on a cell, and the one that its door needs.
    keys: FxHashMap<Cell, Keys>,
    doors: FxHashMap<Cell, Keys>,
    least_cost: f64,
}

impl<'a> Quest<'a> {
    /// The searches that solve `maze` in turn: two legs for the contest's one key, and else one. `None`
    /// if it has no exit, or a mark that they do not know.
    pub(super) fn legs(maze: &'a Maze) -> Option<Vec<Self>> {
        let cost = |cell| maze.costs().map_or(1.0, |costs| costs.of(cell));
        let least_cost = maze
            .grid()
            .floor_cells()
            .map(cost)
            .fold(f64::INFINITY, f64::min);
        let leg = |from, goals| Self {
            maze,
            from,
            goals,
            needed: 0,
            keys: FxHashMap::default(),
            doors: FxHashMap::default(),
            least_cost,
        };
        let exits: Vec<Cell> = maze.exits().collect();
        exits.first()?;
        let others: Vec<(Cell, Mark)> = maze
            .marks()
            .filter(|&(_, mark)| mark != Mark::Exit)
            .collect();
        if let [(key, Mark::ExitKey)] = others[..] {
            return Some(vec![leg(maze.start(), vec![key]), leg(key, exits)]);
        }
        let mut quest = leg(maze.start(), exits);
        for (cell, mark) in others {
            let collected = quest.needed.count_ones() as usize;
            let (table, bit) = match mark {
                Mark::Key(letter) => (&mut quest.keys, letter.index()),
                Mark::Door(_) if cell == maze.start() => continue,
                Mark::Door(letter) => (&mut quest.doors, letter.index()),
                Mark::ExitKey if collected < MOST_TO_COLLECT => {
                    (&mut quest.keys, Letter::COUNT + collected)
                }
                _ => return None,
            };
            *table.entry(cell).or_default() |= 1 << bit;
            quest.needed |= Keys::from(mark == Mark::ExitKey) << bit;
        }
        Some(vec![quest])
    }

    pub(super) fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    fn arriving(&self, cell: Cell, keys: Keys) -> QuestState {
        QuestState::new(cell, keys | self.keys.get(&cell).unwrap_or(&0))
    }

    pub(super) fn start(&self) -> QuestState {
        self.arriving(self.from, 0)
    }

    pub(super) fn is_goal(&self, at: QuestState) -> bool {
        at.keys & self.needed == self.needed && self.goals.contains(&at.cell())
    }

    /// `None` at a wall, or at a door whose key is not held.
    pub(super) fn step(&self, at: QuestState, way: Direction) -> Option<QuestState> {
        let cell = self.maze.grid().step(at.cell(), way)?;
        let lacking = self.doors.get(&cell).unwrap_or(&0) & !at.keys;
        (lacking == 0).then(|| self.arriving(cell, at.keys))
    }

    pub(super) fn around(&self, at: QuestState) -> impl Iterator<Item = QuestState> {
        Direction::ALL
            .into_iter()
            .filter_map(move |way| self.step(at, way))
    }

    /// Of entering the cell.
    pub(super) fn cost(&self, at: QuestState) -> f64 {
        self.maze.costs().map_or(1.0, |costs| costs.of(at.cell()))
    }

    /// What is left to pay if there were no walls or doors, which is never too much.
    pub(super) fn guess(&self, at: QuestState) -> f64 {
        let apart = self.goals.iter().map(|goal| goal.manhattan(at.cell()));
        apart.min().unwrap_or(0) as f64 * self.least_cost
    }

    /// The path from the start through `later`.
    pub(super) fn path(&self, later: &[QuestState]) -> Path {
        let cost = later.iter().fold(0.0, |cost, &at| cost + self.cost(at));
        Path::through(self.from, later.iter().map(|at| at.cell())).costing(cost)
    }
}

/// `keys` as a replay names them.
pub(super) fn in_words(keys: Keys) -> String {
    let name = |bit: usize| match bit.checked_sub(Letter::COUNT) {
        None => Letter::nth(bit).to_string(),
        Some(index) => format!("K{}", index + 1),
    };
    let names: Vec<String> = crate::model::tile::members(keys.into()).map(name).collect();
    if names.is_empty() {
        "no key".into()
    } else {
        names.join(" ")
    }
}
