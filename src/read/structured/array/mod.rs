//! numpy's `.npy`: a signature, a header that is a literal of Python, and the cells as bytes.

#[cfg(test)]
mod tests;

use crate::Grid;
use crate::budget::bytes_of;
use crate::read::characters::tidied;
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::legend::Conventions;
use crate::read::lines::{Line, split};
use crate::read::sheet::Sheet;
use crate::read::structured::cells::cells;
use crate::read::structured::document::{DocumentText, Item, Value};
use crate::read::structured::flat::{self, StatedSize};
use crate::read::structured::literal;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Reading};
use crate::words::counted;

struct ArrayHeader {
    element: CellType,
    is_by_columns: bool,
    shape: Vec<u64>,
}

/// How one cell is stored.
struct CellType {
    kind: NumberKind,
    bytes: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy)]
enum NumberKind {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// A string, with this many bytes to a character.
    Text(usize),
}

pub(in crate::read) fn read(bytes: &[u8], job: &Job) -> Result<Reading, Diagnostic> {
    let broken = || Diagnostic::new("the header of the array is broken");
    let (header, data) = split_header(bytes).ok_or_else(broken)?;
    let ArrayHeader {
        element,
        is_by_columns,
        shape,
    } = parse_header(header, job)?.ok_or_else(broken)?;
    let count = shape
        .iter()
        .fold(1, |count: u64, &length| count.saturating_mul(length));
    if count.checked_mul(element.bytes as u64) != Some(data.len() as u64) {
        return Err(Diagnostic::new(format!(
            "the array has {} of data, but its header says {} of {}",
            counted(data.len() as u64, "byte"),
            counted(count, "cell"),
            counted(element.bytes as u64, "byte")
        )));
    }
    let count = count as usize;
    let (rows, columns) = match (&shape[..], job.hints.size) {
        (&[rows, columns], _) => (rows, columns),
        ([_], Some(size)) => (
            size[0] as u64,
            StatedSize::from(size).width_for(count)? as u64,
        ),
        _ => {
            let fault = Diagnostic::new(format!(
                "the array has {}, and a maze has two",
                counted(shape.len() as u64, "dimension")
            ));
            let offers = flat::only_width(count)
                .err()
                .filter(|_| shape.len() == 1)
                .map(|mut fault| fault.take_offers());
            return Err(fault
                .with_help("save an array of rows and columns")
                .offering(offers.unwrap_or_default()));
        }
    };
    Grid::check_size(rows, columns)?;
    let (rows, columns) = (rows as usize, columns as usize);
    job.charge(bytes_of::<u32>(count) + bytes_of::<Line>(rows))?;
    let mut sheet = Sheet::with_room(count);
    for row in 0..rows {
        for column in 0..columns {
            job.work(element.bytes)?;
            let index = if is_by_columns && shape.len() == 2 {
                column * rows + row
            } else {
                row * columns + column
            };
            sheet.push(element.symbol(&data[index * element.bytes..][..element.bytes]));
        }
        sheet.end_row(None);
    }
    super::interpret(&sheet, Conventions::Usual, job)
}

fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.get(6..)? {
        [1, _, rest @ ..] => rest.split_at_checked(2)?,
        [2 | 3, _, rest @ ..] => rest.split_at_checked(4)?,
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(whole_number(length, false) as usize)?;
    Some((
        str::from_utf8(header)
            .ok()
            .filter(|header| header.starts_with('{'))?,
        data,
    ))
}

fn parse_header(text: &str, job: &Job) -> Result<Option<ArrayHeader>, Diagnostic> {
    let lines = split(text, job)?;
    let Some(literal) = literal::parse(
        DocumentText {
            text,
            lines: &lines,
        },
        job,
    )?
    else {
        return Ok(None);
    };
    let document = &literal.document;
    let field = |name| {
        document
            .root
            .items()
            .first()?
            .field(name)
            .filter(|field| field.touch.is_none())
    };
    let (Some(kind), Some(order), Some(shape)) = (
        field("descr"),
        field("fortran_order").and_then(Item::symbol),
        field("shape"),
    ) else {
        return Ok(None);
    };
    let element = kind
        .text()
        .and_then(|kind| CellType::parse(&kind))
        .ok_or_else(|| {
            let kind = match &kind.value {
                Value::Text(kind) => format!("of the type `{}`", clipped(kind)),
                _ => "records".into(),
            };
            Diagnostic::new(format!("the cells of the array are {kind}"))
                .with_help("save an array of booleans, integers, floats or strings")
        })?;
    let shape: Option<Vec<u64>> = cells(shape, document)
        .map(|length| length.as_count())
        .collect();
    Ok(shape.map(|shape| ArrayHeader {
        element,
        is_by_columns: order == Symbol::Bool(true),
        shape,
    }))
}

impl CellType {
    /// From a type such as `<f8`.
    fn parse(text: &str) -> Option<Self> {
        let (head, size) = text.split_at_checked(2)?;
        let size: usize = size.parse().ok()?;
        let (kind, bytes) = match (head.strip_prefix(['<', '>', '|'])?, size) {
            ("b", 1) => (NumberKind::Bool, size),
            ("i", 1 | 2 | 4 | 8) => (NumberKind::Signed, size),
            ("u", 1 | 2 | 4 | 8) => (NumberKind::Unsigned, size),
            ("f", 2 | 4 | 8) => (NumberKind::Float, size),
            ("S", 1..) => (NumberKind::Text(1), size),
            ("U", 1..) => (NumberKind::Text(4), size.checked_mul(4)?),
            _ => return None,
        };
        Some(Self {
            kind,
            bytes,
            is_big_endian: head.starts_with('>'),
        })
    }

    fn symbol(&self, bytes: &[u8]) -> Symbol {
        let bits = whole_number(bytes, self.is_big_endian);
        Symbol::number(match (self.kind, self.bytes) {
            (NumberKind::Bool, _) => return Symbol::Bool(bits != 0),
            (NumberKind::Text(width), _) => {
                let codes = bytes
                    .chunks(width)
                    .map(|code| whole_number(code, self.is_big_endian) as u32);
                let characters = codes
                    .take_while(|&code| code != 0)
                    .map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
                return Symbol::parse(tidied(&characters.collect::<String>()).trim());
            }
            (NumberKind::Unsigned, _) => bits as f64,
            (NumberKind::Signed, bytes) => {
                ((bits << (64 - 8 * bytes)) as i64 >> (64 - 8 * bytes)) as f64
            }
            (NumberKind::Float, 2) => half(bits),
            (NumberKind::Float, 4) => single(f32::from_bits(bits as u32)),
            (NumberKind::Float, _) => f64::from_bits(bits),
        })
    }
}

fn whole_number(bytes: &[u8], is_big_endian: bool) -> u64 {
    let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    if is_big_endian {
        bytes.iter().fold(0, push)
    } else {
        bytes.iter().rfold(0, push)
    }
}

/// The number that numpy prints, so that a legend can name 0.1.
fn single(number: f32) -> f64 {
    match number.fract() == 0.0 {
        true => number.into(),
        false => number.to_string().parse().unwrap_or(number.into()),
    }
}

/// A float of 16 bits.
fn half(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.0);
    let size = match exponent {
        0 => fraction * 2_f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}
