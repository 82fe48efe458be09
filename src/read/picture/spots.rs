//! The places in a picture that a refusal speaks of.

use super::Backdrop;
use crate::Cell;

/// The places in a picture that a refusal speaks of: the candidates for the ends in the order of
/// their numbers, or where the walls are in doubt. [`SpotPicture`](crate::draw::SpotPicture) draws them.
#[derive(Clone, Debug)]
pub struct Spots {
    pub(crate) backdrop: Backdrop,
    pub(crate) pixels: Vec<Cell>,
}

impl PartialEq for Spots {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

impl Eq for Spots {}
