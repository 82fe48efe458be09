//! Branch and bound on the matching: the technique for lengths near the longest.
//!
//! Each node solves the matching under the edges forced and banned so far. If its bound is below
//! the length wanted, no path there is long enough. Otherwise, if its stray cycles all merge into
//! the path, that is a long path; and if one does not, an edge of the narrowest cut round it is
//! forced in one branch and banned in the other. Every path lies in one of the two, so running
//! out of branches proves that all paths of the length wanted, or longer, have been met.
//!
//! Two deductions are made on the way, and each keeps every path: a vertex with all the edges that
//! it can have has no others, and what lies behind a bottleneck is not used.
//!
//! Most stray cycles can be joined at no loss, and a proof rests on the few that cannot. Edges
//! whose branches fail are therefore preferred, and the search restarts to bring them to the top.

use super::matching::{Gadgets, Matching, Solving, Tree, Use};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::bottlenecks::behind_bottlenecks;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{EdgeId, Graph, VertexId};
use crate::exact::reduce::region::NONE;
use crate::exact::reduce::strays::Parts;
use crate::exact::schedule::findings::{Goal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

/// How many stray cycles a node measures the cut of.
const STRAYS_COMPARED: usize = 8;
const FIRST_PATIENCE: u32 = 12;

/// Which of the open lengths to work on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::exact) enum Aim {
    /// The longest, so as to lower the bound.
    Highest,
    /// The next above the best path.
    Better,
}

pub(in crate::exact) struct Branch<'a> {
    graph: &'a Graph,
    faces: &'a Faces,
    aim: Aim,
    wanted: u32,
    /// The matching before any decision, once it is solved.
    root: Option<Matching<'a>>,
    here: Matching<'a>,
    /// The branches left to try: a node, and the decision that leads on from it.
    pending: Vec<(Matching<'a>, EdgeId, Use)>,
    spare: Vec<Matching<'a>>,
    tree: Tree,
    activity: Vec<f64>,
    bump: f64,
    /// Failures since the last restart, and how many bring on the next.
    failures: u32,
    patience: u32,
    random: Random,
    node_bytes: usize,
    memory: Reservation,
}

impl<'a> Branch<'a> {
    /// The least that it needs: the root, the current node, and the tree.
    pub(in crate::exact) fn bytes(nodes: usize) -> usize {
        3 * nodes * Matching::BYTES_A_NODE
    }

    pub(in crate::exact) fn new(
        (graph, faces, gadgets): (&'a Graph, &'a Faces, &'a Gadgets),
        aim: Aim,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let node_bytes = gadgets.nodes() * Matching::BYTES_A_NODE;
        let memory = meter
            .budget
            .reserve((Self::bytes(gadgets.nodes())) as u64)?;
        meter.tick(4 * gadgets.nodes())?;
        Ok(Self {
            graph,
            faces,
            aim,
            wanted: 0,
            root: None,
            here: Matching::new(graph, gadgets),
            pending: Vec::new(),
            spare: Vec::new(),
            tree: Tree::new(gadgets.nodes()),
            activity: vec![0.0; graph.edges.len()],
            bump: 1.0,
            failures: 0,
            patience: FIRST_PATIENCE,
            random: Random::new(seed),
            node_bytes,
            memory,
        })
    }

    fn copy_of_here(&mut self, meter: &mut Meter) -> Result<Matching<'a>, GaveUp> {
        meter.tick(self.node_bytes / 64)?;
        if let Some(mut copy) = self.spare.pop() {
            copy.copy_from(&self.here);
            return Ok(copy);
        }
        self.memory
            .resize(((self.pending.len() + 6) * self.node_bytes) as u64)?;
        Ok(self.here.clone())
    }

    fn move_to(&mut self, node: Matching<'a>) {
        self.spare.push(std::mem::replace(&mut self.here, node));
    }

    fn blame(&mut self, edge: EdgeId, weight: f64) {
        self.activity[edge as usize] += weight * self.bump;
    }

    /// Goes on with the next branch, and says whether there was one.
    fn backtrack(&mut self) -> bool {
        let Some((node, edge, decision)) = self.pending.pop() else {
            return false;
        };
        self.blame(edge, 1.0);
        self.bump *= 1.05;
        if self.bump > 1e50 {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
        self.move_to(node);
        self.here.decide(edge, decision);
        self.failures += 1;
        if self.failures > self.patience && !self.pending.is_empty() {
            (self.failures, self.patience) =
                (0, self.patience.saturating_add(self.patience / 8 + 1));
            // The first branch still holds all that was settled above it.
            let mut nodes = std::mem::take(&mut self.pending)
                .into_iter()
                .map(|(node, ..)| node);
            nodes
                .next()
                .into_iter()
                .for_each(|first| self.move_to(first));
            self.spare.extend(nodes);
        }
        true
    }

    /// Bans what the decisions so far rule out. It says whether they leave any path.
    fn deduce(&mut self, meter: &mut Meter) -> Result<bool, GaveUp> {
        let (graph, here) = (self.graph, &mut self.here);
        let mut forced = vec![0_u8; graph.vertices.len()];
        for edge in
            (0..graph.edges.len() as EdgeId).filter(|&edge| here.use_of(edge) == Use::Forced)
        {
            graph
                .edge(edge)
                .ends
                .into_iter()
                .for_each(|end| forced[end as usize] += 1);
        }
        for (vertex, _) in (0..)
            .zip(forced)
            .filter(|&(vertex, forced)| forced > 1 || forced > 0 && graph.is_terminal(vertex))
        {
            for (edge, _) in graph.around(vertex) {
                if here.use_of(edge) == Use::Free {
                    here.decide(edge, Use::Banned);
                }
            }
        }
        let link = |vertex: VertexId, side: usize| {
            let edge = graph.vertices[vertex as usize].edges[side];
            if edge == NONE || here.use_of(edge) == Use::Banned {
                NONE
            } else {
                graph.edge(edge).other_end(vertex)
            }
        };
        let behind = behind_bottlenecks(graph.vertices.len(), graph.exit, link, meter)?;
        for (edge, _) in (0..graph.vertices.len())
            .filter(|&vertex| behind[vertex] != NONE)
            .flat_map(|vertex| graph.around(vertex as VertexId))
        {
            match here.use_of(edge) {
                Use::Free => here.decide(edge, Use::Banned),
                Use::Forced => return Ok(false),
                Use::Banned => {}
            }
        }
        Ok(true)
    }

    /// The cut round one stray cycle: narrow, and with a record of failures.
    fn choose_cut(&mut self, parts: &Parts, meter: &mut Meter) -> Result<Vec<EdgeId>, GaveUp> {
        let mut crossings = parts.crossings(|edge| self.here.use_of(edge) == Use::Free);
        let (activity, floor, random) = (&self.activity, self.bump / 64.0, &mut self.random);
        let mut promise = |edges: &mut dyn Iterator<Item = EdgeId>| {
            let (count, sum) = edges.fold((0.0, 0.0), |(count, sum), edge| {
                (count + 1.0, sum + activity[edge as usize])
            });
            (sum + floor) / (count * count) * (64 + random.below(16)) as f64
        };
        let mut strays: Vec<(f64, VertexId)> = parts
            .strays
            .iter()
            .map(|&stray| (promise(&mut crossings.edges_from(stray)), stray))
            .collect();
        strays.sort_by(|one, other| other.0.total_cmp(&one.0));
        let cuts = strays
            .iter()
            .take(STRAYS_COMPARED)
            .map(|&(_, stray)| crossings.narrowest_cut(stray));
        let best = cuts
            .map(|cut| (promise(&mut cut.iter().copied()), cut))
            .max_by(|one, other| one.0.total_cmp(&other.0));
        meter.tick(2 * crossings.work)?;
        let mut cut = best.map(|(_, cut)| cut).unwrap_or_default();
        self.random.shuffle(&mut cut);
        cut.sort_by(|&one, &other| {
            self.activity[other as usize].total_cmp(&self.activity[one as usize])
        });
        Ok(cut)
    }

    /// Forces the edge of `cut` that loses least. An edge that loses too much is banned instead.
    fn cross(&mut self, cut: &[EdgeId], meter: &mut Meter) -> Result<(), GaveUp> {
        let mut best: Option<(Matching, EdgeId)> = None;
        let (bound, mut lost) = (self.here.most_steps(), Vec::new());
        for &edge in cut {
            let mut trial = self.copy_of_here(meter)?;
            trial.decide(edge, Use::Forced);
            let to_beat = best
                .as_ref()
                .map_or(self.wanted, |(best, _)| best.most_steps() as u32 + 1);
            if trial.solve(to_beat, &mut self.tree, u64::MAX, meter)? == Solving::Optimal {
                let is_lossless = trial.most_steps() == bound;
                self.spare
                    .extend(best.replace((trial, edge)).map(|(worse, _)| worse));
                if is_lossless {
                    break;
                }
            } else {
                lost.extend(
                    (trial.most_steps() < i64::from(self.wanted) || best.is_none()).then_some(edge),
                );
                self.spare.push(trial);
            }
        }
        for edge in lost {
            self.blame(edge, 0.5);
            best.iter_mut()
                .map(|(best, _)| best)
                .chain([&mut self.here])
                .for_each(|node| node.decide(edge, Use::Banned));
        }
        if let Some((child, edge)) = best {
            self.pending
                .push((std::mem::replace(&mut self.here, child), edge, Use::Banned));
        }
        Ok(())
    }

    /// Works on the current node, and says whether it is finished with. `None` means paused.
    fn visit(
        &mut self,
        shared: &Shared,
        until: u64,
        meter: &mut Meter,
    ) -> Result<Option<bool>, GaveUp> {
        if self.root.is_some()
            && (self.here.most_steps() < i64::from(self.wanted) || !self.deduce(meter)?)
        {
            return Ok(Some(true));
        }
        let until = if self.root.is_some() { u64::MAX } else { until };
        let solving = self.here.solve(self.wanted, &mut self.tree, until, meter)?;
        if self.root.is_none() {
            shared
                .lock()
                .exhaust(self.here.most_steps().max(0) as u32 + 1..=u32::MAX);
            if solving != Solving::Optimal {
                return Ok((solving == Solving::TooShort).then_some(true));
            }
            self.root = Some(self.here.clone());
        }
        if solving == Solving::TooShort {
            return Ok(Some(true));
        }
        meter.tick(8 * self.graph.edges.len())?;
        let cover = self.here.cover();
        let parts = Parts::merge(self.graph, self.faces, cover.clone());
        shared.lock().offer(parts.path());
        if !parts.strays.is_empty() {
            let cut = self.choose_cut(&parts, meter)?;
            self.cross(&cut, meter)?;
            return Ok(Some(cut.is_empty()));
        }
        // Any other path here lacks one of this cover's edges.
        let free: Vec<EdgeId> = (0..)
            .zip(cover)
            .filter(|&(edge, is_used)| is_used && self.here.use_of(edge) == Use::Free)
            .map(|(edge, _)| edge)
            .collect();
        if !free.is_empty() && !matches!(shared.lock().goal, Goal::Longest | Goal::Lengths) {
            let (edge, node) = (self.random.pick(&free), self.copy_of_here(meter)?);
            self.pending.push((node, edge, Use::Forced));
            self.here.decide(edge, Use::Banned);
        }
        Ok(Some(free.is_empty()))
    }

    /// Aims at `wanted`. What was banned for a longer length does not hold for a shorter.
    fn aim_at(&mut self, wanted: u32) {
        if let Some(root) = self.root.as_ref().filter(|_| wanted < self.wanted) {
            self.here.copy_from(root);
            self.spare
                .extend(self.pending.drain(..).map(|(node, ..)| node));
            (self.failures, self.patience) = (0, FIRST_PATIENCE);
        }
        self.wanted = wanted;
    }
}

impl Technique for Branch<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let mut share = 6;
        while meter.ticks() < until {
            let findings = shared.lock();
            let Some(open) = findings.open() else { break };
            let better = findings.longest.steps + findings.period;
            let wanted = match findings.goal {
                Goal::Longest | Goal::Lengths
                    if better > findings.ceiling() || better > *open.end() =>
                {
                    return Ok(Turn::Retired);
                }
                Goal::Longest | Goal::Lengths if self.aim == Aim::Better => better,
                Goal::Longest | Goal::Lengths => findings.ceiling(),
                _ => *open.start(),
            };
            // Below a path already known the bound cuts little, and others do better.
            if findings.longest.steps > wanted {
                share = 1;
            }
            drop(findings);
            self.aim_at(wanted);
            if self.visit(shared, until, meter)? == Some(true) && !self.backtrack() {
                let mut findings = shared.lock();
                findings.exhaust(wanted..=u32::MAX);
                findings.finish_listing();
                if self.aim == Aim::Better
                    || !matches!(findings.goal, Goal::Longest | Goal::Lengths)
                {
                    return Ok(Turn::Retired);
                }
            }
        }
        Ok(Turn::Again { share })
    }
}
