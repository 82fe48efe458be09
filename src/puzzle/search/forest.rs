//! Keeps a set of edges free of cycles. The search has two such sets.
//!
//! The edges that the line uses form no cycle, until the last closes the one through every node.
//! And the edges that it does not use, seen as walls that join the faces on their two sides, form
//! none either: a ring of walls would part the cells inside it from those outside.

use super::graph::{HalfEdge, LineEdge, links_of};
use super::lists::Lists;
use super::trail::{Antecedent, Assignment, Conflict, Literal};

/// One tree hung on another.
struct Graft {
    /// The place on the trail of the literal that did it.
    position: usize,
    edge: Literal,
    smaller: u32,
    larger: u32,
}

pub(super) struct Forest {
    /// By variable. An edge is in the forest while its literal holds.
    edges: Vec<Option<LineEdge>>,
    links: Lists<HalfEdge>,
    /// By variable: whether the edge is in a tree yet.
    is_grafted: Vec<bool>,
    /// For each node, the one that names its tree.
    trees: Vec<u32>,
    sizes: Vec<u32>,
    /// The nodes of each tree form a ring.
    next: Vec<u32>,
    grafts: Vec<Graft>,
    cause: Antecedent,
    head: usize,
    /// Scratch space for [`explain`](Self::explain).
    came_by: Vec<HalfEdge>,
    waiting: Vec<u32>,
}

impl Forest {
    /// `cause` is what its conclusions are filed under. With [`Antecedent::Cycle`], a tree that holds
    /// every node may be closed.
    pub(super) fn new(nodes: usize, edges: &[LineEdge], cause: Antecedent) -> Self {
        let last = edges.iter().map(|edge| edge.literal.variable()).max();
        let mut by_variable = vec![None; last.unwrap_or(0) + 1];
        for &edge in edges {
            by_variable[edge.literal.variable()] = Some(edge);
        }
        Self {
            is_grafted: vec![false; by_variable.len()],
            edges: by_variable,
            links: links_of(nodes, edges),
            trees: (0..nodes as u32).collect(),
            sizes: vec![1; nodes],
            next: (0..nodes as u32).collect(),
            grafts: Vec::new(),
            cause,
            head: 0,
            came_by: vec![HalfEdge::WALL; nodes],
            waiting: Vec::new(),
        }
    }

    pub(super) fn propagate(
        &mut self,
        trail: &mut Assignment,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        while let Some(&literal) = trail.literals.get(self.head) {
            self.head += 1;
            if let Some(&Some(edge)) = self.edges.get(literal.variable())
                && edge.literal == literal
            {
                self.add(edge, trail, work)?;
            }
        }
        Ok(())
    }

    fn may_close(&self, size: u32) -> bool {
        matches!(self.cause, Antecedent::Cycle) && size as usize == self.trees.len()
    }

    fn add(
        &mut self,
        edge: LineEdge,
        trail: &mut Assignment,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        let [mut smaller, mut larger] = edge.nodes.map(|node| self.trees[node as usize]);
        if smaller == larger {
            if self.may_close(self.sizes[larger as usize]) {
                return Ok(());
            }
            return trail.imply(!edge.literal, self.cause);
        }
        if self.sizes[smaller as usize] > self.sizes[larger as usize] {
            std::mem::swap(&mut smaller, &mut larger);
        }
        self.sizes[larger as usize] += self.sizes[smaller as usize];
        let may_close = self.may_close(self.sizes[larger as usize]);
        let mut node = smaller as usize;
        for _ in 0..self.sizes[smaller as usize] {
            *work += 2 * self.links[node].len();
            for link in &self.links[node] {
                if self.trees[link.to as usize] == larger && trail.is_open(link.edge) && !may_close
                {
                    trail.imply(!link.edge, self.cause)?;
                }
            }
            node = self.next[node] as usize;
        }
        self.rename(smaller, larger);
        self.next.swap(smaller as usize, larger as usize);
        self.is_grafted[edge.literal.variable()] = true;
        self.grafts.push(Graft {
            position: self.head - 1,
            edge: edge.literal,
            smaller,
            larger,
        });
        Ok(())
    }

    /// Gives `name` to the nodes in the ring of `tree`.
    fn rename(&mut self, tree: u32, name: u32) {
        let mut node = tree as usize;
        for _ in 0..self.sizes[tree as usize] {
            self.trees[node] = name;
            node = self.next[node] as usize;
        }
    }

    /// Goes back to when the trail had `length` literals.
    pub(super) fn undo(&mut self, length: usize) {
        self.head = self.head.min(length);
        while let Some(graft) = self.grafts.pop_if(|graft| graft.position >= length) {
            self.is_grafted[graft.edge.variable()] = false;
            self.next
                .swap(graft.smaller as usize, graft.larger as usize);
            self.sizes[graft.larger as usize] -= self.sizes[graft.smaller as usize];
            self.rename(graft.smaller, graft.smaller);
        }
    }

    /// Lists the negated edges of the way through a tree that `literal`'s edge would close. A
    /// tree has one such way, so it is the same as when the edge was ruled out.
    pub(super) fn explain(&mut self, literal: Literal, out: &mut Vec<Literal>, work: &mut usize) {
        let Some(LineEdge {
            nodes: [from, to], ..
        }) = self.edges[literal.variable()]
        else {
            unreachable!("a forest rules out only its own edges");
        };
        self.came_by[from as usize] = HalfEdge::WALL;
        self.waiting.clear();
        self.waiting.push(from);
        let mut visited = 0;
        while self.waiting[visited] != to {
            let node = self.waiting[visited];
            visited += 1;
            let back = self.came_by[node as usize].edge;
            for link in &self.links[node as usize] {
                if self.is_grafted[link.edge.variable()] && link.edge != back {
                    self.came_by[link.to as usize] = HalfEdge { to: node, ..*link };
                    self.waiting.push(link.to);
                }
            }
        }
        *work += 4 * visited;
        let mut node = to;
        while node != from {
            let link = self.came_by[node as usize];
            out.push(!link.edge);
            node = link.to;
        }
    }
}
