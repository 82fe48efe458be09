//! What a symbol tends to stand for in the files that people write, whatever its company.

use crate::read::characters::is_usual_wall;
use crate::read::meaning::Meaning;
use crate::read::symbol::Symbol;

/// How surprising something is. A bit more makes it half as likely.
pub(in crate::read) type Bits = i32;

const WORDS: [(&[&str], Meaning); 5] = [
    (
        &[
            "wall", "block", "blocked", "obstacle", "rock", "solid", "tree", "lava", "hole",
        ],
        Meaning::Wall,
    ),
    (
        &[
            "floor", "empty", "free", "grass", "ground", "open", "path", "road", "sand",
        ],
        Meaning::Floor,
    ),
    (
        &["start", "player", "spawn", "entrance", "agent", "hero"],
        Meaning::Start,
    ),
    (&["exit", "end", "goal", "finish", "target"], Meaning::EXIT),
    (
        &["coin", "gem", "key", "treasure", "food"],
        Meaning::COLLECT,
    ),
];
const CHARACTERS: [(&str, Meaning); 4] = [
    ("%@&+|=HOTWXwx", Meaning::Wall),
    ("-_,FLo0", Meaning::Floor),
    ("PMRpms", Meaning::Start),
    ("$Cck", Meaning::COLLECT),
];
const EXITS: &str = "DEFGTZeg";
const MISSING_VALUES: [&str; 4] = ["null", "none", "nan", "na"];

/// What a name such as `stone wall` suggests.
pub(in crate::read) fn meaning_of_word(name: &str) -> Option<Meaning> {
    let mut words = name.rsplit(|character: char| !character.is_alphabetic());
    words.find_map(|word| {
        let lists = |known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
        WORDS
            .iter()
            .find(|(known, _)| lists(known))
            .map(|&(_, meaning)| meaning)
    })
}

/// Whether `symbol` is often used for `meaning`.
pub(super) fn suggests(symbol: &Symbol, meaning: Meaning) -> bool {
    match symbol {
        &Symbol::Char(character) if meaning == Meaning::EXIT => EXITS.contains(character),
        &Symbol::Char(character) => {
            let is_listed = |&(characters, known): &(&str, Meaning)| {
                known == meaning && characters.contains(character)
            };
            CHARACTERS.iter().any(is_listed) || meaning == Meaning::Wall && is_usual_wall(character)
        }
        Symbol::Number(number) => meaning == Meaning::Wall && number.value().is_infinite(),
        Symbol::Word(word) => meaning_of_word(word) == Some(meaning),
        Symbol::Bool(_) => false,
    }
}

/// The character that a puzzle's cell is filled with, as in `..` and `XX`. A missing value is a blank.
pub(super) fn filling(symbol: &Symbol) -> Option<char> {
    let first = match symbol {
        &Symbol::Char(character) => character,
        Symbol::Word(word)
            if MISSING_VALUES
                .iter()
                .any(|missing| missing.eq_ignore_ascii_case(word)) =>
        {
            ' '
        }
        Symbol::Word(word) => word
            .chars()
            .next()
            .filter(|&first| word.chars().all(|other| other == first))?,
        _ => return None,
    };
    Some(match first {
        '–' | '—' => '-',
        'x' => 'X',
        other => other,
    })
}
