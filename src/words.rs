//! Numbers in sentences.

/// `number` and `noun`, with a plural `s` where it belongs.
#[cfg_attr(not(feature = "fronts"), expect(unreachable_pub))]
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
