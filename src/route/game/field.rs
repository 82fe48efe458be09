//! The graph that a game is searched on, and the moves on the grid that a way through it stands for.
//!
//! A search visits each node once for each set of [`Deeds`]. With few of those, the [`Cells`]
//! themselves are the cheaper graph, however many marks there are. With many, it pays to measure
//! the [`Links`] once.

use std::ops::Range;

use super::cells::Cells;
use super::deeds::Deeds;
use super::links::{Link, Links};
use super::play::{Entry, Game, PlaceId};
use crate::budget::Meter;
use crate::graph::{Dijkstra, Flow, Graph, Node, Reversible};
use crate::route::kernels::StepSearch;
use crate::route::poses::Poses;
use crate::{Cell, GaveUp, Maze, Path};

/// Surveying a place costs about as much as searching this part of a layer.
const PLACES_A_LAYER: u64 = 8;
/// With fewer places than this, links of plain steps are quickly surveyed whatever the maze.
const MANY_PLACES: u64 = 32;
/// The most states, over all layers, for which the cells are searched.
const MOST_CELL_STATES: u64 = 1 << 25;

/// A leg of a route: to a node, by a player who has done so much.
pub(super) type Stage<'a> = (&'a Deeds, Node);

pub(super) enum Field {
    Cells(Cells),
    /// With the cells that were surveyed, unless every move is a plain step.
    Links(Links, Option<Cells>),
}

impl Field {
    pub(super) fn new(maze: &Maze, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        if suits_cells(maze, game) {
            Cells::new(maze, game, meter).map(Self::Cells)
        } else {
            Self::of_links(maze, game, meter)
        }
    }

    pub(super) fn of_links(maze: &Maze, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        if game.rules.has_plain_steps(maze) {
            let links = Links::by_steps(maze.grid(), game, meter)?;
            return Ok(Self::Links(links, None));
        }
        let cells = Cells::new(maze, game, meter)?;
        Ok(Self::Links(
            Links::by_moves(&cells, game, meter)?,
            Some(cells),
        ))
    }

    pub(super) fn is_of_cells(&self) -> bool {
        matches!(self, Self::Cells(_))
    }

    pub(super) fn start(&self) -> Node {
        match self {
            Self::Cells(cells) => cells.start(),
            Self::Links(links, _) => links.start,
        }
    }

    /// The nodes in which `place` can be entered: one, unless turning costs.
    pub(super) fn nodes_of(&self, place: PlaceId) -> Range<Node> {
        match self {
            Self::Cells(cells) => cells.nodes_of(place),
            Self::Links(links, _) => links.nodes[place].clone(),
        }
    }

    #[inline]
    pub(super) fn place_at(&self, node: Node) -> Option<PlaceId> {
        match self {
            Self::Cells(cells) => cells.place_at(node),
            Self::Links(links, _) => Some(links.places[node as usize]),
        }
    }

    /// The path that goes from the start to the `first` nodes a move at a time, and then makes each
    /// of `stages` by the cheapest way on which nothing else happens. Those ways are found again,
    /// which is cheaper than keeping the cells of all that were tried.
    pub(super) fn path<'a>(
        &self,
        maze: &Maze,
        game: &Game,
        first: impl Iterator<Item = Node>,
        stages: impl Iterator<Item = Stage<'a>>,
        meter: &mut Meter,
    ) -> Result<Path, GaveUp> {
        let (Self::Cells(cells) | Self::Links(_, Some(cells))) = self else {
            return self.path_of_steps(maze, game, stages).ok_or(GaveUp::Defect);
        };
        let mut nodes = vec![cells.start()];
        nodes.extend(first);
        let own_node = |place, pose| match self {
            Self::Cells(_) => pose,
            Self::Links(links, _) => links.node_of(cells, place, pose),
        };
        let mut search = None;
        for (deeds, goal) in stages {
            let search = search.get_or_insert_with(|| Dijkstra::new(cells.node_count()));
            let mut end = None;
            let seed = (nodes[nodes.len() - 1], 0.0);
            search.run(cells, [seed], meter, |node, _| match cells.place_at(node) {
                Some(place) if own_node(place, node) == goal => {
                    end = Some(node);
                    Flow::Ends
                }
                Some(place) if !is_idle(game, deeds, place) => Flow::Stops,
                _ => Flow::GoesOn,
            })?;
            nodes.extend(search.way_to(end.ok_or(GaveUp::Defect)?));
        }
        let later = nodes[1..].iter().filter_map(|&node| cells.cell(node));
        Ok(Path::through(maze.start(), later))
    }

    fn path_of_steps<'a>(
        &self,
        maze: &Maze,
        game: &Game,
        stages: impl Iterator<Item = Stage<'a>>,
    ) -> Option<Path> {
        let mut grid = maze.grid().clone();
        let mut moves = Vec::new();
        let mut at = maze.start();
        for (deeds, goal) in stages {
            let mut targets: Vec<Cell> = Vec::new();
            for (id, place) in game.places.iter().enumerate() {
                let is_target = self.nodes_of(id).contains(&goal);
                targets.extend(is_target.then_some(place.cell));
                grid.set_floor(place.cell, is_target || is_idle(game, deeds, id));
            }
            StepSearch::new(&grid).extend_to_nearest(&grid, at, &targets, &mut moves)?;
            // Only the last stage can have several targets.
            at = targets[0];
        }
        Some(Path::new(maze.start(), moves))
    }
}

fn is_idle(game: &Game, deeds: &Deeds, place: PlaceId) -> bool {
    matches!(game.enter(deeds, place), Entry::Unchanged)
}

fn suits_cells(maze: &Maze, game: &Game) -> bool {
    let places = (0..game.places.len()).filter(|&place| !game.is_bare_exit(place));
    let places = places.count() as u64;
    let layers = game.most_layers();
    let has_plain_steps = game.rules.has_plain_steps(maze);
    let least_places = layers
        .saturating_mul(PLACES_A_LAYER)
        .saturating_add(if has_plain_steps { MANY_PLACES } else { 0 });
    let poses = maze.grid().floor_count() * Poses::headings(game.rules) as u64;
    let fits = layers.saturating_mul(poses) <= MOST_CELL_STATES;
    // With spent keys, few of the layers that thousands of marks allow are ever met.
    let is_survey_too_dear = game.rules.spend_keys && places > MANY_PLACES.pow(2) / 2;
    least_places <= places && fits || layers == 1 && !has_plain_steps || is_survey_too_dear
}

#[inline]
fn follow(links: &[Link], mut visit: impl FnMut(Node, f64)) {
    links.iter().for_each(|link| visit(link.other, link.cost));
}

impl Graph for Field {
    fn node_count(&self) -> usize {
        match self {
            Self::Cells(cells) => cells.node_count(),
            Self::Links(links, _) => links.places.len(),
        }
    }

    #[inline]
    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64)) {
        match self {
            Self::Cells(cells) => cells.moves_from(node, visit),
            Self::Links(links, _) => follow(&links.onward[node as usize], visit),
        }
    }
}

impl Reversible for Field {
    #[inline]
    fn moves_into(&self, node: Node, visit: impl FnMut(Node, f64)) {
        match self {
            Self::Cells(cells) => cells.moves_into(node, visit),
            Self::Links(links, _) => follow(&links.back[node as usize], visit),
        }
    }
}
