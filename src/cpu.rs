//! Lets one portable kernel use the instructions of a newer processor where there is one.
//!
//! Only x86-64 needs the choice: on AArch64 the portable build has vectors already.

use multiversion::multiversion;

/// Runs `kernel`, compiled for AVX2 if this processor has it. Only what is inlined into the closure
/// gains, so mark that `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_widest_vectors<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(test)]
    if IS_HELD_BACK.get() {
        return kernel();
    }
    dispatch(kernel)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn dispatch<T, Kernel: FnOnce() -> T>(kernel: Kernel) -> T {
    kernel()
}

/// Starts to bring `value` into the cache, and does not wait for it.
#[inline(always)]
#[cfg_attr(
    target_arch = "x86_64",
    expect(
        unsafe_code,
        reason = "diagonals among scattered walls take a quarter less time"
    )
)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: it needs SSE, which every x86-64 has, and it changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
thread_local!(static IS_HELD_BACK: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Runs `test` with the portable back end, and again with the widest that this processor has.
/// The choice holds on the calling thread only.
#[cfg(test)]
pub(crate) fn on_every_back_end(mut test: impl FnMut()) {
    for is_held_back in [true, false] {
        IS_HELD_BACK.set(is_held_back);
        test();
    }
}
