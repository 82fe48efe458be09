//! One alternating tree, grown over the links that have no slack.
//!
//! Costs are small, so a tree needs few changes of the duals. It is simply grown afresh after
//! each, which leaves no blossom to be opened in mid-search.

use super::Matching;
use super::blossoms::{Blossoms, Link, Node, UNMATCHED};
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::region::NONE;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Outside,
    /// An even number of links from the root.
    Even,
    Odd,
}

#[derive(Clone, Copy)]
struct Label {
    side: Side,
    is_on_walk: bool,
    /// A blossom of this search that has swallowed it.
    swallowed_by: Node,
    /// For an odd member, the link toward the root.
    inward: Link,
}

const BLANK: Label = Label {
    side: Side::Outside,
    is_on_walk: false,
    swallowed_by: NONE,
    inward: UNMATCHED,
};

pub(in crate::exact) struct Tree {
    labels: Vec<Label>,
    labelled: Vec<Node>,
    even_nodes: Vec<Node>,
    /// The links from even nodes that have slack, and how much.
    slack: Vec<(Link, i64)>,
    walks: [Vec<(Node, Link)>; 2],
}

impl Tree {
    pub(in crate::exact) fn new(nodes: usize) -> Self {
        let labels = vec![BLANK; nodes + nodes / 2 + 1];
        Self {
            labels,
            labelled: Vec::new(),
            even_nodes: Vec::new(),
            slack: Vec::new(),
            walks: Default::default(),
        }
    }

    /// Matches `root`, or raises the bound. It returns `false` if there is no perfect matching.
    pub(super) fn grow(
        &mut self,
        matching: &mut Matching,
        root: Node,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        self.label(
            &matching.blossoms,
            matching.blossoms.top(root),
            Side::Even,
            UNMATCHED,
        );
        let (mut scanned, mut has_augmented) = (0, false);
        while let Some(&node) = self.even_nodes.get(scanned).filter(|_| !has_augmented) {
            scanned += 1;
            meter.tick(12)?;
            let (mut tight, mut count, totals) = ([NONE; 5], 0, &matching.blossoms.totals);
            matching.each_link(node, |other, cost| {
                match cost - totals[node as usize] - totals[other as usize] {
                    0 => (tight[count], count) = (other, count + 1),
                    slack if slack > 0 => self.slack.push(([node, other], slack)),
                    // Both ends lie in one blossom, whose dual the totals count twice.
                    _ => {}
                }
            });
            has_augmented = tight[..count]
                .iter()
                .any(|&other| self.follow(&mut matching.blossoms, [node, other]));
        }
        let blossoms = &mut matching.blossoms;
        let change = if has_augmented {
            Some(0)
        } else {
            self.largest_change(blossoms)
        };
        let mut ticks = self.slack.len();
        for id in self.labelled.drain(..) {
            let label = std::mem::replace(&mut self.labels[id as usize], BLANK);
            if label.swallowed_by == NONE {
                let change = change.unwrap_or(0) * if label.side == Side::Even { 1 } else { -1 };
                if change != 0 {
                    ticks += 3 * blossoms.raise(id, change);
                }
                let entry = blossoms.mate(id)[0];
                blossoms.open_if_spent(id, if entry == NONE { root } else { entry });
            }
        }
        self.even_nodes.clear();
        self.slack.clear();
        meter.tick(ticks)?;
        Ok(change.is_some())
    }

    /// The outermost blossom of `node`, counting those of this search.
    #[inline]
    fn find(&mut self, blossoms: &Blossoms, node: Node) -> Node {
        let mut id = blossoms.top(node);
        loop {
            let above = self.labels[id as usize].swallowed_by;
            if above == NONE {
                return id;
            }
            let further = self.labels[above as usize].swallowed_by;
            if further != NONE {
                self.labels[id as usize].swallowed_by = further;
            }
            id = above;
        }
    }

    fn label(&mut self, blossoms: &Blossoms, top: Node, side: Side, inward: Link) {
        self.labels[top as usize] = Label {
            side,
            inward,
            ..BLANK
        };
        self.labelled.push(top);
        if side == Side::Even {
            self.even_nodes.extend(blossoms.nodes(top));
        }
    }

    /// Follows a link without slack from an even node, and says whether that matched the root.
    fn follow(&mut self, blossoms: &mut Blossoms, [node, other]: Link) -> bool {
        let (here, there) = (self.find(blossoms, node), self.find(blossoms, other));
        match (self.labels[there as usize].side, blossoms.mate(there)) {
            (Side::Outside, UNMATCHED) => {
                blossoms.set_mate(there, [other, node]);
                self.augment(blossoms, [node, other]);
                return true;
            }
            (Side::Outside, [_, beyond]) => {
                self.label(blossoms, there, Side::Odd, [other, node]);
                self.label(blossoms, blossoms.top(beyond), Side::Even, UNMATCHED);
            }
            (Side::Even, _) if here != there => self.shrink(blossoms, [here, there], [node, other]),
            _ => {}
        }
        false
    }

    fn augment(&mut self, blossoms: &mut Blossoms, mut link: Link) {
        loop {
            let even = self.find(blossoms, link[0]);
            let [_, old] = blossoms.mate(even);
            blossoms.set_mate(even, link);
            if old == NONE {
                return;
            }
            let odd = blossoms.top(old);
            let inward = self.labels[odd as usize].inward;
            blossoms.set_mate(odd, inward);
            link = [inward[1], inward[0]];
        }
    }

    /// Shrinks the cycle that `link` closes between two even members.
    fn shrink(&mut self, blossoms: &mut Blossoms, mut ends: [Node; 2], link: Link) {
        // Walk toward the root from both ends in turn, noting each member and its link inward.
        let mut walks = std::mem::take(&mut self.walks);
        let mut turn = 0;
        let base = loop {
            let even = ends[turn];
            if even != NONE {
                if std::mem::replace(&mut self.labels[even as usize].is_on_walk, true) {
                    break even;
                }
                let mate = blossoms.mate(even);
                walks[turn].push((even, mate));
                ends[turn] = NONE;
                if mate != UNMATCHED {
                    let odd = blossoms.top(mate[1]);
                    let inward = self.labels[odd as usize].inward;
                    walks[turn].push((odd, inward));
                    ends[turn] = self.find(blossoms, inward[1]);
                }
            }
            turn ^= 1;
        };
        for walk in &mut walks {
            walk.iter()
                .for_each(|&(id, _)| self.labels[id as usize].is_on_walk = false);
            walk.truncate(
                walk.iter()
                    .position(|&(id, _)| id == base)
                    .unwrap_or(walk.len()),
            );
        }
        // The cycle runs from the base out along the first walk, over the link, and in along the second.
        let [cycle, back] = &mut walks;
        cycle.push((base, UNMATCHED));
        cycle.reverse();
        for index in 0..cycle.len() {
            cycle[index].1 = cycle
                .get(index + 1)
                .map_or(link, |&(_, [inside, outside])| [outside, inside]);
        }
        cycle.append(back);
        let id = blossoms.shrink(cycle);
        self.labels[id as usize] = Label {
            side: Side::Even,
            ..BLANK
        };
        self.labelled.push(id);
        for (member, _) in cycle.drain(..) {
            self.labels[member as usize].swallowed_by = id;
            if self.labels[member as usize].side == Side::Odd {
                self.even_nodes.extend(blossoms.nodes(member));
            }
        }
        self.walks = walks;
    }

    /// How far the even duals can rise and the odd ones fall. `None` if without end.
    fn largest_change(&mut self, blossoms: &Blossoms) -> Option<i64> {
        let is_odd_top = |label: Label| label.side == Side::Odd && label.swallowed_by == NONE;
        let odd = self
            .labelled
            .iter()
            .filter(|&&id| is_odd_top(self.labels[id as usize]));
        let by_blossoms = odd.filter_map(|&id| blossoms.dual(id)).min();
        let by_links = (0..self.slack.len()).filter_map(|index| {
            let ([node, other], slack) = self.slack[index];
            let (here, there) = (self.find(blossoms, node), self.find(blossoms, other));
            match self.labels[there as usize].side {
                Side::Outside => Some(slack),
                // Costs are even and the tree is connected by links without slack, so this is whole.
                Side::Even if here != there => Some(slack / 2),
                _ => None,
            }
        });
        by_links.chain(by_blossoms).min()
    }
}
