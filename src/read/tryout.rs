//! The trial of the offers of a refusal.
//!
//! Whoever refuses a file only proposes what the caller might have meant. [`try_out`] then reads the
//! file again with each proposal, so no advice is given that has not been seen to work.

use std::collections::VecDeque;

use super::hints::Genre;
use super::{Diagnostic, Hints, Offer, Reading, Setting};

const MOST_OFFERS: usize = 3;
/// Each trial reads the whole file again.
const MOST_TRIALS: usize = 16;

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
