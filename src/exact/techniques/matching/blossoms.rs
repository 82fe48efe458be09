//! Nested odd cycles, each shrunk to one node, with their duals and the matching between them.
//!
//! Only outermost blossoms have a mate. The matching inside one follows from where that link
//! enters it, and is worked out when the blossom is opened. Between searches, every outermost
//! blossom has a dual above zero.

use crate::exact::reduce::region::NONE;

/// A node of the gadgets, or from their number on, a blossom.
pub(super) type Node = u32;
/// From a node inside to a node outside.
pub(super) type Link = [Node; 2];
pub(super) const UNMATCHED: Link = [NONE; 2];

#[derive(Clone, Copy)]
struct Member {
    parent: Node,
    /// The next member of the parent's cycle, and the link to it.
    next: Node,
    onward: Link,
    mate: Link,
}

const ALONE: Member = Member {
    parent: NONE,
    next: NONE,
    onward: UNMATCHED,
    mate: UNMATCHED,
};

#[derive(Clone)]
pub(super) struct Blossoms {
    members: Vec<Member>,
    /// For each blossom, one member of its cycle, and its dual.
    cycles: Vec<(Node, i64)>,
    unused: Vec<Node>,
    /// For each plain node, its outermost blossom; and its dual plus those of all its blossoms.
    tops: Vec<Node>,
    pub(super) totals: Vec<i64>,
    pub(super) dual_sum: i64,
}

impl Blossoms {
    pub(super) fn new(nodes: Node) -> Self {
        let (members, totals) = (vec![ALONE; nodes as usize], vec![0; nodes as usize]);
        Self {
            members,
            cycles: Vec::new(),
            unused: Vec::new(),
            tops: (0..nodes).collect(),
            totals,
            dual_sum: 0,
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.members.clone_from(&other.members);
        self.cycles.clone_from(&other.cycles);
        self.unused.clone_from(&other.unused);
        self.tops.clone_from(&other.tops);
        self.totals.clone_from(&other.totals);
        self.dual_sum = other.dual_sum;
    }

    fn cycle_index(&self, id: Node) -> Option<usize> {
        (id as usize).checked_sub(self.tops.len())
    }

    /// The dual of `id`, if it is a blossom.
    pub(super) fn dual(&self, id: Node) -> Option<i64> {
        self.cycle_index(id).map(|index| self.cycles[index].1)
    }

    #[inline]
    pub(super) fn top(&self, node: Node) -> Node {
        self.tops[node as usize]
    }

    #[inline]
    pub(super) fn mate(&self, top: Node) -> Link {
        self.members[top as usize].mate
    }

    pub(super) fn set_mate(&mut self, top: Node, mate: Link) {
        self.members[top as usize].mate = mate;
    }

    pub(super) fn join(&mut self, [one, other]: Link) {
        self.set_mate(self.top(one), [one, other]);
        self.set_mate(self.top(other), [other, one]);
    }

    /// Makes a blossom of the members of `cycle`, each with its link to the next. It takes the mate
    /// of the first. The tops of its nodes are stale until it is raised or opened.
    pub(super) fn shrink(&mut self, cycle: &[(Node, Link)]) -> Node {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.members.push(ALONE);
            self.cycles.push((NONE, 0));
            self.members.len() as Node - 1
        });
        self.members[id as usize] = Member {
            mate: self.mate(cycle[0].0),
            ..ALONE
        };
        self.cycles[id as usize - self.tops.len()] = (cycle[0].0, 0);
        for (&(member, onward), &(next, _)) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            self.members[member as usize] = Member {
                parent: id,
                next,
                onward,
                mate: UNMATCHED,
            };
        }
        id
    }

    /// The first plain node of `id`, in the order of [`Self::node_after`].
    fn first_node(&self, mut id: Node) -> Node {
        while let Some(index) = self.cycle_index(id) {
            id = self.cycles[index].0;
        }
        id
    }

    fn node_after(&self, mut id: Node, within: Node) -> Option<Node> {
        while id != within {
            let Member { parent, next, .. } = self.members[id as usize];
            if next != self.cycles[parent as usize - self.tops.len()].0 {
                return Some(self.first_node(next));
            }
            id = parent;
        }
        None
    }

    /// The plain nodes within `id`.
    pub(super) fn nodes(&self, id: Node) -> impl Iterator<Item = Node> + '_ {
        std::iter::successors(Some(self.first_node(id)), move |&node| {
            self.node_after(node, id)
        })
    }

    /// Adds `change` to the dual of an outermost node or blossom, and returns its number of nodes.
    pub(super) fn raise(&mut self, top: Node, change: i64) -> usize {
        self.dual_sum += change;
        if let Some(index) = self.cycle_index(top) {
            self.cycles[index].1 += change;
        }
        let (mut next, mut count) = (Some(self.first_node(top)), 0);
        while let Some(node) = next {
            self.tops[node as usize] = top;
            self.totals[node as usize] += change;
            (next, count) = (self.node_after(node, top), count + 1);
        }
        count
    }

    /// The members of a cycle other than `entered`, in matched pairs, each with its link to the other.
    fn pairs_beside(&self, entered: Node) -> impl Iterator<Item = [(Node, Link); 2]> + '_ {
        let next = |id: Node| self.members[id as usize].next;
        std::iter::successors(Some(next(entered)), move |&id| Some(next(next(id))))
            .take_while(move |&id| id != entered)
            .map(move |id| {
                let [inside, outside] = self.members[id as usize].onward;
                [(id, [inside, outside]), (next(id), [outside, inside])]
            })
    }

    /// `node`, then each blossom round it that lies inside `top`.
    fn chain(&self, node: Node, top: Node) -> impl Iterator<Item = Node> + '_ {
        std::iter::successors(Some(node), |&id| {
            Some(self.members[id as usize].parent).filter(|&parent| parent != NONE)
        })
        .take_while(move |&id| id != top)
    }

    /// Opens `top` if its dual is zero, and so on inward. `entry` is where its mate's link enters
    /// it, or the node to leave unmatched.
    pub(super) fn open_if_spent(&mut self, top: Node, entry: Node) {
        if self.dual(top) != Some(0) {
            return;
        }
        let (mut waiting, mut chain) = (vec![(top, [entry, self.mate(top)[1]])], Vec::new());
        while let Some((mut id, mate)) = waiting.pop() {
            chain.clear();
            if self.dual(id) == Some(0) {
                chain.extend(self.chain(mate[0], id));
            }
            while let Some(entered) = chain.pop().filter(|_| self.dual(id) == Some(0)) {
                waiting.extend(self.pairs_beside(entered).flatten());
                self.unused.push(id);
                id = entered;
            }
            self.members[id as usize] = Member {
                mate: if mate[1] == NONE { UNMATCHED } else { mate },
                ..ALONE
            };
            self.raise(id, 0);
        }
    }

    /// Makes sure that `link` is neither matched nor part of a cycle. Lowering a blossom's dual to
    /// zero keeps all duals feasible, but leaves its mate's link slack, so that is unmatched.
    pub(super) fn remove(&mut self, [one, other]: Link, exposed: &mut Vec<Node>) {
        let mut unmatch = |blossoms: &mut Self, top: Node| {
            for node in blossoms.mate(top).into_iter().filter(|&node| node != NONE) {
                blossoms.set_mate(blossoms.top(node), UNMATCHED);
                exposed.push(node);
            }
            exposed.push(one);
        };
        let leads_on = |blossoms: &Self, link: Link| {
            blossoms
                .chain(link[0], blossoms.top(link[0]))
                .any(|id| blossoms.members[id as usize].onward == link)
        };
        while self.top(one) == self.top(other)
            && (leads_on(self, [one, other]) || leads_on(self, [other, one]))
        {
            let top = self.top(one);
            unmatch(self, top);
            self.raise(top, -self.dual(top).unwrap_or(0));
            self.open_if_spent(top, one);
        }
        if self.mate(self.top(one)) == [one, other] {
            unmatch(self, self.top(one));
        }
    }

    /// Calls `visit` on each link of the whole matching, from both ends.
    pub(super) fn each_matched(&self, mut visit: impl FnMut(Link)) {
        let mut waiting = Vec::new();
        for (node, &top) in (0..)
            .zip(&self.tops)
            .filter(|&(node, &top)| self.mate(top)[0] == node)
        {
            if node == top {
                visit(self.mate(top));
                continue;
            }
            waiting.push((top, self.mate(top)));
            while let Some((id, mate)) = waiting.pop() {
                visit(mate);
                self.chain(mate[0], id)
                    .for_each(|entered| waiting.extend(self.pairs_beside(entered).flatten()));
            }
        }
    }
}

#[cfg(test)]
impl Blossoms {
    fn around(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        self.chain(node, NONE).skip(1)
    }

    /// The duals of the nodes and blossoms that hold just one end of `link`.
    pub(super) fn duals_across(&self, [one, other]: Link) -> i64 {
        let shared = self
            .around(one)
            .filter(|&id| self.around(other).any(|also| also == id));
        self.totals[one as usize] + self.totals[other as usize]
            - 2 * shared.filter_map(|id| self.dual(id)).sum::<i64>()
    }

    /// `None` if a blossom has a negative dual or an even size.
    pub(super) fn sum_of_duals(&self) -> Option<i64> {
        let nodes = 0..self.tops.len() as Node;
        let own = nodes.clone().map(|node| {
            self.totals[node as usize]
                - self
                    .around(node)
                    .filter_map(|id| self.dual(id))
                    .sum::<i64>()
        });
        let live: std::collections::BTreeSet<Node> =
            nodes.flat_map(|node| self.around(node)).collect();
        let duals = live.into_iter().map(|id| {
            self.dual(id)
                .filter(|&dual| dual >= 0 && self.nodes(id).count() % 2 == 1)
        });
        Some(own.sum::<i64>() + duals.sum::<Option<i64>>()?)
    }
}
