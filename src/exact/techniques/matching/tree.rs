//! One alternating tree: the step of Edmonds' algorithm that matches a node or raises the bound.
//!
//! The tree grows from an unmatched root over links without slack. Its members are tops, and are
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
//! | An odd member | Nothing |
//!
//! When no link is left, the even duals rise and the odd ones fall, as far as they stay feasible.
//! There is one even member more than there are odd ones, so the sum rises. If nothing limits the
//! change then the sum, which bounds every perfect matching's cost, has no end: there is none.
//!
//! Costs are small, so a tree needs few changes of the duals. It is simply grown afresh after
//! each, which leaves no blossom to be opened in mid-search.

use super::blossoms::{Blossoms, Linked};
use super::gadgets::{Link, MOST_NEIGHBOURS, Node};
use super::uses::Uses;
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::NONE;

const TICKS_TO_SCAN_A_NODE: usize = 12;
const TICKS_TO_RAISE_A_NODE: usize = 3;

/// What came of a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    /// The root is matched.
    Augmented,
    /// The root is still unmatched, and the sum of the duals rose by this much.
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
struct Label {
    side: Side,
    /// Whether a walk toward the root has passed here, while a cycle is being traced.
    is_on_walk: bool,
    /// A blossom of this tree that has swallowed it, or [`NONE`].
    swallowed_by: Node,
    /// For an odd member, the link toward the root.
    inward: Link,
}

impl Label {
    const OUTSIDE: Self = Self::new(Side::Outside, Link::ABSENT);
    const EVEN: Self = Self::new(Side::Even, Link::ABSENT);

    const fn new(side: Side, inward: Link) -> Self {
        Self {
            side,
            is_on_walk: false,
            swallowed_by: NONE,
            inward,
        }
    }

    fn is_top(self) -> bool {
        self.swallowed_by == NONE
    }
}

/// A link from an even node that cannot be followed until the duals change.
#[derive(Clone, Copy)]
struct SlackLink {
    link: Link,
    slack: i64,
}

/// Room to grow trees in. It is empty between them, so one serves any number of matchings.
pub(in crate::exact) struct Tree {
    /// For each node and blossom.
    labels: Vec<Label>,
    /// All that has been labelled, so that clearing costs no more than growing did.
    members: Vec<Node>,
    /// The plain nodes of the even members, in the order in which they are scanned.
    even_nodes: Vec<Node>,
    slack_links: Vec<SlackLink>,
    /// Room for the two halves of a cycle.
    walks: [Vec<Linked>; 2],
}

impl Tree {
    pub(in crate::exact) fn new(nodes: usize) -> Self {
        // A blossom makes one top out of three or more.
        let most_blossoms = nodes / 2 + 1;
        Self {
            labels: vec![Label::OUTSIDE; nodes + most_blossoms],
            members: Vec::new(),
            even_nodes: Vec::new(),
            slack_links: Vec::new(),
            walks: Default::default(),
        }
    }

    /// Matches `root`, or raises the bound, or finds that there is no perfect matching.
    pub(super) fn grow(
        &mut self,
        root: Node,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<Growth, GaveUp> {
        self.add_even(blossoms, blossoms.top(root));
        let growth = self.search(uses, blossoms, meter)?;
        let change = match growth {
            Growth::Raised(change) => change,
            Growth::Augmented | Growth::Unbounded => 0,
        };
        let links_compared = self.slack_links.len();
        let nodes_raised = self.take_down(blossoms, root, change);
        meter.tick(links_compared + TICKS_TO_RAISE_A_NODE * nodes_raised)?;
        Ok(growth)
    }

    /// Scans the even nodes, breadth first, until the root is matched or none is left.
    fn search(
        &mut self,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<Growth, GaveUp> {
        let mut scanned = 0;
        while let Some(&from) = self.even_nodes.get(scanned) {
            scanned += 1;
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
                let has_matched_root = self.follow(blossoms, Link { from, to });
                if has_matched_root {
                    return Ok(Growth::Augmented);
                }
            }
        }
        let change = self.largest_change(blossoms);
        Ok(change.map_or(Growth::Unbounded, Growth::Raised))
    }

    /// Raises the even duals by `change`, lowers the odd ones, opens the blossoms that are spent,
    /// and leaves the tree empty. Returns the number of nodes whose total changed.
    fn take_down(&mut self, blossoms: &mut Blossoms, root: Node, change: i64) -> usize {
        let mut nodes_raised = 0;
        for id in self.members.drain(..) {
            let label = std::mem::replace(&mut self.labels[id as usize], Label::OUTSIDE);
            if !label.is_top() {
                continue;
            }
            if change != 0 {
                let is_even = label.side == Side::Even;
                nodes_raised += blossoms.raise(id, if is_even { change } else { -change });
            }
            // The only member without a mate is the one that holds the root.
            let mate = blossoms.mate(id);
            let entry = if mate.is_absent() { root } else { mate.from };
            blossoms.open_if_spent(id, entry);
        }
        self.even_nodes.clear();
        self.slack_links.clear();
        nodes_raised
    }

    /// The top of `node`, counting the blossoms of this tree, which `blossoms.top` does not yet.
    #[inline]
    fn top(&mut self, blossoms: &Blossoms, node: Node) -> Node {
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

    fn add(&mut self, top: Node, label: Label) {
        self.labels[top as usize] = label;
        self.members.push(top);
    }

    fn add_even(&mut self, blossoms: &Blossoms, top: Node) {
        self.add(top, Label::EVEN);
        self.even_nodes.extend(blossoms.nodes(top));
    }

    /// Follows a link without slack from an even node, and says whether that matched the root.
    fn follow(&mut self, blossoms: &mut Blossoms, link: Link) -> bool {
        let here = self.top(blossoms, link.from);
        let there = self.top(blossoms, link.to);
        match self.labels[there as usize].side {
            Side::Outside => {
                let mate = blossoms.mate(there);
                if mate.is_absent() {
                    blossoms.set_mate(there, link.reversed());
                    self.augment(blossoms, link);
                    return true;
                }
                self.add(there, Label::new(Side::Odd, link.reversed()));
                self.add_even(blossoms, blossoms.top(mate.to));
            }
            Side::Even if here != there => self.shrink(blossoms, [here, there], link),
            Side::Even | Side::Odd => {}
        }
        false
    }

    /// Matches the even member that `link` leaves by that link. Its old mate takes the link toward
    /// the root instead, and so on up to the root.
    fn augment(&mut self, blossoms: &mut Blossoms, mut link: Link) {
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
    fn shrink(&mut self, blossoms: &mut Blossoms, ends: [Node; 2], link: Link) {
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
        self.add(blossom, Label::EVEN);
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
        ends: [Node; 2],
        walks: &mut [Vec<Linked>; 2],
    ) -> Node {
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
        even: Node,
        walk: &mut Vec<Linked>,
    ) -> Option<Node> {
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
        let by_blossoms = self
            .members
            .iter()
            .filter(|&&id| {
                let label = self.labels[id as usize];
                label.side == Side::Odd && label.is_top()
            })
            .filter_map(|&id| blossoms.dual(id))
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
            Side::Outside => Some(slack),
            // Both ends rise. Costs are even and the tree's links have no slack, so this is whole.
            Side::Even if here != there => Some(slack / 2),
            Side::Even | Side::Odd => None,
        }
    }
}
