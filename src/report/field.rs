//! A distance field as JSON, CSV or a NumPy array.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::answer::Status;
use super::finding::Cost;
use crate::Cell;
use crate::route::DistanceField;

/// The cost of every cell. Its JSON has `null` for no way, and its files infinity.
#[derive(Clone, Copy, Debug)]
pub struct FieldReport<'a>(pub &'a DistanceField);

/// A list that is written as it is worked out.
struct Listed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Listed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl FieldReport<'_> {
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Option<Cost>> + Clone> + Clone {
        let field = self.0;
        let (rows, columns) = field.shape();
        let cost = move |row, column| field.cost(Cell::new(row, column)).map(Cost);
        (0..rows).map(move |row| (0..columns).map(move |column| cost(row, column)))
    }

    /// Writes a line for each row.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        for row in self.rows() {
            for (column, cost) in row.enumerate() {
                out.write_all(if column == 0 { b"" } else { b"," })?;
                match cost {
                    None => out.write_all(b"inf")?,
                    Some(cost) => cost.serialize(&mut serde_json::Serializer::new(&mut out))?,
                }
            }
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes an array of doubles, in version 1 of the `.npy` format.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_npy(&self, mut out: impl Write) -> io::Result<()> {
        /// With the ten bytes before it, a multiple of 64, as the format asks.
        const HEADER_BYTES: u16 = 118;
        let shape = self.0.shape();
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape:?}, }}");
        out.write_all(b"\x93NUMPY\x01\x00")?;
        out.write_all(&HEADER_BYTES.to_le_bytes())?;
        writeln!(
            out,
            "{header:width$}",
            width = usize::from(HEADER_BYTES) - 1
        )?;
        let mut costs = self.rows().flatten();
        costs.try_for_each(|cost| {
            out.write_all(&cost.map_or(f64::INFINITY, |cost| cost.0).to_le_bytes())
        })
    }
}

impl Serialize for FieldReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("status", &Status::Found)?;
        fields.serialize_entry("distances", &Listed(self.rows().map(Listed)))?;
        fields.end()
    }
}
