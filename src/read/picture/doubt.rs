//! Why the way between two ends cannot be trusted, and what the caller can say to settle it.

use crate::Cell;
use crate::read::{Diagnostic, Offer, Remedy, Setting};

pub(super) struct PictureDoubt {
    pub(super) cause: Instability,
    /// The thresholds that give different answers, the likeliest first.
    pub(super) thresholds: Vec<u8>,
    /// The pixels where it shows.
    pub(super) places: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Instability {
    FaintWalls,
    /// A broad patch that is neither paper nor wall, as the unexplored part of a robot's map is.
    ThirdTone,
    /// The way is shorter for crossing a patch of colour.
    Paint,
    /// The way is shorter for slipping through a very narrow gap.
    Crack,
    /// There is no way, but an end is shut into a place too small for a part of a maze.
    Pocket,
    /// There is no way, but the picture is too rough for that to be a proof.
    Rough,
    /// There is no way within the outer wall, but that is too ragged to be sure of.
    Gaps,
    /// The answer hangs on which shade is wall.
    Shade,
    /// The outer wall is not found whole, so a way may run round the maze.
    Outline,
    /// An end lies outside the outer wall, and near no opening.
    Outside,
}

impl PictureDoubt {
    pub(super) fn new(cause: Instability, thresholds: &[u8], places: Vec<Cell>) -> Self {
        Self {
            cause,
            thresholds: thresholds.to_vec(),
            places,
        }
    }

    pub(super) fn refusal(&self) -> Diagnostic {
        let refusal = Diagnostic::new(self.message());
        let refusal = match self.cause {
            Instability::Pocket | Instability::Outside => {
                refusal.with_remedy("give the ends", Remedy::Ends)
            }
            Instability::Outline => {
                refusal.with_help("cropping the picture to the maze may settle it")
            }
            Instability::Paint | Instability::Crack => {
                refusal.with_help("if it is wall, draw it as the others are")
            }
            Instability::Gaps => {
                refusal.with_help("if a way may run round the outside, draw a frame round the maze")
            }
            Instability::Shade => {
                let offer = |shade: &str| {
                    let gist = format!("the {shade} parts are walls");
                    Offer::new([Setting::Wall(shade.into())], gist)
                };
                return refusal.offering(["dark", "light"].map(offer));
            }
            _ => refusal.with_help("a larger, sharper or more evenly lit picture may settle it"),
        };
        refusal.offering(
            self.thresholds
                .iter()
                .map(|&threshold| self.offer(threshold)),
        )
    }

    fn message(&self) -> String {
        let first = self.places.first();
        let place = first.map_or(String::new(), |pixel| format!(" at pixel {pixel}"));
        match self.cause {
            Instability::FaintWalls => format!(
                "the way hangs on faint lines{place}, which could be walls or only marks on the paper"
            ),
            Instability::ThirdTone => {
                format!("the way hangs on a third tone{place}, which could be wall or floor")
            }
            Instability::Paint => {
                format!("the way hangs on a patch of colour{place}, which could be wall or floor")
            }
            Instability::Crack => {
                format!("the way hangs on a gap{place}, which could be a door or a crack in a wall")
            }
            Instability::Pocket => format!(
                "the end{place} is shut into a tiny pocket, and so is hardly where it was meant to be"
            ),
            Instability::Rough => {
                "no way joins the ends, but the picture is too rough for that to be certain".into()
            }
            Instability::Gaps => "no way joins the ends within the outer wall, but that is so ragged that it may be none".into(),
            Instability::Shade => "either the dark or the light parts could be the walls".into(),
            Instability::Outline => {
                "no whole wall is found round the maze, so the way could run round its outside"
                    .into()
            }
            Instability::Outside => {
                format!("the end{place} lies outside the maze's outer wall, and near no opening")
            }
        }
    }

    fn offer(&self, threshold: u8) -> Offer {
        let is_strictest = self.thresholds.iter().all(|&other| threshold <= other);
        let gist = match (self.cause, is_strictest) {
            (Instability::Outline | Instability::Outside | Instability::Crack, _) => {
                "all that is not ink is floor"
            }
            (Instability::Rough, _) => "all that is as dark as the walls is wall",
            (Instability::Gaps, _) => "no way may leave the outer wall",
            (Instability::Paint, _) => "that colour is floor",
            (Instability::ThirdTone, true) => "that tone is wall",
            (Instability::ThirdTone, false) => "that tone is floor",
            (_, true) => "those lines are walls",
            (_, false) => "those lines are floor",
        };
        Offer::new([Setting::Threshold(threshold)], gist)
    }
}
