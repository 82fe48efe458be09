//! The few functions of C's maths library that the command calls, so that it need not load that library.
//! Loading takes a quarter of all that the command adds to the start of a process.
//!
//! If some code comes to call another, the linker brings the library back, and only the start is slower.

#![expect(
    unsafe_code,
    reason = "each has the name, the signature and the meaning that C gives it"
)]

use std::mem::MaybeUninit;

macro_rules! built_in {
    ($($name:ident($($argument:ident),+): $float:ty;)+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),+) -> $float {
            libm::$name($($argument),+)
        }
    )+};
}

built_in! {
    atan2f(y, x): f32;
    cos(x): f64;
    exp2(x): f64;
    hypot(x, y): f64;
    log(x): f64;
    log2(x): f64;
    pow(x, y): f64;
}

#[unsafe(no_mangle)]
extern "C" fn sincos(x: f64, sine: &mut MaybeUninit<f64>, cosine: &mut MaybeUninit<f64>) {
    let both = libm::sincos(x);
    sine.write(both.0);
    cosine.write(both.1);
}
