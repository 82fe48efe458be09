//! Lists the layouts that a text could have, leaving out only the hopeless and what the caller rules out.

use std::ops::Range;

use super::cut::{ColumnStops, Cut, Extent};
use super::labels;
use super::layout::{BlankRows, Margin, TextLayout, spells_cells};
use super::likeness::Likeness;
use super::page::{Page, RowWrapping};
use super::size_line::SizeLine;
use super::specimen::{Specimen, sampled_rows};
use crate::read::hints::Genre;
use crate::read::legend::Bits;
use crate::read::sheet::commonest;
use crate::read::symbol::Symbol;

/// No wall round a grid makes up for a first or a last row that is this much worse than the best.
const HOPELESS: Bits = 38;
const MOST_ENDS: usize = 5;
/// A size far beyond the rows is a wrong one, and no reason to make room.
const MOST_SPARE_COLUMNS: usize = 64;
/// Fewer symbols than this keep their distance by chance, unless one is a wall.
const FEWEST_SPACED: usize = 6;

/// The cuts that the sample allows, the plainest first. Lattices are found from `Characters`.
pub(super) fn cuts(page: &Page) -> Vec<Cut> {
    let lines_with = |wanted: &dyn Fn(&str) -> bool| {
        page.sampled_lines()
            .filter(|line| wanted(line.untrimmed))
            .count()
    };
    let separated = |separator: u8| {
        let is_cell = page.hints.spells(&Symbol::Char(separator.into()));
        if is_cell {
            0
        } else {
            lines_with(&|text| text.as_bytes().contains(&separator))
        }
    };
    let is_table = b",;"
        .iter()
        .any(|&separator| 2 * separated(separator) > page.sample.len());
    let has_blanks = lines_with(&|text| text.contains([' ', '\t'])) > 0;
    let is_spaced = lines_with(&|text| text.trim().contains([' ', '\t'])) > 0;
    let has_clues = page.hints.genre == Genre::Clues;
    let fields = b";\t,".map(|separator| (Cut::Fields(separator), separated(separator) > 0));
    let others = [
        (Cut::Words, is_spaced || has_clues && has_blanks),
        (Cut::Characters, !is_table),
        (Cut::Joined, !is_table && has_blanks),
    ];
    fields
        .into_iter()
        .chain(others)
        .filter(|&(_, is_allowed)| is_allowed)
        .map(|(cut, _)| cut)
        .collect()
}

pub(super) fn layouts(page: &Page, cut: Cut, likeness: &[Likeness]) -> Vec<TextLayout> {
    let mut layouts = Vec::new();
    for (lines, has_neighbour) in frames(page, cut, likeness) {
        for blank_rows in blank_rows(page, cut, &lines) {
            let rows = TextLayout {
                lines: lines.clone(),
                blank_rows,
                cut,
                margin: Margin::Columns(0),
                width: 0,
                has_neighbour,
            };
            for margin in margins(page, &rows) {
                let layout = TextLayout {
                    margin,
                    ..rows.clone()
                };
                for cut in lattices(page, &layout).into_iter().chain([cut]) {
                    let layout = TextLayout {
                        cut,
                        ..layout.clone()
                    };
                    layouts.extend(widths(page, &layout).into_iter().map(|width| TextLayout {
                        width,
                        ..layout.clone()
                    }));
                }
            }
        }
    }
    layouts.retain(|layout| {
        let size = [layout.rows(page).count(), layout.width];
        layout.width > 0 && page.hints.size.is_none_or(|given| given == size)
    });
    layouts
}

/// The lines from a first row to a last, and whether another grid lies beyond a blank line.
fn frames(page: &Page, cut: Cut, likeness: &[Likeness]) -> Vec<(Range<usize>, bool)> {
    let count = page.lines.len();
    if page.enclosure == RowWrapping::Listed {
        return vec![(0..count, false)];
    }
    let is_spelt = |index: &usize| page.is_blank(*index) && spells_cells(page.lines[*index], cut);
    let mut firsts = ends(page, likeness.iter());
    let mut lasts = ends(page, likeness.iter().rev());
    let is_blank = |index: &usize| page.is_blank(*index);
    let spelt_above = |&first: &usize| {
        (0..first)
            .rev()
            .take_while(is_blank)
            .filter(is_spelt)
            .last()
    };
    let spelt_below = |&last: &usize| {
        (last + 1..count)
            .take_while(is_blank)
            .filter(is_spelt)
            .last()
    };
    firsts.extend(firsts.clone().iter().filter_map(spelt_above));
    lasts.extend(lasts.clone().iter().filter_map(spelt_below));
    if page.hints.origin.is_some() {
        firsts = vec![if is_spelt(&0) { 0 } else { likeness[0].index }];
        if let Some([rows, _]) = page.hints.size {
            let filled = (0..count).filter(|&index| !page.is_blank(index));
            let spelt = (0..count).filter(|index| !page.is_blank(*index) || is_spelt(index));
            let last = rows.saturating_sub(1);
            lasts = [
                filled.clone().nth(last),
                spelt.clone().nth(last),
                (last < count).then_some(last),
            ]
            .into_iter()
            .flatten()
            .collect();
            lasts.dedup();
        }
    }
    let frames = firsts
        .iter()
        .flat_map(|&first| lasts.iter().map(move |&last| first..last + 1));
    let mut frames: Vec<_> = frames
        .filter(|lines| !lines.is_empty())
        .map(|lines| (lines, false))
        .collect();
    for (lines, _) in frames.clone() {
        for block in outer_blocks(page, lines) {
            let is_pinned = page.hints.origin.is_some() && block.start != firsts[0];
            if !is_pinned && !frames.contains(&(block.clone(), true)) {
                frames.push((block, true));
            }
        }
    }
    frames
}

/// The lines that could be the first row of those that `likeness` runs through.
fn ends<'a>(page: &Page, likeness: impl Iterator<Item = &'a Likeness>) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut bits = 0;
    for line in likeness {
        ends.push((bits, line.index));
        let text = page.lines[line.index];
        let may_be_free = SizeLine::of(text).is_some()
            || labels::header(text, true).is_some()
            || line.names.is_some();
        bits += if may_be_free { 0 } else { line.to_skip } - line.to_keep;
    }
    ends.sort_unstable_by_key(|&(bits, _)| bits);
    let least = ends[0].0;
    let likely = ends
        .into_iter()
        .take_while(|&(bits, _)| bits < least + HOPELESS);
    likely.take(MOST_ENDS).map(|(_, index)| index).collect()
}

/// The first and the last run of several rows that blank lines part from the rest of `lines`.
fn outer_blocks(page: &Page, lines: Range<usize>) -> Vec<Range<usize>> {
    let mut gaps = lines.clone().filter(|&index| page.is_blank(index));
    let Some(first) = gaps.next() else {
        return Vec::new();
    };
    let blocks = [
        lines.start..first,
        gaps.next_back().unwrap_or(first) + 1..lines.end,
    ];
    let is_grid = |block: &Range<usize>| {
        block
            .clone()
            .filter(|&index| !page.has_prose(index))
            .nth(1)
            .is_some()
    };
    match blocks.iter().all(is_grid) {
        true => blocks.into(),
        false => Vec::new(),
    }
}

fn blank_rows(page: &Page, cut: Cut, lines: &Range<usize>) -> Vec<BlankRows> {
    let is_spelt = |index: usize| spells_cells(page.lines[index], cut);
    let blanks = || lines.clone().filter(|&index| page.is_blank(index));
    let has_blank_end = page.is_blank(lines.start) || page.is_blank(lines.end - 1);
    let may_be_trimmed = cut == Cut::Characters && !blanks().all(is_spelt);
    let choices = [
        (
            BlankRows::None,
            !has_blank_end || page.enclosure == RowWrapping::Listed,
        ),
        (BlankRows::Spelt, blanks().any(is_spelt)),
        (BlankRows::All, may_be_trimmed),
    ];
    choices
        .into_iter()
        .filter(|&(_, is_possible)| is_possible)
        .map(|(choice, _)| choice)
        .collect()
}

fn margins(page: &Page, layout: &TextLayout) -> Vec<Margin> {
    if let Some(origin) = page.hints.origin {
        return vec![Margin::Columns(origin.column)];
    }
    let rows = || layout.rows(page).map(|index| page.lines[index]);
    let least_lead = |skipped: usize| {
        let filled = rows().skip(skipped).filter(|line| !line.is_blank());
        let mut leads = filled.map(|line| layout.extent(line).lead);
        let first = leads.next().unwrap_or(0);
        leads
            .try_fold(first, |least, lead| (least > 0).then(|| least.min(lead)))
            .unwrap_or(0)
    };
    let mut margins = vec![Margin::Columns(0)];
    match layout.cut {
        Cut::Fields(_) => margins.push(Margin::Columns(least_lead(0))),
        Cut::Characters => margins.extend(
            [0, 1]
                .map(least_lead)
                .into_iter()
                .filter(|&lead| lead > 0)
                .map(Margin::Indent),
        ),
        _ => {}
    }
    if rows().nth(1).is_some() && labels::index(rows()).is_some() {
        let first_cell = |line| {
            labels::end_of_number(line)
                + line.after(labels::end_of_number(line)).indentation().max(1)
        };
        let column = rows().map(first_cell).min();
        margins.push(Margin::Index(match layout.cut {
            Cut::Fields(_) => Some(1),
            _ => column.filter(|&column| rows().all(|line| labels::end_of_number(line) < column)),
        }));
    }
    margins.dedup();
    margins
}

/// Where words hold no floor, the blanks between them may be floor too.
fn lattices(page: &Page, layout: &TextLayout) -> Vec<Cut> {
    let rows = layout
        .rows(page)
        .map(|index| layout.inside(page.lines[index]).0);
    let has_blanks = page
        .sampled_lines()
        .any(|line| line.untrimmed.contains(' '));
    if layout.cut != Cut::Characters
        || !has_blanks
        || matches!(layout.margin, Margin::Indent(_))
        || rows.clone().nth(1).is_none()
    {
        return Vec::new();
    }
    let specimen = Specimen::of(
        page,
        &TextLayout {
            cut: Cut::Words,
            width: usize::MAX,
            ..layout.clone()
        },
    );
    let has_wall = specimen
        .alphabet
        .entries
        .iter()
        .any(|entry| page.hints.may_be_wall(&entry.symbol));
    if specimen.alphabet.has_floor() || !has_wall && specimen.symbol_count() < FEWEST_SPACED {
        return Vec::new();
    }
    let lattices = ColumnStops::all(rows).into_iter();
    lattices
        .flat_map(|lattice| [Some(lattice), lattice.widened()])
        .flatten()
        .map(Cut::Spaced)
        .collect()
}

fn widths(page: &Page, layout: &TextLayout) -> Vec<usize> {
    let extent = |index: usize| layout.extent(page.lines[index]);
    let sampled: Vec<Extent> = sampled_rows(page, layout).into_iter().map(extent).collect();
    let usual = commonest(sampled.iter().map(|extent| extent.all));
    let is_full = |extent: &Extent| extent.filled == usual;
    let is_table = matches!(layout.cut, Cut::Fields(_)) && sampled.iter().all(is_full);
    if !layout.cut.has_blank_cells() || is_table {
        return vec![usual];
    }
    // A row with a remark after it is too long, and does not make the others short.
    let plain = layout.rows(page).filter(|&index| !page.has_prose(index));
    let widest = plain.map(extent).fold([0, 0], |[filled, all], extent| {
        [filled.max(extent.filled), all.max(extent.all)]
    });
    let mut widths = vec![usual, widest[0], widest[1]];
    let above = page.lines[..layout.lines.start]
        .iter()
        .rfind(|line| !line.is_blank());
    let stated =
        above.and_then(|&line| SizeLine::of(line)?.columns_beside(layout.rows(page).count()));
    let stated = page.hints.size.map(|[_, columns]| columns).or(stated);
    let has_room =
        |columns: &usize| (widest[0]..=2 * widest[0] + MOST_SPARE_COLUMNS).contains(columns);
    widths.extend(
        stated
            .filter(has_room)
            .filter(|_| !matches!(layout.margin, Margin::Indent(_))),
    );
    widths.sort_unstable();
    widths.dedup();
    widths
}
