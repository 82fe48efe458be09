//! What the cells of a problem's input are written with.

use super::statement::Span;
use crate::read::Legend;
use crate::read::characters::merged_dots;
use crate::read::excerpt::clipped;
use crate::read::meaning::Meaning;
use crate::read::symbol::Symbol;
use crate::{Mark, words};

/// What a cell costs that is free. The searches need costs above 0, and no sum shows this one.
pub(crate) const FREE: f64 = 1e-30;

/// What one symbol says about its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellKind {
    Wall,
    /// With its cost.
    Floor(f64),
    Start,
    /// Stops are visited in the order of this rank.
    Stop(u32),
    Mark(Mark),
}

impl CellKind {
    pub(super) const PLAIN: Self = Self::Floor(1.0);
    pub(crate) const EXIT: Self = Self::Mark(Mark::Exit);

    pub(crate) fn mark(self) -> Option<Mark> {
        match self {
            Self::Stop(_) => Some(Mark::Stop),
            Self::Mark(mark) => Some(mark),
            _ => None,
        }
    }

    pub(super) fn cost(self) -> f64 {
        match self {
            Self::Floor(cost) => cost,
            _ => 1.0,
        }
    }
}

/// How text falls into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cutting {
    /// Each character is one, and blanks do not matter.
    Characters,
    Words,
    /// A blank is a cell too, so each line is a row.
    Lines,
}

#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    legend: Legend,
    pub(crate) cutting: Cutting,
    /// Whether the judge puts a blank between cells.
    pub(crate) is_spaced: bool,
    pub(crate) has_costs: bool,
    /// Every symbol is a number, as those of a header are.
    pub(super) is_numeric: bool,
    /// The symbols of the legend, and the first few of each range.
    pub(crate) named: Vec<(String, CellKind)>,
    /// The costs that numbers may give. If 0 is among them, it is no wall.
    costs: Option<Span>,
    /// What each ASCII character is taken for.
    ascii: Vec<Option<CellKind>>,
}

impl Alphabet {
    /// The error says why no grid can be written with `legend`.
    pub(super) fn new(
        legend: Legend,
        is_spaced: bool,
        costs: Option<Span>,
    ) -> Result<Self, String> {
        let symbols = legend.symbols();
        let long = legend
            .own_symbols()
            .find(|symbol| symbol.as_char().is_none());
        let has_blank = symbols.contains(&Symbol::SPACE);
        let has_words =
            legend.numbers_are_costs || symbols.iter().any(|symbol| symbol.as_char().is_none());
        let cutting = match (is_spaced, long) {
            (false, Some(long)) => {
                let long = clipped(&long.to_string());
                return Err(format!(
                    "`{long}` is several characters, which needs `cells = \"spaced\"`"
                ));
            }
            (true, _) if has_blank => return Err("a blank cannot be one of spaced cells".into()),
            (true, _) if has_words => Cutting::Words,
            _ if has_blank => Cutting::Lines,
            _ => Cutting::Characters,
        };
        let mut alphabet = Self {
            has_costs: legend.has_costs(),
            is_numeric: symbols.iter().all(|symbol| symbol.as_number().is_some()),
            legend,
            cutting,
            is_spaced,
            named: Vec::new(),
            costs,
            ascii: Vec::new(),
        };
        let written = symbols
            .iter()
            .filter(|symbol| is_spaced || symbol.as_char().is_some());
        let named =
            written.filter_map(|symbol| Some((symbol.to_string(), alphabet.of_symbol(symbol)?)));
        alphabet.named = named.collect();
        alphabet.ascii = (0..128)
            .map(|byte| alphabet.of_any_case(char::from(byte)))
            .collect();
        let is_floor = |(_, kind): &(_, CellKind)| matches!(kind, CellKind::Floor(_));
        if !alphabet.numbers_are_costs() && !alphabet.named.iter().any(is_floor) {
            return Err("the `legend` has no symbol for floor".into());
        }
        Ok(alphabet)
    }

    fn of_symbol(&self, symbol: &Symbol) -> Option<CellKind> {
        let has_free = self.costs.as_ref().is_some_and(|costs| costs.contains(&0));
        if has_free && symbol.as_number() == Some(0.0) && self.legend.own(symbol).is_none() {
            return Some(CellKind::Floor(FREE));
        }
        let rank = || match (symbol.as_count(), symbol.as_char()) {
            (Some(number), _) => number.min(u64::from(char::MAX)) as u32,
            (_, Some(character)) => character.into(),
            _ => {
                let earlier = self.legend.own_symbols().take_while(|&own| own != symbol);
                u32::from(char::MAX) + 1 + earlier.count() as u32
            }
        };
        Some(match self.legend.meaning(symbol)? {
            Meaning::Wall => CellKind::Wall,
            Meaning::Floor | Meaning::Clue => CellKind::PLAIN,
            Meaning::Cost(cost) => CellKind::Floor(cost.value()),
            Meaning::Start => CellKind::Start,
            Meaning::STOP => CellKind::Stop(rank()),
            Meaning::Portal => CellKind::Mark(Mark::Portal(rank())),
            Meaning::Mark(mark) => CellKind::Mark(mark),
        })
    }

    /// A letter's case is forgiven, unless it tells keys from doors.
    fn of_any_case(&self, character: char) -> Option<CellKind> {
        let is_blank = character.is_whitespace() || character.is_control();
        if is_blank && (character != ' ' || self.cutting != Cutting::Lines) {
            return None;
        }
        let case_matters = self
            .marks()
            .any(|mark| matches!(mark, Mark::Key(_) | Mark::Door(_)));
        let spellings = [
            character,
            character.to_ascii_uppercase(),
            character.to_ascii_lowercase(),
        ];
        let mut spellings = spellings.into_iter().take(if case_matters { 1 } else { 3 });
        spellings.find_map(|spelling| self.of_symbol(&Symbol::Char(spelling)))
    }

    /// What `word` is, just as it is written.
    pub(crate) fn of_word(&self, word: &str) -> Option<CellKind> {
        self.of_symbol(&Symbol::parse(word))
    }

    #[inline]
    pub(super) fn of_byte(&self, byte: u8) -> Option<CellKind> {
        *self.ascii.get(usize::from(byte))?
    }

    #[inline]
    pub(super) fn of_whole_number(&self, number: u32) -> Option<CellKind> {
        match number {
            ..10 => self.of_byte(b'0' + number as u8),
            _ => self.of_symbol(&Symbol::number(number.into())),
        }
    }

    /// What `character` is taken for, and for how many cells.
    pub(super) fn of_character(&self, character: char) -> Option<(CellKind, usize)> {
        if character.is_ascii() {
            return Some((self.of_byte(character as u8)?, 1));
        }
        let own = self
            .of_any_case(character)
            .filter(|_| character != char::REPLACEMENT_CHARACTER);
        let dots = || self.of_byte(b'.').zip(merged_dots(character));
        own.map(|kind| (kind, 1)).or_else(dots)
    }

    /// Whether `character` is a cell that no number could hold.
    pub(super) fn is_letter(&self, character: char) -> bool {
        !character.is_ascii_digit() && self.of_character(character).is_some()
    }

    /// The symbols that the legend names, walls first.
    pub(in crate::read) fn meanings(&self) -> Vec<(Symbol, Meaning)> {
        let symbols = self.legend.symbols().into_iter();
        let meaning = |symbol: Symbol| {
            self.legend
                .meaning(&symbol)
                .map(|meaning| (symbol, meaning))
        };
        let mut all: Vec<_> = symbols.filter_map(meaning).collect();
        all.sort_by_key(|&(_, meaning)| meaning != Meaning::Wall);
        all
    }

    pub(super) fn names(&self, character: char) -> bool {
        self.legend.own(&Symbol::Char(character)).is_some()
    }

    pub(crate) fn numbers_are_costs(&self) -> bool {
        self.legend.numbers_are_costs
    }

    pub(super) fn has_one_digit_costs(&self) -> bool {
        self.costs.as_ref().is_some_and(|costs| *costs.end() < 10)
    }

    pub(crate) fn has(&self, kind: CellKind) -> bool {
        self.symbols_of(kind).next().is_some()
    }

    pub(crate) fn symbols_of(&self, kind: CellKind) -> impl Iterator<Item = &str> + Clone {
        let named = self.named.iter().filter(move |(_, own)| *own == kind);
        named.map(|(symbol, _)| symbol.as_str())
    }

    /// The first symbol of `kind`, if it is one byte.
    pub(super) fn byte_of(&self, kind: CellKind) -> Option<u8> {
        self.symbols_of(kind)
            .find_map(|symbol| match symbol.as_bytes() {
                &[byte] => Some(byte),
                _ => None,
            })
    }

    /// The mark of each symbol that has one.
    pub(crate) fn marks(&self) -> impl Iterator<Item = Mark> + Clone {
        self.named.iter().filter_map(|(_, kind)| kind.mark())
    }

    pub(crate) fn has_mark(&self, mark: Mark) -> bool {
        self.marks().any(|own| own == mark)
    }

    pub(crate) fn has_portals(&self) -> bool {
        self.marks().any(|mark| matches!(mark, Mark::Portal(_)))
    }

    /// The kinds of its stops, in their order.
    pub(super) fn stops(&self) -> Vec<CellKind> {
        let rank = |(_, kind): &(_, CellKind)| match *kind {
            CellKind::Stop(rank) => Some(rank),
            _ => None,
        };
        let mut ranks: Vec<u32> = self.named.iter().filter_map(rank).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(CellKind::Stop).collect()
    }

    /// What a cell may be, for a message.
    pub(crate) fn in_words(&self, exit: &str) -> String {
        const MOST_LISTED: usize = 12;
        let entry = |(symbol, kind): &(String, CellKind)| {
            let meaning = match *kind {
                CellKind::Wall => "wall".into(),
                CellKind::PLAIN => "floor".into(),
                CellKind::Floor(cost) => format!("a cost of {}", words::cost(cost)),
                CellKind::Start => "the start".into(),
                CellKind::EXIT => format!("the {exit}"),
                marked => marked.mark().map_or("", Mark::noun).into(),
            };
            format!("`{}` for {meaning}", clipped(symbol))
        };
        let mut entries: Vec<String> = self.named.iter().take(MOST_LISTED).map(entry).collect();
        entries.extend(
            (self.named.len() > MOST_LISTED).then(|| "another symbol of the legend".into()),
        );
        entries.extend(
            self.numbers_are_costs()
                .then(|| "a number for its cost".into()),
        );
        match entries.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} or {last}", others.join(", "))
            }
            _ => entries.concat(),
        }
    }
}
