//! The calls that leave a table as it is, or nearly.

/// A function that gives back its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrapper {
    Same,
    /// It makes a list of them.
    ListOf,
    Float,
    Integer,
    Dedent,
}

impl Wrapper {
    pub(super) fn named(name: &str) -> Option<Self> {
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_');
        Some(match stem {
            "array" | "asarray" | "matrix" | "tensor" | "Tensor" | "DataFrame" | "list"
            | "tuple" | "set" | "str" | "freeze" | "deepcopy" => Self::Same,
            "of" | "asList" | "listOf" | "arrayOf" | "mutableListOf" | "List" | "Array"
            | "dict" => Self::ListOf,
            "float" => Self::Float,
            "int" | "uint" => Self::Integer,
            "dedent" => Self::Dedent,
            _ if name.ends_with("ArrayOf") => Self::ListOf,
            _ if name.ends_with("Array") && name.contains(char::is_numeric) => Self::Same,
            _ => return None,
        })
    }
}
