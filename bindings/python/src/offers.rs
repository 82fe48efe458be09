//! The readings that a refusal offers, as keywords to give in place of their namesakes.

use mazewise::read::{Offer, Setting};
use mazewise::report::inert;

const GIVE_ENDS: &str = "start=(row, column), exit=(row, column)";

/// A line for each offer. A keyword cannot be given twice, so a legend holds the `given_legend` too.
pub(crate) fn lines(offers: &[Offer], given_legend: &str) -> String {
    let line = |offer: &Offer| {
        let keywords: Vec<String> = offer
            .settings
            .iter()
            .map(|setting| keyword(setting, given_legend))
            .collect();
        let (keywords, gist) = (keywords.join(", "), inert(&offer.gist));
        match offer.lacks_ends {
            true => format!("\ntry: {keywords}  # {gist}; a route also needs {GIVE_ENDS}"),
            false => format!("\ntry: {keywords}  # {gist}"),
        }
    };
    offers.iter().map(line).collect()
}

fn keyword(setting: &Setting, given_legend: &str) -> String {
    match setting {
        Setting::Costs => "costs=True".into(),
        Setting::Arrows => "arrows=True".into(),
        Setting::Legend(legend) => {
            let both = format!("{given_legend} {legend}");
            format!("legend={}", literal(both.trim_start()))
        }
        Setting::Wall(characters) => format!("wall={}", literal(characters)),
        Setting::Layer(name) => format!("layer={}", literal(name)),
        Setting::Origin { line, column } => format!("origin=({line}, {column})"),
        Setting::Size { rows, columns } => format!("size=({rows}, {columns})"),
        Setting::Case(number) => format!("case={number}"),
        Setting::From(start) => format!("start=({}, {})", start.row, start.column),
        Setting::To(exit) => format!("exit=({}, {})", exit.row, exit.column),
        Setting::Pixels => r#"units="pixels""#.into(),
        Setting::Threshold(percent) => format!("threshold={percent}"),
    }
}

/// `text` as a string of Python, on one line and safe to show.
fn literal(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '"' | '\\' => format!("\\{symbol}"),
        _ if symbol == '\'' || symbol.escape_debug().len() == 1 => symbol.into(),
        // It would be invisible, or steer a terminal.
        _ => format!("\\U{:08x}", u32::from(symbol)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
