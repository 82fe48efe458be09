//! The question that an assembly answers: which links to use, so that every node has two or none,
//! at the least cost.
//!
//! It knows only cycles. A path is made one by a link between its ends that must be used.

pub(in crate::exact) type LinkCost = i64;
pub(in crate::exact) type NodeId = u32;
pub(in crate::exact) type LinkId = u32;

/// What it costs to leave a node or a link out. `None` if that is not allowed.
pub(in crate::exact) type Skipping = Option<LinkCost>;

pub(super) struct NetworkLink {
    pub(super) ends: [NodeId; 2],
    pub(super) skipping: Skipping,
}

/// How many cycles there may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::exact) enum Cycles {
    /// Just one. Some node or link must be one that cannot be left out.
    One,
    EachCosting(LinkCost),
}

#[derive(Default)]
pub(in crate::exact) struct Network {
    pub(super) nodes: Vec<Skipping>,
    pub(super) links: Vec<NetworkLink>,
}

impl Network {
    pub(in crate::exact) fn add_node(&mut self, skipping: Skipping) -> NodeId {
        self.nodes.push(skipping);
        self.nodes.len() as NodeId - 1
    }

    /// Links are numbered in the order in which they are added. The ends must differ.
    pub(in crate::exact) fn add_link(&mut self, ends: [NodeId; 2], skipping: Skipping) {
        if skipping.is_none() {
            for end in ends {
                self.nodes[end as usize] = None;
            }
        }
        self.links.push(NetworkLink { ends, skipping });
    }

    pub(in crate::exact) fn links(&self) -> usize {
        self.links.len()
    }

    /// What the choice `is_used` costs, which gives every node two links or none.
    pub(in crate::exact) fn cost_of(&self, is_used: &[bool], cycles: Cycles) -> LinkCost {
        let mut cost = 0;
        let mut is_passed = vec![false; self.nodes.len()];
        // For each end of a piece so far, the other end.
        let mut far_end: Vec<NodeId> = (0..self.nodes.len() as NodeId).collect();
        for (link, &is_used) in self.links.iter().zip(is_used) {
            if !is_used {
                cost += link.skipping.unwrap_or(0);
                continue;
            }
            let [one, other] = link.ends.map(|end| far_end[end as usize]);
            if let Cycles::EachCosting(each) = cycles
                && one == link.ends[1]
            {
                cost += each;
            }
            far_end[one as usize] = other;
            far_end[other as usize] = one;
            for end in link.ends {
                is_passed[end as usize] = true;
            }
        }
        let skipped = self
            .nodes
            .iter()
            .zip(is_passed)
            .filter(|(_, is_passed)| !is_passed);
        cost + skipped
            .filter_map(|(&skipping, _)| skipping)
            .sum::<LinkCost>()
    }
}
