//! What the search holds true for now, in the order in which it came to, and why.

use std::ops::Not;

/// A variable or its negation. Variable 0 is always true; then come the edges, then the labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) const TRUE: Self = Self(0);
    pub(super) const FALSE: Self = Self(1);

    pub(super) fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Itself if `holds`, else its negation.
    pub(super) fn signed(self, holds: bool) -> Self {
        Self(self.0 ^ u32::from(!holds))
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        self.signed(false)
    }
}

/// Where to find the false literals that, with the one implied, make a clause that every solution
/// satisfies.
#[derive(Clone, Copy, Debug)]
pub(super) enum Antecedent {
    /// There are none: this is a guess, or a fact before any guess.
    Given,
    Single(Literal),
    Clause(u32),
    /// In [`Assignment::listed`].
    Listed {
        start: u32,
        end: u32,
    },
    /// The edge would close a cycle.
    Cycle,
    /// Without the edge, the floor would fall apart.
    Cut,
}

/// A literal that is implied, and false.
pub(super) struct Conflict {
    pub(super) literal: Literal,
    pub(super) cause: Antecedent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Truth {
    Open = 0,
    False = 1,
    True = 1 << 4,
}

/// Which of four literals are false and which true, one bit each.
pub(super) struct Quartet {
    pub(super) are_false: u8,
    pub(super) are_true: u8,
}

/// The lengths of the trail's lists just before a guess.
struct Checkpoint {
    literals: usize,
    listed: usize,
}

pub(super) struct Assignment {
    values: Vec<Truth>,
    /// For each variable, the guesses that stood when it was set.
    pub(super) levels: Vec<u32>,
    pub(super) causes: Vec<Antecedent>,
    pub(super) literals: Vec<Literal>,
    pub(super) listed: Vec<Literal>,
    guesses: Vec<Checkpoint>,
}

impl Assignment {
    pub(super) fn new(variables: usize) -> Self {
        let mut trail = Self {
            values: vec![Truth::Open; 2 * variables],
            levels: vec![0; variables],
            causes: vec![Antecedent::Given; variables],
            literals: Vec::with_capacity(variables),
            listed: Vec::new(),
            guesses: Vec::new(),
        };
        trail.set(Literal::TRUE, Antecedent::Given);
        trail
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] == Truth::True
    }

    #[inline]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] == Truth::False
    }

    #[inline]
    pub(super) fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == Truth::Open
    }

    #[inline(always)]
    pub(super) fn quartet(&self, literals: [Literal; 4]) -> Quartet {
        let bit = |place: usize| (self.values[literals[place].index()] as u8) << place;
        let bits = bit(0) | bit(1) | bit(2) | bit(3);
        Quartet {
            are_false: bits & 0xf,
            are_true: bits >> 4,
        }
    }

    pub(super) fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    pub(super) fn level_of(&self, literal: Literal) -> u32 {
        self.levels[literal.variable()]
    }

    #[inline]
    fn set(&mut self, literal: Literal, cause: Antecedent) {
        self.values[literal.index()] = Truth::True;
        self.values[(!literal).index()] = Truth::False;
        self.levels[literal.variable()] = self.level();
        self.causes[literal.variable()] = cause;
        self.literals.push(literal);
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        self.guesses.push(Checkpoint {
            literals: self.literals.len(),
            listed: self.listed.len(),
        });
        self.set(literal, Antecedent::Given);
    }

    #[inline]
    pub(super) fn imply(&mut self, literal: Literal, cause: Antecedent) -> Result<(), Conflict> {
        match self.values[literal.index()] {
            Truth::Open => self.set(literal, cause),
            Truth::True => {}
            Truth::False => return Err(Conflict { literal, cause }),
        }
        Ok(())
    }

    /// A cause made of `literals`, which are false. It lasts as long as the latest guess.
    #[inline]
    pub(super) fn list(&mut self, literals: &[Literal]) -> Antecedent {
        let start = self.listed.len() as u32;
        self.listed.extend_from_slice(literals);
        let end = self.listed.len() as u32;
        Antecedent::Listed { start, end }
    }

    /// Keeps the first `level` guesses and what follows from them.
    pub(super) fn undo(&mut self, level: u32, mut on_undone: impl FnMut(Literal)) {
        let Some(kept) = self.guesses.drain(level as usize..).next() else {
            return;
        };
        self.listed.truncate(kept.listed);
        for literal in self.literals.drain(kept.literals..) {
            self.values[literal.index()] = Truth::Open;
            self.values[(!literal).index()] = Truth::Open;
            on_undone(literal);
        }
    }
}
