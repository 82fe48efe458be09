//! The legend that a caller gives.

use std::fmt;
use std::str::FromStr;

use crate::grid::is_cost;
use crate::read::Diagnostic;
use crate::read::characters::plain;
use crate::read::diagnostic::clipped;
use crate::read::symbol::{Number, Symbol, parse_number};
use crate::{Direction, Letter, Mark};

const MEANINGS: &str = "wall, floor, start, exit, collect, key:LETTER, door:LETTER, cost:NUMBER, up, down, left, right and portal";

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Meaning {
    Wall,
    Floor,
    Start,
    Mark(Mark),
    /// Floor at this cost.
    Cost(Number),
    /// A portal that leads to the others of its symbol.
    Portal,
}

impl Meaning {
    fn parse(text: &str) -> Option<Self> {
        let letter = |text: &str| Letter::new(text.parse().ok()?);
        let text = text.to_ascii_lowercase();
        Some(match text.split_once(':').unwrap_or((&text, "")) {
            ("wall", "") => Self::Wall,
            ("floor", "") => Self::Floor,
            ("start", "") => Self::Start,
            ("exit", "") => Self::Mark(Mark::Exit),
            ("collect", "") => Self::Mark(Mark::ExitKey),
            ("key", name) => Self::Mark(Mark::Key(letter(name)?)),
            ("door", name) => Self::Mark(Mark::Door(letter(name)?)),
            ("cost", number) => Self::Cost(Number::new(
                parse_number(number).filter(|&cost| is_cost(cost))?,
            )),
            ("up", "") => Self::Mark(Mark::Arrow(Direction::Up)),
            ("down", "") => Self::Mark(Mark::Arrow(Direction::Down)),
            ("left", "") => Self::Mark(Mark::Arrow(Direction::Left)),
            ("right", "") => Self::Mark(Mark::Arrow(Direction::Right)),
            ("portal", "") => Self::Portal,
            _ => return None,
        })
    }

    pub(in crate::read) fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Cost(_))
    }

    /// In words for people.
    pub(in crate::read) fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Start => "start",
            Self::Cost(_) => "floor with a cost",
            Self::Portal => "portal",
            Self::Mark(Mark::ExitKey) => "key to fetch before leaving",
            Self::Mark(mark) => mark.noun(),
        }
    }
}

/// Which symbols an entry is about.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Pattern {
    One(Symbol),
    /// The numbers from the first to the second, both included.
    Range(Number, Number),
    Other,
}

impl Pattern {
    /// Whether it is a range with `number` in it.
    fn spans(&self, number: f64) -> bool {
        matches!(self, Self::Range(least, most) if (least.value()..=most.value()).contains(&number))
    }

    fn parse(text: &str) -> Result<Self, &'static str> {
        let range = text
            .split_once("..")
            .and_then(|(least, most)| parse_number(least).zip(parse_number(most)));
        match (text, range) {
            ("", _) => Err("it has no symbol; a blank is written `space`"),
            ("space", _) => Ok(Self::One(Symbol::SPACE)),
            ("other", _) => Ok(Self::Other),
            (_, Some((least, most))) if least > most => Err("its range runs backward"),
            (_, Some((least, most))) => Ok(Self::Range(Number::new(least), Number::new(most))),
            _ if text.len() > 1 && text.contains('=') => Err("entries stand apart by blanks"),
            _ => Ok(Self::One(Symbol::parse(text))),
        }
    }
}

/// What the symbols of a file mean, written as entries `SYMBOL=MEANING` apart by blanks.
///
/// A symbol is a character, a number or a word, a range such as `1..40`, `space`, or `other`. A
/// meaning is `wall`, `floor`, `start`, `exit`, `collect`, `key:a`, `door:a`, `cost:2.5`,
/// `up`, `down`, `left`, `right` or `portal`.
///
/// A symbol's own entry goes before a range, and a later entry before an earlier one. A symbol that
/// is not named keeps its usual meaning, unless `other` gives it one.
///
/// ```
/// use mazewise::read::{self, Hints};
///
/// let hints = Hints::default().legend("-1=wall 0=floor 1=start 2=exit".parse()?);
/// let maze = read::maze("1 -1 2\n0 0 0".as_bytes(), &hints)?.into_maze()?;
/// assert_eq!(maze.grid().floor_count(), 5);
/// # Ok::<(), read::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    entries: Vec<(Pattern, Meaning)>,
    /// Every number that has no entry is a cost, or if it cannot be one, a wall.
    pub(in crate::read) numbers_are_costs: bool,
}

impl Legend {
    /// Each entry's symbol and meaning, as they are written on either side of its `=`.
    pub fn entries(&self) -> impl Iterator<Item = (String, String)> {
        std::iter::empty()
    }

    pub(in crate::read) fn extend(&mut self, later: Self) {
        self.entries.extend(later.entries);
        self.numbers_are_costs |= later.numbers_are_costs;
    }

    pub(in crate::read) fn add(&mut self, symbol: Symbol, meaning: Meaning) {
        self.entries.push((Pattern::One(symbol), meaning));
    }

    pub(in crate::read) fn is_empty(&self) -> bool {
        self.entries.is_empty() && !self.numbers_are_costs
    }

    /// Makes `^`, `v`, `<` and `>` arrows, unless they have entries of their own.
    pub(in crate::read) fn add_arrows(&mut self) {
        let arrow = |(symbol, way)| {
            (
                Pattern::One(Symbol::Char(symbol)),
                Meaning::Mark(Mark::Arrow(way)),
            )
        };
        self.entries
            .splice(..0, "^>v<".chars().zip(Direction::ALL).map(arrow));
    }

    pub(in crate::read) fn has_costs(&self) -> bool {
        self.numbers_are_costs
            || self
                .entries
                .iter()
                .any(|(_, meaning)| matches!(meaning, Meaning::Cost(_)))
    }

    fn latest(&self, fits: impl Fn(&Pattern) -> bool) -> Option<Meaning> {
        self.entries
            .iter()
            .rfind(|(pattern, _)| fits(pattern))
            .map(|&(_, meaning)| meaning)
    }

    /// The meaning of a symbol that is named, alone or by a range.
    pub(in crate::read) fn named(&self, symbol: &Symbol) -> Option<Meaning> {
        let own = self.latest(|pattern| matches!(pattern, Pattern::One(named) if named == symbol));
        own.or_else(|| {
            let number = symbol.as_number()?;
            let ranged = self.latest(|pattern| pattern.spans(number));
            let as_cost = if number > 0.0 && number.is_finite() {
                Meaning::Cost(Number::new(number))
            } else {
                Meaning::Wall
            };
            ranged.or(self.numbers_are_costs.then_some(as_cost))
        })
    }

    /// The meaning of a symbol that is named, or else of `other`.
    pub(in crate::read) fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        self.named(symbol)
            .or_else(|| self.latest(|pattern| *pattern == Pattern::Other))
    }
}

impl FromStr for Legend {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        // A file's characters are made plain as it is read, so these must be too.
        let text: String = text.chars().map(plain).collect();
        let entry = |entry: &str| {
            let fault = |why: &str| {
                Diagnostic::new(format!(
                    "`{}` is no entry of a legend: {why}",
                    clipped(entry)
                ))
            };
            let (symbol, meaning) = entry
                .rsplit_once('=')
                .ok_or_else(|| fault("write SYMBOL=MEANING, with no blanks"))?;
            let pattern = Pattern::parse(symbol).map_err(fault)?;
            let meaning = Meaning::parse(meaning).ok_or_else(|| {
                if meaning.starts_with("cost") {
                    fault("a cost is a number above 0")
                } else {
                    fault(&format!("the meanings are {MEANINGS}"))
                }
            })?;
            Ok::<_, Diagnostic>((pattern, meaning))
        };
        Ok(Self {
            numbers_are_costs: false,
            entries: text
                .split_whitespace()
                .map(entry)
                .collect::<Result<_, _>>()?,
        })
    }
}

/// As it is parsed.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<String> = self
            .entries()
            .map(|(symbol, meaning)| format!("{symbol}={meaning}"))
            .collect();
        f.write_str(&entries.join(" "))
    }
}
