//! Turns a conflict into a clause that rules it out for good.
//!
//! Literals of the latest level are replaced by their causes until one is left, as in Marques-Silva
//! and Sakallah's GRASP. Then those that follow from the rest are dropped. Each step is a
//! resolution of clauses that every solution satisfies, so every solution satisfies the result.

use super::Solver;
use super::trail::{Antecedent, Conflict, Literal};

/// How far back to look for a proof that a literal follows from the others.
const DEEPEST: usize = 12;
/// A guess at an edge tells much either way. To guess that a cell lacks one of its labels tells little.
const WEIGHT_OF_AN_EDGE: u64 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Blame {
    Unseen,
    /// In the clause, or follows from it.
    Covered,
    Needed,
}

/// Space that is used again for each conflict.
pub(super) struct Notes {
    marks: Vec<Blame>,
    marked: Vec<usize>,
    /// A stack of the causes being read.
    causes: Vec<Literal>,
}

impl Notes {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            marks: vec![Blame::Unseen; variables],
            marked: Vec::new(),
            causes: Vec::new(),
        }
    }

    fn mark(&mut self, literal: Literal, mark: Blame) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}

impl Solver {
    /// Learns from `conflict`, and takes back the guesses that led to it. Fails if none did.
    pub(super) fn learn(&mut self, conflict: Conflict) -> Result<(), Conflict> {
        self.notes.causes.push(conflict.literal);
        self.push_cause(conflict.literal, conflict.cause);
        let levels = self
            .notes
            .causes
            .iter()
            .map(|&one| self.trail.level_of(one));
        let level = levels.max().unwrap_or(0);
        if level == 0 {
            return Err(conflict);
        }
        let mut clause = self.resolve(level);
        let mut kept = 1;
        for index in 1..clause.len() {
            if !self.follows(clause[index], DEEPEST) {
                clause[kept] = clause[index];
                kept += 1;
            }
        }
        clause.truncate(kept);
        for variable in self.notes.marked.drain(..) {
            self.notes.marks[variable] = Blame::Unseen;
        }
        let level_of = |&literal: &Literal| self.trail.level_of(literal);
        clause.sort_by_key(|literal| std::cmp::Reverse(level_of(literal)));
        let glue = clause
            .chunk_by(|one, other| level_of(one) == level_of(other))
            .count();
        self.undo(clause.get(1).map_or(0, level_of));
        self.agenda.age();
        let cause = self.clauses.learn(&clause, glue as u32);
        self.trail.imply(clause[0], cause)
    }

    /// Resolves the literals on the stack until only one, put first, is of `level`.
    fn resolve(&mut self, level: u32) -> Vec<Literal> {
        let mut clause = vec![Literal::FALSE];
        let mut unresolved = 0;
        let mut position = self.trail.literals.len();
        loop {
            while let Some(literal) = self.notes.causes.pop() {
                let its_level = self.trail.level_of(literal);
                if its_level > 0 && self.notes.marks[literal.variable()] == Blame::Unseen {
                    self.notes.mark(literal, Blame::Covered);
                    let weight = self.graph.edge_of(literal).map_or(1, |_| WEIGHT_OF_AN_EDGE);
                    self.agenda.reward(literal.variable(), weight);
                    if its_level == level {
                        unresolved += 1;
                    } else {
                        clause.push(literal);
                    }
                }
            }
            let latest = loop {
                position -= 1;
                let literal = self.trail.literals[position];
                if self.notes.marks[literal.variable()] == Blame::Covered {
                    break literal;
                }
            };
            unresolved -= 1;
            if unresolved == 0 {
                clause[0] = !latest;
                return clause;
            }
            self.push_cause(latest, self.trail.causes[latest.variable()]);
        }
    }

    /// Whether the causes of `literal` lead back only to literals of the clause.
    fn follows(&mut self, literal: Literal, depth: usize) -> bool {
        let cause = self.trail.causes[literal.variable()];
        if depth == 0 || matches!(cause, Antecedent::Given) {
            return false;
        }
        let start = self.notes.causes.len();
        self.push_cause(literal, cause);
        let follows = (start..self.notes.causes.len()).all(|index| {
            let earlier = self.notes.causes[index];
            match self.notes.marks[earlier.variable()] {
                Blame::Covered => true,
                Blame::Needed => false,
                Blame::Unseen if self.trail.level_of(earlier) == 0 => true,
                Blame::Unseen => {
                    let follows = self.follows(earlier, depth - 1);
                    self.notes.mark(
                        earlier,
                        if follows {
                            Blame::Covered
                        } else {
                            Blame::Needed
                        },
                    );
                    follows
                }
            }
        });
        self.notes.causes.truncate(start);
        follows
    }

    fn push_cause(&mut self, literal: Literal, cause: Antecedent) {
        let stack = &mut self.notes.causes;
        let before = stack.len();
        match cause {
            Antecedent::Given => {}
            Antecedent::Single(other) => stack.push(other),
            Antecedent::Clause(clause) => stack.extend_from_slice(self.clauses.explain(clause)),
            Antecedent::Listed { start, end } => {
                stack.extend_from_slice(&self.trail.listed[start as usize..end as usize]);
            }
            Antecedent::Cycle => self.line.explain(literal, stack, &mut self.work),
            Antecedent::Cut => self.walls.explain(literal, stack, &mut self.work),
        }
        self.work += 8 + 2 * (stack.len() - before);
    }
}
