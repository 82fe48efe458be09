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

#[cfg(all(not(test), target_arch = "x86_64"))]
fn is_held_back() -> bool {
    false
}

/// Tests take turns between the two back ends.
#[cfg(all(test, target_arch = "x86_64"))]
fn is_held_back() -> bool {
    thread_local!(static CALLS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    CALLS
        .replace(CALLS.get().wrapping_add(1))
        .count_ones()
        .is_multiple_of(2)
}
