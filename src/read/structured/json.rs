//! JSON and JSON lines, handed from serde_json to a [`Builder`] value by value.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::builder::Builder;
use super::document::{Document, DocumentText};
use super::literal::scalars;
use crate::read::Diagnostic;
use crate::read::job::Job;
use crate::read::symbol::Symbol;

/// `None` if the text is not strictly JSON. The reader of literals then either takes it, or says
/// where it is broken.
pub(super) fn parse<'a>(
    source: DocumentText<'a>,
    job: &Job,
) -> Result<Option<Document<'a>>, Diagnostic> {
    let taken = Cell::new(0);
    let mut json = serde_json::Deserializer::from_reader(Tracking {
        bytes: source.text.as_bytes(),
        taken: &taken,
    });
    let mut values = Values {
        text: source.text,
        taken: &taken,
        builder: Builder::new(source, job),
        fault: None,
    };
    while json.end().is_err() {
        // Bare numbers are a plain grid, and a blank line may part two grids.
        let (before, rest) = source
            .text
            .split_at_checked(values.at())
            .unwrap_or_default();
        let gap = &before[before.trim_end().len()..];
        let is_apart = gap.len() < before.len() && gap.matches('\n').nth(1).is_some();
        if is_apart
            || !rest.starts_with(['[', '{', '"'])
            || (&mut values).deserialize(&mut json).is_err()
        {
            return values
                .fault
                .filter(|fault| fault.gave_up().is_some())
                .map_or(Ok(None), Err);
        }
    }
    Ok(Some(values.builder.finish()))
}

/// serde_json does not tell a visitor where it is. It reads a byte at a time, so this count does.
struct Tracking<'a> {
    bytes: &'a [u8],
    taken: &'a Cell<usize>,
}

impl io::Read for Tracking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.taken.set(self.taken.get() + count);
        Ok(count)
    }
}

struct Values<'a, 'j> {
    text: &'a str,
    taken: &'j Cell<usize>,
    builder: Builder<'a, 'j>,
    /// Why the builder stopped, which serde's error cannot carry.
    fault: Option<Diagnostic>,
}

impl Values<'_, '_> {
    fn at(&self) -> usize {
        self.taken.get().saturating_sub(1)
    }

    fn build<E: de::Error>(
        &mut self,
        step: impl FnOnce(&mut Builder, usize) -> Result<(), Diagnostic>,
    ) -> Result<(), E> {
        let at = self.at();
        step(&mut self.builder, at).map_err(|fault| E::custom(self.fault.insert(fault)))
    }

    fn cell<E: de::Error>(&mut self, symbol: Symbol) -> Result<(), E> {
        self.build(|builder, at| builder.cell(symbol, at))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Values<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Values<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.cell(Symbol::parse("null"))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.cell(Symbol::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.cell(Symbol::number(value as f64))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.cell(Symbol::number(value as f64))
    }

    /// serde_json rounds `1e-400` to 0, so the number is taken from the text, where it has just ended.
    fn visit_f64<E: de::Error>(self, _: f64) -> Result<(), E> {
        let before = self.text.get(..self.at()).unwrap_or("");
        let start =
            before.trim_end_matches(|last: char| last.is_ascii_digit() || "+-.eE".contains(last));
        self.cell(scalars::symbol(&before[start.len()..]))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.build(|builder, at| builder.text(text, at))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.build(|builder, at| builder.open(at))?;
        while list.next_element_seed(&mut *self)?.is_some() {}
        self.build(|builder, _| builder.close())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        self.build(|builder, at| builder.open(at))?;
        while let Some(name) = object.next_key::<String>()? {
            self.builder.name(&name);
            object.next_value_seed(&mut *self)?;
        }
        self.build(|builder, _| builder.close())
    }
}
