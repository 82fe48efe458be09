//! What the cells of a picture are.

/// What a cell of a picture is, and so what its positions and steps count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "fronts",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Units {
    /// The largest equal squares that the picture is made of, inside a blank margin.
    #[default]
    Squares,
    /// A pixel of the picture as it is.
    Pixels,
    /// A room of the lattice that a maze with thin walls is drawn on.
    Rooms,
}
