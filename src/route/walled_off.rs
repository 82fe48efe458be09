//! The reason for a goal that no way leads to.

use crate::{Cell, GaveUp, Grid, Mark, Reason};

/// The reason why none of `goals`, which carry `mark`, can be reached. It names the first.
///
/// A search has said so, and the flood that found `reachable` is a second opinion: if that
/// reaches a goal, one of the two has a bug.
pub(crate) fn walled_off(
    start: Cell,
    reachable: &Grid,
    goals: &[Cell],
    mark: Mark,
) -> Result<Reason, GaveUp> {
    if goals.iter().any(|&goal| reachable.is_floor(goal)) {
        return Err(GaveUp::Defect);
    }
    let goal = *goals.first().ok_or(GaveUp::Defect)?;
    Ok(Reason::Unreachable {
        mark,
        goal,
        nearest: reachable.floor_nearest_to(goal).unwrap_or(start),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_in_reach_is_a_defect_and_no_proof() {
        let maze: crate::Maze = "@.a.A^".parse().unwrap();
        let exits: Vec<Cell> = maze.exits().collect();
        assert_eq!(
            walled_off(maze.start(), maze.grid(), &exits, Mark::Exit),
            Err(GaveUp::Defect)
        );
    }
}
