//! Code that touches a value, so that what is written is not what the program holds.

#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// The byte where the code begins.
    pub(super) at: usize,
    pub(super) cause: Intrusion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intrusion {
    /// Whatever is no data and has no cause of its own.
    Code,
    Call,
    Comprehension,
    Conditional,
    Octal,
    Cast,
    Unfilled,
    Elision,
    /// A row that other text parts from the rows above it.
    Apart,
    Statement,
    /// Another literal is given the same name.
    Redefinition,
}
