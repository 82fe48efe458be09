//! Numbers in sentences.

/// `number` and `noun`, with a plural `s` where it belongs.
#[cfg_attr(not(feature = "fronts"), expect(unreachable_pub))]
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A cost to eight decimals, without a fraction if it has none.
#[cfg_attr(not(feature = "fronts"), expect(unreachable_pub))]
pub fn cost(cost: f64) -> String {
    if cost != 0.0 && !(1e-3..1e15).contains(&cost) {
        return format!("{cost:.8e}");
    }
    let digits = format!("{cost:.8}");
    digits.trim_end_matches('0').trim_end_matches('.').into()
}
