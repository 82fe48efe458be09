//! What one mention of a variable may do to it.
//!
//! A variable is only read where it is indexed, compared, looped over, passed to a function, or asked
//! one of a few known things. Any other mention may change it.

use super::calls::CONVERSIONS;
use super::code::SourceCode;
use super::tokens::TokenKind;
use super::wrapper::Wrapper;
use crate::read::structured::names::Name;

/// No more subscripts and members than this are followed.
pub(super) const LONGEST_CHAIN: usize = 16;
/// Methods that read, by any word of their names.
const READERS: &[&str] = &[
    "all",
    "any",
    "at",
    "begin",
    "char",
    "contains",
    "count",
    "each",
    "empty",
    "end",
    "equals",
    "enumerate",
    "every",
    "filter",
    "find",
    "flat",
    "flatten",
    "get",
    "includes",
    "index",
    "is",
    "items",
    "iter",
    "join",
    "keys",
    "len",
    "length",
    "lower",
    "map",
    "max",
    "min",
    "reduce",
    "rstrip",
    "size",
    "some",
    "split",
    "startswith",
    "string",
    "strip",
    "sum",
    "trim",
    "upper",
    "values",
];
/// Functions that change a row or a cell that they are given.
const WRITERS: &[&str] = &[
    "fill", "memcpy", "memset", "reverse", "scanf", "shuffle", "strcpy", "swap",
];
/// Functions that change a whole table, or make another of it.
const SHAPERS: &[&str] = &[
    "add",
    "append",
    "concatenate",
    "delete",
    "flip",
    "fliplr",
    "flipud",
    "hstack",
    "insert",
    "invert",
    "kron",
    "mirror",
    "not",
    "pad",
    "place",
    "put",
    "remove",
    "repeat",
    "reshape",
    "reversed",
    "roll",
    "rot",
    "rotate",
    "set",
    "sort",
    "sorted",
    "swapaxes",
    "transpose",
    "vstack",
    "zip",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    /// Its cells are written.
    Written,
    /// Another table is made of it.
    Transformed,
    /// It is counted up or down, which leaves alone the cell that it was copied from.
    Updated,
}

/// What the mention of a variable at `index` may do to it.
pub(super) fn change(code: &SourceCode, index: usize) -> Option<Change> {
    let (mut first, mut next, mut subscripts) = (index, index + 1, 0);
    while code.before(first, 1).is_any(&[".", "->"]) && index - first < LONGEST_CHAIN && first > 1 {
        first -= 2;
    }
    // What is done to `np.array(maze)` is done to the maze.
    if code.get(next).is(")")
        && code.before(first, 1).is("(")
        && Wrapper::named(code.before(first, 2).text).is_some()
    {
        next += 1;
    }
    let bare_end = next;
    for _ in 0..LONGEST_CHAIN {
        let (token, member) = (code.get(next), code.get(next + 1));
        if token.is("[") && !token.begins_line() {
            if subscripts == 0 && code.is_slice(next) && !code.get(code.past(next)).assigns() {
                return Some(Change::Transformed);
            }
            subscripts += 1;
            next = code.past(next);
        } else if !token.is_any(&[".", "->"]) || member.kind != TokenKind::Word {
            break;
        } else if member.is_any(&["T", "mT"]) {
            return Some(Change::Transformed);
        } else if !code.get(next + 2).is("(") {
            next += 2;
        } else if subscripts > 1
            || member.is_any(CONVERSIONS)
            || Name::new(member.text).has(READERS)
        {
            next = code.past(next + 2);
            if !member.is_any(&["at", "get"]) && !member.is_any(CONVERSIONS) {
                break;
            }
        } else {
            return Some(Change::Written);
        }
    }
    let (left, right) = (code.before(first, 1), code.get(next));
    let is_bare = next == bare_end;
    let callee = code
        .expression_round(index)
        .filter(|&open| code.get(open).is("("));
    let callee = Name::new(callee.map_or("", |open| code.before(open, 1).text));

    let is_compound = right.kind == TokenKind::Sign
        && right.text.ends_with('=')
        && !right.assigns()
        && !right.is_any(&["==", "===", "!=", "<=", ">=", "~="]);
    let is_declared = || {
        let target = code.target(next, true);
        target.is_some_and(|target| {
            target.name == code.get(index).text && !target.is_partial && !left.is(",")
        }) || left.is(",") && code.get(next + 1).kind == TokenKind::Data
    };
    let begins_statement = code.get(first).begins_line() || left.is_any(&[";", ":"]);
    let is_unpacked =
        right.is(",") && begins_statement && !left.is(":") && code.outer(index).is_none();
    let is_stepped = [left, right].iter().any(|sign| sign.is_any(&["++", "--"]));
    let is_written = right.assigns() && !is_bare && !is_declared()
        || is_compound
        || is_stepped
        || is_unpacked
        || !is_bare && left.is_any(&["del", "delete", ">>"])
        || callee.has(WRITERS);
    // Alone on the left, `*` and `&` make a pointer, or spread a list.
    let is_operand =
        right.is_operator() && !right.is_any(&["?", "&&", "||"]) && !right.begins_line()
            || left.is_any(&["+", "-", "/", "~", "^", "|"])
            || left.is("*")
                && matches!(
                    code.before(first, 2).kind,
                    TokenKind::Number | TokenKind::Data
                );
    if is_bare
        && (is_stepped || is_unpacked || is_compound && code.get(next + 1).kind != TokenKind::Data)
    {
        Some(Change::Updated)
    } else if is_written {
        Some(Change::Written)
    } else {
        (is_bare && (is_operand || callee.has(SHAPERS))).then_some(Change::Transformed)
    }
}
