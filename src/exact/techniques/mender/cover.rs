//! A cover that is changed a window at a time.
//!
//! All that a window needs to know of the rest is which of the edges that leave it are connected
//! outside. Each such stretch becomes one link that must be used, an *arc*:
//!
//! ```text
//!      ┌──────────────┐
//!    ┌╌│╌╌╌╌╌╌╌╌╌╌╌╌┐ │       the window, and two arcs,
//!    ┊ └─┐   ┌──────────┘      of which one passes from the exit to the start
//!    ┊ ┌─┘   └──────────D
//!    └╌│╌╌╌╌╌╌╌╌╌╌╌╌┘
//!      S
//! ```

use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::{NONE, START};
use crate::exact::techniques::assembly::{
    Assembly, AssemblyPlan, Cycles, LinkCost, Network, NodeId,
};
use crate::random::Random;

/// The cost of leaving out one cell. The noise of all links of a window together is less.
pub(super) const CELL_COST: LinkCost = 1 << 20;
/// Each link costs up to this much more, so that chance chooses among ways that are as long.
const NOISE: usize = 16;
/// The most vertices that a window may have.
pub(super) const MOST_WINDOW: usize = 1 << 13;
const TICKS_A_VERTEX: usize = 20;
const TICKS_TO_FOLLOW: usize = 3;

/// What came of a window.
pub(super) enum Mended {
    /// The cover is the best there, and finding that took so many pairs of entries, by the plan.
    Done {
        pairs: f64,
    },
    TooWide,
}

pub(super) struct Cover<'a> {
    graph: &'a CorridorGraph,
    is_used: Vec<bool>,
    pub(super) steps: u32,
    /// For each vertex, the XOR of the two that are next to it. The path's ends count as next to
    /// each other, so that every part is a cycle.
    beside: Vec<VertexId>,
    ends: Option<[VertexId; 2]>,
    /// The vertices of the window, and for each vertex its place among them, or [`NONE`].
    window: Vec<VertexId>,
    node_of: Vec<NodeId>,
}

/// One who follows an arc from where it leaves the window.
struct Scout {
    from: VertexId,
    first: VertexId,
    behind: VertexId,
    at: VertexId,
}

impl<'a> Cover<'a> {
    pub(super) fn new(graph: &'a CorridorGraph, is_used: &[bool]) -> Self {
        let vertices = graph.vertices.len();
        let mut cover = Self {
            graph,
            is_used: vec![false; is_used.len()],
            steps: 0,
            beside: vec![0; vertices],
            ends: None,
            window: Vec::new(),
            node_of: vec![NONE; vertices],
        };
        for (edge, &is_used) in (0..).zip(is_used) {
            cover.set(edge, is_used);
        }
        let has_one_edge = |&vertex: &VertexId| cover.neighbours(vertex).count() == 1;
        let ends: Vec<VertexId> = (0..vertices as VertexId).filter(has_one_edge).collect();
        if let [one, other] = ends[..] {
            cover.beside[one as usize] ^= other;
            cover.beside[other as usize] ^= one;
            cover.ends = Some([one, other]);
        }
        cover
    }

    pub(super) fn edges(&self) -> &[bool] {
        &self.is_used
    }

    fn set(&mut self, id: EdgeId, is_used: bool) {
        if std::mem::replace(&mut self.is_used[id as usize], is_used) == is_used {
            return;
        }
        let edge = self.graph.edge(id);
        let [one, other] = edge.ends;
        self.beside[one as usize] ^= other;
        self.beside[other as usize] ^= one;
        if is_used {
            self.steps += edge.steps;
        } else {
            self.steps -= edge.steps;
        }
    }

    fn neighbours(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> + '_ {
        let used = self
            .graph
            .around(vertex)
            .filter(|&(edge, _)| self.is_used[edge as usize]);
        let other_end = self.ends.filter(|ends| ends.contains(&vertex));
        let other_end = other_end.map(|[one, other]| one ^ other ^ vertex);
        used.map(|(_, next)| next).chain(other_end)
    }

    /// Makes the window the `size` vertices nearest to `centre`, and returns them, nearest first.
    pub(super) fn place_window(&mut self, centre: VertexId, size: usize) -> &[VertexId] {
        for vertex in self.window.drain(..) {
            self.node_of[vertex as usize] = NONE;
        }
        self.node_of[centre as usize] = 0;
        self.window.push(centre);
        let mut spread = 0;
        while self.window.len() < size
            && let Some(&vertex) = self.window.get(spread)
        {
            spread += 1;
            for (_, next) in self.graph.around(vertex) {
                if self.node_of[next as usize] == NONE {
                    self.node_of[next as usize] = self.window.len() as NodeId;
                    self.window.push(next);
                }
            }
        }
        &self.window
    }

    /// Solves the window again, unless that would take more than `most_pairs`. With one cycle, an outcome
    /// is dropped if it adds more [faults](Self::faults) than are allowed.
    pub(super) fn mend(
        &mut self,
        cycles: Cycles,
        faults_allowed: usize,
        most_pairs: f64,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Mended, GaveUp> {
        meter.tick(TICKS_A_VERTEX * self.window.len())?;
        let (mut network, edges) = self.inside(random);
        self.add_arcs(&mut network, meter)?;
        let mut now: Vec<bool> = edges
            .iter()
            .map(|&edge| self.is_used[edge as usize])
            .collect();
        now.resize(network.links(), true);
        if !now.contains(&true) {
            return Ok(Mended::Done { pairs: 0.0 });
        }
        let plan = AssemblyPlan::new(&network, random, meter)?.ok();
        let Some(plan) = plan.filter(|plan| plan.pairs <= most_pairs) else {
            return Ok(Mended::TooWide);
        };
        let pairs = plan.pairs;
        let limit = network.cost_of(&now, cycles);
        let best = Assembly::solve(&network, plan, cycles, limit, meter)?;
        // A window does not see which way its arcs are walked, so only the outcome can be judged.
        let is_judged = cycles == Cycles::One && !self.graph.has_no_direction();
        let faults = is_judged.then(|| self.faults(meter)).transpose()?;
        self.set_all(&edges, best);
        if let Some(faults) = faults
            && self.faults(meter)?.len() > faults.len() + faults_allowed
        {
            self.set_all(&edges, now);
        }
        Ok(Mended::Done { pairs })
    }

    fn set_all(&mut self, edges: &[EdgeId], uses: Vec<bool>) {
        for (&edge, is_used) in edges.iter().zip(uses) {
            self.set(edge, is_used);
        }
    }

    /// The arrows that its path goes against, and the stops that follow the wrong one. A loop is taken the
    /// better way round.
    pub(super) fn faults(&self, meter: &mut Meter) -> Result<Vec<VertexId>, GaveUp> {
        let graph = self.graph;
        meter.tick(TICKS_TO_FOLLOW * graph.vertices.len())?;
        let used = |vertex| {
            graph
                .around(vertex)
                .filter(|&(edge, _)| self.is_used[edge as usize])
        };
        let faults_from = |first| {
            let onward = |&(last, vertex): &(EdgeId, VertexId)| {
                used(vertex).find(|&(edge, _)| edge != last && vertex != START)
            };
            let (mut faults, mut stop_due) = (Vec::new(), 0);
            for (edge, to) in std::iter::successors(Some(first), onward) {
                let from = graph.edge(edge).other_end(to);
                faults.extend((!graph.may_leave(from, edge)).then_some(from));
                if let Some(stop) = graph.role(to).stop {
                    faults.extend((stop != stop_due).then_some(to));
                    stop_due = stop + 1;
                }
            }
            faults
        };
        Ok(used(START)
            .map(faults_from)
            .min_by_key(Vec::len)
            .unwrap_or_default())
    }

    /// The window without its arcs, and the edge that each link stands for.
    fn inside(&self, random: &mut Random) -> (Network, Vec<EdgeId>) {
        let mut network = Network::default();
        let mut edges = Vec::new();
        for &vertex in &self.window {
            let node = network.add_node((!self.graph.must_pass(vertex)).then_some(CELL_COST));
            for (edge, other) in self.graph.around(vertex) {
                let other = self.node_of[other as usize];
                if other < node {
                    let cells = LinkCost::from(self.graph.edge(edge).steps) - 1;
                    let noise = random.below(NOISE) as LinkCost;
                    network.add_link([node, other], Some(cells * CELL_COST + noise));
                    edges.push(edge);
                }
            }
        }
        (network, edges)
    }

    /// All arcs are followed at once, so that the longest need not be: its ends are those left over.
    fn add_arcs(&self, network: &mut Network, meter: &mut Meter) -> Result<(), GaveUp> {
        let is_inside = |vertex: VertexId| self.node_of[vertex as usize] != NONE;
        let mut add_arc = |ends: [VertexId; 2]| {
            // An arc may come back to where it left, and a link may not.
            let middle = network.add_node(None);
            for end in ends {
                network.add_link([self.node_of[end as usize], middle], None);
            }
        };
        if let Some(ends) = self
            .ends
            .filter(|ends| ends.iter().all(|&end| is_inside(end)))
        {
            add_arc(ends);
        }
        let mut scouts = Vec::new();
        for &from in &self.window {
            let outside = self.neighbours(from).filter(|&next| !is_inside(next));
            scouts.extend(outside.map(|first| Scout {
                from,
                first,
                behind: from,
                at: first,
            }));
        }
        while scouts.len() > 2 {
            meter.tick(scouts.len())?;
            for scout in &mut scouts {
                if !is_inside(scout.at) {
                    let next = self.beside[scout.at as usize] ^ scout.behind;
                    scout.behind = std::mem::replace(&mut scout.at, next);
                }
            }
            while let Some(arrived) = scouts.iter().position(|scout| is_inside(scout.at)) {
                let Scout {
                    from, behind, at, ..
                } = scouts.swap_remove(arrived);
                let is_opposite = |scout: &Scout| scout.from == at && scout.first == behind;
                scouts.swap_remove(scouts.iter().position(is_opposite).ok_or(GaveUp::Defect)?);
                add_arc([from, at]);
            }
        }
        if let [one, other] = &scouts[..] {
            add_arc([one.from, other.from]);
        }
        Ok(())
    }
}
