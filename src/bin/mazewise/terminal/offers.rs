//! The readings that a refusal offers, as flags to add to the command.

use std::borrow::Cow;

use mazewise::read::{Offer, Setting};
use mazewise::report::inert;

const GIVE_ENDS: &str = "--from ROW,COLUMN --to ROW,COLUMN";

/// Whether a command can do without a start and an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UseOfEnds {
    Needed,
    Unused,
}

/// A line for each offer. What follows `try: ` leads to an answer as it stands, so an offer that
/// leaves the ends to be filled in is only help, and only if it is likelier than all that do not.
pub(super) fn lines(offers: &[Offer], ends: UseOfEnds) -> String {
    let mut shown = Vec::new();
    let mut has_whole = false;
    for offer in offers {
        let flags: Vec<String> = offer.settings.iter().map(flag).collect();
        let flags = flags.join(" ");
        // No quoting that every shell knows keeps a control character from the terminal.
        if inert(&flags) != flags {
            continue;
        }
        if !offer.lacks_ends || ends == UseOfEnds::Unused {
            has_whole = true;
            shown.push((format!("try: {flags}"), &offer.gist));
        } else if !has_whole {
            shown.push((format!("help: {flags} {GIVE_ENDS}"), &offer.gist));
        }
    }
    let widths = shown.iter().map(|(advice, _)| advice.chars().count());
    let width = widths.max().unwrap_or(0);
    shown
        .iter()
        .map(|(advice, gist)| {
            let padding = " ".repeat(width - advice.chars().count());
            format!("  {advice}{padding}    # {}\n", inert(gist))
        })
        .collect()
}

fn flag(setting: &Setting) -> String {
    match setting {
        Setting::Costs => "--costs".into(),
        Setting::Arrows => "--arrows".into(),
        Setting::Legend(legend) => format!("--legend {}", quoted(&legend.to_string())),
        Setting::Wall(characters) => format!("--wall {}", quoted(characters)),
        Setting::Layer(name) => format!("--layer {}", quoted(name)),
        Setting::Origin { line, column } => format!("--origin {line},{column}"),
        Setting::Size { rows, columns } => format!("--size {rows}x{columns}"),
        Setting::Case(number) => format!("--case {number}"),
        Setting::From(start) => format!("--from {start}"),
        Setting::To(exit) => format!("--to {exit}"),
        Setting::Pixels => "--pixels".into(),
        Setting::Threshold(percent) => format!("--threshold {percent}"),
    }
}

/// `text` as one word of a shell.
fn quoted(text: &str) -> Cow<'_, str> {
    if !text.is_empty() && text.chars().all(|symbol| symbol.is_ascii_alphanumeric()) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''")).into()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_shell_gives_back_what_was_quoted() {
        for text in [
            "a1",
            "",
            "-1=wall",
            "it's",
            "\"a b\"=wall",
            r"$x `y` \ #*~!",
            "■",
        ] {
            let output = std::process::Command::new("sh")
                .args(["-c", &format!("printf '[%s]' {}", quoted(text))])
                .output()
                .unwrap();
            assert_eq!(String::from_utf8(output.stdout), Ok(format!("[{text}]")));
        }
    }
}
