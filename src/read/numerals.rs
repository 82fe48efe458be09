//! Numbers as spreadsheets show them, where `1,000` and `1.000` may each be one or a thousand.

use std::borrow::Cow;

/// Which sign a file puts before its decimals. The other sets its thousands apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decimal {
    Unknown,
    Point,
    Comma,
}

impl Decimal {
    /// The number that `word` is. `None` if it is none, is beyond what an `f64` holds, or has a value
    /// that hangs on a sign that is unknown.
    pub(super) fn value_of(self, word: &str) -> Option<f64> {
        match (values(word), self) {
            ([only, None] | [None, only], _) => only,
            ([point, _], Self::Point) => point,
            ([_, comma], Self::Comma) => comma,
            ([point, comma], Self::Unknown) => point.filter(|_| point == comma),
        }
    }

    /// The two values of a `word` that has two: with a decimal point, and with a decimal comma.
    pub(super) fn both_values(word: &str) -> Option<[f64; 2]> {
        match values(word) {
            [Some(point), Some(comma)] if point != comma => Some([point, comma]),
            _ => None,
        }
    }

    pub(super) fn is_needed_for(word: &str) -> bool {
        Self::both_values(word).is_some()
    }
}

/// What `word` is with a decimal point, and with a decimal comma.
fn values(word: &str) -> [Option<f64>; 2] {
    if !word.contains(['.', ',', ' ']) {
        return [plain(word); 2];
    }
    if word.contains(' ') {
        return [value(word, '.', ' '), value(word, ',', ' ')];
    }
    [value(word, '.', ','), value(word, ',', '.')]
}

fn value(word: &str, decimal: char, thousands: char) -> Option<f64> {
    let (whole, fraction) = word.split_once(decimal).unwrap_or((word, ""));
    let mut groups = whole.trim_start_matches(['-', '+', '−']).split(thousands);
    let first = groups.next()?;
    let is_grouped = whole.contains(thousands);
    let is_group =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    if is_grouped
        && !((1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(is_group))
    {
        return None;
    }
    match decimal {
        '.' if !is_grouped => plain(word),
        // A comma at either end sets a cell apart.
        ',' if first.is_empty() || word.ends_with(',') || fraction.contains(thousands) => None,
        _ => plain(&word.replace(thousands, "").replace(decimal, ".")),
    }
}

/// As Rust spells a number, with a hyphen or a minus sign.
fn plain(word: &str) -> Option<f64> {
    let word: Cow<str> = match word.strip_prefix('−') {
        Some(rest) => format!("-{rest}").into(),
        None => word.into(),
    };
    let number: f64 = word.parse().ok()?;
    let mantissa = || word.split(['e', 'E']).next().unwrap_or_default();
    let is_rounded_away = (number == 0.0 || number.is_infinite())
        && mantissa().contains(|digit| ('1'..='9').contains(&digit));
    (!number.is_nan() && !is_rounded_away).then_some(number)
}

/// What the numbers of one table show of its decimal sign.
#[derive(Default)]
pub(super) struct DecimalSigns {
    shows_point: bool,
    shows_comma: bool,
    /// Some number has neither sign.
    has_bare_number: bool,
    /// Some number of two values ends in 0, as no program writes beside a bare one.
    has_needless_zero: bool,
    has_doubtful_comma: bool,
}

impl DecimalSigns {
    pub(super) fn add(&mut self, word: &str) {
        match values(word) {
            [None, None] => {}
            [Some(_), None] => self.shows_point = true,
            [None, Some(_)] => self.shows_comma = true,
            [point, comma] if point == comma => {
                self.has_bare_number |= point.is_some_and(f64::is_finite)
            }
            _ => {
                self.has_needless_zero |= word.ends_with('0');
                self.has_doubtful_comma |= word.contains(',');
            }
        }
    }

    /// Programs write a point, and set no thousands apart. A spreadsheet may do either.
    pub(super) fn decimal(&self, is_from_spreadsheet: bool) -> Decimal {
        let may_be_typed = is_from_spreadsheet
            || self.has_doubtful_comma
            || self.has_bare_number && self.has_needless_zero;
        match (self.shows_point, self.shows_comma) {
            (true, false) => Decimal::Point,
            (false, true) => Decimal::Comma,
            (false, false) if !may_be_typed => Decimal::Point,
            _ => Decimal::Unknown,
        }
    }
}
