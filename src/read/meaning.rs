//! What a symbol can mean, and the legend in which a caller says so.

use std::fmt;

use crate::model::is_cost;
use crate::read::characters::plain;
use crate::read::excerpt::clipped;
use crate::read::numerals::Decimal;
use crate::read::symbol::{Number, Symbol};
use crate::{Direction, Letter, Mark};

const MEANINGS: &str = "wall, floor, start, exit, collect, stop, key:LETTER, door:LETTER, cost:NUMBER, up, down, left, right and portal";

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    Start,
    Mark(Mark),
    /// Floor at this cost.
    Cost(Number),
    /// A portal that leads to the others of its symbol.
    Portal,
    /// A number of a Zip or a Numbrix.
    Clue,
}

/// The meanings that are one word in a legend.
const WORDS: [(&str, Meaning); 11] = [
    ("wall", Meaning::Wall),
    ("floor", Meaning::Floor),
    ("start", Meaning::Start),
    ("exit", Meaning::EXIT),
    ("collect", Meaning::COLLECT),
    ("stop", Meaning::STOP),
    ("up", Meaning::Mark(Mark::Arrow(Direction::Up))),
    ("down", Meaning::Mark(Mark::Arrow(Direction::Down))),
    ("left", Meaning::Mark(Mark::Arrow(Direction::Left))),
    ("right", Meaning::Mark(Mark::Arrow(Direction::Right))),
    ("portal", Meaning::Portal),
];

/// In a legend's own numbers, a lone point or comma is the decimal sign.
fn parse_number(text: &str) -> Option<f64> {
    Decimal::Point.value_of(&text.replace(',', "."))
}

impl Meaning {
    pub(super) const EXIT: Self = Self::Mark(Mark::Exit);
    pub(super) const COLLECT: Self = Self::Mark(Mark::ExitKey);
    pub(super) const STOP: Self = Self::Mark(Mark::Stop);

    fn parse(text: &str) -> Option<Self> {
        let letter = |text: &str| Letter::new(text.parse().ok()?);
        let text = text.to_ascii_lowercase();
        Some(match text.split_once(':') {
            Some(("key", name)) => Self::Mark(Mark::Key(letter(name)?)),
            Some(("door", name)) => Self::Mark(Mark::Door(letter(name)?)),
            Some(("cost", number)) => Self::Cost(Number::new(
                parse_number(number).filter(|&cost| is_cost(cost))?,
            )),
            _ => WORDS.iter().find(|(word, _)| *word == text)?.1,
        })
    }

    /// As a legend writes it.
    pub(super) fn written(self) -> String {
        match self {
            Self::Mark(Mark::Key(letter)) => format!("key:{letter}"),
            Self::Mark(Mark::Door(letter)) => format!("door:{letter}"),
            Self::Cost(cost) => format!("cost:{}", cost.value()),
            _ => {
                let word = WORDS.iter().find(|&&(_, meaning)| meaning == self);
                word.map_or(self.noun(), |(word, _)| word).into()
            }
        }
    }

    pub(super) fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Cost(_))
    }

    /// What is said of a symbol that has it.
    pub(super) fn predicate(self) -> String {
        match self {
            Self::Wall | Self::Floor => format!("is {}", self.noun()),
            Self::Start | Self::EXIT => format!("is the {}", self.noun()),
            Self::COLLECT => "is to be collected".into(),
            Self::Cost(cost) => format!("costs {}", cost.value()),
            _ => format!("is a {}", self.noun()),
        }
    }

    /// In words for people.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Start => "start",
            Self::Cost(_) => "floor with a cost",
            Self::Portal => "portal",
            Self::Clue => "clue",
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

    /// The symbol in quotation marks that `text` begins with, and what follows its `=`.
    fn quoted(text: &str) -> Option<(Self, &str)> {
        let mut rest = text.strip_prefix('"')?;
        let mut symbol = String::new();
        loop {
            let (piece, after) = rest.split_once('"')?;
            symbol += piece;
            match after.strip_prefix('"') {
                Some(more) => rest = more,
                None => return Some((Self::One(Symbol::parse(&symbol)), after.strip_prefix('=')?)),
            }
            symbol.push('"');
        }
    }

    /// As a legend writes it.
    fn written(&self) -> String {
        match self {
            Self::Other => "other".into(),
            Self::Range(least, most) => format!("{}..{}", least.value(), most.value()),
            Self::One(Symbol::SPACE) => "space".into(),
            Self::One(symbol) => {
                let text = symbol.to_string();
                match !text.contains([' ', '"']) && Self::parse(&text).as_ref() == Ok(self) {
                    true => text,
                    false => format!("\"{}\"", text.replace('"', "\"\"")),
                }
            }
        }
    }
}

/// `symbol` as a legend writes it.
pub(super) fn written(symbol: &Symbol) -> String {
    Pattern::One(symbol.clone()).written()
}

/// What the symbols of a file mean, written as entries `SYMBOL=MEANING` apart by blanks.
///
/// A symbol is a character, a number or a word, a range such as `1..40`, `space`, or `other`. One
/// with a blank or a `=` stands in double quotes, in which a quote is doubled. A meaning is
/// `wall`, `floor`, `start`, `exit`, `collect`, `stop`, `key:a`, `door:a`, `cost:2.5`,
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
    pub(super) numbers_are_costs: bool,
}

impl Legend {
    /// This, and what `later` says besides. Where both name a symbol, the later counts.
    #[must_use]
    pub fn and(mut self, later: Self) -> Self {
        self.extend(later);
        self
    }

    /// Each entry's symbol and meaning, as they are written on either side of its `=`.
    pub fn entries(&self) -> impl Iterator<Item = (String, String)> {
        let entries = self.entries.iter();
        entries.map(|(pattern, meaning)| (pattern.written(), meaning.written()))
    }

    pub(super) fn extend(&mut self, later: Self) {
        self.entries.extend(later.entries);
        self.numbers_are_costs |= later.numbers_are_costs;
    }

    pub(super) fn add(&mut self, symbol: Symbol, meaning: Meaning) {
        self.entries.push((Pattern::One(symbol), meaning));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty() && !self.numbers_are_costs
    }

    /// Makes `^`, `v`, `<` and `>` arrows, unless they have entries of their own.
    pub(super) fn add_arrows(&mut self) {
        let arrow = |(symbol, way)| {
            (
                Pattern::One(Symbol::Char(symbol)),
                Meaning::Mark(Mark::Arrow(way)),
            )
        };
        self.entries
            .splice(..0, "^>v<".chars().zip(Direction::ALL).map(arrow));
    }

    /// The symbols that have an entry of their own.
    pub(super) fn own_symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.entries
            .iter()
            .filter_map(|(pattern, _)| match pattern {
                Pattern::One(symbol) => Some(symbol),
                _ => None,
            })
    }

    /// Each symbol that it names, once: the first whole numbers of a range, and for `other` the usual
    /// floor or wall.
    pub(super) fn symbols(&self) -> Vec<Symbol> {
        const OF_A_RANGE: u8 = 26;
        let mut symbols = Vec::new();
        for (pattern, meaning) in &self.entries {
            let named = match pattern {
                Pattern::One(symbol) => vec![symbol.clone()],
                Pattern::Range(least, _) => (0..OF_A_RANGE)
                    .map(|more| least.value().ceil() + f64::from(more))
                    .filter(|&number| pattern.spans(number))
                    .map(Symbol::number)
                    .collect(),
                Pattern::Other => vec![Symbol::Char(if *meaning == Meaning::Wall {
                    '#'
                } else {
                    '.'
                })],
            };
            for symbol in named {
                if !symbols.contains(&symbol) {
                    symbols.push(symbol);
                }
            }
        }
        symbols
    }

    pub(super) fn has_costs(&self) -> bool {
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

    /// The meaning of a symbol that has an entry of its own.
    pub(super) fn own(&self, symbol: &Symbol) -> Option<Meaning> {
        self.latest(|pattern| matches!(pattern, Pattern::One(named) if named == symbol))
    }

    /// The meaning of a symbol that is named, alone or by a range. A flipped tile is named with
    /// its tile.
    pub(super) fn named(&self, symbol: &Symbol) -> Option<Meaning> {
        self.own(symbol).or_else(|| {
            let number = symbol.as_number()?;
            let ranged = self.latest(|pattern| pattern.spans(number));
            ranged.or_else(|| match self.numbers_are_costs {
                true if number > 0.0 && number.is_finite() => {
                    Some(Meaning::Cost(Number::new(number)))
                }
                true => Some(Meaning::Wall),
                false => self.named(&symbol.unflipped()?),
            })
        })
    }

    /// The meaning of a symbol that is named, or else of `other`.
    pub(super) fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        self.named(symbol)
            .or_else(|| self.latest(|pattern| *pattern == Pattern::Other))
    }
}

impl Legend {
    /// The error is the message about the first faulty entry.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        // A file's characters are made plain as it is read, so these must be too.
        let text: String = text.chars().map(plain).collect();
        let mut legend = Self::default();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let quoted = Pattern::quoted(rest);
            let open = quoted.as_ref().map_or(rest, |(_, meaning)| meaning);
            let (word, after) = open.split_once(char::is_whitespace).unwrap_or((open, ""));
            let entry = &rest[..rest.len() - open.len() + word.len()];
            let fault = |why: &str| format!("`{}` is no entry of a legend: {why}", clipped(entry));
            let (pattern, meaning) = match (quoted, word.rsplit_once('=')) {
                (Some((pattern, _)), _) => (pattern, word),
                (None, Some((symbol, meaning))) => {
                    (Pattern::parse(symbol).map_err(fault)?, meaning)
                }
                (None, None) => {
                    return Err(fault(
                        "write SYMBOL=MEANING, and put a symbol with blanks in double quotes",
                    ));
                }
            };
            let meaning =
                Meaning::parse(meaning).ok_or_else(|| match meaning.starts_with("cost") {
                    true => fault("a cost is a number above 0"),
                    false => fault(&format!("the meanings are {MEANINGS}")),
                })?;
            legend.entries.push((pattern, meaning));
            rest = after.trim_start();
        }
        Ok(legend)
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
