//! Which techniques work on which goal, and how each is built.
//!
//! Every list holds [`Method::Backtrack`], which needs little memory and can settle any goal, given
//! the time. The others only make the answer come sooner.

use std::sync::OnceLock;

use super::assembly::whole::WholeAssembly;
use super::backtrack::Backtrack;
use super::branch::{Branch, Pursuit};
use super::glance::Glance;
use super::matching::{AfterRoot, Niche, Root, TollKeeper};
use super::mender::Mender;
use super::sweep;
use super::walker::Walker;
use super::weaver::Weaver;
use crate::GaveUp;
use crate::budget::{Budget, Meter};
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::CorridorGraph;
use crate::exact::schedule::findings::SearchGoal;
use crate::exact::schedule::technique::{Technique, Workshop};
use crate::exact::schedule::{self, Ending};

/// The most techniques that run at once, however many threads there are.
const MOST_METHODS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::exact) enum Method {
    Backtrack,
    Glance,
    Walker,
    Weaver,
    Sweep,
    Branch(Pursuit),
    Assembly,
    Mender,
    Tolls,
}

impl Method {
    /// The techniques for `goal`, in the order in which they begin.
    pub(in crate::exact) fn all_for(
        graph: &CorridorGraph,
        goal: SearchGoal,
        threads: usize,
    ) -> Vec<Self> {
        let mut methods = Self::for_goal(goal, threads);
        // Only in a plain maze has the walker a shortest path to begin with.
        if !graph.is_plain() && methods.contains(&Self::Walker) {
            methods.insert(0, Self::Weaver);
        }
        if !graph.has_no_direction() {
            methods.insert(0, Self::Glance);
        }
        let may_be_near_the_longest = methods.contains(&Self::Branch(Pursuit::Highest));
        if may_be_near_the_longest {
            methods.push(Self::Mender);
        }
        if may_be_near_the_longest && TollKeeper::suit(graph) {
            methods.push(Self::Tolls);
        }
        if may_be_near_the_longest && WholeAssembly::suits(graph) {
            methods.push(Self::Assembly);
        }
        if graph.stops.len() > sweep::MOST_STOPS {
            methods.retain(|&method| method != Self::Sweep);
        }
        methods
    }

    fn for_goal(goal: SearchGoal, threads: usize) -> Vec<Self> {
        use Method::{Backtrack, Branch, Sweep, Walker};
        let (mut methods, spare_aim) = match goal {
            SearchGoal::Count { at_most: None, .. } => return vec![Sweep, Backtrack],
            SearchGoal::Count { steps: None, .. } => return vec![Backtrack, Walker, Sweep],
            SearchGoal::Longest | SearchGoal::Lengths => (
                vec![
                    Walker,
                    Backtrack,
                    Sweep,
                    Branch(Pursuit::Highest),
                    Branch(Pursuit::Better),
                ],
                Pursuit::Better,
            ),
            SearchGoal::Exactly(_) | SearchGoal::Count { .. } => (
                vec![
                    Walker,
                    Backtrack,
                    Sweep,
                    Branch(Pursuit::Highest),
                    Branch(Pursuit::Listing),
                ],
                // Only listing can finish a count.
                match goal {
                    SearchGoal::Count { .. } => Pursuit::Listing,
                    _ => Pursuit::Highest,
                },
            ),
        };
        // These two draw lots, so a copy with another seed does other work.
        let copies = [Branch(spare_aim), Walker].into_iter().cycle();
        let spare_threads = threads.min(MOST_METHODS).saturating_sub(methods.len());
        methods.extend(copies.take(spare_threads));
        methods
    }
}

/// Works on `goal` with `methods`, for at most about `most_ticks`.
pub(in crate::exact) fn run(
    graph: &CorridorGraph,
    goal: SearchGoal,
    methods: &[Method],
    most_ticks: u64,
    budget: &Budget,
) -> Result<Ending, GaveUp> {
    let tools = Tools {
        graph,
        faces: OnceLock::new(),
        roots: Default::default(),
    };
    schedule::run(&tools, graph, goal, methods, most_ticks, budget)
}

/// What several techniques need, built by the first that does.
struct Tools<'a> {
    graph: &'a CorridorGraph,
    faces: OnceLock<Result<Faces, GaveUp>>,
    /// With niches, and without.
    roots: [OnceLock<Result<Root, GaveUp>>; 2],
}

impl Tools<'_> {
    fn faces(&self, meter: &mut Meter) -> Result<&Faces, GaveUp> {
        let faces = self.faces.get_or_init(|| Faces::new(self.graph, meter));
        faces.as_ref().map_err(|&cause| cause)
    }

    fn root(&self, aim: Pursuit, meter: &mut Meter) -> Result<&Root, GaveUp> {
        let niches = |meter: &mut Meter| match aim {
            Pursuit::Listing => Ok(Vec::new()),
            Pursuit::Highest | Pursuit::Better => Niche::all(self.graph, self.faces(meter)?, meter),
        };
        let root = &self.roots[usize::from(aim == Pursuit::Listing)];
        let root = root.get_or_init(|| Root::new(self.graph, niches, meter));
        root.as_ref().map_err(|&cause| cause)
    }

    /// A technique that is built once the root for `aim` is solved.
    fn after_root<'t, T: Technique + 't>(
        &'t self,
        aim: Pursuit,
        meter: &mut Meter,
        build: impl Fn(&'t Faces, &'t Root, &mut Meter) -> Result<T, GaveUp> + Send + 't,
    ) -> Result<Box<dyn Technique + 't>, GaveUp> {
        let root = self.root(aim, meter)?;
        let faces = self.faces(meter)?;
        let build = move |meter: &mut Meter| build(faces, root, meter);
        Ok(Box::new(AfterRoot::new(root, aim.share(), build)))
    }
}

impl Workshop for Tools<'_> {
    type Method = Method;

    fn build(
        &self,
        method: Method,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Box<dyn Technique + '_>, GaveUp> {
        meter.budget.check()?;
        let graph = self.graph;
        Ok(match method {
            Method::Backtrack => Box::new(Backtrack::new(graph, meter)?),
            Method::Glance => Box::new(Glance {
                graph,
                faces: self.faces(meter)?,
            }),
            Method::Walker => Box::new(Walker::new(graph, self.faces(meter)?, seed, meter)?),
            Method::Weaver => Box::new(Weaver::new(graph, seed, meter)?),
            Method::Sweep => sweep::technique(graph, meter)?,
            Method::Assembly => Box::new(WholeAssembly::new(graph, seed, meter)?),
            Method::Branch(aim) => self.after_root(aim, meter, move |faces, root, meter| {
                Branch::new(graph, faces, root, aim, seed, meter)
            })?,
            Method::Mender => {
                self.after_root(Pursuit::Better, meter, move |faces, root, meter| {
                    Mender::new(graph, faces, root, seed, meter)
                })?
            }
            Method::Tolls => {
                self.after_root(Pursuit::Highest, meter, move |faces, root, meter| {
                    TollKeeper::new(graph, faces, root, meter)
                })?
            }
        })
    }
}
