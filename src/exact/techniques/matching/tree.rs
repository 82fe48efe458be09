//! Alternating trees: the step of Edmonds' algorithm that matches nodes or raises the bound.
//!
//! A tree grows from an unmatched root over links without slack. Its members are tops, and are
//! even and odd by turns:
//!
//! ```text
//!    root ─── odd ═══ even ─── odd ═══ even        ═══  matched
//!    (even)             └───── odd ═══ even
//! ```
//!
//! What a link from an even member does depends on where it leads:
//!
//! | To | Then |
//! |---|---|
//! | An unmatched top | Matched and unmatched links swap all the way to the root, which is done |
//! | A matched top outside the tree | That joins as odd, and its mate as even |
//! | Another even member | The odd cycle that it closes is shrunk to one even blossom |
//! | An even member of another tree | Links swap all the way to both roots, and both are done |
//! | An odd member | Nothing |
//!
//! A tree that is done is felled at once, so that the others can grow into its place.
//!
//! When no link is left, the even duals rise and the odd ones fall, as far as they stay feasible.
//! There is one even member more than there are odd ones, so the sum rises. If nothing limits the
//! change then the sum, which bounds every perfect matching's cost, has no end: there is none.
//!
//! Costs are small, so a tree needs few changes of the duals. It is simply grown afresh after
//! each, which leaves no blossom to be opened in mid-search.

use super::blossoms::{Blossoms, Linked};
use super::gadgets::{MOST_NEIGHBOURS, Twin, TwinLink};
use super::uses::Uses;
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::NONE;

const TICKS_TO_SCAN_A_NODE: usize = 12;
const TICKS_TO_RAISE_A_NODE: usize = 3;

/// What came of some trees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    /// Every root is matched.
    Augmented,
    /// Some are still unmatched, and the sum of the duals rose by this much for each.
    Raised(i64),
    /// There is no perfect matching.
    Unbounded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Outside,
    /// An even number of links from the root.
    Even,
    Odd,
}

/// What the tree knows of a node or blossom.
#[derive(Clone, Copy)]
struct TreeLabel {
    side: Side,
    /// Whether a walk toward the root has passed here, while a cycle is being traced.
    is_on_walk: bool,
    /// A blossom of this tree that has swallowed it, or [`NONE`].
    swallowed_by: Twin,
    /// For an odd member, the link toward the root.
    inward: TwinLink,
    /// The place of its tree among the roots.
    tree: u32,
    /// The member that joined that tree before it, or [`NONE`].
    earlier: Twin,
}

impl TreeLabel {
    const OUTSIDE: Self = Self::new(Side::Outside, TwinLink::ABSENT);
    const EVEN: Self = Self::new(Side::Even, TwinLink::ABSENT);

    const fn new(side: Side, inward: TwinLink) -> Self {
        Self {
            side,
            is_on_walk: false,
            swallowed_by: NONE,
            inward,
            tree: NONE,
            earlier: NONE,
        }
    }

    fn is_top(self) -> bool {
        self.swallowed_by == NONE
    }
}

/// A link from an even node that cannot be followed until the duals change.
#[derive(Clone, Copy)]
struct SlackLink {
    link: TwinLink,
    slack: i64,
}

#[derive(Clone, Copy)]
struct Trunk {
    root: Twin,
    /// Its newest member, from which the labels lead to the others. [`NONE`] once it is felled.
    latest: Twin,
}

/// Room to grow trees in. It is empty between growths, so one serves any number of matchings.
pub(in crate::exact) struct Tree {
    /// For each node and blossom.
    labels: Vec<TreeLabel>,
    trunks: Vec<Trunk>,
    /// The trees that are not felled.
    standing: usize,
    /// The plain nodes of the even members, in the order in which they are scanned.
    even_nodes: Vec<Twin>,
    slack_links: Vec<SlackLink>,
    /// Room for the two halves of a cycle.
    walks: [Vec<Linked>; 2],
}

impl Tree {
    pub(in crate::exact) fn new(nodes: usize) -> Self {
        // A blossom makes one top out of three or more.
        let most_blossoms = nodes / 2 + 1;
        Self {
            labels: vec![TreeLabel::OUTSIDE; nodes + most_blossoms],
            trunks: Vec::new(),
            standing: 0,
            even_nodes: Vec::new(),
            slack_links: Vec::new(),
            walks: Default::default(),
        }
    }

    /// Matches all of `roots`, or raises the bound, or finds that there is no perfect matching.
    /// The roots must lie in different tops.
    pub(super) fn grow(
        &mut self,
        roots: &[Twin],
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<Growth, GaveUp> {
        self.standing = roots.len();
        for (tree, &root) in (0..).zip(roots) {
            self.trunks.push(Trunk { root, latest: NONE });
            self.add_even(blossoms, blossoms.top(root), tree);
        }
        let growth = self.search(uses, blossoms, meter);
        let change = match growth {
            Ok(Growth::Raised(change)) => change,
            _ => 0,
        };
        // Even a search that was stopped leaves the matching whole, for whoever shares it.
        let trees = 0..roots.len() as u32;
        let nodes_raised: usize = trees.map(|tree| self.fell(tree, blossoms, change)).sum();
        let links_compared = self.slack_links.len();
        self.trunks.clear();
        self.even_nodes.clear();
        self.slack_links.clear();
        meter.tick(links_compared + TICKS_TO_RAISE_A_NODE * nodes_raised)?;
        growth
    }

    /// Scans the even nodes, breadth first, until every root is matched or none is left.
    fn search(
        &mut self,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<Growth, GaveUp> {
        let mut scanned = 0;
        while let Some(&from) = self.even_nodes.get(scanned) {
            scanned += 1;
            if !self.is_even(blossoms, from) {
                continue;
            }
            meter.tick(TICKS_TO_SCAN_A_NODE)?;
            // The neighbours and the twin, as far as their links have no slack.
            let mut tight = [NONE; MOST_NEIGHBOURS + 1];
            let mut count = 0;
            uses.each_link(from, |link, cost| {
                // Below zero, the link lies within one blossom and is of no interest.
                let slack = blossoms.slack(link, cost);
                if slack == 0 {
                    tight[count] = link.to;
                    count += 1;
                } else if slack > 0 {
                    self.slack_links.push(SlackLink { link, slack });
                }
            });
            for &to in &tight[..count] {
                let Some(done) = self.follow(blossoms, TwinLink { from, to }) else {
                    continue;
                };
                let done = done.into_iter().filter(|&tree| tree != NONE);
                self.standing -= done.clone().count();
                if self.standing == 0 {
                    return Ok(Growth::Augmented);
                }
                for tree in done {
                    meter.tick(TICKS_TO_SCAN_A_NODE * self.make_way(tree, uses, blossoms))?;
                }
                break;
            }
        }
        let change = self.largest_change(blossoms);
        Ok(change.map_or(Growth::Unbounded, Growth::Raised))
    }

    fn members(&self, tree: u32) -> impl Iterator<Item = Twin> + '_ {
        let present = |id: Twin| (id != NONE).then_some(id);
        let latest = present(self.trunks[tree as usize].latest);
        std::iter::successors(latest, move |&id| present(self.labels[id as usize].earlier))
    }

    /// Fells a tree that is done, and has the even nodes beside it scanned again. Returns the
    /// number of its nodes.
    fn make_way(&mut self, tree: u32, uses: &Uses, blossoms: &mut Blossoms) -> usize {
        let tops = self
            .members(tree)
            .filter(|&id| self.labels[id as usize].is_top());
        let freed: Vec<Twin> = tops.flat_map(|top| blossoms.nodes(top)).collect();
        self.fell(tree, blossoms, 0);
        for &node in &freed {
            uses.each_link(node, |link, cost| {
                if blossoms.slack(link, cost) == 0 && self.is_even(blossoms, link.to) {
                    self.even_nodes.push(link.to);
                }
            });
        }
        freed.len()
    }

    /// Raises a tree's even duals by `change`, lowers the odd ones, opens the blossoms that are
    /// spent, and clears its labels. Returns the number of nodes whose total changed.
    fn fell(&mut self, tree: u32, blossoms: &mut Blossoms, change: i64) -> usize {
        let Trunk { root, latest } = &mut self.trunks[tree as usize];
        let mut nodes_raised = 0;
        while *latest != NONE {
            let id = *latest;
            let label = std::mem::replace(&mut self.labels[id as usize], TreeLabel::OUTSIDE);
            *latest = label.earlier;
            if !label.is_top() {
                continue;
            }
            if change != 0 {
                let is_even = label.side == Side::Even;
                nodes_raised += blossoms.raise(id, if is_even { change } else { -change });
            }
            // The only member without a mate is the one that holds the root.
            let mate = blossoms.mate(id);
            let entry = if mate.is_absent() { *root } else { mate.from };
            blossoms.open_if_spent(id, entry);
        }
        nodes_raised
    }

    #[inline]
    fn is_even(&mut self, blossoms: &Blossoms, node: Twin) -> bool {
        let top = self.top(blossoms, node);
        self.labels[top as usize].side == Side::Even
    }

    /// The top of `node`, counting the blossoms of this tree, which `blossoms.top` does not yet.
    #[inline]
    fn top(&mut self, blossoms: &Blossoms, node: Twin) -> Twin {
        let mut id = blossoms.top(node);
        loop {
            let above = self.labels[id as usize].swallowed_by;
            if above == NONE {
                return id;
            }
            // Skipping a level keeps later look-ups short, however deep the blossoms nest.
            let further = self.labels[above as usize].swallowed_by;
            if further != NONE {
                self.labels[id as usize].swallowed_by = further;
            }
            id = above;
        }
    }

    fn add(&mut self, top: Twin, label: TreeLabel, tree: u32) {
        let earlier = std::mem::replace(&mut self.trunks[tree as usize].latest, top);
        self.labels[top as usize] = TreeLabel {
            tree,
            earlier,
            ..label
        };
    }

    fn add_even(&mut self, blossoms: &Blossoms, top: Twin, tree: u32) {
        self.add(top, TreeLabel::EVEN, tree);
        self.even_nodes.extend(blossoms.nodes(top));
    }

    /// Follows a link without slack from an even node. If that matches its root, it returns the
    /// trees at the link's two ends, with [`NONE`] for no tree.
    fn follow(&mut self, blossoms: &mut Blossoms, link: TwinLink) -> Option<[u32; 2]> {
        let here = self.top(blossoms, link.from);
        let there = self.top(blossoms, link.to);
        let trees @ [tree, other_tree] = [here, there].map(|top| self.labels[top as usize].tree);
        match self.labels[there as usize].side {
            Side::Outside => {
                let mate = blossoms.mate(there);
                if mate.is_absent() {
                    blossoms.set_mate(there, link.reversed());
                    self.augment(blossoms, link);
                    return Some(trees);
                }
                self.add(there, TreeLabel::new(Side::Odd, link.reversed()), tree);
                self.add_even(blossoms, blossoms.top(mate.to), tree);
            }
            Side::Even if tree != other_tree => {
                self.augment(blossoms, link);
                self.augment(blossoms, link.reversed());
                return Some(trees);
            }
            Side::Even if here != there => self.shrink(blossoms, [here, there], link),
            Side::Even | Side::Odd => {}
        }
        None
    }

    /// Matches the even member that `link` leaves by that link. Its old mate takes the link toward
    /// the root instead, and so on up to the root.
    fn augment(&mut self, blossoms: &mut Blossoms, mut link: TwinLink) {
        loop {
            let even = self.top(blossoms, link.from);
            let old_mate = blossoms.mate(even);
            blossoms.set_mate(even, link);
            if old_mate.is_absent() {
                return;
            }
            let odd = blossoms.top(old_mate.to);
            let inward = self.labels[odd as usize].inward;
            blossoms.set_mate(odd, inward);
            link = inward.reversed();
        }
    }

    /// Shrinks the cycle that `link` closes between the two even members `ends`.
    ///
    /// ```text
    ///            ┌── odd ═══ ends[0]        the first walk
    ///    ═══ base              │ link
    ///            └── odd ═══ ends[1]        the second walk
    /// ```
    fn shrink(&mut self, blossoms: &mut Blossoms, ends: [Twin; 2], link: TwinLink) {
        let mut walks = std::mem::take(&mut self.walks);
        let base = self.walk_to_base(blossoms, ends, &mut walks);
        let [cycle, second_walk] = &mut walks;

        // The cycle runs out along the first walk, so each of its links turns round and passes to
        // the member before.
        let mut onward = link;
        for member in cycle.iter_mut() {
            let inward = std::mem::replace(&mut member.link, onward);
            onward = inward.reversed();
        }
        cycle.push(Linked {
            id: base,
            link: onward,
        });
        cycle.reverse();
        cycle.append(second_walk);

        let blossom = blossoms.shrink(cycle);
        self.add(blossom, TreeLabel::EVEN, self.labels[base as usize].tree);
        for member in cycle.drain(..) {
            let label = &mut self.labels[member.id as usize];
            label.swallowed_by = blossom;
            // What was odd is now part of an even member, and has yet to be scanned.
            if label.side == Side::Odd {
                self.even_nodes.extend(blossoms.nodes(member.id));
            }
        }
        self.walks = walks;
    }

    /// Finds the member at which the ways from two even members to the root meet. Each of `walks`
    /// gets the members before it, with their links toward the root.
    fn walk_to_base(
        &mut self,
        blossoms: &Blossoms,
        ends: [Twin; 2],
        walks: &mut [Vec<Linked>; 2],
    ) -> Twin {
        // The walks take turns, so that the work depends on the cycle and not on the tree's depth.
        let mut heads = ends.map(Some);
        let mut turn = 0;
        let base = loop {
            if let Some(even) = heads[turn] {
                let label = &mut self.labels[even as usize];
                if label.is_on_walk {
                    break even;
                }
                label.is_on_walk = true;
                heads[turn] = self.step_inward(blossoms, even, &mut walks[turn]);
            }
            turn = 1 - turn;
        };
        for walk in walks {
            for member in walk.iter() {
                self.labels[member.id as usize].is_on_walk = false;
            }
            // The walk that came first may have gone on beyond the base.
            if let Some(place) = walk.iter().position(|member| member.id == base) {
                walk.truncate(place);
            }
        }
        base
    }

    /// Adds `even` and its mate to `walk`, and returns the next even member. The root has none.
    fn step_inward(
        &mut self,
        blossoms: &Blossoms,
        even: Twin,
        walk: &mut Vec<Linked>,
    ) -> Option<Twin> {
        let mate = blossoms.mate(even);
        walk.push(Linked {
            id: even,
            link: mate,
        });
        if mate.is_absent() {
            return None;
        }
        let odd = blossoms.top(mate.to);
        let link = self.labels[odd as usize].inward;
        walk.push(Linked { id: odd, link });
        Some(self.top(blossoms, link.to))
    }

    /// How far the even duals can rise and the odd ones fall. `None` if without end.
    fn largest_change(&mut self, blossoms: &Blossoms) -> Option<i64> {
        // A plain node's dual may fall below zero, but a blossom's may not.
        let by_blossoms = (0..self.trunks.len() as u32)
            .flat_map(|tree| self.members(tree))
            .filter(|&id| {
                let label = self.labels[id as usize];
                label.side == Side::Odd && label.is_top()
            })
            .filter_map(|id| blossoms.dual(id))
            .min();
        let by_links = (0..self.slack_links.len())
            .filter_map(|index| self.change_allowed_by(blossoms, self.slack_links[index]));
        by_links.chain(by_blossoms).min()
    }

    /// The change that uses up a link's slack. `None` if no change does.
    fn change_allowed_by(&mut self, blossoms: &Blossoms, slack_link: SlackLink) -> Option<i64> {
        let SlackLink { link, slack } = slack_link;
        let here = self.top(blossoms, link.from);
        let there = self.top(blossoms, link.to);
        match self.labels[there as usize].side {
            // Its tree has been felled since.
            _ if self.labels[here as usize].side != Side::Even => None,
            Side::Outside => Some(slack),
            // Both ends rise. Costs are even, the trees' links have no slack, and all roots have
            // risen alike, so this is whole.
            Side::Even if here != there => Some(slack / 2),
            Side::Even | Side::Odd => None,
        }
    }
}
