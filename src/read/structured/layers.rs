//! Choosing by name among the layers of an editor's map, or the tables of a document.

use crate::read::excerpt::clipped;
use crate::read::{Diagnostic, Offer, Remedy, Setting};

/// An error lists this many names at most.
const MOST_LISTED: usize = 20;
/// And offers this many, each of which costs another reading of the file.
const MOST_OFFERED: usize = 4;

/// Which of `names` is `wanted`. A name is a path such as `level/walls`, and any end of it will do.
/// `noun` is what a message calls one of them.
pub(super) fn find(names: &[&str], wanted: &str, noun: &str) -> Result<usize, Diagnostic> {
    let ending = format!("/{wanted}");
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&at| fits(names[at])).collect()
    };
    let mut found = those(&|name| name == wanted);
    if found.is_empty() {
        found = those(&|name| name.ends_with(&ending));
    }
    let wanted = clipped(wanted);
    match found[..] {
        [only] => Ok(only),
        [] => Err(choice(
            &format!("no {noun} is named `{wanted}`; the file has"),
            names,
        )),
        _ => {
            let names: Vec<&str> = found.iter().map(|&at| names[at]).collect();
            Err(choice(
                &format!("more than one {noun} is named `{wanted}`:"),
                &names,
            )
            .offering(offers(&names)))
        }
    }
}

/// An error that goes on from `opening` to list `names`, and asks for one.
pub(super) fn choice(opening: &str, names: &[&str]) -> Diagnostic {
    Diagnostic::new(format!("{opening} {}", listed(names))).with_remedy("choose one", Remedy::Layer)
}

/// An offer of each of the first few of `names`.
pub(super) fn offers(names: &[&str]) -> Vec<Offer> {
    let offer = |name: &&str| {
        Offer::new(
            [Setting::Layer((*name).into())],
            format!("`{}` is the maze", clipped(name)),
        )
    };
    names.iter().take(MOST_OFFERED).map(offer).collect()
}

pub(super) fn listed(names: &[&str]) -> String {
    let shown = names.iter().take(MOST_LISTED);
    let shown: Vec<String> = shown.map(|name| format!("`{}`", clipped(name))).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Makes names that occur more than once `walls#1`, `walls#2` and so on, so that each can be chosen.
pub(super) fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut names: Vec<&mut String> = names.collect();
    names.sort();
    for same in names.chunk_by_mut(|one, other| one == other) {
        if same.len() > 1 {
            for (number, name) in (1_usize..).zip(same) {
                name.push_str(&format!("#{number}"));
            }
        }
    }
}
