//! One way to spell a maze: a symbol for each cell, and hints for what those leave out.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{MazeText, TextHints, Unwritable};
use crate::read::Draft;
use crate::{Cell, Mark};

/// Symbols that mean nothing to the reader. After them come as many ideographs as are needed.
const SPARE: &str = "~%&$!?";
const MORE_SPARE: std::ops::Range<char> = '\u{4e00}'..'\u{9fa5}';

/// How much is left to the reader's guesses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Style {
    /// The legend has only what has no usual symbol.
    Usual,
    /// It has every symbol.
    Named,
    /// Besides, each cell is one character, the place of the first is given, and stops are hints.
    Pinned,
}

impl Style {
    pub(super) const PLAINEST_FIRST: [Self; 3] = [Self::Usual, Self::Named, Self::Pinned];
}

struct Speller<'a> {
    draft: &'a Draft,
    style: Style,
    labels: FxHashMap<Cell, String>,
    /// The symbol of each meaning. Portals are told apart by their number.
    symbols: FxHashMap<(String, u32), char>,
    taken: FxHashSet<char>,
    spare: Box<dyn Iterator<Item = char>>,
    legend: Vec<String>,
    hints: TextHints,
}

pub(super) fn write(draft: &Draft, style: Style) -> Result<MazeText, Unwritable> {
    let mut speller = Speller {
        draft,
        style,
        labels: FxHashMap::default(),
        symbols: FxHashMap::default(),
        taken: FxHashSet::default(),
        spare: Box::new(SPARE.chars().chain(MORE_SPARE)),
        legend: Vec::new(),
        hints: TextHints::default(),
    };
    speller.spell_costs()?;
    speller.spell_fixed_marks()?;
    speller.spell_ends()?;
    speller.spell_stops();
    Ok(speller.finish())
}

impl Speller<'_> {
    /// A few costs get a symbol each, and more are written as numbers. Cells that cost 1 stay free.
    fn spell_costs(&mut self) -> Result<(), Unwritable> {
        let Some(costs) = &self.draft.costs else {
            return Ok(());
        };
        let grid = &self.draft.grid;
        let costly = || grid.floor_cells().filter(|&cell| costs.of(cell) != 1.0);
        let kinds: BTreeSet<u64> = costly().map(|cell| costs.of(cell).to_bits()).collect();
        // A drawing has no room for fractions.
        let takes_numbers = !grid.has_thin_walls() && self.style != Style::Pinned;
        self.hints.costs = kinds.is_empty() || kinds.len() > SPARE.len() && takes_numbers;
        for cell in costly() {
            let cost = costs.of(cell);
            if self.hints.costs {
                self.labels.insert(cell, cost.to_string());
            } else {
                self.put(cell, (format!("cost:{cost}"), 0), None, false)?;
            }
        }
        Ok(())
    }

    /// The marks that no hint can place. Keys and doors go first, so that they keep their letters.
    fn spell_fixed_marks(&mut self) -> Result<(), Unwritable> {
        let mut marks = self.draft.marks.clone();
        marks.sort_by_key(|&(cell, mark)| (!has_letter(mark), mark, cell));
        marks.dedup();
        for (cell, mark) in marks {
            let (meaning, symbol, is_usual) = match mark {
                Mark::Exit | Mark::Stop => continue,
                Mark::ExitKey => ("collect".into(), Some('K'), true),
                Mark::Key(letter) => (format!("key:{letter}"), Some(letter.key()), true),
                Mark::Door(letter) => (format!("door:{letter}"), Some(letter.door()), true),
                Mark::Arrow(way) => {
                    let name = ["up", "right", "down", "left"][way as usize];
                    (name.into(), Some(['^', '>', 'v', '<'][way as usize]), false)
                }
                Mark::Portal(number) => {
                    let own = char::from_u32(number).filter(char::is_ascii_alphabetic);
                    ("portal".into(), own, false)
                }
            };
            if self.labels.contains_key(&cell) {
                let costs = self.draft.costs.as_ref();
                let has_cost = costs.is_some_and(|costs| costs.of(cell) != 1.0);
                return Err(Unwritable::SharedCell {
                    mark: mark.noun(),
                    cell,
                    other: if has_cost { "a cost" } else { "another mark" },
                });
            }
            let number = if let Mark::Portal(number) = mark {
                number
            } else {
                0
            };
            self.put(cell, (meaning, number), symbol, is_usual)?;
        }
        Ok(())
    }

    fn spell_ends(&mut self) -> Result<(), Unwritable> {
        let has_letters = self.draft.marks.iter().any(|&(_, mark)| has_letter(mark));
        let [start_symbol, exit_symbol] = if has_letters { ['@', '^'] } else { ['S', 'E'] };
        match self.draft.start {
            Some(start) if self.are_free(&[start]) => {
                self.put(start, ("start".into(), 0), Some(start_symbol), true)?;
            }
            start => self.hints.from = start,
        }
        let exits = self.cells_marked(Mark::Exit);
        if !self.are_free(&exits) {
            self.hints.to = exits;
            return Ok(());
        }
        for exit in exits {
            self.put(exit, ("exit".into(), 0), Some(exit_symbol), true)?;
        }
        Ok(())
    }

    fn spell_stops(&mut self) {
        let stops = self.cells_marked(Mark::Stop);
        if self.hints.costs || self.style == Style::Pinned || !self.are_free(&stops) {
            self.hints.via = stops;
        } else {
            let numbers = (1_u64..).map(|number| number.to_string());
            self.labels.extend(stops.into_iter().zip(numbers));
        }
    }

    fn finish(mut self) -> MazeText {
        let grid = &self.draft.grid;
        if self.style == Style::Pinned {
            self.hints.origin = !grid.has_thin_walls();
            self.legend.push("#=wall .=floor".into());
        }
        self.hints.legend = self.legend.join(" ");
        let widths = self.labels.values().map(|label| label.chars().count());
        let width = widths.max().unwrap_or(1);
        let label = |cell| self.labels.get(&cell).map(String::as_str);
        let mut text = String::new();
        grid.write_text(&mut text, width, width > 1, label)
            .expect("a string takes any text");
        MazeText {
            text,
            hints: self.hints,
        }
    }

    /// Gives `cell` the symbol of `meaning`, which is `wish` unless another meaning has that.
    fn put(
        &mut self,
        cell: Cell,
        meaning: (String, u32),
        wish: Option<char>,
        is_usual: bool,
    ) -> Result<(), Unwritable> {
        let symbol = match self.symbols.get(&meaning) {
            Some(&symbol) => symbol,
            None => {
                let granted = wish.filter(|&wish| self.taken.insert(wish));
                let symbol = granted.or_else(|| self.spare.next());
                let symbol = symbol.ok_or(Unwritable::Misread)?;
                if !is_usual || granted.is_none() || self.style > Style::Usual {
                    self.legend.push(format!("{symbol}={}", meaning.0));
                }
                self.symbols.insert(meaning, symbol);
                symbol
            }
        };
        self.labels.insert(cell, symbol.into());
        Ok(())
    }

    fn cells_marked(&self, wanted: Mark) -> Vec<Cell> {
        let marks = self.draft.marks.iter();
        let marked = marks.filter(|&&(_, mark)| mark == wanted);
        marked.map(|&(cell, _)| cell).collect()
    }

    /// Whether each of `cells` can have a label of its own.
    fn are_free(&self, cells: &[Cell]) -> bool {
        let mut seen = FxHashSet::default();
        cells
            .iter()
            .all(|cell| !self.labels.contains_key(cell) && seen.insert(cell))
    }
}

fn has_letter(mark: Mark) -> bool {
    matches!(mark, Mark::Key(_) | Mark::Door(_))
}
