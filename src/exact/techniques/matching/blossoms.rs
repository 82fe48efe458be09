//! Nested odd cycles, each shrunk to one node, with their duals and the matching between them.
//!
//! A *blossom* is an odd cycle of links without slack. Its members are nodes or smaller blossoms.
//! Wherever a matched link enters it, the other members pair off round the cycle:
//!
//! ```text
//!    ═══ a ─── b ═══ c            a ═══ b ─── c ═══
//!        │           │            │           │          ═══  matched
//!        e ═════════ d            e ═════════ d
//! ```
//!
//! So it can be treated as one node. Only a *top*, which is a node or blossom that lies in no
//! other, has a mate. The matching inside is worked out when the blossom is opened, or the cover
//! is read. Between trees, every top blossom has a dual above zero: one whose dual is *spent* is
//! opened at once.

use std::iter::successors;

use super::gadgets::{Twin, TwinLink};
use crate::exact::reduce::NONE;

/// A node or blossom, with a link that leaves it.
#[derive(Clone, Copy)]
pub(super) struct Linked {
    pub(super) id: Twin,
    pub(super) link: TwinLink,
}

/// The place of a node or blossom among the others.
#[derive(Clone, Copy)]
struct Member {
    /// The blossom whose cycle it is on, or [`NONE`] for a top.
    parent: Twin,
    /// The next member of that cycle.
    next: Twin,
    /// The link to `next`.
    onward: TwinLink,
    /// For a top, the matched link that leaves it.
    mate: TwinLink,
}

impl Member {
    const fn top(mate: TwinLink) -> Self {
        Self {
            parent: NONE,
            next: NONE,
            onward: TwinLink::ABSENT,
            mate,
        }
    }
}

/// What a blossom has and a plain node has not.
#[derive(Clone, Copy)]
struct Cycle {
    /// Its first and last plain nodes, in the order of `node_after`.
    ends: [Twin; 2],
    dual: i64,
}

#[derive(Clone)]
pub(super) struct Blossoms {
    /// For each plain node, then each blossom.
    members: Vec<Member>,
    /// For each blossom.
    cycles: Vec<Cycle>,
    /// The numbers of opened blossoms, to be given out again.
    unused: Vec<Twin>,
    /// For each plain node, the top that holds it.
    tops: Vec<Twin>,
    /// For each plain node, the next one of the blossoms that it is not the last of.
    node_after: Vec<Twin>,
    /// For each plain node, its dual plus those of all blossoms round it.
    totals: Vec<i64>,
    dual_sum: i64,
}

impl Blossoms {
    /// Nothing is matched or shrunk, and every dual is zero.
    pub(super) fn new(nodes: Twin) -> Self {
        Self {
            members: vec![Member::top(TwinLink::ABSENT); nodes as usize],
            cycles: Vec::new(),
            unused: Vec::new(),
            tops: (0..nodes).collect(),
            node_after: vec![NONE; nodes as usize],
            totals: vec![0; nodes as usize],
            dual_sum: 0,
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.members.clone_from(&other.members);
        self.cycles.clone_from(&other.cycles);
        self.unused.clone_from(&other.unused);
        self.tops.clone_from(&other.tops);
        self.node_after.clone_from(&other.node_after);
        self.totals.clone_from(&other.totals);
        self.dual_sum = other.dual_sum;
    }

    /// The place of `id` in `cycles`, if it is a blossom.
    fn cycle_index(&self, id: Twin) -> Option<usize> {
        (id as usize).checked_sub(self.tops.len())
    }

    fn cycle(&self, blossom: Twin) -> Cycle {
        self.cycles[blossom as usize - self.tops.len()]
    }

    /// The dual of `id`, if it is a blossom.
    pub(super) fn dual(&self, id: Twin) -> Option<i64> {
        self.cycle_index(id).map(|index| self.cycles[index].dual)
    }

    fn is_spent(&self, id: Twin) -> bool {
        self.dual(id) == Some(0)
    }

    pub(super) fn dual_sum(&self) -> i64 {
        self.dual_sum
    }

    /// What a link between two tops costs beyond their duals. For a link within one top it is too
    /// low, because the blossoms round both ends are counted although it does not leave them.
    #[inline]
    pub(super) fn slack(&self, link: TwinLink, cost: i64) -> i64 {
        cost - self.totals[link.from as usize] - self.totals[link.to as usize]
    }

    #[inline]
    pub(super) fn top(&self, node: Twin) -> Twin {
        self.tops[node as usize]
    }

    #[inline]
    pub(super) fn mate(&self, top: Twin) -> TwinLink {
        self.members[top as usize].mate
    }

    pub(super) fn set_mate(&mut self, top: Twin, mate: TwinLink) {
        self.members[top as usize].mate = mate;
    }

    /// Matches the tops at the two ends of `link` to each other.
    pub(super) fn join(&mut self, link: TwinLink) {
        self.set_mate(self.top(link.from), link);
        self.set_mate(self.top(link.to), link.reversed());
    }

    /// Makes a blossom of the members of `cycle`, each with its link to the next. It takes the mate
    /// of the first. The tops of its nodes are stale until it is raised or opened.
    pub(super) fn shrink(&mut self, cycle: &[Linked]) -> Twin {
        let first = cycle[0].id;
        let mut ends = self.ends(first);
        for member in &cycle[1..] {
            let [from, to] = self.ends(member.id);
            self.node_after[ends[1] as usize] = from;
            ends[1] = to;
        }
        let blossom = self.add_blossom(Cycle { ends, dual: 0 });
        self.members[blossom as usize] = Member::top(self.mate(first));
        for (index, member) in cycle.iter().enumerate() {
            self.members[member.id as usize] = Member {
                parent: blossom,
                next: cycle.get(index + 1).map_or(first, |next| next.id),
                onward: member.link,
                mate: TwinLink::ABSENT,
            };
        }
        blossom
    }

    fn add_blossom(&mut self, cycle: Cycle) -> Twin {
        if let Some(blossom) = self.unused.pop() {
            self.cycles[blossom as usize - self.tops.len()] = cycle;
            return blossom;
        }
        self.cycles.push(cycle);
        self.members.push(Member::top(TwinLink::ABSENT));
        self.members.len() as Twin - 1
    }

    /// The first and last plain nodes of `id`.
    #[inline]
    fn ends(&self, id: Twin) -> [Twin; 2] {
        self.cycle_index(id)
            .map_or([id; 2], |index| self.cycles[index].ends)
    }

    /// The plain nodes within `id`.
    #[inline]
    pub(super) fn nodes(&self, id: Twin) -> impl Iterator<Item = Twin> + '_ {
        let [first, last] = self.ends(id);
        successors(Some(first), move |&node| {
            (node != last).then(|| self.node_after[node as usize])
        })
    }

    /// Adds `change` to the dual of a top, and makes its nodes point to it. Returns their number.
    pub(super) fn raise(&mut self, top: Twin, change: i64) -> usize {
        self.add_to_dual(top, change);
        self.add_to_totals(top, |_| change)
    }

    /// The first half of [`Self::raise`], which leaves the totals stale.
    pub(super) fn add_to_dual(&mut self, id: Twin, change: i64) {
        self.dual_sum += change;
        if let Some(index) = self.cycle_index(id) {
            self.cycles[index].dual += change;
        }
    }

    /// The second half, for any number of changes within `top`.
    pub(super) fn add_to_totals(&mut self, top: Twin, change: impl Fn(Twin) -> i64) -> usize {
        let [mut node, last] = self.ends(top);
        let mut count = 0;
        loop {
            self.tops[node as usize] = top;
            self.totals[node as usize] += change(node);
            count += 1;
            if node == last {
                return count;
            }
            node = self.node_after[node as usize];
        }
    }

    /// Makes tops of the members of `top`, which is spent and has a mate. Returns each with its link
    /// to the next, beginning with the one that keeps the mate.
    pub(super) fn split(&mut self, top: Twin) -> Vec<Linked> {
        let mate = self.mate(top);
        let first = self.chain(mate.from, top).last().unwrap_or(mate.from);
        let next = |&id: &Twin| Some(self.members[id as usize].next).filter(|&next| next != first);
        let linked = |id| Linked {
            id,
            link: self.members[id as usize].onward,
        };
        let cycle: Vec<Linked> = successors(Some(first), next).map(linked).collect();
        let mut matched = vec![Linked {
            id: first,
            link: mate,
        }];
        self.pair_off_beside(first, &mut matched);
        for Linked { id, link } in matched {
            self.members[id as usize] = Member::top(link);
            self.raise(id, 0);
        }
        self.unused.push(top);
        cycle
    }

    /// Pairs off the members of a cycle other than `entered`, and adds each, with its mate, to
    /// `paired`.
    fn pair_off_beside(&self, entered: Twin, paired: &mut Vec<Linked>) {
        let mut id = self.members[entered as usize].next;
        while id != entered {
            let Member { next, onward, .. } = self.members[id as usize];
            paired.push(Linked { id, link: onward });
            paired.push(Linked {
                id: next,
                link: onward.reversed(),
            });
            id = self.members[next as usize].next;
        }
    }

    /// `node`, then each blossom round it that lies inside `outer`.
    fn chain(&self, node: Twin, outer: Twin) -> impl Iterator<Item = Twin> + '_ {
        let parent = |&id: &Twin| Some(self.members[id as usize].parent).filter(|&id| id != NONE);
        successors(Some(node), parent).take_while(move |&id| id != outer)
    }

    /// Opens `top` if its dual is zero, and so on inward. `entry` is where its mate's link enters
    /// it, or the node to leave unmatched.
    #[inline]
    pub(super) fn open_if_spent(&mut self, top: Twin, entry: Twin) {
        if self.is_spent(top) {
            self.open(top, entry);
        }
    }

    fn open(&mut self, top: Twin, entry: Twin) {
        // What is to become a top, or be opened in its turn, each with its mate.
        let mut waiting = vec![Linked {
            id: top,
            link: TwinLink::new(entry, self.mate(top).to),
        }];
        let mut chain = Vec::new();
        while let Some(Linked { mut id, link }) = waiting.pop() {
            chain.clear();
            if self.is_spent(id) {
                chain.extend(self.chain(link.from, id));
            }
            // Peel from the outside in. At each level the member that was entered keeps the mate.
            while let Some(entered) = chain.pop()
                && self.is_spent(id)
            {
                self.pair_off_beside(entered, &mut waiting);
                self.unused.push(id);
                id = entered;
            }
            let mate = if link.is_absent() {
                TwinLink::ABSENT
            } else {
                link
            };
            self.members[id as usize] = Member::top(mate);
            // The dual stays, but the nodes must learn their new top.
            self.raise(id, 0);
        }
    }

    /// Makes sure that `link` is neither matched nor on a cycle, so that it can be taken out of the
    /// graph. What this leaves unmatched is added to `exposed`. Returns the nodes lowered.
    pub(super) fn remove(&mut self, link: TwinLink, exposed: &mut Vec<Twin>) -> usize {
        let mut lowered = 0;
        while self.is_on_a_cycle(link) {
            let dual = self.cycle(self.top(link.from)).dual;
            lowered += self.lower_top_of(link.from, dual, exposed);
        }
        if self.mate(self.top(link.from)) == link {
            self.unmatch_top_of(link.from, exposed);
        }
        lowered
    }

    /// Lowers duals until those that `link` leaves are no more than its `cost`. Otherwise it is
    /// like [`Self::remove`].
    pub(super) fn make_room(
        &mut self,
        link: TwinLink,
        cost: i64,
        exposed: &mut Vec<Twin>,
    ) -> usize {
        let mut lowered = 0;
        let mut excess = self.duals_across(link) - cost;
        while excess > 0 {
            let top = self.top(link.from);
            let mut amount = self.dual(top).unwrap_or(excess);
            // A blossom round both ends is only in the way.
            if top != self.top(link.to) {
                amount = amount.min(excess);
                excess -= amount;
            }
            lowered += self.lower_top_of(link.from, amount, exposed);
        }
        lowered
    }

    /// If the top of `node` is unmatched, makes the duals of its nodes even.
    pub(super) fn even_out(&mut self, node: Twin) {
        let top = self.top(node);
        if self.mate(top).is_absent() && self.totals[node as usize] % 2 != 0 {
            self.raise(top, -1);
            self.open_if_spent(top, node);
        }
    }

    /// Lowering a dual keeps all duals feasible, but gives the mate's link slack, and a matched link
    /// may have none.
    fn lower_top_of(&mut self, node: Twin, amount: i64, exposed: &mut Vec<Twin>) -> usize {
        let top = self.top(node);
        self.unmatch_top_of(node, exposed);
        let lowered = self.raise(top, -amount);
        self.open_if_spent(top, node);
        lowered
    }

    pub(super) fn double_duals(&mut self) {
        let of_blossoms = self.cycles.iter_mut().map(|cycle| &mut cycle.dual);
        for dual in of_blossoms
            .chain(&mut self.totals)
            .chain([&mut self.dual_sum])
        {
            *dual *= 2;
        }
    }

    /// The duals of the nodes and blossoms that hold just one end of `link`.
    pub(super) fn duals_across(&self, link: TwinLink) -> i64 {
        let both = self.totals[link.from as usize] + self.totals[link.to as usize];
        if self.top(link.from) != self.top(link.to) {
            return both;
        }
        let [one, other] =
            [link.from, link.to].map(|node| self.chain(node, NONE).collect::<Vec<_>>());
        let round_both = one.iter().rev().zip(other.iter().rev());
        let round_both = round_both.take_while(|(one, other)| one == other);
        both - 2 * round_both
            .map(|(&blossom, _)| self.cycle(blossom).dual)
            .sum::<i64>()
    }

    fn is_on_a_cycle(&self, link: TwinLink) -> bool {
        let top = self.top(link.from);
        let leads_onward = |link: TwinLink| {
            self.chain(link.from, top)
                .any(|id| self.members[id as usize].onward == link)
        };
        top == self.top(link.to) && (leads_onward(link) || leads_onward(link.reversed()))
    }

    fn unmatch_top_of(&mut self, node: Twin, exposed: &mut Vec<Twin>) {
        let mate = self.mate(self.top(node));
        if !mate.is_absent() {
            for end in [mate.from, mate.to] {
                self.set_mate(self.top(end), TwinLink::ABSENT);
                exposed.push(end);
            }
        }
        // If the top is opened next, this is the node that stays unmatched.
        exposed.push(node);
    }

    /// Calls `visit` on each link of the whole matching, from both ends.
    pub(super) fn each_matched(&self, mut visit: impl FnMut(TwinLink)) {
        let mut waiting = Vec::new();
        for (node, &top) in (0..).zip(&self.tops) {
            let link = self.mate(top);
            // A top is taken once, at the node by which its mate's link leaves.
            if link.from != node {
                continue;
            }
            if top == node {
                visit(link);
                continue;
            }
            waiting.push(Linked { id: top, link });
            while let Some(Linked { id, link }) = waiting.pop() {
                visit(link);
                for entered in self.chain(link.from, id) {
                    self.pair_off_beside(entered, &mut waiting);
                }
            }
        }
    }
}

/// The duals, counted again from the nesting, so that a test can check the proof.
#[cfg(test)]
impl Blossoms {
    fn around(&self, node: Twin) -> impl Iterator<Item = Twin> + '_ {
        self.chain(node, NONE).skip(1)
    }

    /// The sum of all duals. `None` if a blossom has a negative dual or an even size.
    pub(super) fn recount_duals(&self) -> Option<i64> {
        let mut sum = 0;
        let mut in_use = std::collections::BTreeSet::new();
        for (node, total) in (0..).zip(&self.totals) {
            sum += total;
            for blossom in self.around(node) {
                sum -= self.cycle(blossom).dual;
                in_use.insert(blossom);
            }
        }
        for blossom in in_use {
            let dual = self.cycle(blossom).dual;
            if dual < 0 || self.nodes(blossom).count().is_multiple_of(2) {
                return None;
            }
            sum += dual;
        }
        Some(sum)
    }
}
