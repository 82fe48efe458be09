//! A path pulled into the middle of its passages, after S. Quinlan and O. Khatib's elastic bands.
//!
//! Where passages are many cells wide, a shortest path scrapes along the walls. It is made a string
//! of beads, each with the largest disc of floor round it. Tension straightens the string, and the
//! walls push it away. A bead moves only inside its disc, and only while both its neighbours are in
//! that disc too. So the string sweeps over floor alone, and passes each wall on the side that the
//! path does. Beads are added and dropped to suit the discs, so a wide passage needs few.

use super::clearance::Clearance;
use crate::Cell;
use crate::draw::shape::{Point, between, distance};

/// A disc grows by half in a round, so the first dozen bring any bead to the middle.
const ROUNDS: usize = 26;
/// The last rounds have tension only, and iron out the roughness of the walls.
const CALM_ROUNDS: usize = 2;
// These four are in radii of a disc.
const FARTHEST_NEIGHBOUR: f64 = 0.8;
const LONGEST_LINK: f64 = 0.7;
const SHORTEST_TWO_LINKS: f64 = 0.62;
const LONGEST_PUSH: f64 = 0.5;
/// In cells. The middle of a cell has half.
const LEAST_CLEARANCE: f64 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Bead {
    pub(super) at: Point,
    pub(super) clearance: f64,
}

impl Bead {
    fn holds(self, other: Self) -> bool {
        distance(self.at, other.at) <= FARTHEST_NEIGHBOUR * self.clearance
    }
}

/// Beads from the first of `cells` to the last, which keep half a `passage` from the walls where
/// they can. All is in cells.
pub(super) fn centred(
    cells: impl Iterator<Item = Cell>,
    walls: &Clearance,
    passage: f64,
) -> Vec<Bead> {
    let band = Band {
        walls,
        enough: passage / 2.0,
    };
    let mut beads: Vec<Bead> = cells
        .map(|cell| band.bead([cell.column as f64 + 0.5, cell.row as f64 + 0.5]))
        .collect();
    for round in 0..ROUNDS + CALM_ROUNDS {
        beads = band.respaced(&beads);
        for index in 1..beads.len() - 1 {
            let neighbours = [beads[index - 1], beads[index + 1]];
            beads[index] = band.tightened(beads[index], neighbours);
            if round < ROUNDS {
                beads[index] = band.pushed(beads[index], neighbours);
            }
        }
    }
    band.rounded(&band.respaced(&beads))
}

struct Band<'a> {
    walls: &'a Clearance,
    /// Walls push no farther than this, or the line would swerve into every side passage.
    enough: f64,
}

impl Band<'_> {
    fn bead(&self, at: Point) -> Bead {
        Bead {
            at,
            clearance: self.walls.at(at),
        }
    }

    fn respaced(&self, beads: &[Bead]) -> Vec<Bead> {
        let scale = |one: Bead, other: Bead| {
            let clearance = one.clearance.min(other.clearance);
            clearance.min(self.enough).max(LEAST_CLEARANCE)
        };
        let mut spaced = vec![beads[0]];
        for (index, &bead) in beads.iter().enumerate().skip(1) {
            let last = spaced[spaced.len() - 1];
            let is_spare = beads.get(index + 1).is_some_and(|&next| {
                distance(last.at, next.at) < SHORTEST_TWO_LINKS * scale(last, next)
                    && bead.holds(last)
                    && bead.holds(next)
            });
            if is_spare {
                continue;
            }
            let links =
                1 + (distance(last.at, bead.at) / (LONGEST_LINK * scale(last, bead))) as usize;
            for link in 1..links {
                spaced.push(self.bead(between(last.at, bead.at, link as f64 / links as f64)));
            }
            spaced.push(bead);
        }
        spaced
    }

    /// `bead` moved to `target`, which is in its disc, if that is safe.
    fn moved(&self, bead: Bead, target: Point, [before, after]: [Bead; 2]) -> Bead {
        if !bead.holds(before) || !bead.holds(after) {
            return bead;
        }
        let moved = self.bead(target);
        if moved.clearance < LEAST_CLEARANCE.min(bead.clearance) {
            return bead;
        }
        moved
    }

    fn tightened(&self, bead: Bead, neighbours @ [before, after]: [Bead; 2]) -> Bead {
        let middle = between(before.at, after.at, 0.5);
        self.moved(bead, between(bead.at, middle, 0.5), neighbours)
    }

    /// Moves `bead` sideways, to where there is more room.
    fn pushed(&self, bead: Bead, neighbours @ [before, after]: [Bead; 2]) -> Bead {
        let span = distance(before.at, after.at);
        let lack = self.enough - bead.clearance;
        if lack <= 0.0 || span == 0.0 {
            return bead;
        }
        let aside = |by: f64| {
            [
                bead.at[0] - (after.at[1] - before.at[1]) / span * by,
                bead.at[1] + (after.at[0] - before.at[0]) / span * by,
            ]
        };
        // Between two walls, half the difference is the way to the middle.
        let reach = LONGEST_PUSH * bead.clearance;
        let push = (self.walls.at(aside(reach)) - self.walls.at(aside(-reach))) / 2.0;
        let most = lack.min(reach);
        self.moved(bead, aside(push.clamp(-most, most)), neighbours)
    }

    /// Cuts each corner, as G. Chaikin does.
    fn rounded(&self, beads: &[Bead]) -> Vec<Bead> {
        let mut rounded = vec![beads[0]];
        for link in beads.windows(2) {
            rounded.extend(
                [0.25, 0.75].map(|share| self.bead(between(link[0].at, link[1].at, share))),
            );
        }
        rounded.extend(beads.last());
        rounded
    }
}
