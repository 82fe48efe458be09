//! The score of a layout: the bits that it takes to describe the text, beyond those of a tidy grid.
//!
//! A layout pays for each line that it skips, each row of the wrong length, each symbol that means
//! nothing and each blank that it cannot account for. It is paid back for what would otherwise be
//! chance: a wall round its cells, a size line that fits them, symbols that never touch.
//!
//! A fault is a cost like any other, and not a reason to drop the layout. So a row with a slip in it
//! stays a row, and is reported, because skipping it would cost more.

mod asides;
mod blanks;

pub(super) use self::asides::Aside;
use super::cut::{Cut, Extent};
use super::layout::{Margin, TextLayout};
use super::likeness::Likeness;
use super::likeness::RAGGED;
use super::outline;
use super::page::Page;
use super::specimen::{SAMPLED_CELLS, Specimen};
use crate::read::hints::Genre;
use crate::read::legend::{Basis, Bits, Gloss};
use crate::read::lines::Line;
use crate::read::meaning::Meaning;
use crate::read::symbol::Symbol;

/// Layouts this close to the best are too likely to pass over.
pub(super) const NEAR: Bits = 8;
/// The most that a wall round the cells is worth. A short one could be chance.
const WALLED: Bits = 24;
/// A kind of symbol with no sure meaning.
const ODD_SYMBOL: Bits = 10;
/// Blanks as cells, where something else is floor.
const SECOND_FLOOR: Bits = 14;
/// A cut that leaves no floor or only one column, or goes against what the caller said.
const POINTLESS: Bits = 16;
/// A blank line or column that is dropped, or is a row with nothing to show for it.
const STRAY_BLANK: Bits = 4;
/// Blanks that are dropped though they look meant.
const MEANT_BLANK: Bits = 12;
/// Further faults of one kind are no more surprising.
const MOST_FAULTS: usize = 3;
/// That this many symbols all keep a blank between them is no chance.
const SYMBOLS_BEYOND_CHANCE: usize = 16;

pub(super) struct Weighed {
    pub(super) layout: TextLayout,
    pub(super) bits: Bits,
    /// The lines that it skips, by their index.
    pub(super) asides: Vec<(usize, Aside)>,
    /// Whether rows may be short though something other than a blank is floor.
    pub(super) has_ragged_outline: bool,
}

struct Scales<'a> {
    page: &'a Page<'a, 'a>,
    layout: &'a TextLayout,
    specimen: Specimen<'a>,
    size: [usize; 2],
    has_floor: bool,
}

pub(super) fn weigh(page: &Page, layout: TextLayout, likeness: &[Likeness]) -> Weighed {
    let specimen = Specimen::of(page, &layout);
    let scales = Scales {
        page,
        size: [layout.rows(page).count(), layout.width],
        has_floor: specimen.alphabet.has_floor(),
        layout: &layout,
        specimen,
    };
    let (asides, bits_of_asides) = scales.asides(likeness);
    let has = |wanted| asides.iter().any(|&(_, aside)| aside == wanted);
    let is_walled = scales.is_walled();
    let leads = || scales.specimen.rows.iter().map(|(_, extent)| extent.lead);
    let has_ragged_outline =
        is_walled && layout.cut == Cut::Characters && leads().min() != leads().max();
    let is_square_puzzle = page.hints.genre == Genre::Clues && scales.size[0] == scales.size[1];
    let is_sized = has(Aside::Size) || page.hints.size.is_some();
    let first = page.lines[layout.lines.start];
    let has_lost_indent = matches!(layout.margin, Margin::Indent(blanks) if !first.is_blank() && first.indentation() < blanks);
    let bits = bits_of_asides
        + when(
            has_lost_indent,
            if is_walled { MEANT_BLANK } else { 2 * RAGGED },
        )
        + scales.bits_of_rows(has_ragged_outline)
        + scales.bits_of_symbols()
        + scales.bits_of_cut()
        + scales.bits_of_index(has(Aside::Header))
        + scales.bits_of_blank_lines()
        + if is_sized {
            0
        } else {
            scales.bits_of_blank_columns()
        }
        + when(
            is_walled,
            -WALLED.min(3 * (scales.size[0] + scales.size[1]).min(SAMPLED_CELLS) as Bits - 6),
        )
        + when(is_square_puzzle, -6)
        + when(layout.has_neighbour, 2 * STRAY_BLANK);
    Weighed {
        layout,
        bits,
        asides,
        has_ragged_outline,
    }
}

fn when(is_so: bool, bits: Bits) -> Bits {
    if is_so { bits } else { 0 }
}

fn for_each(count: usize, bits: Bits) -> Bits {
    count.min(MOST_FAULTS) as Bits * bits
}

impl Scales<'_> {
    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.specimen
            .rows
            .iter()
            .map(|&(index, _)| self.page.lines[index])
    }

    fn extents(&self) -> impl Iterator<Item = Extent> {
        self.specimen.rows.iter().map(|&(_, extent)| extent)
    }

    fn bits_of_rows(&self, has_ragged_outline: bool) -> Bits {
        let width = self.layout.width;
        let may_be_short =
            self.layout.cut.has_blank_cells() && (!self.has_floor || has_ragged_outline);
        let is_ragged = |&&(index, extent): &&(usize, Extent)| {
            extent.filled > width
                || extent.all < width && (!may_be_short || self.page.has_prose(index))
        };
        let rows = &self.specimen.rows;
        let wordy = rows
            .iter()
            .filter(|&&(index, _)| self.page.has_prose(index));
        // Where a file keeps its blanks, it keeps all of them.
        let keeps_blanks = self.extents().any(|extent| extent.all > extent.filled);
        let short = self
            .extents()
            .filter(|extent| may_be_short && keeps_blanks && extent.all < width);
        for_each(rows.iter().filter(is_ragged).count(), RAGGED)
            + for_each(wordy.count(), 4)
            + for_each(short.count(), 3)
    }

    fn bits_of_symbols(&self) -> Bits {
        let entries = &self.specimen.alphabet.entries;
        let is_odd = |entry: &&Gloss| {
            entry.is_unsure() || entry.ground == Basis::Covered && entry.symbol.is_word()
        };
        // A table of numbers or of names lacks one legend, however many they are.
        let is_value = |entry: &&Gloss| match &entry.symbol {
            Symbol::Word(word) => word
                .chars()
                .all(|symbol| symbol.is_alphabetic() || " _".contains(symbol)),
            other => other.as_number().is_some(),
        };
        let (values, others): (Vec<&Gloss>, _) = entries.iter().filter(is_odd).partition(is_value);
        let scraps = others.iter().filter(|entry| entry.symbol.is_word()).count();
        let counted = |meaning| {
            entries
                .iter()
                .filter(move |entry| entry.means(meaning) && entry.ground == Basis::Usual)
        };
        let skips_a_stop = counted(Meaning::STOP)
            .zip(1..)
            .any(|(entry, number)| entry.symbol.as_count() != Some(number));
        let cells = (self.size[0] * self.size[1]) as u64;
        let has_bad_clue = counted(Meaning::Clue)
            .any(|entry| entry.count > 1 || entry.symbol.as_count() > Some(cells));
        (others.len() + usize::from(!values.is_empty())).min(2 * MOST_FAULTS) as Bits * ODD_SYMBOL
            + when(skips_a_stop, NEAR - 2)
            + when(scraps > 0, ODD_SYMBOL)
            + when(has_bad_clue, 2 * ODD_SYMBOL)
    }

    fn bits_of_cut(&self) -> Bits {
        let Self {
            page,
            layout,
            specimen,
            ..
        } = self;
        let hints = page.hints;
        let has_clues = hints.genre == Genre::Clues;
        let insides = || self.lines().map(|line| layout.inside(line).0);
        let is_spaced = insides().any(|line| line.text.trim_start().contains([' ', '\t']));
        let are_blanks_walls = hints.spells(&Symbol::SPACE) && hints.may_be_wall(&Symbol::SPACE);
        let is_blank_named = are_blanks_walls
            || hints.spells(&Symbol::SPACE) && matches!(layout.cut, Cut::Fields(_));
        let has_blank_cells = specimen.alphabet.entry(&Symbol::SPACE).is_some();
        let lacks_floor = !has_clues
            && !self.has_floor
            && !specimen.alphabet.entries.iter().any(Gloss::is_unsure);
        let drops_blanks = !layout.cut.has_blank_cells()
            && self
                .lines()
                .any(|line| line.untrimmed.contains([' ', '\t']));
        let is_named_word = |word: &str| {
            word.chars().nth(1).is_some()
                && Symbol::parse(word).as_char().is_none()
                && hints.spells(&Symbol::parse(word))
        };
        let splits_a_word = layout.cut.is_by_character()
            && insides()
                .flat_map(|line| line.words().take(SAMPLED_CELLS))
                .any(is_named_word);
        let own = match layout.cut {
            Cut::Words if has_clues => when(layout.width == 1, STRAY_BLANK),
            Cut::Words | Cut::Fields(_) => when(layout.width == 1, 4 * POINTLESS),
            Cut::Characters if has_clues => when(has_blank_cells, 2 * POINTLESS),
            Cut::Characters => when(
                specimen.alphabet.entry(&Symbol::Char('\t')).is_some(),
                2 * POINTLESS,
            ),
            Cut::Joined if is_spaced => {
                let are_bits =
                    insides().all(|line| line.text.bytes().all(|byte| b"01SE \t".contains(&byte)));
                if are_bits && !hints.legend.has_costs() {
                    MEANT_BLANK
                } else {
                    2 * RAGGED
                }
            }
            Cut::Joined => 0,
            Cut::Spaced(_) if page.are_blanks_meant() => POINTLESS - 1,
            Cut::Spaced(_) => NEAR - 1 - specimen.symbol_count().min(SYMBOLS_BEYOND_CHANCE) as Bits,
        };
        let has_two_floors = has_blank_cells && self.has_floor && !is_blank_named;
        let mut words = insides().flat_map(|line| line.text.split(' ').take(SAMPLED_CELLS));
        let is_gapped = layout.cut == Cut::Characters
            && is_spaced
            && words.all(|word| word.chars().nth(1).is_none());
        own + when(has_two_floors, SECOND_FLOOR + when(is_gapped, RAGGED))
            + when(drops_blanks && (lacks_floor || are_blanks_walls), POINTLESS)
            + when(splits_a_word, 2 * POINTLESS)
    }

    /// Whether the first column is all blank, and whether the last is.
    fn blank_sides(&self) -> [bool; 2] {
        [
            self.extents().all(|extent| extent.lead > 0),
            self.extents()
                .all(|extent| extent.filled < self.layout.width),
        ]
    }

    fn is_walled(&self) -> bool {
        let Specimen {
            sheet, alphabet, ..
        } = &self.specimen;
        if self.blank_sides().contains(&true) || self.extents().any(|extent| extent.filled == 0) {
            return false;
        }
        // Walls that are still to be named show themselves in the corner.
        let corner = sheet
            .cells()
            .map(|(_, code)| code)
            .find(|&code| sheet.symbol(code) != Symbol::SPACE);
        let corner = corner.filter(|_| {
            !alphabet
                .entries
                .iter()
                .any(|entry| entry.means(Meaning::Wall))
        });
        let mut is_wall = vec![false; sheet.code_count()];
        for entry in &alphabet.entries {
            is_wall[entry.code] =
                entry.means(Meaning::Wall) || entry.is_unsure() && Some(entry.code) == corner;
        }
        outline::is_walled(sheet, &is_wall)
    }
}
