//! Clauses, each watched at two of its literals, and groups of which at most one holds.

use std::cmp::Reverse;
use std::ops::Range;

use super::lists::Lists;
use super::trail::{Antecedent, Assignment, Conflict, Literal};
use crate::budget::bytes_of;

/// Clauses that span no more levels than this are never forgotten.
const LASTING_GLUE: u32 = 2;

struct Clause {
    /// The first two are watched. If the clause is a cause, the first is what it implies.
    literals: Range<u32>,
    /// The levels that it spanned when it was learned; 0 for a rule of the puzzle.
    glue: u32,
    was_used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals: while that is true, the clause need not be looked at.
    blocker: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
    groups: Vec<Vec<Literal>>,
    /// For each variable, the groups that it is in.
    memberships: Lists<u32>,
    /// How much of the trail has been dealt with.
    pub(super) head: usize,
}

impl Clauses {
    /// Exactly one literal of each of `groups` is to hold. All are positive.
    pub(super) fn new(groups: Vec<Vec<Literal>>, trail: &mut Assignment) -> Result<Self, Conflict> {
        let variables = trail.levels.len();
        let members = groups
            .iter()
            .zip(0..)
            .flat_map(|(group, index)| group.iter().map(move |member| (member.variable(), index)));
        let mut clauses = Self {
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            groups: Vec::new(),
            memberships: Lists::new(variables, members),
            head: 0,
        };
        for group in &groups {
            clauses.require(group.iter().copied(), trail)?;
        }
        clauses.groups = groups;
        Ok(clauses)
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<Literal>(self.literals.capacity())
            + bytes_of::<(Clause, [Watch; 4])>(self.clauses.capacity())
    }

    /// Adds a rule: one of `literals` holds. No guess may stand.
    pub(super) fn require(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        trail: &mut Assignment,
    ) -> Result<(), Conflict> {
        self.add_at_root(literals, 0, trail)
    }

    fn add_at_root(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        glue: u32,
        trail: &mut Assignment,
    ) -> Result<(), Conflict> {
        let start = self.literals.len();
        let possible = literals.into_iter().filter(|&one| !trail.is_false(one));
        self.literals.extend(possible);
        let added = &self.literals[start..];
        if added.iter().any(|&literal| trail.is_true(literal)) {
            self.literals.truncate(start);
        } else if added.len() < 2 {
            let only = self.literals.drain(start..).next();
            trail.imply(only.unwrap_or(Literal::FALSE), Antecedent::Given)?;
        } else {
            self.watch_from(start, glue);
        }
        Ok(())
    }

    /// Adds a clause whose first literal is open, and whose second was the last to become false.
    /// Returns the cause of the first.
    pub(super) fn learn(&mut self, literals: &[Literal], glue: u32) -> Antecedent {
        if literals.len() < 2 {
            return Antecedent::Given;
        }
        let start = self.literals.len();
        self.literals.extend_from_slice(literals);
        Antecedent::Clause(self.watch_from(start, glue))
    }

    fn watch_from(&mut self, start: usize, glue: u32) -> u32 {
        let clause = self.clauses.len() as u32;
        for side in 0..2 {
            let blocker = self.literals[start + 1 - side];
            self.watches[self.literals[start + side].index()].push(Watch { clause, blocker });
        }
        self.clauses.push(Clause {
            literals: start as u32..self.literals.len() as u32,
            glue,
            was_used: true,
        });
        clause
    }

    /// The false literals of a clause that is a cause.
    pub(super) fn explain(&mut self, clause: u32) -> &[Literal] {
        let clause = &mut self.clauses[clause as usize];
        clause.was_used = true;
        &self.literals[clause.literals.start as usize + 1..clause.literals.end as usize]
    }

    /// Drops the less useful half of what was learned. No guess may stand.
    pub(super) fn forget(&mut self, trail: &mut Assignment) -> Result<(), Conflict> {
        let mut clauses = std::mem::take(&mut self.clauses);
        let literals = std::mem::take(&mut self.literals);
        self.watches.iter_mut().for_each(Vec::clear);
        let is_lasting = |clause: &Clause| clause.glue <= LASTING_GLUE;
        clauses.sort_by_key(|one| (Reverse(is_lasting(one)), Reverse(one.was_used), one.glue));
        clauses.truncate(clauses.partition_point(is_lasting).midpoint(clauses.len()));
        for clause in clauses {
            let range = clause.literals.start as usize..clause.literals.end as usize;
            self.add_at_root(literals[range].iter().copied(), clause.glue, trail)?;
        }
        self.clauses.iter_mut().for_each(|one| one.was_used = false);
        Ok(())
    }

    pub(super) fn propagate(
        &mut self,
        trail: &mut Assignment,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        while let Some(&literal) = trail.literals.get(self.head) {
            self.head += 1;
            if literal.is_positive() {
                for &group in &self.memberships[literal.variable()] {
                    for &other in &self.groups[group as usize] {
                        if other != literal {
                            trail.imply(!other, Antecedent::Single(!literal))?;
                        }
                    }
                }
            }
            let watchers = self.watches[(!literal).index()].len();
            *work += 4 + 2 * watchers;
            if watchers > 0 {
                self.visit_watchers(!literal, trail)?;
            }
        }
        Ok(())
    }

    fn visit_watchers(
        &mut self,
        falsified: Literal,
        trail: &mut Assignment,
    ) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if trail.is_true(watch.blocker) || outcome.is_err() {
                return true;
            }
            let range = &self.clauses[watch.clause as usize].literals;
            let literals = &mut self.literals[range.start as usize..range.end as usize];
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            watch.blocker = literals[0];
            if trail.is_true(literals[0]) {
                return true;
            }
            if let Some(spare) = literals[2..].iter().position(|&one| !trail.is_false(one)) {
                literals.swap(1, spare + 2);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            outcome = trail.imply(literals[0], Antecedent::Clause(watch.clause));
            true
        });
        self.watches[falsified.index()] = watches;
        outcome
    }
}
