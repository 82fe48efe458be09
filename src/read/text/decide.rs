//! Reads a page if its likely layouts agree, and otherwise says where they differ and offers them.

use super::cut::Cut;
use super::layout::{Margin, TextLayout};
use super::page::Page;
use super::size_line::SizeLine;
use super::weigh::{Aside, NEAR, Weighed, weigh};
use super::{candidates, likeness};
use crate::read::job::Job;
use crate::read::legend::{self, Conventions, UsualSymbols, meaning_of_word};
use crate::read::lines::Line;
use crate::read::meaning::Meaning;
use crate::read::sheet::Sheet;
use crate::read::{Diagnostic, Offer, Reading, Remedy, Setting};
use crate::words::counted;

/// Each rival is cut in full, to be compared with the best.
const MOST_RIVALS: usize = 8;

pub(super) fn read(page: &Page, job: &Job) -> Result<Reading, Diagnostic> {
    let plausible = plausible_layouts(page, job)?;
    let least = plausible.first().map_or(0, |best| best.bits);
    let near = plausible.partition_point(|weighed| weighed.bits <= least + NEAR);
    let likely = &plausible[..near];
    let Some((best, rivals)) = likely.split_first() else {
        return Err(match page.hints.size {
            Some([rows, columns]) => {
                let line = page.lines[page.sample[0].index];
                Diagnostic::new(format!(
                    "these lines make no grid of {rows} rows by {columns} columns"
                ))
                .at(line.place("from here on"))
            }
            None => not_a_grid(page),
        });
    };
    // Where the best layout fails, less likely ones are worth offering too.
    let others = || {
        plausible[1..]
            .iter()
            .map(|weighed| offer(page, weighed, &plausible))
    };
    let sheet = best.layout.sheet(page, job)?;
    if let Err(fault) = check_even(&sheet, best, job) {
        return Err(fault.offering(others()));
    }
    let mut doubt = unexplained(page, best);
    for rival in rivals {
        if doubt.is_none()
            && !rival
                .layout
                .sheet(page, job)
                .is_ok_and(|other| other.has_cells_of(&sheet))
        {
            doubt = Some(difference(page, best, rival));
        }
    }
    let reading = legend::interpret(&sheet, Conventions::Usual, job);
    let mut reading = match (reading, doubt) {
        (Err(fault), _)
            if fault.gave_up().is_some() || fault.remedy() == Some(&Remedy::Encoding) =>
        {
            return Err(fault);
        }
        (Err(_), _) if is_prose(page, &best.layout) => return Err(not_a_grid(page)),
        // A symbol that is refused says more than a doubt about the layout.
        (Err(fault), doubt)
            if !best.layout.has_neighbour
                && (doubt.is_none() || fault.remedy() != Some(&Remedy::Walls)) =>
        {
            return Err(fault.offering(others()));
        }
        (reading, Some(doubt)) => {
            let offers = likely.iter().map(|weighed| offer(page, weighed, likely));
            let offers = stated_size(page, best).into_iter().chain(offers);
            job.doubt(
                doubt
                    .with_remedy("say where the grid is", Remedy::Origin)
                    .offering(offers),
            )?;
            reading?
        }
        (reading, None) => reading?,
    };
    describe(&mut reading, page, best);
    Ok(reading)
}

/// The best layout, and then those that are not far behind.
fn plausible_layouts(page: &Page, job: &Job) -> Result<Vec<Weighed>, Diagnostic> {
    let mut all = Vec::new();
    let sampled_bytes: usize = page.sampled_lines().map(|line| line.untrimmed.len()).sum();
    for cut in candidates::cuts(page) {
        let likeness = likeness::of_sample(page, cut);
        for layout in candidates::layouts(page, cut, &likeness) {
            job.work(page.lines.len() + sampled_bytes)?;
            all.push(weigh(page, layout, &likeness));
        }
    }
    all.retain(|weighed| !(weighed.layout.has_neighbour && job.hints.waives_doubts));
    all.sort_by_key(|weighed| weighed.bits);
    let least = all.first().map_or(0, |best| best.bits);
    all.retain(|weighed| weighed.bits <= least + 2 * NEAR);
    all.truncate(1 + MOST_RIVALS);
    Ok(all)
}

/// Whether its rows are sentences, and no table of names.
fn is_prose(page: &Page, layout: &TextLayout) -> bool {
    let is_table = !layout.cut.is_by_character() && layout.lines.len() > 1;
    !is_table && layout.rows(page).all(|index| page.has_prose(index))
}

fn not_a_grid(page: &Page) -> Diagnostic {
    let line = page.lines[page.sample[0].index];
    Diagnostic::new("the input has no grid").at(line.place("no row of cells"))
}

/// Only where blanks are the floor, or lie outside the outer wall, may a row end early.
fn check_even(sheet: &Sheet, weighed: &Weighed, job: &Job) -> Result<(), Diagnostic> {
    let TextLayout { cut, width, .. } = weighed.layout;
    sheet.check_even(Some(width)).or_else(|fault| {
        let has_floor = || UsualSymbols::of(sheet, Conventions::Usual, job.hints).has_floor();
        match cut.has_blank_cells() && (weighed.has_ragged_outline || !has_floor()) {
            true => sheet.check_lengths(0..=width),
            false => Err(fault),
        }
    })
}

/// What even the best layout leaves in doubt.
fn unexplained(page: &Page, best: &Weighed) -> Option<Diagnostic> {
    if best.layout.has_neighbour && page.hints.size.is_none() {
        return Some(several_grids(page, &best.layout));
    }
    let &(index, aside) = best.asides.iter().rfind(|(_, aside)| aside.is_doubtful())?;
    let line = page.lines[index];
    if aside == Aside::Mixture {
        let message = "this line is as wide as the rows and has their cells, but has words too";
        return Some(Diagnostic::new(message).at(line.place("a row?")));
    }
    let has_size = best.asides.iter().any(|&(_, aside)| aside == Aside::Size);
    let rows = best.layout.rows(page).count();
    Some(match SizeLine::of(line) {
        Some(SizeLine(said))
            if said.len() == 2 && index + 1 == best.layout.lines.start && !has_size =>
        {
            misfit(line, [rows, best.layout.width], &said)
        }
        _ => Diagnostic::new(
            "these numbers are neither a row nor the grid's size, and may say where its ends are",
        )
        .at(line.place("not understood")),
    })
}

/// The error for a size `line` that has `said` other than what the grid has.
pub(super) fn misfit(line: Line, [rows, columns]: [usize; 2], said: &[usize]) -> Diagnostic {
    let said: Vec<String> = said.iter().map(usize::to_string).collect();
    let [rows, columns] =
        [(rows, "row"), (columns, "column")].map(|(count, noun)| counted(count as u64, noun));
    let message = format!(
        "the grid has {rows} and {columns}, but its size line says {}",
        said.join(" by ")
    );
    Diagnostic::new(message).at(line.place("the size"))
}

fn several_grids(page: &Page, block: &TextLayout) -> Diagnostic {
    let below = (block.lines.end..page.lines.len())
        .find(|&index| !page.is_blank(index) && !page.has_prose(index));
    let line = page.lines[below.unwrap_or(block.lines.start)];
    Diagnostic::new(
        "a blank line parts this row from those above, so there may be several grids or floors",
    )
    .at(line.place("after a blank line"))
}

/// The first thing in which two layouts differ.
fn difference(page: &Page, one: &Weighed, other: &Weighed) -> Diagnostic {
    let pair = [&one.layout, &other.layout];
    let at = |index: usize, message: &str, label: &str| {
        Diagnostic::new(message).at(page.lines[index].place(label))
    };
    let is_row = |layout: &TextLayout, index| layout.rows(page).any(|row| row == index);
    let mut rows = pair[0].rows(page).zip(pair[1].rows(page));
    let parting = rows
        .find(|(one, other)| one != other)
        .map(|(one, other)| one.min(other));
    let ends = pair.map(|layout| layout.lines.end);
    let parting = parting.or((ends[0] != ends[1]).then(|| ends[0].max(ends[1]) - 1));
    let first = pair[0].lines.start;
    if let Some(block) = pair.into_iter().find(|layout| layout.has_neighbour) {
        several_grids(page, block)
    } else if let Some(index) = parting {
        let skipping = if is_row(pair[0], index) { other } else { one };
        let rival = match skipping.asides.iter().find(|&&(at, _)| at == index) {
            Some((_, Aside::Size)) => "the grid's size",
            Some((_, Aside::Header)) => "a header",
            Some(_) if index < skipping.layout.lines.start => "a title",
            Some(_) => "a note",
            None => "only a blank line",
        };
        at(
            index,
            &format!("this line could be a row, or {rival}"),
            "a row?",
        )
    } else if pair[0].has_index() != pair[1].has_index() {
        at(
            first,
            "the first column could be cells, or the numbers of the rows",
            "it counts up from here",
        )
    } else if std::mem::discriminant(&pair[0].cut) == std::mem::discriminant(&pair[1].cut) {
        at(
            first,
            "the blank column at the edge could be cells, or a margin",
            "the first row",
        )
    } else {
        at(
            first,
            "the blanks between these symbols could be cells, or only set the cells apart",
            "the first row",
        )
    }
}

/// The grid that the line above the `best` rows speaks of, if more lines follow than it says.
fn stated_size(page: &Page, best: &Weighed) -> Option<Offer> {
    let layout = &best.layout;
    if best.asides.iter().any(|&(_, aside)| aside == Aside::Size) {
        return None;
    }
    let above = page.lines[layout.lines.start.checked_sub(1)?];
    let (columns, rows) = (
        layout.width,
        SizeLine::of(above)?.columns_beside(layout.width)?,
    );
    let line = above.number as usize + 1;
    let settings = [
        Setting::Origin { line, column: 1 },
        Setting::Size { rows, columns },
    ];
    (rows < layout.lines.len()).then(|| {
        Offer::new(
            settings,
            "the size line is right, and other lines follow the rows",
        )
    })
}

/// What the caller can say to have `chosen`, and none of the others that are `likely`.
fn offer(page: &Page, chosen: &Weighed, likely: &[Weighed]) -> Offer {
    let origin = |layout: &TextLayout| {
        let line = page.lines[layout.lines.start];
        let column = if let Margin::Indent(blanks) = layout.margin {
            blanks
        } else {
            layout.column(line)
        };
        (line.number as usize, column + 1)
    };
    let layout = &chosen.layout;
    let (line, column) = origin(layout);
    let (rows, columns) = (layout.rows(page).count(), layout.width);
    let others = || {
        likely
            .iter()
            .map(|weighed| &weighed.layout)
            .filter(|&other| other != layout)
    };
    let has_doubt_below = chosen
        .asides
        .iter()
        .any(|&(index, aside)| aside.is_doubtful() && index >= layout.lines.end);
    let is_cropped = layout.has_neighbour
        || has_doubt_below
        || others().any(|other| other.lines.end != layout.lines.end);
    let shares_origin = others().any(|other| origin(other) == (line, column));
    let has_doubt = chosen.asides.iter().any(|(_, aside)| aside.is_doubtful());
    let needs_origin = is_cropped
        || has_doubt
        || !shares_origin
        || others().any(|other| origin(other) != (line, column));
    let settings = [
        needs_origin.then_some(Setting::Origin { line, column }),
        (is_cropped || shares_origin).then_some(Setting::Size { rows, columns }),
    ];
    let size = format!(
        "{} of {}",
        counted(rows as u64, "row"),
        counted(columns as u64, "cell")
    );
    Offer::new(
        settings.into_iter().flatten(),
        format!("{size}, from line {line}"),
    )
}

fn describe(reading: &mut Reading, page: &Page, best: &Weighed) {
    let layout = &best.layout;
    let mut findings = Vec::new();
    for &(index, aside) in &best.asides {
        let number = page.lines[index].number;
        match aside {
            Aside::Size => findings.push((
                "size-line",
                format!("line {number} gives the size that the grid has"),
            )),
            Aside::Header => findings.push(("header", format!("line {number} labels the columns"))),
            _ => {}
        }
    }
    match layout.margin {
        Margin::Index(_) => findings.push(("index", "each row begins with its number".into())),
        Margin::Indent(_) => findings.push((
            "indentation",
            "the blanks before the rows are no cells".into(),
        )),
        Margin::Columns(_) => {}
    }
    match layout.cut {
        Cut::Fields(separator) => findings.push((
            "fields",
            format!("`{}` sets the cells apart", separator.escape_ascii()),
        )),
        Cut::Words | Cut::Spaced(_) => {
            findings.push(("spaced-cells", "blanks set the cells apart".into()))
        }
        _ => {}
    }
    if layout.rows(page).count() < layout.lines.len() {
        findings.push((
            "blank-lines",
            "the blank lines between the rows are no rows".into(),
        ));
    }
    reading.guesses.splice(..0, findings);
    let texts = best
        .asides
        .iter()
        .filter(|&&(_, aside)| aside == Aside::Text);
    let texts: Vec<Line> = texts.map(|&(index, _)| page.lines[index]).collect();
    pass_over(reading, &texts, page.lines[layout.lines.start]);
}

/// Warns of the `texts` round a grid that begins with the line `first`.
pub(super) fn pass_over(reading: &mut Reading, texts: &[Line], first: Line) {
    if let Some(title) = texts.iter().find(|line| line.number <= first.number) {
        reading.guess(
            "title",
            format!("line {} is unlike the rows below it", title.number),
        );
        let warning = Diagnostic::new("the text above the grid is taken for a title");
        reading.warnings.push(warning.at(title.place("skipped")));
    }
    if let Some(note) = texts.iter().find(|line| line.number > first.number) {
        reading.guess(
            "note",
            format!("line {} is unlike the rows above it", note.number),
        );
        reading
            .warnings
            .push(Diagnostic::new("the text below the grid is ignored").at(note.place("skipped")));
    }
    // After `start: 3 4`, the gaps in the border need not be the ends.
    let places_an_end = |line: &Line| {
        let is_end = |word| matches!(meaning_of_word(word), Some(Meaning::Start | Meaning::EXIT));
        line.words().any(is_end) && line.text.contains(|symbol: char| symbol.is_ascii_digit())
    };
    if texts.iter().any(places_an_end) {
        reading.openings = Some(Vec::new());
    }
}
