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
//! The [`clock`] keeps count of that.

mod clock;
mod shrinking;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::clock::{Event, Time};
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
    /// Some are still unmatched, and the sum of the duals rose.
    Raised,
    /// There is no perfect matching.
    Unbounded,
}

/// When to stop, although some roots are unmatched.
#[derive(Clone, Copy)]
pub(super) struct Enough {
    /// The sum of the duals has risen by more than this.
    pub(super) rise: i64,
    /// It has risen at all, and the meter reads this.
    pub(super) ticks: u64,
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
    joined: Time,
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
            joined: 0,
        }
    }

    fn is_top(self) -> bool {
        self.swallowed_by == NONE
    }

    /// How far its own dual has moved, which it does while it is a top.
    fn change(self, now: Time) -> i64 {
        match self.side {
            Side::Outside => 0,
            Side::Even => now - self.joined,
            Side::Odd => self.joined - now,
        }
    }
}

#[derive(Clone, Copy)]
struct Trunk {
    root: Twin,
    /// The place of its newest member on the roll. [`NONE`] once it is felled.
    latest: u32,
}

/// A member as it joined. It may have left since, if it was an odd blossom.
#[derive(Clone, Copy)]
struct Enrolled {
    id: Twin,
    /// The place of the one that joined the same tree before it, or [`NONE`].
    earlier: u32,
}

/// Room to grow trees in. It is empty between growths, so one serves any number of matchings.
pub(in crate::exact) struct Tree {
    /// For each node and blossom.
    labels: Vec<TreeLabel>,
    /// For each even node, the time since which the duals round it have risen, on balance.
    rising_since: Vec<Time>,
    trunks: Vec<Trunk>,
    roll: Vec<Enrolled>,
    /// The trees that are not felled.
    standing: usize,
    now: Time,
    /// The even nodes that are to be scanned, in order.
    even_nodes: Vec<Twin>,
    /// Most trees are done before the clock moves, so events wait here until it must.
    untimed: Vec<Event>,
    /// Some are out of date, and each is timed again when it comes up.
    events: BinaryHeap<Reverse<(Time, Event)>>,
    /// Room for the two halves of a cycle.
    walks: [Vec<Linked>; 2],
}

impl Tree {
    pub(in crate::exact) fn new(nodes: usize) -> Self {
        // A blossom makes one top out of three or more.
        let most_blossoms = nodes / 2 + 1;
        Self {
            labels: vec![TreeLabel::OUTSIDE; nodes + most_blossoms],
            rising_since: vec![0; nodes],
            trunks: Vec::new(),
            roll: Vec::new(),
            standing: 0,
            now: 0,
            even_nodes: Vec::new(),
            untimed: Vec::new(),
            events: BinaryHeap::new(),
            walks: Default::default(),
        }
    }

    /// Matches all of `roots`, or raises the bound `enough`, or finds that there is no perfect
    /// matching. The roots must lie in different tops, and their duals be all even or all odd.
    pub(super) fn grow(
        &mut self,
        roots: &[Twin],
        enough: Enough,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<Growth, GaveUp> {
        self.standing = roots.len();
        self.now = 0;
        for (tree, &root) in (0..).zip(roots) {
            self.trunks.push(Trunk { root, latest: NONE });
            self.add_even(blossoms, blossoms.top(root), tree);
        }
        let growth = self.search(enough, uses, blossoms, meter);
        // Even a search that was stopped leaves the matching whole, for whoever shares it.
        let trees = 0..roots.len() as u32;
        let nodes_raised: usize = trees.map(|tree| self.fell(tree, blossoms)).sum();
        self.trunks.clear();
        self.roll.clear();
        self.even_nodes.clear();
        self.untimed.clear();
        self.events.clear();
        meter.tick(TICKS_TO_RAISE_A_NODE * nodes_raised)?;
        growth
    }

    /// Scans the even nodes, breadth first, until every root is matched or none is left.
    fn scan(
        &mut self,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let mut scanned = 0;
        while self.standing > 0
            && let Some(&from) = self.even_nodes.get(scanned)
        {
            scanned += 1;
            if !self.is_even(blossoms, from) {
                continue;
            }
            meter.tick(TICKS_TO_SCAN_A_NODE)?;
            // The neighbours and the twin, as far as their links have no slack.
            let mut tight = [NONE; MOST_NEIGHBOURS + 1];
            let mut count = 0;
            uses.each_link(from, |link, cost| match self.wait(link, cost, blossoms) {
                Some(0) => {
                    tight[count] = link.to;
                    count += 1;
                }
                Some(_) => self.untimed.push(Event::Tight(link)),
                None => {}
            });
            for &to in &tight[..count] {
                if self.take(TwinLink { from, to }, uses, blossoms, meter)? {
                    break;
                }
            }
        }
        self.even_nodes.clear();
        Ok(())
    }

    /// Follows a link without slack, and says whether that matched the root behind it.
    fn take(
        &mut self,
        link: TwinLink,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let Some(done) = self.follow(blossoms, link) else {
            return Ok(false);
        };
        let done = &done[..1 + usize::from(done[1] != NONE)];
        self.standing -= done.len();
        if self.standing > 0 {
            self.uproot(done, uses, blossoms, meter)?;
        }
        Ok(true)
    }

    /// Fells some trees while the others grow on.
    fn uproot(
        &mut self,
        trees: &[u32],
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let mut freed = Vec::new();
        for &tree in trees {
            let tops = self.members(tree).filter(|&id| self.is_top_of(tree, id));
            freed.extend(tops.flat_map(|top| blossoms.nodes(top)));
            self.fell(tree, blossoms);
        }
        self.make_way(&freed, uses, blossoms, meter)
    }

    fn members(&self, tree: u32) -> impl Iterator<Item = Twin> + '_ {
        let at = |place: u32| self.roll.get(place as usize);
        let latest = at(self.trunks[tree as usize].latest);
        std::iter::successors(latest, move |member| at(member.earlier)).map(|member| member.id)
    }

    fn is_top_of(&self, tree: u32, id: Twin) -> bool {
        let label = self.labels[id as usize];
        label.tree == tree && label.is_top()
    }

    /// Lets the even nodes beside `freed`, which have left their tree, grow into them.
    fn make_way(
        &mut self,
        freed: &[Twin],
        uses: &Uses,
        blossoms: &Blossoms,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        for &node in freed {
            uses.each_link(node, |link, _| {
                if self.is_even(blossoms, link.to) {
                    self.untimed.push(Event::Tight(link.reversed()));
                }
            });
        }
        meter.tick(TICKS_TO_SCAN_A_NODE * freed.len())
    }

    /// Writes down how a tree's duals have changed, opens the blossoms that are spent, and clears
    /// its labels. Returns the number of nodes whose total changed.
    fn fell(&mut self, tree: u32, blossoms: &mut Blossoms) -> usize {
        let Trunk { root, latest } = &mut self.trunks[tree as usize];
        let mut nodes_raised = 0;
        while let Some(&Enrolled { id, earlier }) = self.roll.get(*latest as usize) {
            *latest = earlier;
            if self.labels[id as usize].tree != tree {
                continue;
            }
            let label = std::mem::replace(&mut self.labels[id as usize], TreeLabel::OUTSIDE);
            if !label.is_top() {
                continue;
            }
            let change = label.change(self.now);
            if self.now > 0 {
                blossoms.add_to_dual(id, change);
                nodes_raised += blossoms.add_to_totals(id, |node| match label.side {
                    Side::Even => self.now - self.rising_since[node as usize],
                    _ => change,
                });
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
        let place = self.roll.len() as u32;
        let earlier = std::mem::replace(&mut self.trunks[tree as usize].latest, place);
        self.roll.push(Enrolled { id: top, earlier });
        self.labels[top as usize] = TreeLabel {
            tree,
            joined: self.now,
            ..label
        };
    }

    fn add_odd(&mut self, blossoms: &Blossoms, top: Twin, inward: TwinLink, tree: u32) {
        self.add(top, TreeLabel::new(Side::Odd, inward), tree);
        if blossoms.dual(top).is_some() {
            self.untimed.push(Event::Spent(top));
        }
    }

    fn add_even(&mut self, blossoms: &Blossoms, top: Twin, tree: u32) {
        self.add(top, TreeLabel::EVEN, tree);
        self.begin_to_rise(blossoms, top, 0);
    }

    /// Has the nodes of `id` scanned, whose duals have moved by `change` so far.
    fn begin_to_rise(&mut self, blossoms: &Blossoms, id: Twin, change: i64) {
        for node in blossoms.nodes(id) {
            self.rising_since[node as usize] = self.now - change;
            self.even_nodes.push(node);
        }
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
                self.add_odd(blossoms, there, link.reversed(), tree);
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
}
