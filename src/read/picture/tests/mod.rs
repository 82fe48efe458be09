#[cfg(feature = "images")]
mod formats;
mod masks;
#[cfg(feature = "images")]
mod painter;
#[cfg(feature = "images")]
mod pictures;
mod ruled;
#[cfg(feature = "images")]
mod snares;
mod spoiled;
