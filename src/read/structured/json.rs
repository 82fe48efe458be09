//! JSON and JSON lines, handed from serde_json to a [`Builder`] value by value.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::read::structured::document::{Builder, Document, Source};
use crate::read::symbol::Symbol;

/// `None` if the text is not strictly JSON. The reader of literals then either takes it, or says
/// where it is broken.
pub(super) fn parse(source: Source<'_>) -> Option<Document<'_>> {
    let taken = Cell::new(0);
    let mut builder = Builder::new(source);
    let mut json = serde_json::Deserializer::from_reader(Counting {
        bytes: source.text.as_bytes(),
        taken: &taken,
    });
    while json.end().is_err() {
        let next = NextValue {
            builder: &mut builder,
            taken: &taken,
        };
        next.deserialize(&mut json).ok()?;
    }
    Some(builder.finish())
}

/// serde_json does not tell a visitor where it is. It reads a byte at a time, so this count does.
struct Counting<'a> {
    bytes: &'a [u8],
    taken: &'a Cell<usize>,
}

impl io::Read for Counting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.taken.set(self.taken.get() + count);
        Ok(count)
    }
}

struct NextValue<'b, 'a> {
    builder: &'b mut Builder<'a>,
    taken: &'b Cell<usize>,
}

impl<'a> NextValue<'_, 'a> {
    fn at(&self) -> usize {
        self.taken.get().saturating_sub(1)
    }

    fn inner(&mut self) -> NextValue<'_, 'a> {
        NextValue {
            builder: self.builder,
            taken: self.taken,
        }
    }

    fn cell<E>(self, symbol: Symbol) -> Result<(), E> {
        self.builder.cell(symbol, self.at());
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for NextValue<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NextValue<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.cell(Symbol::parse("null"))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.cell(Symbol::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.cell(Symbol::number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.cell(Symbol::number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.cell(Symbol::number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.builder.text(text, self.at());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        self.builder.open(self.at()).map_err(de::Error::custom)?;
        while list.next_element_seed(self.inner())?.is_some() {}
        self.builder.close();
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        self.builder.open(self.at()).map_err(de::Error::custom)?;
        while let Some(name) = object.next_key::<String>()? {
            self.builder.name(&name);
            object.next_value_seed(self.inner())?;
        }
        self.builder.close();
        Ok(())
    }
}
