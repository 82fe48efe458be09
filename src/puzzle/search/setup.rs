//! Puts the rules of a puzzle into the search's terms.

use super::agenda::Agenda;
use super::candidates::candidates;
use super::clauses::Clauses;
use super::cover::CoverRule;
use super::forest::Forest;
use super::graph::{CellGraph, LineEdge};
use super::labels::Labels;
use super::learn::Notes;
use super::trail::{Antecedent, Assignment, Conflict, Literal};
use super::{Halt, Pace, Solver};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::puzzle::{Kind, Puzzle};

/// All that the search stores for a cell of the floor and its edges, but for labels and clauses.
const BYTES_PER_CELL: u64 = 1024;
/// Literals and the places of clauses are counted in 32 bits.
const MOST_CELLS: u64 = 1 << 24;
/// What setting up costs, for each cell.
const TICKS_PER_CELL: usize = 256;

impl Solver {
    /// `puzzle` must have no plain fault.
    pub(in crate::puzzle) fn new(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, Halt> {
        let grid = &puzzle.grid;
        if grid.floor_count() > MOST_CELLS {
            return Err(GaveUp::MemoryLimit.into());
        }
        let corners = (grid.rows() + 1) * (grid.columns() + 1);
        let for_cells = meter
            .budget
            .reserve(grid.floor_count() * BYTES_PER_CELL + bytes_of::<u32>(corners))?;
        let mut for_labels = meter.budget.reserve(0)?;
        let graph = CellGraph::new(puzzle);
        meter.tick(graph.nodes() * (TICKS_PER_CELL / 2))?;
        meter.tick(corners)?;

        // Numbers at the ends say nothing that the terminals do not.
        let ends = puzzle.start.iter().chain(&puzzle.exit).count();
        let has_labels = puzzle.numbers.len() > ends;
        let candidates = match has_labels {
            true => candidates(puzzle, &graph, meter, &mut for_labels)?,
            false => Vec::new(),
        };
        let labels = Labels::new(puzzle, &graph, &candidates, meter)?;
        let variables = 1 + graph.edges.len() + candidates.len();
        let mut trail = Assignment::new(variables);
        let mut groups = Vec::new();
        for &terminal in graph.terminals.iter().flatten() {
            groups.push(
                graph.links[terminal as usize]
                    .iter()
                    .map(|link| link.edge)
                    .collect(),
            );
        }
        if has_labels {
            groups.extend(label_groups(puzzle.kind, &graph, &labels));
        }
        let mut clauses = Clauses::new(groups, &mut trail)?;
        for node in 0..graph.cells.len() {
            meter.tick(TICKS_PER_CELL / 2)?;
            require_two_edges(node, &graph, &mut clauses, &mut trail)?;
        }
        if has_labels && puzzle.kind == Kind::Numbrix {
            require_ends(&graph, &labels, &mut clauses, &mut trail)?;
        }
        labels.revise_all(&graph, &mut trail)?;

        let (faces, walls) = graph.dual(puzzle);
        for wall in walls.iter().filter(|wall| wall.nodes[0] == wall.nodes[1]) {
            trail.imply(!wall.literal, Antecedent::Given)?;
        }
        let mut line = graph.edges.clone();
        line.extend(graph.terminals.map(|nodes| LineEdge {
            literal: Literal::TRUE,
            nodes,
        }));

        let mut cover = CoverRule::new(&graph);
        for node in (0..graph.nodes()).filter(|&node| graph.is_dark[node]) {
            let mut work = 0;
            if !cover.complete(node, &graph, &trail, &mut work) {
                return Err(Halt::Exhausted);
            }
            meter.tick(work)?;
        }
        Ok(Self {
            line: Forest::new(graph.nodes(), &line, Antecedent::Cycle),
            walls: Forest::new(faces, &walls, Antecedent::Cut),
            agenda: Agenda::new(variables),
            notes: Notes::new(variables),
            last_held: vec![false; variables],
            pace: Pace::default(),
            work: 0,
            for_clauses: meter.budget.reserve(clauses.bytes())?,
            _for_tables: [for_cells, for_labels],
            graph,
            trail,
            clauses,
            labels,
            cover,
        })
    }
}

/// Each cell has one label; and in a Numbrix, each number has one cell.
fn label_groups(kind: Kind, graph: &CellGraph, labels: &Labels) -> Vec<Vec<Literal>> {
    let cells = graph.cells.len();
    let mut groups = vec![Vec::new(); if kind == Kind::Numbrix { cells } else { 0 }];
    for node in 0..cells {
        let choices = &labels.choices[node];
        if kind == Kind::Numbrix {
            for choice in choices {
                groups[choice.number as usize - 1].push(choice.literal);
            }
        }
        groups.push(choices.iter().map(|choice| choice.literal).collect());
    }
    groups
}

fn require_two_edges(
    node: usize,
    graph: &CellGraph,
    clauses: &mut Clauses,
    trail: &mut Assignment,
) -> Result<(), Conflict> {
    let links = &graph.links[node];
    let edges = || links.iter().map(|link| link.edge);
    for (index, first) in edges().enumerate() {
        // Whichever edge is set aside, another is used; and of any three, one is not.
        clauses.require(edges().filter(|&edge| edge != first), trail)?;
        for (index, second) in edges().enumerate().skip(index + 1) {
            for third in edges().skip(index + 1) {
                clauses.require([!first, !second, !third], trail)?;
            }
        }
    }
    Ok(())
}

/// A Numbrix begins at its 1, and ends at its last number.
fn require_ends(
    graph: &CellGraph,
    labels: &Labels,
    clauses: &mut Clauses,
    trail: &mut Assignment,
) -> Result<(), Conflict> {
    let numbers = [1, graph.cells.len() as u32];
    for (&terminal, number) in graph.terminals.iter().flatten().zip(numbers) {
        for link in &graph.links[terminal as usize] {
            let mut choices = labels.choices[link.to as usize].iter();
            let choice = choices.find(|choice| choice.number == number);
            let label = choice.map_or(Literal::FALSE, |choice| choice.literal);
            clauses.require([!link.edge, label], trail)?;
            clauses.require([link.edge, !label], trail)?;
        }
    }
    Ok(())
}
