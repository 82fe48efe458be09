//! Traces the odd cycle that a link closes within one tree, and makes a blossom of it.

use super::super::blossoms::{Blossoms, Linked};
use super::super::gadgets::{Twin, TwinLink};
use super::{Side, Tree, TreeLabel};

impl Tree {
    /// Shrinks the cycle that `link` closes between the two even members `ends`.
    ///
    /// ```text
    ///            ┌── odd ═══ ends[0]        the first walk
    ///    ═══ base              │ link
    ///            └── odd ═══ ends[1]        the second walk
    /// ```
    pub(super) fn shrink(&mut self, blossoms: &mut Blossoms, ends: [Twin; 2], link: TwinLink) {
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
            let change = label.change(self.now);
            blossoms.add_to_dual(member.id, change);
            // What was odd is now part of an even member.
            if label.side == Side::Odd {
                self.begin_to_rise(blossoms, member.id, change);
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
}
