//! How far a player could get if keys were never spent, and every key that is touched could be
//! brought to its doors. Where every move can be undone and keys are kept, that is exact.

use super::cells::Cells;
use super::field::Field;
use super::play::{Game, Goal, MarkedPlace, PlaceId, START};
use crate::budget::Meter;
use crate::graph::{Along, Dijkstra, Flow, Graph, Node, flood, tiles};
use crate::model::{Holding, Rules};
use crate::{GaveUp, Grid, Letter, Mark, Maze};

pub(super) struct Reach<'a> {
    field: &'a Field,
    game: &'a Game,
    is_reached: Vec<bool>,
    /// The keys that open their doors.
    held: Holding,
    /// The doors that were met and stayed shut.
    locked: Vec<Node>,
}

impl<'a> Reach<'a> {
    /// A key of the `useless` letter is taken, and opens nothing.
    pub(super) fn of(field: &'a Field, game: &'a Game, useless: Option<Letter>) -> Self {
        let mut reach = Self {
            field,
            game,
            is_reached: vec![false; field.node_count()],
            held: Holding::NONE,
            locked: vec![field.start()],
        };
        // With new keys, every locked door is worth another try.
        loop {
            let mut opened = std::mem::take(&mut reach.locked);
            opened.retain(|&node| reach.enter(node, useless));
            if opened.is_empty() {
                return reach;
            }
            flood(opened, &Along(field), |_, node| reach.enter(node, useless));
        }
    }

    fn enter(&mut self, node: Node, useless: Option<Letter>) -> bool {
        if self.is_reached[node as usize] {
            return false;
        }
        if let Some(place) = self.field.place_at(node) {
            let place = &self.game.places[place];
            if self.missing_key(place).is_some() {
                self.locked.push(node);
                return false;
            }
            let keys = place.keys.iter().map(|&(letter, _)| letter);
            self.held = keys
                .filter(|&letter| Some(letter) != useless)
                .fold(self.held, Holding::and);
        }
        self.is_reached[node as usize] = true;
        true
    }

    /// The first letter whose door at `place` stays shut.
    pub(super) fn missing_key(&self, place: &MarkedPlace) -> Option<Letter> {
        let letters = place.doors.iter().map(|door| door.letter);
        letters.filter(|&letter| !self.held.has(letter)).min()
    }

    pub(super) fn meets_a_lock(&self) -> bool {
        !self.locked.is_empty()
    }

    pub(super) fn has(&self, place: PlaceId) -> bool {
        let mut nodes = self.field.nodes_of(place);
        place == START || nodes.any(|node| self.is_reached[node as usize])
    }

    /// The places of something that must be done and is out of reach, if there is any such thing: a
    /// stop, or else a key, an errand, or the exits.
    pub(super) fn shortfall(&self) -> Option<Vec<PlaceId>> {
        let game = self.game;
        let is_lost = |places: &[PlaceId]| !places.iter().any(|&place| self.has(place));
        if let Some(&stop) = game.stops.iter().find(|&&stop| !self.has(stop)) {
            return Some(vec![stop]);
        }
        let lost_goals = game.goals.iter().filter(|goal| is_lost(&goal.places));
        let is_errand = |goal: &&Goal| goal.letter.is_none();
        if let Some(goal) = lost_goals.min_by_key(is_errand) {
            return Some(goal.places.clone());
        }
        let exits: Vec<PlaceId> = game.exits().collect();
        (game.has_exit && is_lost(&exits)).then_some(exits)
    }
}

/// The places on the way from the start to one of `targets` that passes the fewest that are `dear`,
/// if any way leads there.
pub(super) fn past_the_fewest(
    field: &Field,
    targets: &[PlaceId],
    is_dear: impl Fn(PlaceId) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<PlaceId>>, GaveUp> {
    struct Tolls<'a, F>(&'a Field, F);

    impl<F: Fn(PlaceId) -> bool> Graph for Tolls<'_, F> {
        fn node_count(&self) -> usize {
            self.0.node_count()
        }

        fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
            let Self(field, is_dear) = self;
            let toll = |node| f64::from(field.place_at(node).is_some_and(is_dear));
            field.moves_from(node, |to, _| visit(to, toll(to)));
        }
    }

    let _memory = meter.budget.reserve(Dijkstra::bytes(field))?;
    let mut targets: Vec<Node> = (targets.iter())
        .flat_map(|&place| field.nodes_of(place))
        .collect();
    targets.sort_unstable();
    let mut search = Dijkstra::new(field.node_count());
    let mut end = None;
    let start = (field.start(), 0.0);
    search.run(&Tolls(field, is_dear), [start], meter, |node, _| {
        if targets.binary_search(&node).is_err() {
            return Flow::GoesOn;
        }
        end = Some(node);
        Flow::Ends
    })?;
    let places = |nodes: Vec<Node>| nodes.into_iter().filter_map(|node| field.place_at(node));
    Ok(end.map(|end| places(search.way_to(end)).collect()))
}

/// The floor that is within reach.
pub(crate) fn reachable(maze: &Maze, rules: Rules) -> Grid {
    let rules = rules.turning_freely();
    if rules.has_plain_steps(maze) {
        return reachable_by_steps(maze);
    }
    let game = Game::new(maze, rules);
    let field = Field::Cells(Meter::unlimited(|meter| Cells::new(maze, &game, meter)));
    // The nodes of the cells come first, in reading order.
    let mut is_reached = Reach::of(&field, &game, None).is_reached.into_iter();
    let mut floor = Grid::solid(maze.grid().rows(), maze.grid().columns());
    for cell in maze.grid().cells() {
        floor.set_floor(cell, is_reached.next() == Some(true));
    }
    floor
}

/// It takes a bit a cell, where a [`Field`] takes several bytes.
fn reachable_by_steps(maze: &Maze) -> Grid {
    let mut held = Holding::NONE;
    // Every round but the last opens a new kind of door.
    loop {
        let is_shut = |held: Holding, mark| matches!(mark, Mark::Door(letter) if !held.has(letter));
        let mut open = maze.grid().clone();
        for (cell, _) in maze.marks().filter(|&(_, mark)| is_shut(held, mark)) {
            open.set_floor(cell, cell == maze.start());
        }
        let reached = tiles::reachable_from(&open, maze.start());
        let before = held;
        for (cell, mark) in maze.marks() {
            if let Mark::Key(letter) = mark
                && reached.is_floor(cell)
            {
                held = held.and(letter);
            }
        }
        let is_opened = |(_, mark)| is_shut(before, mark) && !is_shut(held, mark);
        if !maze.marks().any(is_opened) {
            return reached;
        }
    }
}
