//! Parts of the graph that at most three edges lead into. Each can stand as one vertex.
//!
//! A path that neither begins nor ends in such a *niche* uses two of those edges or none, and so
//! passes through once at most. If only the longest path matters, it may as well take the longest
//! way between the two edges:
//!
//! ```text
//!    a ── . . ── b           a ──── v ──── b        a to b: 4 cells
//!         . . ── c     →            └───── c        b to c: 4 cells,  a to c: 3
//! ```
//!
//! Three such lengths can always be shared out between a vertex and its three edges, so nothing is
//! lost. What is gained is that a cover can no longer hide a stray in the niche, where most strays
//! that cannot be merged would lie. Shorter paths are lost, so niches serve no search for one length.
//!
//! The edges round a niche lie between two or three faces, each next to the others. That is only
//! how niches are found: each is then measured by a flood of its own.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::NONE;
use crate::exact::reduce::faces::{FaceId, Faces};
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::techniques::assembly::{Assembly, AssemblyPlan, Cycles, LinkCost, Network};
use crate::model::Finish;
use crate::random::Random;

/// A flood looks at so many vertices, first on either side of a cut and then again further.
const FLOODS: [usize; 3] = [8, 40, 400];
/// Of the edges between two faces, so many are tried.
const MOST_BETWEEN_FACES: usize = 3;
/// A niche whose plan has more pairs is left to the smaller ones within it.
const MOST_PAIRS: f64 = 1e5;
const TICKS_AN_EDGE: usize = 30;
const TICKS_A_VERTEX: usize = 6;

/// An edge that leads into a niche, and its end in there.
#[derive(Clone, Copy)]
pub(super) struct NicheDoor {
    pub(super) edge: EdgeId,
    pub(super) inside: VertexId,
}

/// The longest way through a niche between two of its doors.
struct Transit {
    doors: [EdgeId; 2],
    edges: Vec<EdgeId>,
    cells: i64,
}

pub(in crate::exact) struct Niche {
    pub(super) vertices: Vec<VertexId>,
    /// The edges within it.
    pub(super) edges: Vec<EdgeId>,
    pub(super) doors: Vec<NicheDoor>,
    passages: Vec<Transit>,
}

impl Niche {
    /// Niches that do not overlap, as large as can be solved quickly. There are none if the rules
    /// let a path end anywhere, or give it a direction.
    pub(in crate::exact) fn all(
        graph: &CorridorGraph,
        faces: &Faces,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, GaveUp> {
        if !graph.has_no_direction() || graph.finish() == Finish::Anywhere {
            return Ok(Vec::new());
        }
        let mut flood = CutSide::new(graph);
        let mut candidates = Vec::new();
        for cut in narrow_cuts(graph, faces, meter)? {
            if flood.finds_a_side(&cut, meter)? {
                candidates.push((Reverse(flood.vertices.len()), cut));
            }
        }
        candidates.sort_unstable();

        let mut is_taken = vec![false; graph.vertices.len()];
        let mut niches = Vec::new();
        for (_, cut) in candidates {
            let is_within_another = graph
                .edge(cut[0])
                .ends
                .iter()
                .all(|&end| is_taken[end as usize]);
            if !is_within_another
                && flood.finds_a_side(&cut, meter)?
                && flood
                    .vertices
                    .iter()
                    .all(|&vertex| !is_taken[vertex as usize])
                && let Some(niche) = flood.solve(meter)?
            {
                for &vertex in &niche.vertices {
                    is_taken[vertex as usize] = true;
                }
                niches.push(niche);
            }
        }
        Ok(niches)
    }

    fn most_cells(&self) -> i64 {
        self.passages
            .iter()
            .map(|passage| passage.cells)
            .fold(0, i64::max)
    }

    /// The cells that go with `door`: what a path loses by taking the other two.
    pub(super) fn cells_of_door(&self, door: NicheDoor) -> i64 {
        let mut passages = self.passages.iter();
        let others = passages.find(|passage| !passage.doors.contains(&door.edge));
        others.map_or(0, |passage| self.most_cells() - passage.cells)
    }

    /// The cells that go with the vertex. They are more than none, as a way from the third door
    /// meets the longest passage, and can follow it to either end.
    pub(super) fn cells_of_vertex(&self) -> i64 {
        let of_doors: i64 = self
            .doors
            .iter()
            .map(|&door| self.cells_of_door(door))
            .sum();
        self.most_cells() - of_doors
    }

    /// Adds the passage between the doors that `is_used` has.
    pub(super) fn fill(&self, is_used: &mut [bool]) {
        for passage in &self.passages {
            if passage.doors.iter().all(|&door| is_used[door as usize]) {
                for &edge in &passage.edges {
                    is_used[edge as usize] = true;
                }
            }
        }
    }
}

/// Up to three edges, with [`NONE`] for a third that is missing.
type EdgeCut = [EdgeId; 3];

/// The edges between two faces, or round three, unless they are just those of one vertex.
fn narrow_cuts(
    graph: &CorridorGraph,
    faces: &Faces,
    meter: &mut Meter,
) -> Result<Vec<EdgeCut>, GaveUp> {
    // Each face lists only the neighbours with longer boundaries, so that no list is long.
    let rank = |face: FaceId| (faces.boundary(face as usize).len(), face);
    let mut above: Vec<Vec<(FaceId, EdgeId)>> = vec![Vec::new(); faces.len()];
    let mut between: FxHashMap<[FaceId; 2], Vec<EdgeId>> = FxHashMap::default();
    let mut cuts = Vec::new();
    for (edge, &(mut sides)) in (0..).zip(&faces.at_edge) {
        meter.tick(TICKS_AN_EDGE)?;
        if sides.contains(&(faces.len() as FaceId)) {
            continue;
        }
        sides.sort_by_key(|&face| rank(face));
        let parallel = between.entry(sides).or_default();
        cuts.extend(parallel.iter().map(|&earlier| [earlier, edge, NONE]));
        if parallel.len() < MOST_BETWEEN_FACES {
            parallel.push(edge);
            above[sides[0] as usize].push((sides[1], edge));
        }
    }
    for neighbours in &above {
        for &(one, first) in neighbours {
            meter.tick(TICKS_A_VERTEX * neighbours.len())?;
            for &(other, second) in neighbours {
                for &third in between.get(&[one, other]).into_iter().flatten() {
                    let is_at = |edge: EdgeId, vertex| graph.edge(edge).ends.contains(vertex);
                    let mut ends = graph.edge(first).ends.iter();
                    if !ends.any(|end| is_at(second, end) && is_at(third, end)) {
                        cuts.push([first, second, third]);
                    }
                }
            }
        }
    }
    Ok(cuts)
}

/// The vertices on one side of a cut.
struct CutSide<'a> {
    graph: &'a CorridorGraph,
    vertices: Vec<VertexId>,
    /// For each vertex, its place among those, or [`NONE`].
    places: Vec<u32>,
}

impl<'a> CutSide<'a> {
    fn new(graph: &'a CorridorGraph) -> Self {
        Self {
            graph,
            vertices: Vec::new(),
            places: vec![NONE; graph.vertices.len()],
        }
    }

    /// Looks for a small side of `cut` in which no vertex must be passed.
    fn finds_a_side(&mut self, cut: &EdgeCut, meter: &mut Meter) -> Result<bool, GaveUp> {
        for most in FLOODS {
            for from in self.graph.edge(cut[0]).ends {
                let is_closed = self.spread(from, cut, most);
                meter.tick(TICKS_A_VERTEX * self.vertices.len())?;
                if is_closed {
                    return Ok(self.vertices.len() > 1);
                }
            }
        }
        Ok(false)
    }

    /// Says whether it came to an end within `most` vertices, and met none that must be passed.
    fn spread(&mut self, from: VertexId, cut: &EdgeCut, most: usize) -> bool {
        for vertex in self.vertices.drain(..) {
            self.places[vertex as usize] = NONE;
        }
        self.places[from as usize] = 0;
        self.vertices.push(from);
        for done in 0..=most {
            let Some(&vertex) = self.vertices.get(done) else {
                return true;
            };
            if self.graph.must_pass(vertex) {
                break;
            }
            for (edge, next) in self.graph.around(vertex) {
                if !cut.contains(&edge) && self.places[next as usize] == NONE {
                    self.places[next as usize] = self.vertices.len() as u32;
                    self.vertices.push(next);
                }
            }
        }
        false
    }

    /// The side that was found, as a niche. `None` if it is too hard.
    fn solve(&self, meter: &mut Meter) -> Result<Option<Niche>, GaveUp> {
        let mut niche = Niche {
            vertices: self.vertices.clone(),
            edges: Vec::new(),
            doors: Vec::new(),
            passages: Vec::new(),
        };
        for &inside in &self.vertices {
            for (edge, next) in self.graph.around(inside) {
                if self.places[next as usize] == NONE {
                    niche.doors.push(NicheDoor { edge, inside });
                } else if next < inside {
                    niche.edges.push(edge);
                }
            }
        }
        for (index, &one) in niche.doors.iter().enumerate() {
            for &other in &niche.doors[..index] {
                let Some(passage) = self.passage([one, other], &niche.edges, meter)? else {
                    return Ok(None);
                };
                niche.passages.push(passage);
            }
        }
        Ok(Some(niche))
    }

    fn passage(
        &self,
        doors: [NicheDoor; 2],
        within: &[EdgeId],
        meter: &mut Meter,
    ) -> Result<Option<Transit>, GaveUp> {
        let graph = self.graph;
        let node = |vertex: VertexId| self.places[vertex as usize];
        let mut edges = Vec::new();
        if doors[0].inside != doors[1].inside {
            let mut network = Network::default();
            for _ in &self.vertices {
                network.add_node(Some(1));
            }
            for edge in within.iter().map(|&edge| graph.edge(edge)) {
                network.add_link(edge.ends.map(node), Some(LinkCost::from(edge.steps) - 1));
            }
            network.add_link(doors.map(|door| node(door.inside)), None);
            let plan = AssemblyPlan::new(&network, &mut Random::new(0), meter)?.ok();
            let Some(plan) = plan.filter(|plan| plan.pairs <= MOST_PAIRS) else {
                return Ok(None);
            };
            // A niche is connected, so there is a passage.
            let is_used = Assembly::solve(&network, plan, Cycles::One, LinkCost::MAX, meter)?;
            let chosen = within.iter().zip(is_used).filter(|(_, is_used)| *is_used);
            edges.extend(chosen.map(|(&edge, _)| edge));
        }
        let steps: i64 = edges
            .iter()
            .map(|&edge| i64::from(graph.edge(edge).steps))
            .sum();
        Ok(Some(Transit {
            doors: doors.map(|door| door.edge),
            edges,
            cells: steps + 1,
        }))
    }
}
