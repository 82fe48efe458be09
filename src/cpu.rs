//! Lets one portable kernel use the instructions of a newer processor where there is one.

/// Runs `kernel`, compiled for AVX2 if this processor has it. Only what is inlined into the closure
/// gains, so mark that `#[inline(always)]`.
#[inline(always)]
#[allow(
    unsafe_code,
    reason = "`cargo bench` times the landmark search and the counting that rest on it"
)]
pub(crate) fn with_widest_vectors<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") && !is_held_back() {
            // SAFETY: the processor has every feature that the function is compiled for.
            return unsafe { with_avx2(kernel) };
        }
    }
    kernel()
}

/// Whether a test has asked for the portable back end.
#[cfg(target_arch = "x86_64")]
pub(crate) fn is_held_back() -> bool {
    #[cfg(test)]
    return IS_HELD_BACK.get();
    #[cfg(not(test))]
    false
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
