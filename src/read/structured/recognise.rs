//! Tells a structured file from a plain grid, whose title or remarks may have brackets too.

use super::choose::{Claim, claim};
use super::document::{Document, DocumentText, Value};
use super::literal::{self, ParsedLiteral};
use super::table::{Looks, Table, TableForm};
use super::{json, survey};
use crate::read::Diagnostic;
use crate::read::characters::{has_byte, plain};
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::symbol::Symbol;

const BRACKETS: [char; 6] = ['[', '{', '(', '［', '｛', '（'];
const QUOTES: [char; 3] = ['"', '\'', '`'];
/// The description of a robot's map has a few short lines.
const MOST_BYTES_OF_YAML: usize = 1 << 14;

/// Refuses the YAML of ROS's `map_server`, which holds no cells.
pub(super) fn refuse_robot_map(text: &str) -> Result<(), Diagnostic> {
    let field = |name: &str| {
        text.lines()
            .find_map(|line| line.trim_start().strip_prefix(name))
    };
    if text.len() <= MOST_BYTES_OF_YAML
        && let (Some(image), Some(_)) = (field("image:"), field("resolution:"))
    {
        let picture = image
            .split(" #")
            .next()
            .unwrap_or(image)
            .trim()
            .trim_matches(QUOTES);
        let name = picture.rsplit('/').next().unwrap_or(picture);
        let fault = Diagnostic::new(format!(
            "this only describes a robot's map, which is the picture `{}`",
            clipped(name)
        ));
        return Err(fault.with_help("read that picture instead"));
    }
    Ok(())
}

pub(super) fn is_xml(text: &str) -> bool {
    let Some(tag) = text.trim().strip_prefix('<') else {
        return false;
    };
    // A maze pasted from a web page, whose tags are skipped like a title and a note.
    if tag.starts_with("pre>") {
        return false;
    }
    ["?xml", "!--", "!DOCTYPE", "!doctype", "map "]
        .iter()
        .any(|opening| tag.starts_with(opening))
        || tag.starts_with(char::is_alphabetic) && (tag.contains("</") || tag.ends_with("/>"))
}

/// A test that most plain grids fail at the speed of a search for a byte.
pub(super) fn may_hold_data(text: &str) -> bool {
    let has = |sign: char| match sign.is_ascii() {
        true => has_byte(text.as_bytes(), |byte| byte == sign as u8),
        false => !text.is_ascii() && text.contains(sign),
    };
    let has_any = |signs: &[char]| signs.iter().copied().any(has);
    has_any(&BRACKETS) || has_any(&QUOTES) && (has_any(&['=', '\\']) || has_long_string(text))
}

fn has_long_string(text: &str) -> bool {
    text.lines().any(|line| {
        line.trim_start().starts_with("'''")
            || line.trim() == "\"\"\""
            || line.ends_with("\"\"\".split()")
    })
}

/// The document that `source` is, if it is one.
pub(super) fn document<'a>(
    source: DocumentText<'a>,
    job: &Job,
) -> Result<Option<Document<'a>>, Diagnostic> {
    let (text, hints) = (source.text, job.hints);
    let is_nested = has_nested_lists(source);
    // Quoted rows with no escapes are plain rows, and may have a title or a size line.
    let is_escaped = text.trim_start().starts_with('"') && text.contains('\\');
    if (is_nested || is_escaped)
        && let Some(document) = json::parse(source, job)?
    {
        return Ok(Some(document));
    }
    let is_list = text.starts_with('[') && source.lines[0].text.contains(',');
    let may_be_code =
        is_nested || is_list || text.contains('=') || has_long_string(text) || hints.size.is_some();
    if !may_be_code
        || BRACKETS
            .iter()
            .any(|&bracket| hints.names(&Symbol::Char(bracket)))
    {
        return Ok(None);
    }
    let literal = match literal::parse(source, job) {
        Err(fault) if is_nested || fault.gave_up().is_some() => return Err(fault),
        parsed => parsed.ok().flatten(),
    };
    let Some(ParsedLiteral {
        document,
        data_bytes,
        drawn_bytes,
    }) = literal
    else {
        return Ok(None);
    };
    let tables = survey::of(&document, job)?.tables;
    let is_grid =
        |table: &Table| matches!(table.looks(&document, hints), Looks::Grid | Looks::Pairs);
    let is_mostly_data = drawn_bytes == 0 && 2 * data_bytes > text.trim().len();
    // A flat array with no size may be laid out in rows below its bracket, which are read as plain ones.
    let needs_folding = |table: &Table| match table.form {
        TableForm::Flat(list) if matches!(list.value, Value::Cells(_)) => {
            is_mostly_data && !source.line(list.at).text.ends_with(BRACKETS)
        }
        _ => false,
    };
    let is_maze = |table: &Table| match claim(table, &document, hints) {
        Claim::Named if is_grid(table) => true,
        Claim::None => false,
        _ if drawn_bytes > 0 => is_grid(table) && data_bytes > drawn_bytes,
        _ if matches!(table.form, TableForm::Flat(_)) && table.first_touch().is_none() => {
            table.size.is_some() || needs_folding(table)
        }
        claim => claim >= Claim::Grid,
    };
    let is_all_data = is_mostly_data && (is_nested || document.root.touch_within().is_some());
    Ok((is_all_data || tables.iter().any(is_maze)).then_some(document))
}

/// Whether a bracket opens on another, a string or a comment; or several lines are lists.
fn has_nested_lists(DocumentText { text, lines }: DocumentText) -> bool {
    let opens_table = |(at, bracket): (usize, &str)| {
        let rest = text[at + bracket.len()..].trim_start();
        rest.starts_with(|next| "[{(\"'/".contains(plain(next)))
            || rest.starts_with("vec![")
            || rest.starts_with('#') && text[..at].trim_end().ends_with('=')
    };
    let mut lists = lines.iter().filter(|line| {
        line.text
            .trim_start_matches(['-', ' ', '\t'])
            .starts_with(['[', '{'])
            && line.text.contains([',', '，'])
    });
    BRACKETS
        .iter()
        .any(|&bracket| text.match_indices(bracket).any(opens_table))
        || lists.nth(1).is_some()
}
