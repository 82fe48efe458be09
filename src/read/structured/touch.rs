//! Code that touches a value, so that what is written is not what the program holds.

use super::document::DocumentText;
use crate::read::Diagnostic;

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

impl Touch {
    pub(super) fn fault(self, source: DocumentText) -> Diagnostic {
        let message = match self.cause {
            Intrusion::Code => "this is code that touches the table",
            Intrusion::Call => "this call may change the table",
            Intrusion::Comprehension => "the table is made by a loop",
            Intrusion::Conditional => "a condition decides what is in the table",
            Intrusion::Octal => "this number begins with 0, so C reads it as octal",
            Intrusion::Cast => "this type changes some cells of the table",
            Intrusion::Unfilled => "the table may not have the size that is declared here",
            Intrusion::Elision => "`...` stands for cells that were left out",
            Intrusion::Apart => {
                "this row stands apart from those above, and may begin another grid"
            }
            Intrusion::Statement => "this may change the table, or make another maze of it",
            Intrusion::Redefinition => "the table is replaced here",
        };
        source.fault(self.at, message).with_help(match self.cause {
            Intrusion::Elision => "save the whole array, as numpy's `save` or `tolist` do",
            Intrusion::Apart => "keep one grid in the file, or put brackets round each",
            _ => "code is not run: put the finished table in a file of its own",
        })
    }
}
