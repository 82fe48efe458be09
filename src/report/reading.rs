//! How a file was read.

use crate::read::Reading;
use crate::read::excerpt::clipped;

/// The format and the size, and then a line for each entry of the legend and each guess.
pub fn describe(reading: &Reading) -> String {
    let grid = reading.grid();
    let mut text = format!(
        "{}, {} rows by {} columns\n",
        reading.format(),
        grid.rows(),
        grid.columns()
    );
    for (symbol, meaning) in reading.legend() {
        let symbol = if symbol == " " {
            "space".into()
        } else {
            clipped(symbol)
        };
        text += &format!("  {symbol}: {meaning}\n");
    }
    for (rule, evidence) in reading.guesses() {
        text += &format!("  by the rule {rule}: {evidence}\n");
    }
    text
}
