//! The readings that a refusal offers.
//!
//! Whoever refuses a file only proposes what the caller might have meant. [`try_out`] then reads the
//! file again with each proposal, so no advice is given that has not been seen to work.

use std::collections::VecDeque;
use std::mem::discriminant;

use super::hints::Genre;
use super::{Diagnostic, Hints, Legend, Reading};
use crate::Cell;

const MOST_OFFERS: usize = 3;
/// Each trial reads the whole file again.
const MOST_TRIALS: usize = 16;

/// One thing that a caller can say about a file. Each is the [`Hints`](super::Hints) method of the
/// same name, and [`Hints::with`](super::Hints::with) takes any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Every number is a cost.
    Costs,
    /// `^`, `v`, `<` and `>` are arrows.
    Arrows,
    /// What symbols mean. This adds to an earlier legend; any other setting replaces its like.
    Legend(Legend),
    /// The characters that are walls.
    Wall(String),
    /// The layer or the table to read.
    Layer(String),
    /// Where the first cell is.
    Origin {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
    },
    /// How large the grid is.
    Size {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// The case to read, from 1.
    Case(u64),
    /// The start.
    From(Cell),
    /// An exit.
    To(Cell),
    /// A cell of a picture is one pixel, as with [`Units::Pixels`](super::Units::Pixels).
    Pixels,
    /// How far from the paper ink begins, in hundredths of how far the walls are.
    Threshold(u8),
}

/// A way to read a file that was refused: what to add to the caller's hints, and what that means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// What to add. No two are of one kind.
    pub settings: Vec<Setting>,
    /// The reading in a few words, on one line, such as "every number is a cost".
    pub gist: String,
    /// Whether the maze then still lacks a start or an exit, which the caller must give too.
    pub lacks_ends: bool,
}

impl Offer {
    pub(super) fn new(
        settings: impl IntoIterator<Item = Setting>,
        gist: impl Into<String>,
    ) -> Self {
        Self {
            settings: settings.into_iter().collect(),
            gist: gist.into(),
            lacks_ends: false,
        }
    }

    /// This, and `later` in answer to the refusal that this met.
    fn and(&self, later: Self) -> Self {
        let mut settings = self.settings.clone();
        for setting in later.settings {
            let like = settings
                .iter_mut()
                .find(|old| discriminant(*old) == discriminant(&setting));
            match (like, setting) {
                (Some(Setting::Legend(old)), Setting::Legend(more)) => old.extend(more),
                (Some(old), setting) => *old = setting,
                (None, setting) => settings.push(setting),
            }
        }
        Self::new(settings, format!("{}; {}", self.gist, later.gist))
    }
}

/// `refusal` with only those offers that lead to a maze, and each to another. An offer that is
/// refused in turn is joined to the offers of that refusal.
pub(super) fn try_out(
    mut refusal: Diagnostic,
    hints: &Hints,
    read: impl Fn(&Hints) -> Result<Vec<Reading>, Diagnostic>,
) -> Diagnostic {
    let mut waiting = VecDeque::from(refusal.take_offers());
    let mut sound: Vec<(Offer, Vec<Reading>)> = Vec::new();
    let mut tried: Vec<Vec<Setting>> = Vec::new();
    while tried.len() < MOST_TRIALS {
        let whole = sound.iter().filter(|(offer, _)| !offer.lacks_ends).count();
        let Some(mut offer) = waiting.pop_front().filter(|_| whole < MOST_OFFERS) else {
            break;
        };
        // A refusal that an offer does not settle makes the same offer again.
        if tried.contains(&offer.settings) {
            continue;
        }
        tried.push(offer.settings.clone());
        match read(&offer.settings.iter().fold(hints.clone(), Hints::with)) {
            Ok(readings) => {
                let suits =
                    !hints.needs_plain_steps || readings.iter().all(Reading::has_plain_steps);
                let is_known = sound.iter().any(|(_, known)| {
                    known.len() == readings.len()
                        && known
                            .iter()
                            .zip(&readings)
                            .all(|(one, other)| one.agrees_with(other))
                });
                if suits && !is_known {
                    offer.lacks_ends =
                        hints.genre == Genre::Maze && !readings.iter().all(Reading::has_ends);
                    sound.push((offer, readings));
                }
            }
            Err(stopped) if stopped.gave_up().is_some() => break,
            Err(mut again) => {
                // Its likeliest sequel takes its place, and the others wait their turn.
                let mut sequels = again
                    .take_offers()
                    .into_iter()
                    .map(|later| offer.and(later));
                if let Some(first) = sequels.next() {
                    waiting.push_front(first);
                }
                waiting.extend(sequels.take(MOST_OFFERS - 1));
            }
        }
    }
    // The likeliest reading stays first, even if it leaves the ends to the caller.
    if let [_, others @ ..] = &mut sound[..] {
        others.sort_by_key(|(offer, _)| offer.lacks_ends);
    }
    refusal.offering(sound.into_iter().take(MOST_OFFERS).map(|(offer, _)| offer))
}
